// Stands in the Tracks view until files are open: it offers to pick some, those opened before,
// and examples.

import { html, nothing, type TemplateResult } from "lit";
import { namesOf } from "../../base/format.ts";
import { EXAMPLES, type Example } from "../../state/example-tracks.ts";
import { forget, MOST_KEPT, recent, type StoredTracks } from "../../state/file-store.ts";
import { persistence } from "../../state/persistence.ts";
import { Component, define, reactive } from "../../widgets/component.ts";
import { PRIVACY, pickButton } from "../../widgets/file-button.ts";
import { icon, iconButton } from "../../widgets/icons.ts";

export class Picker extends Component {
  @reactive private kept: StoredTracks[] = [];

  connectedCallback(): void {
    super.connectedCallback();
    this.watch(persistence);
    this.refresh();
  }

  protected render(): TemplateResult {
    const row = (stored: StoredTracks): TemplateResult => {
      const name = namesOf(stored.names);
      return html`
        <li>
          <button class="quiet" @click=${() => this.store.data.openStored(stored)}>${name}</button>
          ${iconButton("close", `Delete this browser's copy of ${name}`, () => forget(stored.id).then(() => this.refresh()))}
        </li>`;
    };
    const kept = html`
      <h3>Opened before</h3>
      <ul>${this.kept.map(row)}</ul>
      <p class="help">The browser keeps copies of the last ${MOST_KEPT}. ${persistence.terms}</p>`;
    const example = (it: Example): TemplateResult =>
      html`<button class="try" @click=${() => this.store.data.openStored(it)}><b>${it.label}</b>${it.summary}</button>`;
    return html`
      <p class="purpose">Play the tracks of real animals, measure them as the models are measured, and learn the rule that they follow.</p>
      <div class="drop-zone">
        ${icon("paw")}
        <h2>Drop a tracker's files here</h2>
        <p class="hint">
          From idtracker.ai, TRex, DeepLabCut, SLEAP, TrackMate, trackR, AnimalTA, Movebank or GPS
          collars, or any table with the columns x and y: as text, .gz, .xlsx, .npy, .npz or .mat. If each animal has a file, give them all at once.
        </p>
        ${pickButton(this.store.data, "Choose files", "primary")}
        <p class="privacy">${icon("lock")}${PRIVACY}</p>
      </div>
      ${this.kept.length ? kept : nothing}
      <h3>No file? Try an example</h3>
      <div class="examples">${EXAMPLES.map(example)}</div>
      <p class="help">These are simulated, and then given a tracker's jitter and gaps. No real animal is in them.</p>`;
  }

  private async refresh(): Promise<void> {
    this.kept = await recent();
  }
}

define("flock-picker", Picker);
