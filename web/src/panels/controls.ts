// Renders the model, its presets and a control for each parameter, all from the model's
// declaration.

import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { core, messageOf } from "../base/core.ts";
import type { Parameter, Side } from "../base/types.ts";
import type { PlayerEvent } from "../playback/player.ts";
import type { RunState } from "../state/run-state.ts";
import { buttonRow, type Choice, select } from "../widgets/choices.ts";
import { Component, define, input } from "../widgets/component.ts";
import { icon } from "../widgets/icons.ts";
import { errorNote } from "../widgets/notes.ts";
import { numberBox, wholeFrom } from "../widgets/number-box.ts";
import { changesMade } from "./changes.ts";
import "./control.ts";
import "./zone-diagram.ts";

const SIDES: Record<Side, string> = { first: "A", both: "Both", second: "B" };

/** The entry in the list of presets for settings that are no longer any preset's. */
const CHANGED = "*";

export class Controls extends Component {
  /** The rule's editor, where that stands above the sliders. */
  @input editor?: TemplateResult;
  protected follows: PlayerEvent[] = ["progress"];

  protected shownProgress(): number {
    return changesMade(this.state);
  }

  protected render(): TemplateResult {
    const { player, state, theme } = this;
    const { model } = state.scenario;
    const full = state.ui === "full" && !state.task;
    const named = (key: string): Parameter =>
      model.parameters.find((parameter) => parameter.key === key) as Parameter;
    const first = state.controls.map(named);
    const rest = model.parameters.filter((parameter) => !first.includes(parameter));
    const differing = state.scenario
      .differences(state.step)
      .filter((parameter) => rest.includes(parameter));
    const control = (parameter: Parameter): unknown =>
      keyed(
        parameter,
        html`<flock-control .player=${player} .parameter=${parameter}></flock-control>`,
      );
    const more = html`
      ${model.language || !this.store.data.showsRun ? nothing : html`<flock-zone-diagram .player=${player} .theme=${theme}></flock-zone-diagram>`}
      <details>
        <summary>More controls${differing.length ? html`<span class="differs">${differing.length} differ</span>` : nothing}</summary>
        ${rest.map(control)}
        ${this.seedBox()}
      </details>`;
    return html`
      ${full ? this.pickers() : nothing}
      ${first.length ? sides(state) : nothing}
      ${this.editor}
      <div class="sliders">${first.map(control)}</div>
      ${full ? more : nothing}`;
  }

  private pickers(): TemplateResult {
    const { scenario, step, flock } = this.state;
    const { model } = scenario;
    const chosen = scenario.presetAt(step, flock) ?? CHANGED;
    const presets: Choice[] = [{ key: "", label: "Default" }, ...model.presets];
    if (chosen === CHANGED)
      presets.push({
        key: CHANGED,
        label: `${scenario.preset(flock)?.label ?? "Default"}, changed`,
      });
    const hasText = core.models.some(({ language }) =>
      language?.transcripts.some((transcript) => transcript.model === model.key),
    );
    const openModel = (key: string): void => {
      const opening = core.models.find((other) => other.key === key)?.opening;
      this.store.openInPlace(`model=${key}${opening ? `&preset=${opening}` : ""}`);
    };
    return html`
      <div class="pickers">
        <label><span>Model</span>${select("Model", core.models, model.key, openModel)}</label>
        <label><span>Preset</span>${select("Preset", presets, chosen, (key) => this.choosePreset(key))}</label>
        ${hasText ? html`<button class="quiet edit-rule" @click=${() => this.editRule()}>${icon("code")}Edit this rule</button>` : nothing}
      </div>`;
  }

  private editRule(): void {
    const { scenario, step, store } = this.state;
    let text = "This is the same rule as text. Its run matches in kind, and not bit for bit.";
    try {
      store.open(core.wasm.transcribed(scenario.outline.pairs, step));
      store.drafts.sideTab = "rule";
    } catch (error) {
      text = messageOf(error);
    }
    store.run?.tell(text);
  }

  private choosePreset(key: string): void {
    const { state } = this;
    if (key === CHANGED) return;
    try {
      const scenario = state.scenario.withPreset(state.side, key || undefined);
      if (scenario.compares) state.restart(scenario);
      else state.store.leadTo(scenario.outline.pairs);
    } catch (error) {
      state.tell(messageOf(error));
    }
  }

  private seedBox(): TemplateResult {
    const { state } = this;
    const { scenario, side, flock } = state;
    const [first, second = first] = scenario.outline.flocks.map(({ seed }) => seed);
    const reseed = (seed: number): void => {
      const [a, b] = [side === "second" ? first : seed, side === "first" ? second : seed];
      if (a !== first || b !== second) state.restart(scenario.withSeeds(a, b));
    };
    const box = numberBox({
      label: "Seed",
      value: [first, second][flock],
      range: wholeFrom(0, 2 ** 32 - 1),
      set: reseed,
      report: this.report,
    });
    return html`
      <div class="control">
        <label class="head seed"><span class="name">Seed</span>${box}</label>
        <p class="help">Decides every random draw.</p>
        ${errorNote(this.refused)}
      </div>`;
  }
}

/** Renders the choice of which of two compared flocks the controls act on. */
export function sides(state: RunState): TemplateResult | typeof nothing {
  if (!state.scenario.compares) return nothing;
  return html`<div class="sides"><span>Change</span>${buttonRow("segments", "Flock to change", SIDES, state.side, (side) => state.update({ side }))}</div>`;
}

define("flock-controls", Controls);
