// Paints over the selected agent its zones, its blind cone, whom it senses, each rule's vector, and
// the turn that they come to.

import { css, rgb } from "../../base/theme.ts";
import type { Senses, Vector } from "../../base/types.ts";
import {
  along,
  type Context,
  poseOf,
  type Scene,
  traceBird,
  type Viewpoint,
  wrap,
} from "./scene.ts";

/** Lines to more neighbors than this would only hide the flock. */
export const MOST_LINES = 400;

/** An arrow is at most this long, and the wedge that shows the turn has this radius, in pixels. */
const [ARROW, WEDGE] = [84, 112];

/** `size` is half an agent's length in pixels. */
export function paintInspection(
  context: Context,
  scene: Scene,
  view: Viewpoint,
  size: number,
): void {
  const { frame, theme, selected } = scene;
  if (selected === undefined || !frame.inspection) return;
  const { senses, sensed, pulls, turn, gaze } = frame.inspection;
  const { place, heading } = poseOf(scene, selected);
  const [x, y, scale] = view.project(place);
  if (!scale) return;
  const { side } = frame.anatomy.space;
  /** Gives the pixels from the agent to a point, the short way round on a torus. */
  const toward = ([toX, toY]: number[]): number[] =>
    [toX - x, toY - y].map((offset) => (side ? wrap(offset, side * scale) : offset));
  /** Gives where a direction points on screen, per unit of its length. */
  const onScreen = (direction: typeof heading): number[] =>
    toward(view.project(along(place, direction, 1 / scale)));
  const [aheadX, aheadY] = onScreen(heading);

  context.save();
  context.translate(x, y);
  context.lineJoin = context.lineCap = "round";
  context.save();
  context.rotate(Math.atan2(aheadY, aheadX));
  if (scene.viewing !== "ride") paintZones(context, senses, scale, scene);
  context.restore();

  const dot = Math.min(3, Math.max(1.5, size / 3.5));
  for (const [id, zone] of sensed.slice(0, MOST_LINES)) {
    const [dx, dy] = toward(view.project(poseOf(scene, id).place));
    const color = rgb(theme.colors[senses.zones[zone].role]);
    stroke(
      context,
      css(color, sensed.length > 30 ? 0.22 : 0.5),
      1,
      line(context, [0, 0], [dx, dy]),
    );
    stroke(context, theme.colors.sky, 2, () => context.arc(dx, dy, dot, 0, 2 * Math.PI));
    context.fillStyle = css(color);
    context.fill();
  }
  const ahead = gaze && view.project(along(place, heading, gaze.length));
  const aim = gaze?.aim && view.project(along(place, gaze.aim, 1));
  for (const [end, dashes] of [[ahead, [5, 5]] as const, [aim, []] as const]) {
    if (!end?.[2]) continue;
    const [dx, dy] = toward(end);
    context.setLineDash(dashes);
    stroke(
      context,
      aim ? theme.colors.avoid : theme.colors.text,
      1.5,
      line(context, [0, 0], [dx, dy]),
    );
    context.setLineDash([]);
    if (end === aim)
      stroke(context, theme.colors.avoid, 2, () => context.arc(dx, dy, 5, 0, 2 * Math.PI));
  }
  if (turn) {
    const [from, to] = [heading, turn.heading].map((way) => onScreen(way).map((it) => it * WEDGE));
    paintTurn(context, from, to, scene);
  }
  const sum = [0, 1, 2].map((axis) => pulls.reduce((total, { vector }) => total + vector[axis], 0));
  const lengths = [sum, ...pulls.map(({ vector }) => vector)].map((it) => Math.hypot(...it));
  const arrow = (vector: Vector, color: string, width?: number): void => {
    const [dx, dy] = onScreen(vector).map((pixels) => (pixels * ARROW) / Math.max(1.5, ...lengths));
    if (Math.hypot(dx, dy) > 2) paintArrow(context, dx, dy, color, theme.colors.sky, width);
  };
  for (const { role, vector } of pulls) arrow(vector, theme.colors[role], role === "muted" ? 2 : 3);
  arrow(sum as Vector, theme.colors.text, 1.25);
  paintHaloedBird(context, scene, [aheadX, aheadY], Math.min(1.4 * size, 13));
  context.restore();
}

/** Paints a wedge from the present heading, dotted, to the next one. Both are in pixels. */
function paintTurn(context: Context, from: number[], to: number[], { theme }: Scene): void {
  context.beginPath();
  context.moveTo(0, 0);
  for (let share = 0; share <= 1; share += 1 / 32) {
    const [x, y] = from.map((start, axis) => start + share * (to[axis] - start));
    const radius = (1 - share) * Math.hypot(...from) + share * Math.hypot(...to);
    const stretch = radius / (Math.hypot(x, y) || 1);
    context.lineTo(x * stretch, y * stretch);
  }
  context.fillStyle = css(rgb(theme.colors.text), 0.22);
  context.fill();
  context.setLineDash([1, 4]);
  stroke(context, theme.colors.text, 1, line(context, [0, 0], from));
  context.setLineDash([]);
  stroke(context, css(rgb(theme.colors.text), 0.6), 1, line(context, [0, 0], to));
}

/** Paints the zones of an agent at the origin that heads along x. In 3D that is a section of them. */
export function paintZones(
  context: Context,
  { zones, view_angle }: Senses,
  scale: number,
  { theme }: Pick<Scene, "theme">,
): void {
  const half = (view_angle * Math.PI) / 360;
  let inner = 0;
  for (const { radius, role, all_around } of zones) {
    const outer = Math.max(inner, radius * scale);
    const sweep = all_around ? Math.PI : half;
    const color = rgb(theme.colors[role]);
    const band = (from: number, to: number): void => {
      context.beginPath();
      context.arc(0, 0, outer, from, to);
      context.arc(0, 0, inner, to, from, true);
    };
    band(-sweep, sweep);
    context.fillStyle = css(color, role === "repel" ? 0.24 : 0.09);
    context.fill();
    stroke(context, css(color, 0.9), 1.25, () => context.arc(0, 0, outer, -sweep, sweep));
    band(sweep, 2 * Math.PI - sweep);
    context.fillStyle = css(rgb(theme.colors.muted), 0.1);
    context.fill();
    inner = outer;
  }
  if (view_angle >= 360) return;
  context.setLineDash([3, 4]);
  stroke(context, theme.colors.muted, 1, () => {
    context.moveTo(0, 0);
    context.arc(0, 0, inner, half, 2 * Math.PI - half);
    context.closePath();
  });
  context.setLineDash([]);
}

export function stroke(context: Context, color: string, width: number, trace: () => void): void {
  context.beginPath();
  trace();
  context.strokeStyle = color;
  context.lineWidth = width;
  context.stroke();
}

/** Gives a trace for `stroke` that joins two places. */
export function line(context: Context, from: number[], to: number[]): () => void {
  return () => {
    context.moveTo(from[0], from[1]);
    context.lineTo(to[0], to[1]);
  };
}

/** Paints an agent at the origin that heads along (x, y), with its nose `half` pixels out. */
export function paintHaloedBird(
  context: Context,
  { theme }: Scene,
  [x, y]: number[],
  half: number,
): void {
  const stretch = half / (Math.hypot(x, y) || 1);
  stroke(context, theme.colors.sky, 3, () => traceBird(context, 0, 0, x * stretch, y * stretch));
  context.fillStyle = theme.colors.text;
  context.fill();
}

export function paintArrow(
  context: Context,
  dx: number,
  dy: number,
  color: string,
  halo: string,
  width = 3,
): void {
  const barb = Math.min(8, Math.hypot(dx, dy) / 2);
  const trace = (): void => {
    context.moveTo(0, 0);
    context.lineTo(dx, dy);
    for (const turn of [-0.5, 0.5]) {
      const angle = Math.atan2(dy, dx) + turn;
      context.moveTo(dx, dy);
      context.lineTo(dx - barb * Math.cos(angle), dy - barb * Math.sin(angle));
    }
  };
  stroke(context, halo, Math.min(2 * width, width + 3), trace);
  stroke(context, color, width, trace);
}
