// Renders a task for its student: the goals, Check, their own words, and the link to hand in.

import { html, nothing, type TemplateResult } from "lit";
import { fullLink, knownAppAddress } from "../../base/app-address.ts";
import { core, messageOf } from "../../base/core.ts";
import type { Mark } from "../../base/types.ts";
import { Work } from "../../engine/work.ts";
import { withCode } from "../../widgets/code-text.ts";
import { Component, define, reactive, textOf } from "../../widgets/component.ts";
import { copyBox } from "../../widgets/copy-box.ts";
import { icon } from "../../widgets/icons.ts";
import { progressOf } from "../../widgets/notes.ts";
import { markAll } from "./marking.ts";

const MOST_LETTERS = 2000;

const NOT_RUN = "The editor has changes that have not been run. Press Run, or Revert.";

export class TaskPanel extends Component {
  @reactive private checking?: Work<Mark[]>;
  /** The settings that are checked, as a link. */
  private checked = "";
  @reactive private isHandedIn = false;
  /** What the core says of the link, which is asked again only when that changes. */
  private read?: { pairs: string; goals: string[]; method: string; link: string; problem?: string };
  private readonly typing = {};

  disconnectedCallback(): void {
    super.disconnectedCallback();
    this.stop();
  }

  protected willUpdate(): void {
    const { pairs } = this.state;
    if (pairs === this.read?.pairs) return;
    try {
      const [goals, method] = core.wasm.describeTask(pairs);
      this.read = { pairs, goals, method, link: core.wasm.handedIn(pairs) };
    } catch (error) {
      this.read = { pairs, goals: [], method: "", link: "", problem: messageOf(error) };
    }
    if (this.checked !== this.settings) this.stop();
  }

  /** Gives the link without the student's words, which change no verdict. */
  private get settings(): string {
    return this.read?.link.replace(/&(check|answer)=[^&]*/g, "") ?? "";
  }

  protected render(): TemplateResult {
    const { goals = [], method, link = "", problem } = this.read ?? {};
    if (problem) return html`<p class="error" role="alert">${problem}</p>`;
    const { checking, state } = this;
    const mark = checking?.result?.[0];
    const goal = (words: string, at: number): TemplateResult => {
      const [value, isMet] = mark?.goals[at] ?? [];
      const outcome = isMet === undefined ? "" : isMet ? "met" : "unmet";
      return html`
        <li class=${outcome}>
          ${icon(outcome ? (isMet ? "check" : "close") : "target")}
          <span>${words}${outcome && html`<small>Measured ${Number(value?.toPrecision(4))}: ${isMet ? "met" : "not met"}</small>`}</span>
        </li>`;
    };
    const address = knownAppAddress();
    const whole = address ? fullLink(address, link) : link;
    const handIn = async (): Promise<void> => {
      this.isHandedIn = true;
      await this.updateComplete;
      this.querySelector<HTMLElement>(".copy-box button")?.click();
    };
    const write = (event: Event): void => {
      const scenario = state.scenario.withPairs({ answer: textOf(event).trim() || null });
      state.update({ scenario }, { gesture: this.typing, refresh: false });
    };
    const answer = state.scenario.outline.presentation.answer ?? "";
    const box = this.querySelector<HTMLTextAreaElement>(".field textarea");
    return html`
      <ul class="goals" aria-label="Goals">${goals.map(goal)}</ul>
      <p class="help">${method} Each setting counts from the start, with the value that it has now.</p>
      ${progressOf(checking, "Checking")}
      <p role="status" class="outcome">${state.hasDraft ? NOT_RUN : mark && verdict(mark)}</p>
      <div class="fields">
        <button class="primary" ?disabled=${state.hasDraft} @click=${() => this.check()}>${icon("check")}Check</button>
        <button ?disabled=${state.hasDraft} @click=${handIn}>${icon("share")}Hand in</button>
      </div>
      ${this.isHandedIn && !state.hasDraft ? html`<p class="help">Give this link to your lecturer. After any change, copy it again.</p>${copyBox("Link to hand in", whole, 2)}` : nothing}
      <label class="field">Your answer, in words<textarea rows="2" dir="auto" maxlength=${MOST_LETTERS} .value=${box?.value.trim() === answer ? box.value : answer} @input=${write}></textarea></label>`;
  }

  private stop(): void {
    this.checking?.stop();
    this.checking = undefined;
  }

  private check(): void {
    if (this.checking?.progress !== undefined) return;
    this.checked = this.settings;
    const sheet = { task: this.checked, table: this.checked };
    this.checking = new Work((signal, report) => markAll(sheet, 1, signal, report));
    this.watch(this.checking);
  }
}

function verdict({ passed, goals, remark }: Mark): unknown {
  if (!goals.length) return withCode(`This cannot be judged. ${remark}`);
  if (passed) return goals.length > 1 ? "Passed. Every goal is met." : "Passed. The goal is met.";
  const met = goals.filter(([, isMet]) => isMet).length;
  return goals.length > 1
    ? `Not yet. Goals met: ${met} of ${goals.length}.`
    : "Not yet. The goal is not met.";
}

define("flock-task", TaskPanel);
