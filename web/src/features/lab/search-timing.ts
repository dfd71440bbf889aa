// Times all pairs against the grid on the reader's own device.

import { html, nothing, type TemplateResult } from "lit";
import { core } from "../../base/core.ts";
import { short, whole } from "../../base/format.ts";
import { rgb } from "../../base/theme.ts";
import { Work } from "../../engine/work.ts";
import { type WorkerClient, withWorker } from "../../engine/worker-client.ts";
import { chartPalette, PLAIN_CHART } from "../../panels/chart-data.ts";
import { fitFigure } from "../../widgets/canvas.ts";
import { Component, define, reactive } from "../../widgets/component.ts";

const SIZES = [250, 500, 1000, 1500, 2000, 3000, 4000];
const SEARCHES = ["grid", "all-pairs"];

/** Each size is timed this often, and the least time counts. */
const TRIES = 3;

export class SearchTiming extends Component {
  /** The milliseconds that a step took by each search, for each size so far. */
  @reactive private times: number[][] = [];
  private timing?: Work<void>;

  protected render(): TemplateResult {
    const { times } = this;
    const [first, last] = [times[1], times.at(-1)];
    const verdict = (): TemplateResult => {
      const growth = (search: number): string =>
        short(Number(((last as number[])[search] / first[search]).toPrecision(2)));
      const factor = SIZES[times.length - 1] / SIZES[1];
      return html`With ${factor} times the birds (${whole(SIZES[1])} to ${whole(SIZES[times.length - 1])}),
        <b class="value flock-1">all pairs</b> took ${growth(1)} times as long, and
        <b class="value flock-0">the grid</b> ${growth(0)} times. N² would be ${factor ** 2}.`;
    };
    return html`
      <p>If each of N birds looks at every other, a step costs N². A grid lets it look only nearby, which costs N. Both give the very same run.</p>
      <button ?disabled=${this.timing?.progress !== undefined} @click=${() => this.measure()}>Time both on this device</button>
      ${
        times.length
          ? html`<p class="help">Milliseconds per step, against N</p><div class="plot"><canvas role="img" aria-label="Time per step against the number of birds"></canvas></div>`
          : nothing
      }
      <p role="status">${times.length === SIZES.length ? verdict() : nothing}${this.timing?.problem}</p>`;
  }

  protected updated(): void {
    const { times, theme } = this;
    const canvas = this.querySelector("canvas");
    if (!canvas || !fitFigure(canvas)) return;
    const series = [theme.colors.first, theme.colors.second].map((color, search) => ({
      label: SEARCHES[search],
      color: rgb(color),
      values: [0, ...times.map((pair) => pair[search])],
    }));
    const steps = [0, ...SIZES.slice(0, times.length)];
    const palette = chartPalette(theme);
    const chart = { ...PLAIN_CHART, palette, steps, series, now: Math.max(...SIZES) };
    core.wasm.drawChart(canvas, chart, canvas.width / canvas.clientWidth);
  }

  private measure(): void {
    const { state } = this;
    const { playing, scenario } = state;
    state.update({ playing: false });
    this.times = [];
    const time = async (worker: WorkerClient): Promise<void> => {
      for (const n of SIZES) {
        const pair = [];
        for (const search of SEARCHES) {
          const link = `model=${scenario.model.key}&n=${n}&search=${search}`;
          pair.push(await worker.call("timeStep", { link, tries: TRIES }));
        }
        this.times = [...this.times, pair];
      }
    };
    const resume = (): void => state.update({ playing });
    this.timing = new Work(() => withWorker(time, this.connection.signal).finally(resume));
    this.watch(this.timing);
  }
}

define("flock-search-timing", SearchTiming);
