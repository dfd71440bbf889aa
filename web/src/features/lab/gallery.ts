// Shows every model and preset, each with a picture that is simulated on the spot.

import { html, nothing, type TemplateResult } from "lit";
import { appAddress } from "../../base/app-address.ts";
import { core } from "../../base/core.ts";
import { whole } from "../../base/format.ts";
import type { ModelSpec } from "../../base/types.ts";
import { LARGE_FLOCK } from "../../engine/protocol.ts";
import { WorkerClient } from "../../engine/worker-client.ts";
import { FrameSource } from "../../playback/frame-source.ts";
import { opensWithTrails } from "../../state/play-state.ts";
import { Scenario } from "../../state/scenario.ts";
import { Painter } from "../../views/painter.ts";
import { fitCanvas } from "../../widgets/canvas.ts";
import { Component, define, reactive } from "../../widgets/component.ts";
import "../../panels/draft-list.ts";

/** Pictures are painted as if this large (CSS pixels), so that agents are not clamped in size. */
const PORTRAIT_SIZE = 300;

/** A model's own defaults are pictured at this step. */
const DEFAULT_PORTRAIT_STEP = 400;

interface Entry {
  link: string;
  label: string;
  summary: string;
  step: number;
  /** The link that is pictured, if that is another. */
  pictured?: string;
}

/** A huge flock's picture is of this many agents, so that it is ready in a second. */
const PICTURED_AGENTS = 12_000;

function spectacles(n: number): Entry[] {
  return core.models.flatMap(({ key, spectacles }) =>
    spectacles.map(({ label, summary, pairs, density, portrait_step: step }) => {
      const linkOf = (n: number): string =>
        `model=${key}&${pairs}&n=${n}&size=${Number(Math.sqrt(n / density).toPrecision(3))}`;
      const [link, pictured] = [linkOf(n), linkOf(PICTURED_AGENTS)];
      return { link, pictured, step, summary, label: `${label}: ${whole(n)}` };
    }),
  );
}

async function hasGpu(): Promise<boolean> {
  const adapter = await navigator.gpu?.requestAdapter().catch(() => null);
  return !!adapter && !adapter.info?.isFallbackAdapter;
}

function entriesOf({ key, summary, presets, parameters, language }: ModelSpec): Entry[] {
  const entries = presets.map(({ label, summary, portrait_step, key: preset }) => ({
    link: `model=${key}&preset=${preset}`,
    step: portrait_step,
    ...{ label, summary },
  }));
  const isDefaults = ({ values }: ModelSpec["presets"][number]): boolean =>
    !values.rule && parameters.every(({ key, default: value }) => (values[key] ?? value) === value);
  const label = language ? "Write your own" : "Default";
  const defaults = { link: `model=${key}`, label, summary, step: DEFAULT_PORTRAIT_STEP };
  return presets.some(isDefaults) ? entries : [defaults, ...entries];
}

interface Section {
  title: string;
  entries: Entry[];
  /** Whether its scenes are written rules. */
  isWritten: boolean;
}

/** A model has one section, and the library of rules one for each subject. */
function sectionsOf(model: ModelSpec): Section[] {
  const [entries, lessons] = [entriesOf(model), model.language?.lessons];
  if (!lessons) return [{ title: model.label, entries, isWritten: false }];
  const subjectOf = ({ link }: Entry): string =>
    (lessons.find(({ preset }) => link.endsWith(`&preset=${preset}`)) ?? lessons[0]).subject;
  return [...new Set(entries.map(subjectOf))].map((title) => ({
    title,
    entries: entries.filter((entry) => subjectOf(entry) === title),
    isWritten: true,
  }));
}

export class Gallery extends Component {
  /** The sizes of the huge flocks that are offered on this device. */
  @reactive private flockSizes = [100_000];
  private readonly sections = core.models.flatMap(sectionsOf);
  private readonly source = new FrameSource(
    { onProgress() {}, onFailure() {} },
    () => new WorkerClient(),
  );

  disconnectedCallback(): void {
    super.disconnectedCallback();
    this.source.halt();
    this.source.stopWorker();
  }

  protected render(): TemplateResult {
    const card = ({ link, label, summary }: Entry): TemplateResult => html`
      <a class="card" href="${appAddress()}#${link}" @click=${this.linkHandler(link)}>
        <canvas aria-hidden="true"></canvas><b>${label}</b><span>${summary}</span>
      </a>`;
    const jump = (title: string, at: number): TemplateResult =>
      html`<button class="chip" @click=${() => this.querySelectorAll("h3")[at].scrollIntoView()}>${title}</button>`;
    const section = ({ title, entries, isWritten }: Section, at: number): TemplateResult => html`
      <h3>${title}</h3>
      ${isWritten && !this.sections[at - 1]?.isWritten ? html`<p class="hint">From here on, each scene is a short rule, which opens beside the flock for you to change.</p>` : nothing}
      <div class="cards">${entries.map(card)}</div>`;
    const more =
      this.flockSizes.length > 1 ? "" : " A million are offered where the browser has a GPU.";
    return html`
      <nav class="fields" aria-label="Sections">${[...this.sections.map(({ title }) => title), "Multitudes"].map(jump)}</nav>
      <flock-drafts></flock-drafts>
      ${this.sections.map(section)}
      <h3>Multitudes</h3>
      <p class="hint">Zoom in to see single agents. Each picture is of ${whole(PICTURED_AGENTS)}.${more}</p>
      <div class="cards">${this.flockSizes.flatMap(spectacles).map(card)}</div>`;
  }

  protected firstUpdated(): void {
    // Closing the gallery stops the worker, and a card without its picture still opens.
    this.paintAll().catch(() => {});
  }

  private async paintAll(): Promise<void> {
    const { source, theme } = this;
    if (await hasGpu()) this.flockSizes = [100_000, 1_000_000];
    await this.updateComplete;
    const canvases = this.querySelectorAll("canvas");
    const waiting = [
      ...[
        ...this.sections.flatMap(({ entries }) => entries),
        ...this.flockSizes.flatMap(spectacles),
      ].entries(),
    ];
    const isInView = ([at]: [number, Entry]): boolean => {
      const { top, bottom } = canvases[at].getBoundingClientRect();
      return bottom > 0 && top < innerHeight;
    };
    while (waiting.length && this.isConnected) {
      const [[at, entry]] = waiting.splice(Math.max(0, waiting.findIndex(isInView)), 1);
      const [link, step] = [entry.pictured ?? entry.link, entry.step];
      const { coloring, outline, model } = new Scenario(link);
      const trails =
        opensWithTrails(model.view) && Number(outline.flocks[0].start.n) <= LARGE_FLOCK;
      const view = { coloring, selection: null, trails, follow: true };
      await source.goTo({ link, step, resting: true, metrics: ["spread"], view });
      if (!fitCanvas(canvases[at], 2)) continue;
      const { frame, trailPoints } = source;
      const picture = {
        frame,
        step,
        trailPoints,
        lag: 0,
        trails: true,
        selection: null,
        theme,
        coloring,
      };
      const { side, dimensions } = frame[0].anatomy.space;
      const spread = Number(source.history.latest?.readings[0].spread);
      // A tight group in a wide world is shown closer up.
      const zoom =
        dimensions === 3
          ? 1.15
          : side && !frame[0].sketch?.grounds[0]?.is_of_cells
            ? Math.min(2.4, side / (5.5 * spread))
            : 1;
      new Painter(zoom).paint(canvases[at], PORTRAIT_SIZE, PORTRAIT_SIZE, picture);
    }
    source.stopWorker();
  }
}

define("flock-gallery", Gallery);
