// Holds what the painters share.

import { css, type Rgb, type Theme } from "../../base/theme.ts";
import type { Coloring, Floats, Portrayal, Vector, View } from "../../base/types.ts";
import type { Bodies, FlockFrame, Lens } from "../../engine/protocol.ts";

export type Context = CanvasRenderingContext2D;

/** One flock, and how to show it. */
export interface Scene {
  frame: FlockFrame;
  /** Past positions, oldest first. */
  trailPoints: Bodies[];
  step: number;
  /** One of the model's cameras. */
  viewing: string;
  /** Agents are drawn this many steps back along their velocity. */
  lag: number;
  trails: boolean;
  /** The selected agent's index. */
  selected: number | undefined;
  /** The one name or sum of its rule to show, if not all. */
  only?: string;
  /** How many times the usual length each agent is, where a rule says so. */
  sizes?: Float32Array;
  theme: Theme;
  coloring: Coloring;
  palette: Rgb[];
}

/** A pane's size in CSS pixels, and the canvas's pixels for each. */
export interface Pane {
  width: number;
  height: number;
  ratio: number;
}

/** Pixels across and down, and pixels per world unit at that place. */
export type Projected = [x: number, y: number, scale: number];

/** How the user has zoomed a view, and moved or turned it. Each is null if they have not. */
export interface CameraPose {
  zoom: number | null;
  look: [number, number] | null;
}

/** A camera and the painter that goes with it. */
export interface Viewpoint {
  cameraPose: CameraPose;
  /** The GPU's projection as last painted, if the flock is large and a GPU could draw it. */
  lens?: Lens;
  paint(context: Context, pane: Pane, scene: Scene): void;
  /** Gives where a point of the frame was last painted. */
  project(point: Vector): Projected;
  /** Gives the point of the frame in the middle of the pane. */
  middle(): Vector;
  /** Gives the level motion that moves a point, drawn at `scale`, by so many pixels. */
  shift(dx: number, dy: number, scale: number): Vector;
  /** Gives the point of the frame that is under a place in the pane, where agents can be put there. */
  unproject?(x: number, y: number): Vector;
  /** Moves the view by so many pixels. */
  drag(dx: number, dy: number): void;
  zoomBy(factor: number): void;
  reset(): void;
}

/** Gives a camera's pose, rounded so that the link stays short. */
export function cameraPoseOf(
  zoom: number,
  look: number[],
  home: number[],
  decimals: number,
): CameraPose {
  const [a, b] = look.map((part) => Number(part.toFixed(decimals)));
  const rounded = Number(zoom.toPrecision(4));
  return {
    zoom: rounded === 1 ? null : rounded,
    look: a === home[0] && b === home[1] ? null : [a, b],
  };
}

export function within(value: number, [least, most]: number[]): number {
  return Math.min(most, Math.max(least, value));
}

/** Gives a scene's portrayal, for the view that it is tagged with. */
export function portrayalOf<Name extends View>({
  frame,
}: Scene): Extract<Portrayal, { view: Name }> {
  return frame.portrayal as Extract<Portrayal, { view: Name }>;
}

export function floats({ buffer }: Floats): Float32Array {
  return new Float32Array(buffer);
}

export function sizeOf({ sizes }: Scene, id: number): number {
  return sizes ? sizes[id] : 1;
}

/** A frame holds two vectors for each agent: its place, and then its velocity. */
export function vectorAt({ bodies, anatomy }: FlockFrame, index: number): Vector {
  const { dimensions } = anatomy.space;
  const at = index * dimensions;
  return [bodies[at], bodies[at + 1], dimensions === 3 ? bodies[at + 2] : 0];
}

/** Gives an agent's place as it is drawn, and its unit heading. */
export function poseOf({ frame, lag }: Scene, id: number): { place: Vector; heading: Vector } {
  const [place, velocity] = [vectorAt(frame, 2 * id), vectorAt(frame, 2 * id + 1)];
  const speed = Math.hypot(...velocity);
  return {
    place: along(place, velocity, -lag * frame.anatomy.step_time),
    heading: speed ? along([0, 0, 0], velocity, 1 / speed) : [1, 0, 0],
  };
}

export function along(from: Vector, direction: Vector, distance: number): Vector {
  return [
    from[0] + direction[0] * distance,
    from[1] + direction[1] * distance,
    from[2] + direction[2] * distance,
  ];
}

/** Gives an offset on a torus, to the nearest image. */
export function wrap(offset: number, side: number): number {
  return offset - side * Math.round(offset / side);
}

export function paintSky(context: Context, { width, height }: Pane, { colors }: Theme): void {
  const [x, y] = [width / 2, height * 0.42];
  const glow = context.createRadialGradient(x, y, 0, x, y, Math.hypot(width, height) * 0.6);
  glow.addColorStop(0, colors.sky);
  glow.addColorStop(1, colors["sky-edge"]);
  context.fillStyle = glow;
  context.fillRect(0, 0, width, height);
}

/** Gives the agents of each shade. */
export function groupsByShade({ frame, palette }: Scene): number[][] {
  const groups = palette.map((): number[] => []);
  for (let id = 0; id < frame.count; id++) groups[frame.shades[id]].push(id);
  return groups;
}

/** Has `trace` add each agent to the context's path, and fills that once for each color. */
export function fillByShade(
  context: Context,
  scene: Scene,
  opacity: number,
  trace: (id: number) => void,
  groups = groupsByShade(scene),
): void {
  // The neutral shade is the last, and goes beneath the others.
  for (let shade = groups.length - 1; shade >= 0; shade--) {
    if (!groups[shade].length) continue;
    context.beginPath();
    for (const id of groups[shade]) trace(id);
    context.fillStyle = css(scene.palette[shade], opacity);
    context.fill();
  }
}

/** Adds a swept-wing bird, centered on (x, y), whose nose is (dx, dy) from there. */
export function traceBird(path: CanvasPath, x: number, y: number, dx: number, dy: number): void {
  path.moveTo(x + dx, y + dy);
  path.lineTo(x - 0.95 * dx - 0.62 * dy, y - 0.95 * dy + 0.62 * dx);
  path.lineTo(x - 0.45 * dx, y - 0.45 * dy);
  path.lineTo(x - 0.95 * dx + 0.62 * dy, y - 0.95 * dy - 0.62 * dx);
  // Filling closes the shape. `closePath` takes time in proportion to the whole path in Chromium.
}
