// Renders the Export tab: the page, tables, charts, a picture and a clip.

import { html, nothing, type TemplateResult } from "lit";
import { fullLink } from "../../base/app-address.ts";
import { core, withPairs } from "../../base/core.ts";
import { whole } from "../../base/format.ts";
import { linkAt } from "../../base/pairs.ts";
import { THEMES } from "../../base/theme.ts";
import type { Moment, TimeChart } from "../../base/types.ts";
import { type WorkerClient, withWorker } from "../../engine/worker-client.ts";
import { chartData } from "../../panels/chart-data.ts";
import { ruleCharts } from "../../panels/rule-charts.ts";
import { differenceLabel, FLOCK_NAMES } from "../../state/descriptions.ts";
import type { Arena } from "../../views/arena/arena.ts";
import { panesOf } from "../../views/painter.ts";
import { blankCanvas } from "../../widgets/canvas.ts";
import { select } from "../../widgets/choices.ts";
import { Component, define, input, reactive, textOf } from "../../widgets/component.ts";
import { type FileMaker, FileSaver } from "../../widgets/file-saver.ts";
import { pageFile, pngFile, secondsOf, svgFile, videoFile } from "../../widgets/files.ts";
import { icon } from "../../widgets/icons.ts";
import { numberBox, refusal, wholeFrom } from "../../widgets/number-box.ts";

/** Larger tables are for the command line. A row takes about 100 bytes, or 300 of metrics. */
const MOST_ROWS = 1_000_000;

const CHART_SIZE = [800, 480];
const CLIP_SECONDS = 6;

export class Exports extends Component {
  @input arena!: Arena;
  @input address!: string;
  @input pairs!: string;
  @input moment!: Moment;
  @input whilePlaying!: (film: () => Promise<Blob>) => Promise<Blob>;
  private readonly saver = new FileSaver(this);
  /** What is wrong with the file that was saved all the same. */
  @reactive private caution?: string;

  protected render(): TemplateResult {
    const { charts, scenario } = this.state;
    const { stepsPerRow, exportedChart, exportedValues } = this.store.drafts;
    const own = ruleCharts(this.player, THEMES.light, true).map(({ title, chart }, at) => ({
      key: `chart-${at + 1}`,
      label: title,
      data: () => chart,
    }));
    const offered = [
      ...own,
      ...charts.map((metric) => ({
        ...metric,
        data: () => chartData(this.player, metric, THEMES.light, true),
      })),
    ];
    const chart = offered.find(({ key }) => key === exportedChart) ?? offered[0];
    const button = (label: string, name: string, make: FileMaker): TemplateResult =>
      html`<button aria-disabled=${this.saver.isBusy} @click=${() => this.saver.isBusy || this.save(name, make)}>${icon("download")}${label}</button>`;
    const row = (title: string, hint: string, content: unknown): TemplateResult =>
      html`<div class="export"><div><h3>${title}</h3><p class="hint">${hint}</p></div><div class="fields">${content}</div></div>`;
    const { refused, report } = this;
    const every = numberBox({
      label: "Steps per row",
      value: stepsPerRow,
      range: wholeFrom(1, 1_000_000),
      set: (stepsPerRow) => this.keep({ stepsPerRow }),
      report,
    });
    const tables = html`${button("Metrics CSV", "metrics.csv", (...work) => this.csv(false, ...work))}${button("Tracks CSV", "tracks.csv", (...work) => this.csv(true, ...work))}`;
    const step = whole(this.moment.step ?? 0);
    const values = html`<label class="field inline">The rule's values in the tracks<input type="text" placeholder="energy, fed" .value=${exportedValues} @input=${(event: Event) => this.keep({ exportedValues: textOf(event) })} /></label>`;
    const chartButtons = (): TemplateResult => html`
      ${select("Chart", offered, chart.key, (exportedChart) => this.keep({ exportedChart }))}
      ${button("Chart SVG", `${chart.key}.svg`, () => svgFile(core.wasm.chartSvg(chart.data(), CHART_SIZE[0], CHART_SIZE[1], this.link)))}
      ${button("Chart PNG", `${chart.key}.png`, () => this.chartPng(chart.data()))}`;
    const title = scenario.outline.presentation.title ?? "Flockwork";
    const { data: open } = this.store;
    const [added, tracks] = [open.added(this.pairs, true), open.view && open.loader];
    return html`
      ${row(
        "The whole app",
        `With this run in it${tracks ? ", and the tracks beside it" : ""}. It works offline, from a memory stick or an attachment.`,
        button("Save as one HTML file", "run.html", () => pageFile(added, title, tracks)),
      )}
      ${row(
        "Tables",
        `From step 0 to ${step}, exactly as the command line writes them.`,
        html`<label class="field inline">Steps per row${every}</label>${scenario.model.language ? values : nothing}${refused ? refusal(refused, report) : tables}`,
      )}
      ${chart ? row("A chart", `Up to step ${step}, with a title and labeled axes, on white.`, chartButtons()) : nothing}
      ${row(
        "The arena",
        `At step ${step}, or the ${CLIP_SECONDS} seconds from there.`,
        html`${button("Arena PNG", "arena.png", () => this.arenaPng())}${button("Video clip", "clip", (signal, report) => this.clip(signal, report))}`,
      )}
      ${this.saver.outcome()}
      ${this.caution ? html`<p class="warning" role="alert">${this.caution}</p>` : nothing}`;
  }

  /** Gives the link to the moment that a file shows. */
  private get link(): string {
    return fullLink(this.address, core.wasm.withCheck(linkAt(this.state.pairs, this.moment)));
  }

  private save(name: string, make: FileMaker): void {
    const { model, outline } = this.state.scenario;
    this.caution = undefined;
    const whenSettled: FileMaker = async (signal, report) => {
      await this.player.settle();
      signal.throwIfAborted();
      return make(signal, report);
    };
    this.saver.save(`flockwork-${model.key}-seed${outline.flocks[0].seed}-${name}`, whenSettled);
  }

  private csv(tracks: boolean, ...[signal, report]: Parameters<FileMaker>): Promise<Blob> {
    const { scenario, step } = this.state;
    const { source } = this.player;
    const every = this.store.drafts.stepsPerRow;
    const values = tracks && scenario.model.language ? this.store.drafts.exportedValues : "";
    const link = withPairs(scenario.outline.pairs, { steps: step, every });
    const rows =
      (Math.ceil(step / every) + 1) *
      (tracks ? Math.max(...source.frame.map(({ count }) => count)) : 1);
    if (rows > MOST_ROWS) {
      throw new Error(
        `That is ${whole(rows)} rows, and the limit here is ${whole(MOST_ROWS)}. Take more steps per row, ` +
          `or run: flockwork run '${link}'${tracks ? " --tracks tracks.csv" : ""}${values && ` --values '${values}'`}`,
      );
    }
    const replay = (worker: WorkerClient): Promise<Blob> =>
      worker.runJob("runTable", { link, tracks, values }, (done) =>
        report(done, "Replaying the run"),
      );
    return withWorker(replay, signal);
  }

  private chartPng(data: TimeChart): Promise<Blob> {
    const canvas = blankCanvas(3 * CHART_SIZE[0], 3 * CHART_SIZE[1]);
    core.wasm.drawChart(canvas, data, 3);
    return pngFile(canvas, this.link);
  }

  private arenaPng(): Promise<Blob> {
    const canvas = this.arenaCanvas(2000);
    this.paintArena(canvas);
    return pngFile(canvas, this.link);
  }

  private async clip(...[signal, report]: Parameters<FileMaker>): Promise<Blob> {
    const { link } = this;
    const [canvas, began] = [this.arenaCanvas(1080), performance.now()];
    const film = (): void => {
      this.paintArena(canvas);
      report((performance.now() - began) / (1000 * CLIP_SECONDS), "Filming");
    };
    // The first frame is of the moment itself.
    film();
    const clip = await this.whilePlaying(() => videoFile(canvas, film, CLIP_SECONDS, link, signal));
    const seconds = await secondsOf(clip);
    if (seconds < CLIP_SECONDS - 1) {
      this.caution =
        `The clip lasts only ${seconds.toFixed(1)} of its ${CLIP_SECONDS} seconds, since the browser fell ` +
        "behind. Keep this tab in view, close other work or take fewer agents, and film it again.";
    }
    return clip;
  }

  /** Makes a canvas in the arena's shape. Its sides are even, as video codecs want. */
  private arenaCanvas(longest: number): HTMLCanvasElement {
    const { clientWidth: width, clientHeight: height } = this.arena;
    const even = (side: number): number =>
      2 * Math.round((side * longest) / Math.max(width, height) / 2);
    return blankCanvas(even(width), even(height));
  }

  /** On screen, compared flocks are labeled in HTML. A file needs the labels painted in. */
  private paintArena(canvas: HTMLCanvasElement): void {
    const { state, theme } = this;
    this.arena.paintOn(canvas);
    if (!state.scenario.compares) return;
    const context = canvas.getContext("2d") as CanvasRenderingContext2D;
    const size = Math.max(canvas.width, canvas.height) / 45;
    context.font = `600 ${size}px "Flockwork Inter"`;
    panesOf(canvas.width, canvas.height, 2).forEach(({ x, y, width }, flock) => {
      context.fillStyle = flock ? theme.colors.second : theme.colors.first;
      context.fillText(
        `${FLOCK_NAMES[flock]}  ${differenceLabel(state, flock)}`,
        x + size,
        y + 1.8 * size,
        width - 2 * size,
      );
    });
  }
}

define("flock-exports", Exports);
