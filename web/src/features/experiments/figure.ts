// Draws one figure on a canvas. Pointing at it reads a value off; a click opens the run behind it.

import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import { styleMap } from "lit/directives/style-map.js";
import type { SweepFigure } from "../../../generated/flockwork.js";
import { messageOf } from "../../base/core.ts";
import { figurePalette, fontSizeFor } from "../../base/theme.ts";
import { fitFigure } from "../../widgets/canvas.ts";
import { Component, define, input, reactive } from "../../widgets/component.ts";
import { placeOf } from "../../widgets/gestures.ts";
import { icon } from "../../widgets/icons.ts";
import { figureOf, type Results } from "./sweep.ts";
import { nearest, neighbor, type Target, targetsOf } from "./targets.ts";

/** Drawing a running sweep takes at most about this share of the main thread's time. */
const DRAWING_SHARE = 0.06;
const LEAST_PAUSE = 200;

export class Figure extends Component {
  @input results!: Results;
  @input name!: string;
  /** How many runs are done. When it changes, the figure is soon drawn again. */
  @input done!: number;
  @input openRun!: (link: string) => void;
  /** The width and height on offer, in CSS pixels. */
  @input room!: [number, number];
  /** The replicate that a mean opens, if the user has named one. */
  @input replicate?: number;
  @reactive private chosen?: Target;
  /** A finger cannot hover, so its tap only chooses, and the readout offers a button. */
  private isTouch = false;
  private figure?: SweepFigure;
  private targets: Target[] = [];
  private height = 0;
  private error?: string;
  private pause = LEAST_PAUSE;
  private timer = 0;
  private isStale = true;

  protected willUpdate(changed: PropertyValues): void {
    if (["results", "name", "theme", "room"].some((key) => changed.has(key))) {
      this.isStale = true;
      this.chosen = undefined;
    }
    if (this.isStale) this.layOut();
    else if (changed.has("done")) this.timer ||= setTimeout(() => this.refresh(), this.pause);
  }

  protected render(): TemplateResult {
    if (this.error) return html`<p class="error" role="alert">${this.error}</p>`;
    const leave = (): void => {
      if (!this.isTouch) this.chosen = undefined;
    };
    return html`
      <canvas tabindex="0" role="application" aria-roledescription="figure"
        aria-label="${this.figure?.description()} Arrow keys go through the points, and Enter opens a run."
        style=${styleMap({ height: `${this.height}px`, cursor: this.chosen ? "pointer" : null })}
        @pointermove=${this.point} @pointerdown=${this.point} @pointerleave=${leave} @blur=${leave}
        @click=${() => this.isTouch || this.open()} @keydown=${this.press}></canvas>
      <div role="status">${this.chosen ? this.readout(this.chosen) : nothing}</div>`;
  }

  protected updated(): void {
    const canvas = this.querySelector("canvas");
    if (this.isStale && canvas && fitFigure(canvas)) {
      const began = performance.now();
      this.figure?.draw(canvas, canvas.width / canvas.clientWidth);
      this.pause += (performance.now() - began) / DRAWING_SHARE;
    }
    this.isStale = false;
  }

  private refresh(): void {
    this.timer = 0;
    this.isStale = true;
    this.requestUpdate();
  }

  private layOut(): void {
    const began = performance.now();
    const [width, height] = this.room;
    const palette = figurePalette(this.theme, fontSizeFor(this.theme, width));
    this.figure?.free();
    this.figure = this.error = undefined;
    try {
      this.figure = figureOf(this.results, this.name);
      this.height = this.figure.layOut(palette, width, height);
      this.targets = targetsOf(this.figure.targets());
    } catch (error) {
      this.error = `${messageOf(error)} Its runs can still be done and saved.`;
    }
    const { point, single } = this.chosen ?? {};
    this.chosen = this.targets.find((target) => target.point === point && target.single === single);
    this.pause = LEAST_PAUSE + (performance.now() - began) / DRAWING_SHARE;
  }

  private point(event: PointerEvent): void {
    const { pointerType, type } = event;
    this.isTouch = pointerType === "touch";
    if (!this.isTouch || type === "pointerdown")
      this.chosen = nearest(this.targets, ...placeOf(event));
  }

  private press(event: KeyboardEvent): void {
    this.isTouch = false;
    if (event.key === "Enter") this.open();
    else if (event.key === "Escape") this.chosen = undefined;
    else if (event.key.startsWith("Arrow"))
      this.chosen = neighbor(this.targets, this.chosen, event.key);
    else return;
    event.preventDefault();
    this.updateComplete.then(() =>
      this.querySelector(".marker")?.scrollIntoView({ block: "nearest" }),
    );
  }

  private replicateOf(target: Target): number {
    return target.single ?? this.replicate ?? target.replicate;
  }

  private open(): void {
    const { chosen, figure } = this;
    if (chosen && figure) this.openRun(figure.runLink(chosen.point, this.replicateOf(chosen)));
  }

  private readout(target: Target): TemplateResult {
    const { x, y, width, height, point, single } = target;
    const [place, value] = this.figure?.readout(point, single).split("\n") ?? [];
    const px = (length: number): string => `${length}px`;
    const size = width ? { width: px(width + 2), height: px(height + 2), borderRadius: "2px" } : {};
    const clearance = height / 2 + 12;
    const side = y < 130 ? { top: px(y + clearance) } : { bottom: px(this.height - y + clearance) };
    // The readout slides from edge to edge as the point does, and so never leaves the figure.
    const along = { left: px(x), translate: `${(-100 * x) / this.room[0]}%` };
    const action = `replicate ${this.replicateOf(target)}`;
    return html`
      <div class="marker" style=${styleMap({ left: px(x), top: px(y), ...size })}></div>
      <div class="readout" style=${styleMap({ ...side, ...along })}>
        <b>${value}</b><span>${place}</span>
        ${
          this.isTouch
            ? html`<button class="primary" @click=${this.open}>${icon("play")}Open ${action}</button>`
            : html`<span class="hint">Opens ${action}, live</span>`
        }
      </div>`;
  }
}

define("flock-figure", Figure);
