// Renders the World tab, which adds, edits and removes things, and chooses what the pointer does.

import { html, nothing, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { messageOf } from "../../base/core.ts";
import type { Thing, ThingKind, Vector } from "../../base/types.ts";
import { sides } from "../../panels/controls.ts";
import type { PlayerEvent } from "../../playback/player.ts";
import { freeKey, kindOf, newThing, placedAt, written } from "../../state/thing-edits.ts";
import { nameOf } from "../../state/timed-changes.ts";
import type { Arena } from "../../views/arena/arena.ts";
import { buttonRow } from "../../widgets/choices.ts";
import { Component, define, reactive } from "../../widgets/component.ts";
import { icon, iconButton } from "../../widgets/icons.ts";
import { errorNote } from "../../widgets/notes.ts";
import { numberBox } from "../../widgets/number-box.ts";
import { clearPlace } from "./clear-place.ts";

export class Things extends Component {
  protected follows: PlayerEvent[] = ["progress"];
  @reactive private error?: { key: string; text: string };

  protected render(): TemplateResult {
    const { state } = this;
    const kinds = state.scenario.model.things.filter((kind) => state.mayPlace(kind.class));
    const pointers = kinds
      .filter((kind) => kind.class === "pointer")
      .map(({ kind, label }) => ({ key: kind, label }));
    const tools = buttonRow(
      "segments",
      "What a press on the arena does",
      [{ key: "", label: "Move" }, ...pointers],
      state.tool,
      (tool) => state.update({ tool }),
    );
    const adder = (kind: ThingKind): TemplateResult =>
      html`<button aria-label="Add ${kind.label}" @click=${() => this.add(kind)}>${icon("plus")}${kind.label}</button>`;
    // A pinch of food that has been dropped can only be taken back at its own step, or in Changes.
    const isEditable = ([key, thing]: [string, Thing]): boolean =>
      !kindOf(state.scenario.model, key, thing).momentary ||
      (!key.startsWith("pointer.") && placedAt(state, key) === state.step);
    const things = Object.entries(state.things)
      .filter(isEditable)
      .filter(([key]) => state.mayPlace(key.split(".")[0]));
    return html`
      ${sides(state)}
      ${pointers.length ? html`<div class="sides"><span>Pointer</span>${tools}</div>` : nothing}
      <div class="fields">${kinds.filter((kind) => kind.class !== "pointer").map(adder)}</div>
      <p class="help">Drag a thing in the arena, or type where it is. Every edit goes into the link, and replays.</p>
      ${this.refusal("")}
      ${repeat(
        things,
        ([key]) => key,
        ([key, thing]) => this.editor(key, thing),
      )}`;
  }

  private editor(key: string, thing: Thing): TemplateResult {
    const { fields, optional } = kindOf(this.state.scenario.model, key, thing);
    const all = [...fields, ...optional];
    const name = nameOf(this.state.scenario, key, thing);
    const box = (field: (typeof all)[number]): TemplateResult => {
      const at = all.indexOf(field);
      const set = (number: number): void => {
        const given = (_: unknown, other: number): number =>
          other === at ? number : (thing.numbers[other] ?? all[other].default);
        const numbers = Array.from({ length: Math.max(at + 1, thing.numbers.length) }, given);
        this.state.set({ [key]: written({ ...thing, numbers }) });
      };
      // An optional number at its default sets no bound.
      const isOptional = at >= fields.length;
      const value = thing.numbers[at];
      const means = field.default ? "no limit" : "0";
      return html`<label class="field">${field.label}${numberBox({
        ...{ label: field.label, range: field.range, set },
        value: isOptional && value === field.default ? undefined : value,
        blank: isOptional ? { means, set: () => set(field.default) } : undefined,
        report: (text) => this.reportOn(key, text),
      })}</label>`;
    };
    return html`
      <div class="thing" role="group" aria-label=${name}>
        <div class="head"><span class="name">${name}</span>${iconButton("close", `Remove ${name}`, () => this.set(key, "none"))}</div>
        <div class="numbers">${fields.map(box)}</div>
        ${optional.length ? html`<details><summary>When, whom and where</summary><div class="numbers">${optional.map(box)}</div></details>` : nothing}
        ${this.refusal(key)}
      </div>`;
  }

  private add(kind: ThingKind): void {
    const { player, state } = this;
    const arena = this.closest("flock-lab")?.querySelector("flock-arena") as Arena;
    const { painter, worldScale } = arena;
    const thingAt = (place: Vector): Thing => newThing(kind, place, worldScale);
    const frames = player.source.frame.filter(
      (_, at) => state.side === "both" || at === state.flock,
    );
    const hasPlace = ({ momentary, fields }: ThingKind): boolean =>
      !momentary && fields.some(({ axis }) => axis !== null);
    const others = Object.entries(state.things)
      .map(([key, thing]): [ThingKind, Thing] => [kindOf(state.scenario.model, key, thing), thing])
      .filter(([kind]) => hasPlace(kind));
    const place = hasPlace(kind)
      ? clearPlace(frames, painter.middle(), kind, thingAt([0, 0, 0]), others)
      : painter.middle();
    this.set(freeKey(state, kind, thingAt(place)), written(thingAt(place)));
  }

  private set(key: string, value: string): void {
    try {
      this.state.set({ [key]: value });
      this.reportOn(key);
    } catch (error) {
      this.reportOn("", messageOf(error));
    }
  }

  private reportOn(key: string, text?: string): void {
    this.error = text ? { key, text } : undefined;
  }

  /** Renders the refusal that concerns a thing, or with no key the whole tab. */
  private refusal(key: string): unknown {
    return errorNote(this.error?.key === key ? this.error.text : "");
  }
}

define("flock-things", Things);
