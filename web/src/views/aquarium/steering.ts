// Steers the fish that is under manual control. Like any control, it only edits the link.

import { html, nothing, type TemplateResult } from "lit";
import type { Value } from "../../base/types.ts";
import { Component, define } from "../../widgets/component.ts";
import { focusIsFromPointer, takesText } from "../../widgets/focus.ts";
import { icon } from "../../widgets/icons.ts";

const TURNS = [30, 45, 60, 90];

type Hold = [parameter: string, pressed: Value, released: Value];

const LEFT: Hold = ["bend", 0.18, 0];
const RIGHT: Hold = ["bend", -0.18, 0];
const UP: Hold = ["pitch", 30, 0];
const DOWN: Hold = ["pitch", -30, 0];

/** Keys are known by their place on the keyboard, whatever its layout. */
const KEYS: Record<string, Hold> = {
  ArrowLeft: LEFT,
  KeyA: LEFT,
  ArrowRight: RIGHT,
  KeyD: RIGHT,
  ArrowUp: UP,
  KeyW: UP,
  ArrowDown: DOWN,
  KeyS: DOWN,
  KeyB: ["fins", "brake", "steer"],
};

export class Steering extends Component {
  private readonly held = new Set<string>();
  private gesture = {};

  connectedCallback(): void {
    super.connectedCallback();
    const options = { signal: this.connection.signal, capture: true };
    // In someone else's page, keys steer only while the focus is in the arena.
    const scope = this.ownsWindow ? window : (this.parentElement as HTMLElement);
    scope.addEventListener("keydown", (event) => this.press(event as KeyboardEvent), options);
    window.addEventListener("keyup", ({ code }) => this.release(code), options);
    window.addEventListener("blur", () => this.release(...this.held), options);
  }

  protected render(): TemplateResult {
    const order = (degrees: number): TemplateResult => {
      const label = `Turn ${degrees > 0 ? "left" : "right"} ${Math.abs(degrees)}°`;
      return html`<button aria-label=${label} title=${label} @click=${() => this.order(degrees)}>${Math.abs(degrees)}°</button>`;
    };
    return html`
      <div class="turns" role="group" aria-label="Order a turn">
        ${icon("left")}${TURNS.toReversed().map(order)}<i></i>${TURNS.map((degrees) => order(-degrees))}${icon("right")}
      </div>
      ${this.ownsWindow ? html`<p class="chip keys">Arrow keys steer, and B brakes</p>` : nothing}`;
  }

  private order(degrees: number): void {
    const { state } = this;
    state.set({ turn: Number(state.settings[state.flock].turn) + degrees });
  }

  private press(event: KeyboardEvent): void {
    const focused = event.composedPath()[0] as Element;
    // A list or a slider that was clicked keeps the focus, and must not keep the steering keys too.
    const needs = focused.matches("select")
      ? /Up|Down/.test(event.code)
      : focused.closest("input, .scroll");
    const isTaken =
      takesText(focused) || focused.closest("dialog") || (needs && !focusIsFromPointer());
    if (!KEYS[event.code] || isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    if (this.held.has(event.code)) return;
    if (!this.held.size) this.gesture = {};
    this.held.add(event.code);
    this.state.set({ [KEYS[event.code][0]]: KEYS[event.code][1] }, undefined, this.gesture);
  }

  /** Another key that is still held for the same parameter takes over. */
  private release(...codes: string[]): void {
    for (const code of codes.filter((code) => this.held.delete(code))) {
      const [parameter, , released] = KEYS[code];
      const other = [...this.held].map((code) => KEYS[code]).find(([key]) => key === parameter);
      this.state.set({ [parameter]: other?.[1] ?? released }, undefined, this.gesture);
    }
  }
}

define("flock-steering", Steering);
