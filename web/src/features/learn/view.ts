// Renders the Learn view: a rule to choose or type, the tracks, and what the tracks say of the rule.

import { html, nothing, type TemplateResult } from "lit";
import { core, messageOf } from "../../base/core.ts";
import { entriesOf } from "../../base/pairs.ts";
import { sides } from "../../panels/controls.ts";
import { sidePanel } from "../../panels/side-panel.ts";
import { authorWords } from "../../panels/words.ts";
import { Learning } from "../../state/learning.ts";
import { Scenario } from "../../state/scenario.ts";
import { type Choice, select, tabbed, tickBoxes } from "../../widgets/choices.ts";
import { Component, define, input } from "../../widgets/component.ts";
import { FileSaver } from "../../widgets/file-saver.ts";
import { icon } from "../../widgets/icons.ts";
import { errorNote, progressBox } from "../../widgets/notes.ts";
import { settingBox, wholeFrom } from "../../widgets/number-box.ts";
import { findings, settling } from "./findings.ts";

const OWN_RULE = `param align = 0.5 in -1..2
param noise = 0.1 in 0..1
along = mean(unit(other.vel) nearest 3)
wish = unit(vel) + align * along + noise * random_direction()
next vel = length(vel) * unit(wish)`;

export class LearnView extends Component {
  /** The shell hands in the header, any editor, and the tracks' stage. */
  @input header?: TemplateResult;
  @input editor?: TemplateResult;
  @input tracks!: TemplateResult;
  private readonly saver = new FileSaver(this);

  private get learning(): Learning | undefined {
    const { learning } = this.store.data;
    return learning?.isOfOpenTracks ? learning : undefined;
  }

  protected render(): TemplateResult {
    const { layout, store } = this;
    this.watch(this.learning);
    const { label, row, content } = tabbed(
      {
        rule: layout !== "wide" && ["Rule", () => this.rule()],
        result: ["What was learned", () => this.result()],
      },
      store.drafts.learnTab,
      (learnTab) => this.keep({ learnTab }),
    );
    const section = html`<section class="scroll form" tabindex="0" aria-label=${label}>${content}</section>`;
    return html`
      <div class="lab full learn ruled ${layout}">
        ${this.header}
        ${layout === "wide" ? html`<section class="panel settings form" aria-label="Rule">${this.rule()}</section>` : nothing}
        ${authorWords(this.state)}
        ${this.tracks}
        ${sidePanel(layout, this.players, layout === "wide" ? nothing : row, section)}
      </div>`;
  }

  private rule(): TemplateResult {
    const { scenario } = this.state;
    const starters = core.wasm.starters().map(([key, label]) => ({ key, label }));
    const all = [...starters, { key: "own", label: "A short rule, to rewrite" }];
    if (!scenario.model.language) {
      const button = ({ key, label }: Choice): TemplateResult =>
        html`<button @click=${() => this.startFrom(key, "first")}>${label}</button>`;
      return html`<h2>Choose a rule to start from</h2>${all.map(button)}${errorNote(this.refused, "refused")}`;
    }
    const list = (label: string, none: string, side: "first" | "second", more: Choice[]) =>
      html`<label class="field">${label}${select(label, [{ key: "", label: none }, ...all, ...more], "", (key) => this.startFrom(key, side))}</label>`;
    const alone = scenario.compares ? [{ key: "none", label: "No second rule" }] : [];
    return html`
      <div class="columns">
        ${list("Start from", "The rule below", "first", [])}
        ${list("Compare with", scenario.compares ? "Rule B" : "No second rule", "second", alone)}
      </div>
      ${sides(this.state)}
      ${this.learnButton()}
      ${this.editor}
      ${this.settings()}
      ${errorNote(this.refused, "refused")}`;
  }

  private settings(): TemplateResult {
    const { data } = this.store;
    const { stride, free } = data.learnSettings;
    const sliders = this.state.scenario.model.parameters.filter(({ key }) => key.startsWith("my."));
    const chosen = free?.split(",") ?? sliders.map(({ key }) => key);
    const setFree = (ticked: string[]): void => {
      const keys = sliders.map(({ key }) => key).filter((key) => ticked.includes(key));
      data.edit({ "learn.free": keys.length % sliders.length ? keys.join() : undefined });
    };
    const set = (text?: string): void => data.edit({ "learn.stride": text });
    const box = { label: "Stride", range: wholeFrom(1, 1000), report: this.report };
    return html`
      <details ?open=${Boolean(stride || free)}>
        <summary>More</summary>
        <div class="columns">${settingBox(box, stride, set, "auto")}</div>
        <p class="help">The frames in one step of the rule. A starting rule is written for the stride that is set when you choose it.</p>
        <fieldset>
          <legend class="help">Free sliders. The others keep their values.</legend>
          <div class="checklist">${tickBoxes(sliders, chosen, setFree, true)}</div>
        </fieldset>
      </details>`;
  }

  private learnButton(): TemplateResult {
    const learn = (): void => {
      const { data } = this.store;
      // What the user sees in the editor is what they mean to learn.
      if (this.state.hasDraft) this.querySelector("flock-editor")?.dispatchEvent(new Event("run"));
      if (this.state.hasDraft) {
        this.refused =
          "The editor has changes that are not in use. Mend them and press Use this rule, or Revert.";
        return;
      }
      data.learning?.stop();
      data.learning = new Learning(data, this.state.scenario);
      this.refused = undefined;
      this.saver.forget();
      this.keep({ learnTab: "result" });
    };
    return html`<button class="primary" ?disabled=${!this.store.data.tracks} @click=${learn}>${icon("learn")}Learn</button>`;
  }

  private async startFrom(key: string, side: "first" | "second"): Promise<void> {
    const { store } = this;
    try {
      const order = { key, settings: entriesOf(store.data.learnSettings) };
      const isStarter = !["", "own", "none"].includes(key);
      const text = isStarter
        ? await (await store.data.opened()).runJob("starter", order)
        : OWN_RULE;
      const { scenario } = this.state;
      const space = store.data.loader?.outline?.playback.anatomy.space;
      const [first, second] = scenario.outline.flocks.map(({ rule }) => rule);
      const rules = side === "first" ? [text, second] : [first, key === "none" ? null : text];
      const { theme, ui } = scenario.outline.presentation;
      const world = `boundary=open&dimensions=${space?.dimensions ?? 2}`;
      // A second rule leaves the first one's sliders and world as they are.
      const base =
        side === "first"
          ? new Scenario(core.wasm.linkWithRule(world, text))
          : scenario.withoutComparison();
      const pairs = base.withPairs({ "b.rule": rules[1] ?? null, theme, ui }).outline.pairs;
      this.refused = undefined;
      if (!key) return;
      store.open(store.data.added(pairs).replace(/&learn\.free=[^&]*/, ""));
    } catch (error) {
      this.refused = messageOf(error);
    }
  }

  private result(): TemplateResult {
    const { learning, state, store } = this;
    if (!learning) {
      return html`
        <h2>Which rule do these animals follow?</h2>
        <p>Learning puts the real animals into a rule, lets it take one step, and scores where it sends them against where they went. It does that for every frame, and finds the sliders that predict best.</p>
        <p>Use <b>Learn</b> to ask what single animals respond to. Use <b>Fit a model</b> to ask which settings make a whole group look like yours; that works for any model, and for tracks with no ids.</p>
        ${state.scenario.model.language ? html`<p class="hint">Edit the rule if you wish, and press Learn.</p>` : html`<p class="hint">Choose a rule to start from.</p>`}`;
    }
    const { progress, problem, result, notices } = learning;
    const notes = notices.map((notice) => html`<p class="help">${notice}</p>`);
    if (progress)
      return html`${progressBox(progress.stage, progress.done, () => learning.stop())}${settling(progress, state.scenario)}${notes}`;
    if (!result) {
      const { smooth, fill } = store.data.settings;
      const raw = (): void =>
        store.data.edit({ "tracks.smooth": undefined, "tracks.fill": undefined });
      return html`
        ${errorNote(problem)}
        ${Number(smooth) || Number(fill) ? html`<button @click=${raw}>Read the tracks as they are</button>` : nothing}
        ${notes}`;
    }
    return html`
      ${learning.answers(state.scenario) ? nothing : html`<p class="notice">The rule or its settings have changed since this was learned.</p>`}
      ${findings(result, store, this.saver, notes)}`;
  }
}

define("flock-learn", LearnView);
