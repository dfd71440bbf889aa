// Renders the canvas with the flock, and what floats over it.

import { html, nothing, type TemplateResult } from "lit";
import { whole } from "../../base/format.ts";
import type { Player, PlayerEvent } from "../../playback/player.ts";
import { differenceLabel, FLOCK_NAMES } from "../../state/descriptions.ts";
import type { PlayState } from "../../state/play-state.ts";
import type { RunState } from "../../state/run-state.ts";
import { USUAL_SIDE } from "../../state/thing-edits.ts";
import { fitCanvas } from "../../widgets/canvas.ts";
import { select } from "../../widgets/choices.ts";
import { withCode } from "../../widgets/code-text.ts";
import { Component, define } from "../../widgets/component.ts";
import { Gestures } from "../../widgets/gestures.ts";
import { icon, iconButton } from "../../widgets/icons.ts";
import { VIEWS } from "../index.ts";
import { indexOf, Painter, type Picture, panesOf } from "../painter.ts";
import type { Viewpoint } from "../shared/scene.ts";
import { describeGroups } from "./groups.ts";
import { inspector } from "./inspector.ts";
import { legend } from "./legend.ts";
import { grip, turnTo } from "./thing-drag.ts";

/** A state is announced to screen readers at most this often (ms). */
const ANNOUNCEMENT_INTERVAL = 5000;

const KEYS =
  "Arrow keys move the view, plus and minus zoom, Enter inspects an agent, Escape lets it go.";

/** An arena with no size yet, as on a hidden slide that is about to be printed, gets this one. */
const PAPER_SIZE = [640, 420];

/** The card keeps this far (CSS pixels) from its agent, so that the agent's arrows show too. */
const CARD_CLEARANCE = 70;

const CAMERAS: Record<string, string> = {
  follow: "Follow",
  orbit: "Orbit",
  ride: "Ride",
  eye: "Its eye",
};

export class Arena extends Component<PlayState> {
  protected follows: PlayerEvent[] = ["progress", "frame"];
  readonly painter = new Painter();
  protected followsSize = true;
  private announced = "";
  /** The width of the selected agent's card, in CSS pixels, as it was last rendered. */
  private cardWidth = 0;
  private hushed = false;
  private size = [0, 0];
  /** What the canvas was last painted from, with its shape last. */
  private painted: unknown[] = [];

  get canvas(): HTMLCanvasElement {
    return this.querySelector("canvas") as HTMLCanvasElement;
  }

  /** Gives how many times the usual side the world has, by which new things are sized. */
  get worldScale(): number {
    const { side, walls } = this.player.source.frame[0]?.anatomy.space ?? {};
    return (side ?? walls ?? USUAL_SIDE) / USUAL_SIDE;
  }

  /** On a small screen the selected agent's card is in the side panel, if there is one. */
  private get hasCard(): boolean {
    return !!this.closest(".wide, .alone");
  }

  /** Only a run has things to place and to drag. */
  private get runPlayer(): Player<RunState> | undefined {
    return this.player === this.players.run ? this.players.run : undefined;
  }

  /** Paints what the arena shows now onto another canvas of the same shape. */
  paintOn(canvas: HTMLCanvasElement): void {
    const { player, state, theme } = this;
    const { frame, frameStep: step, trailPoints } = player.source;
    const { trails, selection, coloring, cameraPose } = state;
    const picture: Picture = {
      ...{ frame, step, trailPoints, trails, selection, theme, coloring, cameraPose },
      lag: player.lag,
      viewing: player.run?.scenario.camera,
    };
    if (frame.length && this.size[0])
      this.painter.paint(canvas, this.size[0], this.size[1], picture);
  }

  paintForPaper(): void {
    if (!this.size[0]) {
      this.size = PAPER_SIZE;
      [this.canvas.width, this.canvas.height] = PAPER_SIZE.map((side) => 2 * side);
    }
    this.painted = [];
    this.paint();
  }

  protected onEvent(event: PlayerEvent | "change"): void {
    if (event === "frame") this.paint();
    else this.requestUpdate();
  }

  protected firstUpdated(): void {
    // A reset of the graphics card empties 2D canvases too.
    this.canvas.addEventListener("contextrestored", () => {
      this.painted = [];
      this.paint();
    });
    new Gestures(this.canvas, {
      ownsWheel: () => this.ownsWindow,
      drag: (dx, dy) => this.moveView((view) => view.drag(dx, dy)),
      grab: (x, y) =>
        this.runPlayer &&
        grip(this.runPlayer, this.painter, x, y, this.worldScale, this.flockAt(x, y)),
      zoom: (factor) => this.moveView((view) => view.zoomBy(factor)),
      tap: (x, y) => this.tap(x, y),
      inspectNext: () => this.inspectNext(),
      release: () => {
        this.player.run?.update({ tool: "" }, { refresh: false });
        this.state.update({ selection: null });
      },
    });
  }

  protected updated(): void {
    const { canvas } = this;
    this.size = fitCanvas(canvas) ? [canvas.clientWidth, canvas.clientHeight] : [0, 0];
    this.cardWidth = this.querySelector<HTMLElement>(".inspector")?.offsetWidth ?? 0;
    if (this.cardWidth) this.placeCard();
    else this.classList.remove("card-left");
    // Resizing clears a canvas, and waiting for the next frame would show that.
    if (!this.state.playing || this.painted.at(-1) !== this.shape) this.paint();
  }

  private get shape(): string {
    return [this.canvas.width, this.canvas.height, ...this.size].join();
  }

  /** Does nothing if the picture would be the same, as while a slow step is under way. */
  private paint(): void {
    const { player, state, theme } = this;
    const { trails, cameraPose } = state;
    const { source, lag } = player;
    const inputs = [source.frame, lag, trails, cameraPose, theme, this.shape];
    if (inputs.every((input, at) => input === this.painted[at])) return;
    this.painted = inputs;
    this.paintOn(this.canvas);
    source.lenses = this.painter.views.flatMap(({ lens }) => lens ?? []);
    if (this.cardWidth) this.placeCard();
  }

  /** Moves the card to the other side whenever its agent comes near it, and nearer than to that side. */
  private placeCard(): void {
    const [at, width] = [this.painter.selectedAt(), this.size[0]];
    const isLeft = this.classList.contains("card-left");
    const fromEdge = isLeft ? at : width - at;
    if (fromEdge < Math.min(this.cardWidth + CARD_CLEARANCE, width / 2 - 2))
      this.classList.toggle("card-left", !isLeft);
  }

  protected render(): TemplateResult {
    const { player, runPlayer } = this;
    const [{ source }, { ui, subject, flockSizes }] = [player, this.state];
    const flocks = [...flockSizes.keys()];
    const [, second] = panesOf(this.clientWidth, this.clientHeight, flocks.length);
    const description = this.description();
    if (source.history.latest && source.frame.length) this.announce(description);
    return html`
      <canvas role="img" tabindex="0" class=${this.ownsWindow ? "owns-touch" : ""} aria-label="${description} Step ${source.frameStep}. ${KEYS}"></canvas>
      <p class="unseen" aria-live="polite">${this.announced}</p>
      <div class="captions ${second?.y ? "stacked" : ""}" aria-hidden="true">${flocks.map((flock) => this.caption(flock))}</div>
      ${ui === "full" ? html`${legend(player, this.theme)}${this.tools()}` : nothing}
      ${ui === "bare" ? nothing : html`${runPlayer && VIEWS[subject.view].tools?.(runPlayer)}${this.hasCard ? inspector(player) : nothing}`}
      ${this.armed()}
      ${this.status()}`;
  }

  private announce(description: string): void {
    if (this.hushed || description === this.announced) return;
    [this.announced, this.hushed] = [description, true];
    setTimeout(() => {
      this.hushed = false;
      this.requestUpdate();
    }, ANNOUNCEMENT_INTERVAL);
  }

  private description(): string {
    const { player, state } = this;
    const sentence = (_: unknown, flock: number): string => {
      const name = state.flockSizes.length > 1 ? `${FLOCK_NAMES[flock]}: ` : "";
      const count = player.source.frame[flock]?.count ?? 0;
      return `${name}${state.subject.label}, ${whole(count)} agents: ${describeGroups(player, flock).toLowerCase() || "starting"}.`;
    };
    return state.flockSizes.map(sentence).join(" ");
  }

  private caption(flock: number): TemplateResult {
    const { run } = this.player;
    const groups = this.state.ui === "bare" ? "" : describeGroups(this.player, flock);
    const name = run?.scenario.compares
      ? html`<p class="chip"><b class="badge flock-${flock}">${FLOCK_NAMES[flock]}</b>${differenceLabel(run, flock) || "Same settings"}</p>`
      : nothing;
    return html`<div>${name}${groups ? html`<p class="chip state">${groups}</p>` : nothing}</div>`;
  }

  private tools(): TemplateResult {
    const { state } = this;
    const zoom = (factor: number) => (): void => this.moveView((view) => view.zoomBy(factor));
    const { run } = this.player;
    const cameras = run?.scenario.model.cameras.map((key) => ({ key, label: CAMERAS[key] })) ?? [];
    const look = (camera: string): void =>
      run?.setPairs({ camera: camera === cameras[0].key ? null : camera });
    const follow = iconButton(
      "follow",
      "Follow the group, or the selected agent",
      // The view stays where following has taken it.
      () =>
        state.update({
          follow: !state.follow,
          cameraPose: this.painter.move() ?? state.cameraPose,
        }),
      state.follow,
    );
    return html`
      <div class="tools">
        ${iconButton("trails", "Trails", () => state.chooseTrails(!state.trails), state.trails)}
        ${run && cameras.length ? select("Camera", cameras, run.scenario.camera, look) : follow}
        <span class="zoom">${iconButton("minus", "Zoom out", zoom(1 / 1.4))}${iconButton("plus", "Zoom in", zoom(1.4))}</span>
        ${iconButton("fit", "Reset the view", () => this.moveView((view) => view.reset()))}
      </div>`;
  }

  /** Renders a failure, or work that is taking a while. */
  private status(): TemplateResult | typeof nothing {
    const { player, state } = this;
    const { source } = player;
    if (player.failure && player.ended) {
      const { flock, agent: id, is_end } = player.ended;
      if (id === null)
        return html`<div class="status ended ${is_end ? "as-asked" : ""}"><p role=${is_end ? "status" : "alert"}>${withCode(player.failure)}</p></div>`;
      const inspect = html`<button @click=${() => state.update({ selection: { flock, id } })}>Inspect agent ${id}</button>`;
      return html`<div class="status ended"><p role="alert">${withCode(player.failure)}</p>${state.ui === "bare" || state.selection?.id === id ? nothing : inspect}</div>`;
    }
    if (player.failure) {
      return html`<div class="status"><p role="alert">${player.failure}</p><button @click=${() => state.update({})}>Try again</button></div>`;
    }
    if (!source.isSlow) {
      const isEarly = source.frame.length && !source.isBusy && source.frameStep !== state.step;
      return isEarly
        ? html`<p class="chip on-paper">The picture is of step ${whole(source.frameStep)}</p>`
        : nothing;
    }
    const far = state.step - source.reached > 1;
    return html`
      <div class="status">
        <p>${far ? `Step ${whole(source.reached)} of ${whole(state.step)}` : "Working on a large step"}</p>
        ${far ? html`<progress aria-label="Progress" max=${state.step} value=${source.reached}></progress>` : nothing}
        <button @click=${() => player.stop()}>Stop</button>
      </div>`;
  }

  private flockAt(x: number, y: number): number {
    const panes = panesOf(this.size[0], this.size[1], this.state.flockSizes.length);
    return Math.max(
      0,
      panes.findLastIndex((pane) => x >= pane.x && y >= pane.y),
    );
  }

  private tap(x: number, y: number): void {
    const { runPlayer, state, painter } = this;
    if (!runPlayer?.state.tool) state.update({ selection: painter.pick(x, y) });
    else {
      turnTo(runPlayer.state, this.flockAt(x, y));
      VIEWS[state.subject.view].useTool?.(runPlayer, painter.placeAt(x, y));
    }
  }

  /** Renders the tool that a press would use, since the buttons that chose it may be out of sight. */
  private armed(): TemplateResult | typeof nothing {
    const { run } = this.player;
    const label = run?.scenario.model.things.find(({ kind }) => kind === run.tool)?.label;
    if (!label) return nothing;
    return html`<button class="chip armed" aria-label="Put away ${label}" @click=${() => run?.update({ tool: "" })}>A press here: ${label}${icon("close")}</button>`;
  }

  private moveView(move: (view: Viewpoint) => void): void {
    const cameraPose = this.painter.move(move);
    if (cameraPose) this.state.update({ cameraPose }, { refresh: false });
  }

  private inspectNext(): void {
    const { selection } = this.state;
    const { source } = this.player;
    const frame = selection && source.frame[selection.flock];
    const index = frame ? ((indexOf(frame, selection.id) ?? -1) + 1) % frame.count : 0;
    const next = selection && { ...selection, id: frame?.ids?.[index] ?? index };
    const middle = (): typeof selection =>
      this.painter.pick(0.45 * this.size[0], 0.45 * this.size[1], Infinity);
    this.state.update({ selection: next ?? middle() });
  }
}

define("flock-arena", Arena);
