// Renders one parameter: a slider, a box to type in, its unit, its help and the way back to its
// default.

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { styleMap } from "lit/directives/style-map.js";
import { messageOf } from "../base/core.ts";
import { short } from "../base/format.ts";
import type { Parameter, Range, Value } from "../base/types.ts";
import type { PlayerEvent } from "../playback/player.ts";
import { FLOCK_NAMES } from "../state/descriptions.ts";
import type { Scenario } from "../state/scenario.ts";
import type { Gesture } from "../state/undo-history.ts";
import { select } from "../widgets/choices.ts";
import { Component, define, input, reactive, textOf } from "../widgets/component.ts";
import { helpButton, iconButton } from "../widgets/icons.ts";
import { errorNote } from "../widgets/notes.ts";
import { numberBox } from "../widgets/number-box.ts";

/** A drag records a change at most this often (ms), so that links stay short. */
const DRAG_INTERVAL = 200;

/** A logarithmic slider's stops in each factor of ten. */
const DECADE = [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8];

/** Gives the values that a slider stops at. */
function stopsOf({ min, max, step }: NonNullable<Parameter["slider"]>, whole: boolean): number[] {
  const tidy = (value: number): number => Number(value.toPrecision(10));
  if (step)
    return Array.from({ length: Math.round((max - min) / step) + 1 }, (_, at) =>
      tidy(min + at * step),
    );
  const stops = new Set([min]);
  for (let power = Math.floor(Math.log10(min)); 10 ** power < max; power++) {
    for (const digits of DECADE)
      stops.add(whole ? Math.round(digits * 10 ** power) : tidy(digits * 10 ** power));
  }
  return [...[...stops].filter((stop) => stop >= min && stop < max), max];
}

let instances = 0;

export class Control extends Component {
  @input parameter!: Parameter;
  protected follows: PlayerEvent[] = ["progress"];
  /** Where the slider is, while the run has not caught up with it. */
  @reactive private draft?: number;
  private scenario?: Scenario;
  private timer = 0;
  /** The last press on the slider, of a pointer or a key. */
  private gesture?: Gesture;
  private readonly uid = `control-${instances++}`;

  protected onEvent(event: PlayerEvent | "change"): void {
    // A refusal is about the link as it stood.
    if (this.state.scenario !== this.scenario)
      [this.scenario, this.refused] = [this.state.scenario, undefined];
    super.onEvent(event);
  }

  /** An edit of the rule can take the slider away, and the control hears of that before it is removed. */
  protected shouldUpdate(): boolean {
    return this.state.settings.some((flock) => this.parameter.key in flock);
  }

  protected shownProgress(): string {
    const { settings, scenario } = this.state;
    const { source } = this.player;
    const { key } = this.parameter;
    const isRealized = scenario.model.metrics.some(({ describes }) => describes === key);
    return [
      ...settings.map((flock) => flock[key]),
      isRealized && source.history.latest?.step,
    ].join();
  }

  protected render(): TemplateResult {
    const { state, parameter, uid } = this;
    const { key, label, unit, help, slider, words } = parameter;
    const values = state.settings.map((settings) => settings[key]);
    // Of two compared rules, one may lack the slider.
    const flock = values[state.flock] === undefined ? 1 - state.flock : state.flock;
    const value = this.draft ?? values[flock];
    const baseline = state.scenario.baseline(parameter, flock);
    const { range } = parameter;
    const box = range
      ? html`<span class="amount">${this.box(value, range)}<span class="unit">${unit}</span></span>`
      : select(label, words, `${value}`, (word) => this.attempt(word));
    const differences = values.map(
      (own, at) =>
        html`<span><b class="badge flock-${at}">${FLOCK_NAMES[at]}</b>${own ?? "none"}</span>`,
    );
    return html`
      <div class="control">
        <div class="head">
          <label class="name" for=${slider ? uid : nothing} title=${help}>${label}</label>
          ${state.ui === "full" ? nothing : helpButton(label)}
          <span class=${value === baseline ? "absent" : ""}>${iconButton("undo", `Reset ${label} to ${baseline}`, () => this.reset(baseline))}</span>
          ${box}
        </div>
        ${slider ? this.slider(value) : nothing}
        ${values[0] !== values.at(-1) ? html`<p class="both-values">${differences}</p>` : nothing}
        <p class="help ${state.ui === "full" ? "" : "folded"}" id="${uid}-help">${help}${parameter.live ? "" : " Restarts the run."}</p>
        ${values[flock] ? this.realized(flock) : nothing}
        ${errorNote(this.refused)}
      </div>`;
  }

  private box(value: Value, range: Range): TemplateResult {
    const { label, slider, words } = this.parameter;
    return numberBox({
      ...{ label, range, id: this.uid, describedBy: `${this.uid}-help` },
      value: typeof value === "number" ? value : undefined,
      step: slider?.step ?? undefined,
      set: (number) => this.apply(number),
      blank: words.length ? { means: words[0], set: () => this.apply(words[0]) } : undefined,
      report: this.report,
    });
  }

  private slider(value: Value): TemplateResult {
    const { label, unit, live: isLive, range } = this.parameter;
    const slider = this.parameter.slider as NonNullable<Parameter["slider"]>;
    const stops = stopsOf(slider, range?.whole ?? false);
    const nearest = stops.reduce(
      (best, stop, at) =>
        Math.abs(stop - Number(value)) < Math.abs(stops[best] - Number(value)) ? at : best,
      0,
    );
    // A linear slider holds the value itself; a logarithmic one counts its stops.
    const [min, max, step, position] = slider.step
      ? [slider.min, slider.max, slider.step, stops[nearest]]
      : [0, stops.length - 1, 1, nearest];
    const slide = (event: Event): void => {
      this.draft = slider.step ? Number(textOf(event)) : stops[Number(textOf(event))];
      if (isLive && !this.timer) this.record();
    };
    const begin = (event: Event): void => {
      if (!(event as KeyboardEvent).repeat) this.gesture = {};
    };
    return html`<input type="range" aria-label=${label} aria-valuetext="${value} ${unit}" aria-describedby="${this.uid}-help"
      min=${min} max=${max} step=${step} .value=${live(`${position}`)} style=${styleMap({ "--filled": `${nearest / (stops.length - 1)}` })}
      @pointerdown=${begin} @keydown=${begin} @input=${slide} @change=${() => this.record()} />`;
  }

  /** Renders what the agents' traits really came to, under the parameter that varies them. */
  private realized(flock: number): TemplateResult | typeof nothing {
    const { scenario } = this.state;
    const { source } = this.player;
    const metrics = scenario.model.metrics.filter(
      ({ describes }) => describes === this.parameter.key,
    );
    const readings = source.history.latest?.readings[flock];
    if (!metrics.length) return nothing;
    return html`<p class="help realized">${metrics.map(({ key, label }) => html`<span>${label} <b>${short(readings?.[key])}</b></span>`)}</p>`;
  }

  /** Applies where the slider is now, and looks again shortly. */
  private record(): void {
    clearTimeout(this.timer);
    this.timer = 0;
    if (this.draft === undefined) return;
    this.attempt(this.draft, this.gesture);
    if (this.parameter.live && this.state.playing)
      this.timer = setTimeout(() => this.record(), DRAG_INTERVAL);
  }

  private reset(baseline: Value): void {
    this.attempt(baseline);
    // The button is about to vanish.
    this.querySelector<HTMLElement>("input[type=range], select")?.focus();
  }

  private attempt(value: Value, gesture?: Gesture): void {
    this.refused = undefined;
    try {
      this.apply(value, gesture);
    } catch (error) {
      this.refused = messageOf(error);
    }
  }

  private apply(value: Value, gesture?: Gesture): void {
    const { state, parameter } = this;
    const { scenario, settings } = state;
    const isShared = settings.every((own) => parameter.key in own);
    // Compared flocks are drawn in one kind of picture.
    const side = isShared && parameter.key !== "dimensions" ? state.side : "both";
    this.draft = undefined;
    if (parameter.live) state.set({ [parameter.key]: value }, side, gesture);
    else {
      const edited = scenario.withChange(side, 0, parameter.key, value);
      if (edited.outline.pairs !== scenario.outline.pairs) state.restart(edited);
    }
  }
}

define("flock-control", Control);
