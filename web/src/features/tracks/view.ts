// Renders the Tracks view: how the files were read, the tracks in the arena, their charts and their
// tables.

import { html, nothing, type TemplateResult } from "lit";
import { counted, namesOf, short } from "../../base/format.ts";
import type { TrialOutline } from "../../base/types.ts";
import { corrections, preview } from "../../panels/reading-settings.ts";
import { sidePanel } from "../../panels/side-panel.ts";
import { authorWords } from "../../panels/words.ts";
import { select, tabbed } from "../../widgets/choices.ts";
import { Component, define, input } from "../../widgets/component.ts";
import { copyBox } from "../../widgets/copy-box.ts";
import { PRIVACY, pickButton } from "../../widgets/file-button.ts";
import { type FileMaker, FileSaver } from "../../widgets/file-saver.ts";
import { icon, iconButton } from "../../widgets/icons.ts";
import { errorNote } from "../../widgets/notes.ts";
import "../../panels/charts.ts";
import "./picker.ts";
import "./stage.ts";

const NOT_KEPT =
  "This browser does not let the page store the files, so a reload will ask for them again.";

/** Its player is that of the link's run, whose level, title and note this view has too. */
export class TracksView extends Component {
  @input header?: TemplateResult;
  private readonly saver = new FileSaver(this);

  protected render(): TemplateResult {
    const { theme, layout, header, state } = this;
    const [{ data }, { ui }] = [this.store, state];
    if (!data.id) {
      return html`<div class="lab tracks empty ${layout}">${header}<flock-picker></flock-picker></div>`;
    }
    const hasPanel = ui === "full" || Boolean(data.tracks?.charts.length);
    const charts = html`<section class="scroll" aria-label="Charts">${this.charts()}</section>`;
    return html`
      <div class="lab tracks ${ui} ${layout} ${hasPanel ? "" : "alone"}">
        ${header}
        ${ui === "full" && layout === "wide" ? html`<section class="panel settings form" aria-label="Reading">${this.reading()}</section>` : nothing}
        ${authorWords(state)}
        <flock-tracks-stage class="stage" role=${ui === "full" ? "region" : "group"} aria-label="Tracks" .player=${this.player} .theme=${theme}></flock-tracks-stage>
        ${ui === "full" ? this.tabbedPanel() : hasPanel ? sidePanel(layout, this.players, charts) : nothing}
      </div>`;
  }

  private tabbedPanel(): TemplateResult {
    const { key, label, row, content } = tabbed(
      {
        reading: this.layout !== "wide" && ["Reading", () => this.reading()],
        charts: ["Charts", () => this.charts()],
        file: ["File", () => this.firstRows()],
        export: ["Export", () => this.exports()],
      },
      this.store.drafts.tracksTab,
      (tracksTab) => this.keep({ tracksTab }),
    );
    const section = html`<section class="scroll ${key === "charts" ? "" : "form"}" aria-label=${label}>${content}</section>`;
    return sidePanel(this.layout, this.players, row, section);
  }

  private reading(): TemplateResult {
    const { data } = this.store;
    const { playback, trials = [], trial, notices = [] } = data.loaded?.outline ?? {};
    const names = data.loader?.files.map(({ name }) => name) ?? [];
    const chooseTrial = (key: string): void =>
      data.edit({ "tracks.trial": key, "tracks.step": undefined, "tracks.select": undefined });
    const trialChoices = trials.map((label, at) => ({ key: `${at}`, label }));
    const all = [...notices, ...(data.isKept === false ? [NOT_KEPT] : [])];
    return html`
      <div class="opened">
        <h2 title=${names.join(", ")}>${namesOf(names) || "No files"}</h2>
        ${iconButton("close", "Close the tracks", () => data.openStored({}))}
        <p class="hint">${data.survey?.layout ? `Read as ${data.survey.layout}${playback ? `: ${extentOf(playback)}` : ""}.` : ""}</p>
      </div>
      ${trials.length > 1 ? html`<label class="field">Trial on show, of ${trials.length}${select("Trial", trialChoices, `${trial}`, chooseTrial)}</label>` : nothing}
      <div class="findings" role="status">${all.map((notice) => html`<p>${notice}</p>`)}</div>
      ${corrections(data, this.report)}
      ${errorNote(this.refused, "refused")}
      ${pickButton(data, "Open other files")}
      <p class="privacy">${icon("lock")}${PRIVACY}</p>`;
  }

  private charts(): unknown {
    const player = this.players.tracks;
    return player
      ? html`<flock-charts .player=${player} .theme=${this.theme}></flock-charts>`
      : nothing;
  }

  private firstRows(): TemplateResult {
    const { survey, loaded } = this.store.data;
    return html`<p>${loaded?.outline?.description}</p>${survey && preview(survey)}`;
  }

  private exports(): unknown {
    const { data } = this.store;
    if (!data.tracks)
      return html`<p class="hint">There is nothing to export until the files are read.</p>`;
    const charted = data.tracks.charts.map(({ key }) => key);
    const table =
      (metrics?: string[]): FileMaker =>
      async (signal, report) =>
        (await data.opened()).runJob("tracksTable", { metrics }, report, signal);
    return html`
      ${this.saver.button("metrics.csv", "The usual metrics, with a row for each frame of each trial.", table([]))}
      ${charted.length ? this.saver.button("charts.csv", "Only those that are charted, which is quicker.", table(charted)) : nothing}
      ${this.saver.button("tracks.csv", "The cleaned positions and velocities.", table())}
      <h3>metrics.csv on the command line</h3>
      ${copyBox("Command", `flockwork measure ${data.command}`, 3)}`;
  }
}

function extentOf({ steps, most_animals: animals, seconds, stride }: TrialOutline): string {
  const lasting = seconds
    ? `, ${short((steps[steps.length - 1] - steps[0] + stride) * seconds)} s`
    : "";
  const first =
    steps[0] || stride > 1
      ? `. The timeline counts them from 0, which is the file's ${steps[0]}`
      : "";
  return `${counted(animals, "animal")}, ${counted(steps.length, "frame")}${lasting}${first}`;
}

define("flock-tracks", TracksView);
