// Renders the Analysis view: the field's figures, of the tracks, of the lab's run, or of both side
// by side.

import { html, nothing, type TemplateResult } from "lit";
import type { ReportFigure } from "../../../generated/flockwork.js";
import { core } from "../../base/core.ts";
import { namesOf } from "../../base/format.ts";
import { figurePalette, fontSizeFor } from "../../base/theme.ts";
import type { Range, Report } from "../../base/types.ts";
import { cleaning } from "../../panels/reading-settings.ts";
import { authorWords } from "../../panels/words.ts";
import { presetOrModelAt } from "../../state/descriptions.ts";
import { MAX_STEP } from "../../state/play-state.ts";
import { blankCanvas, fitFigure } from "../../widgets/canvas.ts";
import { buttonRow, select, tabbed } from "../../widgets/choices.ts";
import { Component, define, input, textOf } from "../../widgets/component.ts";
import { copyBox } from "../../widgets/copy-box.ts";
import { pickButton } from "../../widgets/file-button.ts";
import { FileSaver } from "../../widgets/file-saver.ts";
import { csvFile, pngFile, svgFile } from "../../widgets/files.ts";
import { icon } from "../../widgets/icons.ts";
import { errorNote, progressBox } from "../../widgets/notes.ts";
import { settingBox, wholeFrom } from "../../widgets/number-box.ts";
import {
  AnalysisRunner,
  commandOf,
  type Kind,
  kinds,
  orderOf,
  SUBJECTS,
  scheduleOf,
  subjectOf,
} from "./runner.ts";
import "../../panels/controls.ts";

/** These settings stay when another figure is chosen, if it takes them too. */
const LASTING = ["nearest", "mirror", "pool", "bare", "figure-size"];

const REACHES = {
  length: "greatest distance",
  steps: "longest lag, in frames or steps",
  value: "greatest value",
};

/** The pixels of a saved picture to each of the figure's: 300 to the inch, at a journal's full width. */
const PICTURE_SCALE = 3;

export class AnalysisView extends Component {
  @input header?: TemplateResult;
  protected followsSize = true;
  private readonly saver = new FileSaver(this);
  private runner!: AnalysisRunner;
  /** What the last analysis was begun for, and what the canvas was drawn from. */
  private asked = "";
  private drawn: unknown[] = [];

  connectedCallback(): void {
    super.connectedCallback();
    this.runner = new AnalysisRunner(this.store.data, () => this.requestUpdate());
    this.asked = "";
    this.requestUpdate();
  }

  disconnectedCallback(): void {
    super.disconnectedCallback();
    this.runner.close();
  }

  protected willUpdate(): void {
    const [{ data }, { scenario }] = [this.store, this.state];
    const asked = JSON.stringify([data.analysis, data.id, data.settings, scenario.outline.flocks]);
    if (asked !== this.asked && data.view === "analysis") this.begin();
    this.asked = asked;
  }

  protected render(): TemplateResult {
    const { runner, kind } = this;
    const { report, progress, problem } = runner;
    const { data, drafts } = this.store;
    const isFull = this.state.ui === "full";
    const settings = (): TemplateResult =>
      html`<flock-controls .player=${this.player} .theme=${this.theme}></flock-controls>`;
    const exports = (): TemplateResult =>
      html`${this.tick("bare", "No title or caption")}${this.text("figure-size", "Figure size, in pixels", "800x740")}${this.exports()}`;
    const {
      key: tab,
      row,
      content,
    } = tabbed(
      {
        figures: ["Figures", () => this.controls()],
        model: subjectOf(data) !== "data" && ["Settings", settings],
        export: ["Export", exports],
      },
      drafts.analysisTab,
      (analysisTab) => this.keep({ analysisTab }),
    );
    const panel = html`
      <div class="panel side">
        ${row}
        <section class="scroll ${tab === "model" ? "" : "form"}" aria-label="Analysis">${content}</section>
      </div>`;
    const trouble = html`
      <div class="unplayed">
        <h2>There is no figure yet</h2>
        ${errorNote(problem)}
        <div class="fields">
          ${data.awaitsFiles && subjectOf(data) !== "model" ? pickButton(data, "Choose the files", "primary") : nothing}
          <button @click=${this.retry}>Try again</button>
        </div>
      </div>`;
    return html`
      <div class="lab analysis ${this.layout} ${isFull ? "" : "alone"}">
        ${this.header}
        ${authorWords(this.state)}
        <section class="stage" aria-label="Figure" aria-busy=${progress !== undefined}>
          <div role="status">${report?.notices.map((notice) => html`<p class="notice">${notice}</p>`)}</div>
          <div class="sheet-room" tabindex="0" role="group" aria-label=${kind.label}>
            ${problem ? trouble : nothing}
            <canvas role="img" ?hidden=${!report} aria-label="${kind.label}. ${kind.shows} Cite ${kind.cite}. Its numbers are in ${kind.key}.csv."></canvas>
          </div>
          ${progress === undefined ? nothing : progressBox("Analyzing", progress, () => runner.stop())}
        </section>
        ${isFull ? panel : nothing}
      </div>`;
  }

  protected updated(): void {
    const { theme } = this;
    const { report } = this.runner;
    const { clientWidth: width, clientHeight: height } = this.querySelector(
      ".sheet-room",
    ) as Element;
    const inputs = [report, theme, width, height];
    if (!report || !width || inputs.every((input, at) => input === this.drawn[at])) return;
    this.drawn = inputs;
    const canvas = this.querySelector(".sheet-room canvas") as HTMLCanvasElement;
    withFigure(report, (figure) => {
      figure.layOut(figurePalette(theme, fontSizeFor(theme, width)), width, height - 1);
      canvas.style.height = `${(figure.size[1] * width) / figure.size[0]}px`;
      if (fitFigure(canvas)) figure.draw(canvas, canvas.width / figure.size[0]);
    });
  }

  private get kind(): Kind {
    return kinds().find(({ key }) => key === this.store.data.analysis.kind) ?? kinds()[0];
  }

  private begin(): void {
    const [{ data }, { scenario }] = [this.store, this.state];
    this.refused = undefined;
    this.saver.forget();
    this.runner.begin(() => orderOf(data, scenario));
  }

  private readonly retry = (): void => {
    if (this.store.data.loader?.problem || this.store.data.loader?.worker?.hasEnded)
      this.store.data.readAgain();
    this.begin();
    this.requestUpdate();
  };

  private controls(): TemplateResult {
    const [{ kind }, { data }] = [this, this.store];
    const { scenario } = this.state;
    const subject = subjectOf(data);
    const number = (key: string, label: string, means: unknown, range: Range): TemplateResult => {
      const set = (text?: string): void => data.edit({ [`analysis.${key}`]: text });
      return settingBox(
        { label, range, report: this.report },
        data.analysis[key],
        set,
        `${means ?? "auto"}`,
      );
    };
    const choose = (analysis: string): void => {
      const next = kinds().find(({ key }) => key === analysis) as Kind;
      const lasting = next.takes.filter((key) => LASTING.includes(key));
      const dropped = [...kind.takes, "quantity"].filter(
        (key) => key !== "of" && !lasting.includes(key),
      );
      const cleared = dropped.map((key) => [`analysis.${key}`, undefined]);
      if (analysis !== kind.key) data.edit({ analysis, ...Object.fromEntries(cleared) });
    };
    const [found] = this.runner.progress === undefined ? (this.runner.report?.findings ?? []) : [];
    const { burn_in, steps, every } = scheduleOf(data, scenario);
    const preset = presetOrModelAt(scenario, 0);
    const model = html`
      <h3>Model</h3>
      <p class="help">The lab's run: ${scenario.model.label}${preset === scenario.model ? "" : `, ${preset.label}`}. It is sampled between these steps.</p>
      <div class="columns thirds">
        ${number("burn_in", "After", burn_in, wholeFrom(0, MAX_STEP))}
        ${number("steps", "Up to", steps, wholeFrom(1, MAX_STEP))}
        ${number("every", "Every", every, wholeFrom(1, MAX_STEP))}
        ${number("replicates", "Replicates", 1, wholeFrom(1, 1000))}
      </div>`;
    const quantities = Object.fromEntries(core.wasm.quantities());
    const names = data.loader?.files.map(({ name }) => name) ?? [];
    const button = ({ key, label }: Kind): TemplateResult =>
      html`<button class="quiet" aria-pressed=${key === kind.key} @click=${() => choose(key)}>${label}</button>`;
    return html`
      ${
        data.id
          ? buttonRow("segments", "What to analyze", SUBJECTS, subject, (of) =>
              data.edit({ "analysis.of": of }),
            )
          : html`<button @click=${() => data.edit({ view: "tracks" })}>${icon("paw")}Open tracks to compare</button>`
      }
      ${this.layout === "wide" ? html`<div class="kinds" role="group" aria-label="Figure">${kinds().map(button)}</div>` : select("Figure", kinds(), kind.key, choose)}
      ${kind.takes.includes("of") ? html`<label class="field">Distribution of${select("Distribution of", quantities, data.analysis.quantity ?? "speed", (key) => data.edit({ "analysis.quantity": key, "analysis.reach": undefined }))}</label>` : nothing}
      <div class="columns">
        ${kind.range === "none" ? nothing : number("reach", "Reach", found?.reach, { min: 1e-6, max: 1e12, whole: kind.range === "steps" })}
        ${kind.usual_bins ? number("bins", "Bins", kind.usual_bins, wholeFrom(1, 200)) : nothing}
        ${kind.takes.includes("nearest") ? number("nearest", "Nearest", "all", wholeFrom(1, 1000)) : nothing}
        ${this.text("between", "Exponent between", "auto")}
        ${this.text("color-limits", "Color limits", "auto")}
      </div>
      ${this.tick("mirror", "Mirror left and right")}
      ${subject !== "model" && (data.loaded?.outline?.trials.length ?? 0) > 1 ? this.tick("pool", "Pool the trials") : nothing}
      ${kind.range === "none" ? nothing : html`<p class="help">The reach is the ${REACHES[kind.range]}.</p>`}
      ${subject === "model" ? nothing : html`<h3>Tracks</h3><p class="help">${namesOf(names)}</p>${cleaning(data, this.report)}`}
      ${subject === "data" ? nothing : model}
      ${errorNote(this.refused, "refused")}`;
  }

  /** Renders a box for two numbers, if the figure takes that setting. */
  private text(key: string, label: string, means: string): unknown {
    const { data } = this.store;
    const set = (event: Event): void =>
      data.edit({ [`analysis.${key}`]: textOf(event).trim() || undefined });
    return this.kind.takes.includes(key)
      ? html`<label class="field">${label}<input placeholder=${means} title="Two numbers, with a comma between them" .value=${data.analysis[key] ?? ""} @change=${set} /></label>`
      : nothing;
  }

  private tick(key: string, label: string): unknown {
    const { data } = this.store;
    const isOn = data.analysis[key] === "1";
    return this.kind.takes.includes(key)
      ? html`<label class="tick"><input type="checkbox" .checked=${isOn} @change=${() => data.edit({ [`analysis.${key}`]: isOn ? undefined : "1" })} />${label}</label>`
      : nothing;
  }

  private exports(): TemplateResult {
    const { report, progress } = this.runner;
    if (!report || progress !== undefined)
      return html`<p class="hint">There is nothing to export until there is a figure.</p>`;
    const { key, cite } = this.kind;
    const command = commandOf(orderOf(this.store.data, this.state.scenario), this.store.data);
    const table = (): Blob => csvFile(withFigure(report, (figure) => figure.csv()));
    const drawing = (): Blob => svgFile(withFigure(report, (figure) => figure.svg(command)));
    const picture = (): Promise<Blob> =>
      withFigure(report, (figure) => {
        const canvas = blankCanvas(PICTURE_SCALE * figure.size[0], PICTURE_SCALE * figure.size[1]);
        figure.draw(canvas, PICTURE_SCALE);
        return pngFile(canvas, command);
      });
    return html`
      ${this.saver.button(`${key}.csv`, "The figure's numbers.", table)}
      ${this.saver.button(`${key}.svg`, "The figure on white, sharp at any size.", drawing)}
      ${this.saver.button(`${key}.png`, "The same, as a picture.", picture)}
      <h3>Whom to cite</h3>
      <p>${cite}.</p>
      <h3>The same on the command line</h3>
      ${copyBox("Command", command, 4)}`;
  }
}

function withFigure<Value>(report: Report, use: (figure: ReportFigure) => Value): Value {
  const figure = new core.wasm.ReportFigure(report);
  try {
    return use(figure);
  } finally {
    figure.free();
  }
}

define("flock-analysis", AnalysisView);
