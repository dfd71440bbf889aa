// Renders the tracks in the arena with their timeline, or what stands in while they cannot be
// played.

import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { namesOf } from "../../base/format.ts";
import { prefixed, under } from "../../base/pairs.ts";
import { preview } from "../../panels/reading-settings.ts";
import { Component, define } from "../../widgets/component.ts";
import { pickButton } from "../../widgets/file-button.ts";
import { iconButton } from "../../widgets/icons.ts";
import { errorNote, progressBox } from "../../widgets/notes.ts";
import "../../views/arena/arena.ts";
import "../../panels/remark.ts";
import "../../panels/transport.ts";

export class TracksStage extends Component {
  protected render(): TemplateResult {
    const [{ theme }, { data }, player] = [this, this.store, this.players.tracks];
    const { loader } = data;
    const name = namesOf(loader?.files.map((file) => file.name) ?? []);
    const playing =
      player &&
      html`
        <flock-arena .player=${player} .theme=${theme}></flock-arena>
        <flock-remark .player=${player}></flock-remark>
        <flock-transport .player=${player}></flock-transport>`;
    const label = html`
      <p class="source"><span>${name || "Tracks"}</span>${this.state.ui === "full" ? iconButton("close", "Put the tracks away", () => data.edit({ view: undefined })) : nothing}</p>`;
    return html`
      ${data.view === "beside" ? label : nothing}
      ${player ? keyed(data.id, playing) : this.trouble()}
      ${loader?.progress === undefined ? nothing : progressBox(`Reading ${name}`, loader.progress, () => loader.stop())}`;
  }

  private trouble(): TemplateResult {
    const { data } = this.store;
    const { loader, survey } = data;
    const problem = loader ? loader.problem : "No tracks are open.";
    if (!problem) return html`<div class="unplayed"></div>`;
    const isFull = this.state.ui === "full";
    const cleared = Object.fromEntries(
      Object.keys(under("tracks.", data.pairs)).map((key) => [key, undefined]),
    );
    const reset = html`<button @click=${() => data.edit(prefixed("tracks.", cleared))}>Clear the settings</button>`;
    return html`
      <div class="unplayed">
        <h2>The tracks cannot be played yet</h2>
        ${errorNote(problem)}
        ${survey && isFull ? preview(survey) : nothing}
        <div class="fields">
          ${survey?.choices.map(([key, value]) => html`<button class="primary" @click=${() => data.edit({ [`tracks.${key}`]: value })}>${value}</button>`)}
          ${isFull || data.awaitsFiles ? pickButton(data, loader?.files.length ? "Choose other files" : "Choose the files") : nothing}
          ${isFull && loader?.files.length && Object.keys(cleared).length ? reset : nothing}
          ${loader && !loader.survey ? html`<button @click=${() => data.readAgain()}>Try again</button>` : nothing}
        </div>
      </div>`;
  }
}

define("flock-tracks-stage", TracksStage);
