// Renders the Experiments view: studies, the form and exports beside the figure and its run bar.

import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { messageOf } from "../../base/core.ts";
import { counted } from "../../base/format.ts";
import type { ExperimentsDraft } from "../../state/drafts.ts";
import { type Experiment, results as kept } from "../../state/result-store.ts";
import { buttonRow, select, type Tabs, tabbed } from "../../widgets/choices.ts";
import { Component, define, input, reactive } from "../../widgets/component.ts";
import { copyBox } from "../../widgets/copy-box.ts";
import { FileSaver } from "../../widgets/file-saver.ts";
import { errorNote } from "../../widgets/notes.ts";
import { numberBox, wholeFrom } from "../../widgets/number-box.ts";
import { givenDraft, leaveSweep } from "./entry-links.ts";
import { exportPanel } from "./exports.ts";
import { fitPanel } from "./fit-panel.ts";
import { type Fitting, fittingOf } from "./fitting.ts";
import { form } from "./form.ts";
import { type Past, pastPanel } from "./past.ts";
import { resume, runBar } from "./run-bar.ts";
import { dropRunner, runnerOf, type SweepRunner } from "./runner.ts";
import { precomputed, type Scale, type Study, studies, studyOf } from "./studies.ts";
import { type Results, Sweep } from "./sweep.ts";
import { isViewKey, SweepDraft } from "./sweep-draft.ts";
import "./figure.ts";

type Tab = NonNullable<ExperimentsDraft["tab"]>;

const SCALES: Record<Scale, string> = { quick: "Quick", full: "Full" };

/** The form must rest for this long (ms) before the sweep is timed. */
const ESTIMATE_DELAY = 250;

/** Below this height in CSS pixels, as on a phone on its side, the figure gets a column to itself. */
const LOW = 480;

const AT_RISK =
  "This browser does not let the page store results, so they last only while it stays open. " +
  "Export them before you leave.";

export class Experiments extends Component {
  @input header!: TemplateResult;
  @input link!: string;
  @reactive private room?: [number, number];
  @reactive private replicate?: number;
  private readonly saver = new FileSaver(this);
  @reactive private error?: string;
  @reactive private deleted: Past["deleted"];
  @reactive private isLow = false;
  private draft = new SweepDraft("");
  /** The sweep is absent while the link is bad, as are the next four fields. */
  private sweep?: Sweep;
  private named?: { study: Study; scale: Scale };
  /** The runner is also absent if the sweep is too large for a browser. */
  private runner?: SweepRunner;
  private stored?: Results;
  private own?: Results;
  private fitting?: Fitting;
  /** The tracks that were open when the link was read. */
  private tracksId?: string;
  private lesson?: HTMLElement | null;
  private listening?: AbortController;
  private readonly resizes = new ResizeObserver(() => this.measure());

  connectedCallback(): void {
    super.connectedCallback();
    if (this.hasUpdated) this.requestUpdate("link", undefined);
  }

  disconnectedCallback(): void {
    super.disconnectedCallback();
    this.resizes.disconnect();
    this.listening?.abort();
  }

  protected willUpdate(changed: PropertyValues): void {
    if (changed.has("link") || this.tracksId !== this.store.data.id) this.read();
  }

  protected updated(changed: PropertyValues): void {
    if (changed.has("link")) {
      this.resizes.observe(this.querySelector(".figures") as Element);
      this.resizes.observe(this);
    }
    // Unlike scrollIntoView, this never moves a page that embeds the element.
    const lesson = this.querySelector<HTMLElement>(".study:has(p)");
    if (lesson !== this.lesson) lesson?.parentElement?.scrollTo(0, lesson.offsetTop - 12);
    this.lesson = lesson;
  }

  protected render(): TemplateResult {
    const { runner, named } = this;
    const { isFit } = this.draft;
    const chooseTab = (tab: Tab): void => {
      if (tab === "past") kept.refresh();
      this.remember({ tab });
    };
    const edit = (draft: SweepDraft): void => this.edit(draft);
    const chooseModel = (key: string): void => this.chooseModel(key);
    const fit = (): void => edit(this.draft.asFit(this.store.data.animals));
    this.remembered.held ??= {};
    const { held } = this.remembered;
    const tabs = {
      studies: !isFit && ["Studies", () => studies().map((study) => this.studyCard(study))],
      fit: isFit && ["Fit", () => this.fitPanel()],
      form: [
        "Set up",
        () => form(this.draft, { edit, chooseModel, report: this.report, fit, held }),
      ],
      past: ["Past", () => this.past()],
      export: ["Export", () => this.exports()],
    } satisfies Tabs<Tab>;
    const { tab } = this.remembered;
    const chosen = tab && tabs[tab] ? tab : this.opensOnForm ? "form" : "studies";
    const { key, label, row, content } = tabbed(tabs, chosen, chooseTab);
    const sizes =
      named &&
      buttonRow("segments", "Size", SCALES, named.scale, (scale) =>
        this.openStudy(named.study, scale),
      );
    const again = this.results === this.stored && named?.scale === "full";
    return html`
      <div class="experiments ${this.layout} ${this.isLow ? "low" : ""}">
        ${this.header}
        <section class="bench" aria-label="Results">
          <div class="in-view">
            ${this.notices()}
            ${this.trouble()}
            ${runner ? runBar(runner, sizes, again, () => this.showRun()) : nothing}
          </div>
          ${this.figureBar()}
          <div class="figures">${this.figures()}</div>
        </section>
        <div class="panel desk">
          ${row}
          ${keyed(key, html`<section class="scroll" aria-label=${label}>${content}</section>`)}
        </div>
      </div>`;
  }

  private get remembered(): ExperimentsDraft {
    return this.store.drafts.experiments;
  }

  /** The form opens first, unless there is a lesson to read, a verdict, or tracks to ask for. */
  private get opensOnForm(): boolean {
    return this.draft.isFit
      ? !this.sweep || (!!this.fitting && !this.runner?.isBegun)
      : !this.named;
  }

  /** A study shows its stored result until this browser has begun its own. */
  private get results(): Results | undefined {
    return (!this.runner?.isBegun && this.stored) || this.own;
  }

  private get figureName(): string | undefined {
    const names = this.sweep?.outline.figures.map(({ name }) => name) ?? [];
    return names.find((name) => name === this.remembered.figure) ?? names[0];
  }

  private read(): void {
    const previous = this.runner;
    this.tracksId = this.store.data.id;
    this.adoptLink();
    if (previous !== this.runner) previous?.stop();
  }

  private adoptLink(): void {
    this.listening?.abort();
    this.listening = new AbortController();
    const { signal } = this.listening;
    this.watch(kept);
    this.sweep = this.named = this.runner = this.stored = this.own = this.fitting = undefined;
    this.saver.forget();
    this.error = this.refused = this.replicate = undefined;
    try {
      this.sweep = new Sweep(this.link);
    } catch (error) {
      this.error = messageOf(error);
      this.draft = new SweepDraft(this.link).with({
        study: undefined,
        scale: undefined,
        check: undefined,
      });
      return;
    }
    const { sweep } = this;
    this.draft = sweep.draft;
    this.named = studyOf(sweep);
    this.stored = this.named && precomputed(this.named.study, sweep);
    const runner = sweep.outline.refusal ? undefined : runnerOf(sweep, this.store);
    [this.runner, this.own] = [runner, { sweep, records: runner?.records }];
    this.adoptTracks();
    if (!runner) return;
    this.watch(runner);
    setTimeout(() => signal.aborted || runner.estimateTime(), ESTIMATE_DELAY);
  }

  private adoptTracks(): void {
    if (!this.sweep?.draft.isFit) return;
    // Opening files leads to the Tracks view, from which "Fit a model" leads back.
    const { lab: run = "" } = this.remembered;
    this.remembered.left = { sweep: this.sweep.outline.link, run, tracks: this.tracksId };
    const fitting = fittingOf(this.sweep, this.store.data);
    const follow = (): void => {
      const { own } = this;
      if (own && own.observed !== fitting?.result) this.own = { ...own, observed: fitting?.result };
      this.requestUpdate();
    };
    this.fitting = fitting;
    fitting?.addEventListener("change", follow, { signal: this.listening?.signal });
    follow();
  }

  private showRun(): void {
    if (this.draft.isFit) this.remembered.tab = "fit";
    if (this.fitting?.problem) this.adoptTracks();
    this.showFigure();
  }

  private measure(): void {
    this.isLow = this.layout !== "narrow" && this.clientHeight < LOW;
    const { clientWidth: width, clientHeight } = this.querySelector(".figures") as Element;
    // In one column the figure decides the height of its box, and not the other way round.
    const height =
      this.layout === "narrow" ? Math.min(0.55 * this.clientHeight, 1.1 * width) : clientHeight - 1;
    if (width && (width !== this.room?.[0] || height !== this.room[1])) this.room = [width, height];
  }

  /** In one column, the figure may have been scrolled away for the form. */
  private showFigure(): void {
    this.querySelector(".experiments")?.scrollTo(0, 0);
    this.requestUpdate();
  }

  private remember(choice: Partial<ExperimentsDraft>): void {
    Object.assign(this.remembered, choice);
    this.requestUpdate();
  }

  private themed(draft: SweepDraft): string {
    return draft.with({ theme: givenDraft(this.link).get("theme") }).toString();
  }

  private edit(edited: SweepDraft): void {
    const runsOf = (draft: SweepDraft): string => draft.only((key) => !isViewKey(key)).toString();
    // With other runs it is no longer the study, so it gives up the study's name.
    const losesTitle =
      edited.get("title") === this.named?.study.title && runsOf(edited) !== runsOf(this.draft);
    const draft = losesTitle ? edited.with({ title: undefined }) : edited;
    this.remembered.tab = "form";
    // With no key that only sweeps have, the link would open as a single run.
    this.store.editSweep(this.themed(draft.with({ replicates: draft.get("replicates") ?? "1" })));
  }

  /** Each model's form comes back as it was left. */
  private chooseModel(key: string): void {
    const { byModel } = this.remembered;
    const { draft, store } = this;
    const slot = (model: string): string => (draft.isFit ? `${model} fit` : model);
    byModel[slot(draft.model.key)] = draft.toString();
    this.remembered.tab = "form";
    const plain = new SweepDraft(`model=${key}`).asSweep();
    const comparing = { metrics: draft.get("metrics"), every: "10" };
    const fresh = draft.isFit ? plain.with(comparing).asFit(store.data.animals) : plain;
    this.store.editSweep(
      this.themed(byModel[slot(key)] ? new SweepDraft(byModel[slot(key)]) : fresh),
    );
  }

  private readonly openRun = (run: string): void =>
    leaveSweep(this.store, run, this.fitting && "beside");

  private openStudy({ key }: Study, scale: Scale): void {
    const draft = new SweepDraft(`study=${key}`).with({
      scale: scale === "full" ? scale : undefined,
    });
    this.store.leadTo(this.themed(draft));
  }

  private notices(): TemplateResult[] {
    const ofLink = this.sweep?.outline.notices ?? [];
    const all = [...ofLink, this.runner?.records.notice(), kept.isAtRisk && AT_RISK];
    return all.filter(Boolean).map((notice) => html`<p class="notice" role="status">${notice}</p>`);
  }

  private trouble(): unknown {
    const { refusal, command = "" } = this.sweep?.outline ?? {};
    const message =
      this.refused ?? this.error ?? refusal ?? this.runner?.error ?? this.fitting?.problem;
    if (!message) return nothing;
    return html`
      <div class="trouble">
        ${errorNote(message)}
        ${refusal ? copyBox("Command", command, 3) : nothing}
      </div>`;
  }

  private figureBar(): unknown {
    const { results, figureName } = this;
    if (!results || !figureName || !this.runner) return nothing;
    const { figures, runs, replicates } = results.sweep.outline;
    const choices = figures.map(({ name, label }) => ({ key: name, label }));
    const choose = (figure: string): void => this.remember({ figure });
    const name = (replicate?: number): void => {
      this.replicate = replicate;
    };
    const box = numberBox({
      label: "Replicate",
      value: this.replicate,
      range: wholeFrom(0, replicates - 1),
      set: name,
      blank: { means: "any", set: name },
      report: this.report,
    });
    return html`
      <div class="figure-bar">
        ${select("Figure", choices, figureName, choose)}
        ${results.stored ? html`<span class="stamp">Precomputed at full size: ${counted(runs, "run")}</span>` : nothing}
        <label class="hint"><span>A point opens its run.</span> Replicate ${box}</label>
      </div>`;
  }

  /** Renders the chosen figure, and below it those without which it would mislead. */
  private figures(): unknown {
    const { results, figureName, room, runner } = this;
    if (!results || !figureName || !room || !runner) return nothing;
    const { figures, replicates } = results.sweep.outline;
    const metric = this.draft.model.metrics.find(({ key }) => key === figureName);
    const companions = metric?.companions?.filter((key) =>
      figures.some(({ name }) => name === key),
    );
    const replicate = (this.replicate ?? 0) < replicates ? this.replicate : undefined;
    return [figureName, ...(companions ?? [])].map(
      (name) =>
        html`<flock-figure .results=${results} .name=${name} .done=${runner.done} .theme=${this.theme} .room=${room} .replicate=${replicate} .openRun=${this.openRun}></flock-figure>`,
    );
  }

  private studyCard(study: Study): TemplateResult {
    const isOpen = study === this.named?.study;
    const open = (): void => {
      this.remembered.tab = "studies";
      this.openStudy(study, "quick");
      this.showFigure();
    };
    return html`
      <article class="study">
        <button aria-current=${isOpen} @click=${open}><b>${study.title}</b><span>${study.question}</span></button>
        ${isOpen ? study.lesson.map((paragraph) => html`<p>${paragraph}</p>`) : nothing}
      </article>`;
  }

  private fitPanel(): TemplateResult {
    const { draft, store, fitting, runner } = this;
    const showTracks = (): void => leaveSweep(store, undefined, "tracks");
    return fitPanel({ draft, store, fitting, runner, open: this.openRun, showTracks });
  }

  private past(): TemplateResult {
    const open = async ({ link }: Experiment, resumes: boolean): Promise<void> => {
      this.link = this.themed(new SweepDraft(link));
      this.store.editSweep(this.link);
      this.showFigure();
      await this.updateComplete;
      if (resumes && this.runner) resume(this.runner);
    };
    /** The sweep on show may have its runs from the one that comes or goes. */
    const changing = async <T>(change: () => Promise<T>, id: string): Promise<T> => {
      if (!this.runner?.isRunning || this.runner.id === id) dropRunner(this.store);
      const result = await change();
      this.requestUpdate("link", undefined);
      return result;
    };
    const remove = async (experiment: Experiment): Promise<void> => {
      const { id, title } = experiment;
      const putBack = await changing(() => kept.remove(experiment), id);
      const restore = (): void => {
        this.deleted = undefined;
        changing(putBack, id);
      };
      this.deleted = { title, restore };
    };
    return pastPanel({ runner: this.runner, deleted: this.deleted, open, remove });
  }

  private exports(): unknown {
    const { sweep, runner, results, figureName: figure } = this;
    if (!sweep || !results)
      return html`<p class="hint">There is nothing to export until the sweep is valid.</p>`;
    const { data } = this.store;
    const tracks = this.fitting && data.command;
    const withTracks = (link: string): string => data.addedToSweep(link);
    return exportPanel({ sweep, runner, results, figure, tracks, withTracks }, this.saver);
  }
}

define("flock-experiments", Experiments);
