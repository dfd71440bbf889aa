// Renders the rule beside the arena. What is typed is a draft, and the link's rule runs until the
// user runs it.

import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { core, messageOf } from "../../base/core.ts";
import type { Flaw, Review, Side } from "../../base/types.ts";
import { FLOCK_NAMES } from "../../state/descriptions.ts";
import { draftKey, type Origin } from "../../state/rule-drafts.ts";
import type { Scenario } from "../../state/scenario.ts";
import { withCode } from "../../widgets/code-text.ts";
import { Component, define, reactive } from "../../widgets/component.ts";
import { icon, iconButton } from "../../widgets/icons.ts";
import "../../panels/draft-list.ts";
import { withNewPartsShown } from "./new-parts.ts";
import { ruleDiff } from "./rule-diff.ts";
import type { TextBox } from "./text-box.ts";
import { givenWords, helpFor } from "./words.ts";

/** Half-typed text is not called wrong until the typing has paused this long (ms). */
const TYPING_PAUSE = 600;

/** A phone's keyboard hides these signs on its other pages. */
const SIGNS = [...'=()+-*/.,<>^_"#'];

/** This rule runs in any world. */
const IDLE_RULE = "next vel = vel";

const NOT_KEPT =
  "This browser does not let the page keep drafts. Run your rule and copy its link before you leave.";

const RUN_KEYS = /Mac|iP/.test(navigator.platform) ? "⌘ Enter" : "Ctrl+Enter";

export class Editor extends Component {
  @reactive private showsWords = false;
  private textBox?: TextBox;
  /** The key of the draft that is open, and whether it was opened for editing. */
  private opened = { key: "", isEditable: false };
  private findings: Flaw[] = [];
  /** All that the findings depend on besides the text, as it was when they were made. */
  private checked: unknown[] = [];
  /** The other number of dimensions, if the text is wrong only in this one. */
  private suits?: number;
  private pause = 0;

  connectedCallback(): void {
    super.connectedCallback();
    // A view that holds the editor sends `run`, to put the draft in place of the rule.
    this.addEventListener("run", () => this.textBox && this.run(), this.connection);
    this.start();
  }

  disconnectedCallback(): void {
    super.disconnectedCallback();
    clearTimeout(this.pause);
    this.textBox?.destroy();
    [this.textBox, this.opened, this.pause] = [undefined, { key: "", isEditable: false }, 0];
  }

  /** Two rules that differ are edited one at a time. */
  private get side(): Side {
    const { side, scenario } = this.state;
    const [first, second = first] = scenario.outline.flocks;
    return side === "both" && first.rule !== second.rule ? "first" : side;
  }

  /** Gives the text of the rule that is running. */
  private get rule(): string {
    return this.state.scenario.outline.flocks[this.state.flock].rule ?? "";
  }

  private get origin(): Origin {
    return { flock: this.state.flock, rule: this.rule, link: this.state.pairs };
  }

  private get isEdited(): boolean {
    return this.state.editor === "edit" && this.store.ruleDrafts.isEdited(this.origin);
  }

  private async start(): Promise<void> {
    // CodeMirror is in the page's one script, but none of it runs until an editor is first shown.
    const [loaded] = await Promise.all([import("./text-box.ts"), this.updateComplete]);
    if (!this.isConnected || this.textBox) return;
    this.textBox = new loaded.TextBox(this.querySelector(".rule-text") as Element, {
      review: (text) => this.review(text),
      run: () => this.run(),
      onUpdate: (isEdit) => (isEdit ? this.onEdit() : this.requestUpdate()),
    });
    this.requestUpdate();
  }

  protected shouldUpdate(): boolean {
    const { textBox, player, state, opened } = this;
    if (!textBox) return true;
    const [key, isEditable] = [draftKey(this.origin), state.editor === "edit"];
    const text = isEditable ? this.store.ruleDrafts.textOf(this.origin) : { doc: this.rule };
    // The list of drafts can put another text in place for the same rule.
    const isOtherText = text.doc.replace(/\r\n?/g, "\n") !== textBox.text;
    const isAnother = key !== opened.key || isEditable !== opened.isEditable || isOtherText;
    if (isAnother) {
      this.opened = { key, isEditable };
      textBox.open(text, isEditable);
    }
    const inputs = [state.scenario, player.ended];
    if (isAnother || inputs.some((input, at) => input !== this.checked[at])) this.check();
    return true;
  }

  protected render(): TemplateResult {
    const { scenario, flock, editor } = this.state;
    const isEditable = editor === "edit";
    const type = (sign: string): TemplateResult =>
      html`<button tabindex="-1" @pointerdown=${(event: Event) => event.preventDefault()} @click=${() => this.textBox?.type(sign)}>${sign}</button>`;
    return html`
      <div class="rule-text"></div>
      ${isEditable ? html`<div class="signs" role="group" aria-label="Signs">${SIGNS.map(type)}</div>` : nothing}
      ${isEditable ? this.actions() : nothing}
      <div class="faults" role="status">${this.pause ? nothing : this.findings.map((it) => this.finding(it))}</div>
      ${isEditable && (this.pause || !this.findings.length) ? this.hint() : nothing}
      ${this.showsWords ? this.words() : nothing}
      ${guard([scenario, flock], () => ruleDiff(scenario, flock))}
      ${isEditable ? html`<flock-drafts .shown=${this.store.ruleDrafts.of(this.origin)?.id}></flock-drafts>` : nothing}`;
  }

  private actions(): TemplateResult {
    const { state, side, isEdited, suits } = this;
    const where = side === "both" ? "" : ` in ${FLOCK_NAMES[state.flock]}`;
    const { showsRun } = this.store.data;
    const toggle = (): void => void Object.assign(this, { showsWords: !this.showsWords });
    const run = suits
      ? html`<button class="primary" @click=${() => this.run(suits)}>${icon("play")}Run in ${suits}D</button>`
      : html`<button class=${isEdited ? "primary" : ""} title="Run from the start (${RUN_KEYS})" @click=${() => this.run()}>${icon(showsRun ? "play" : "check")}${showsRun ? "Run" : "Use this rule"}${where}</button>`;
    return html`
      <div class="actions">
        ${run}
        <span class="hint">${isEdited && showsRun ? "Edited. The last rule still runs." : ""}</span>
        ${isEdited ? html`<button class="quiet" title="Go back to the rule that is running" @click=${() => this.textBox?.replace(this.rule)}>Revert</button>` : nothing}
        ${iconButton("question", "All words", toggle, this.showsWords)}
      </div>`;
  }

  private finding(finding: Flaw): TemplateResult {
    const { line, message, is_error } = finding;
    const place = html`<button class="quiet" @click=${() => this.textBox?.goTo(finding)}>Line ${line}</button>`;
    return html`<p class=${is_error ? "wrong" : "doubtful"}>${line ? place : nothing}${withCode(message)}</p>`;
  }

  private hint(): TemplateResult {
    const topic = this.textBox?.topic;
    const usual = html`Every agent works out these lines, each step.<span class="keys"> ${RUN_KEYS} runs an edit, on the same seed.</span>`;
    return html`<p class="topic">${topic ? helpFor(topic) : usual}</p>`;
  }

  private words(): TemplateResult {
    const all = givenWords().map((word) => html`<li>${helpFor(word)}</li>`);
    return html`<ul class="all-words" aria-label="All words" tabindex="0">${all}</ul>`;
  }

  private review(text: string): Review {
    return core.wasm.reviewRule(this.state.scenario.outline.pairs, this.side, text);
  }

  private onEdit(): void {
    const { ruleDrafts } = this.store;
    const [wasBlocked, wasEdited] = [ruleDrafts.isBlocked, this.isEdited];
    ruleDrafts.type(this.origin, (this.textBox as TextBox).draft);
    if (ruleDrafts.isBlocked && !wasBlocked) this.state.tell(NOT_KEPT);
    // A task's panel shows whether there is a draft.
    if (this.isEdited !== wasEdited) this.state.update({}, { refresh: false });
    this.checkSoon();
    this.requestUpdate();
  }

  private checkSoon(): void {
    clearTimeout(this.pause);
    const check = (): void => (this.textBox?.isCompleting ? this.checkSoon() : this.check());
    this.pause = setTimeout(check, TYPING_PAUSE);
  }

  /** Shows what is wrong with the text, and where the run has stopped. */
  private check(): void {
    const textBox = this.textBox as TextBox;
    const [{ scenario, flock }, { ended }] = [this.state, this.player];
    clearTimeout(this.pause);
    const { findings } = this.review(textBox.text);
    const isWrong = (it: Flaw[]): boolean => it.some(({ is_error }) => is_error);
    const runsIn = (dimensions: number): boolean => {
      const world = `model=${scenario.model.key}&n=1&dimensions=${dimensions}`;
      return !isWrong(core.wasm.reviewRule(world, "first", textBox.text).findings);
    };
    const possible = isWrong(findings) ? [2, 3].filter(runsIn) : [];
    this.suits = possible.includes(scenario.model.dimensions) ? undefined : possible[0];
    const isOwnStop = ended && !ended.is_end && (ended.flock === flock || this.side === "both");
    if (isOwnStop && !this.isEdited) {
      const { line, step } = ended;
      const message = `The run stopped here, at step ${step}.`;
      findings.unshift({ ...textBox.spanOf(line), line, message, is_error: true });
    }
    [this.findings, this.checked, this.pause] = [findings, [scenario, ended], 0];
    textBox.flag(findings);
    this.requestUpdate();
  }

  private run(dimensions?: number): void {
    const [textBox, { state, side }] = [this.textBox as TextBox, this];
    const { scenario, store } = state;
    const inOtherWorld = (): Scenario =>
      scenario.withRule(side, IDLE_RULE).withChange("both", 0, "dimensions", dimensions as number);
    let edited: Scenario;
    try {
      edited = (dimensions ? inOtherWorld() : scenario).withRule(side, textBox.text);
      edited = withNewPartsShown(state, edited);
    } catch (error) {
      this.check();
      const wrong = dimensions ? undefined : this.findings.find(({ is_error }) => is_error);
      if (wrong) textBox.goTo(wrong);
      else this.findings = [{ from: 0, to: 0, line: 0, message: messageOf(error), is_error: true }];
      return;
    }
    // A link drops blank lines at the start, and a stopped run counts its lines without them.
    if (/^\s*\n/.test(textBox.text)) textBox.replace(textBox.text.trimStart());
    const { origin } = this;
    const rule = edited.outline.flocks[state.flock].rule ?? "";
    store.ruleDrafts.run(origin, { ...origin, rule, link: edited.outline.pairs }, textBox.draft);
    this.opened.key = draftKey({ ...origin, rule });
    state.restart(edited);
    store.run?.update({ playing: true });
  }
}

define("flock-editor", Editor);
