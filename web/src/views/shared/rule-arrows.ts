// Paints over a rule's selected agent whom each sum counted, and each vector as an arrow.

import { css, rgb } from "../../base/theme.ts";
import type { Role, Vector } from "../../base/types.ts";
import { line, MOST_LINES, paintArrow, paintHaloedBird, stroke } from "./inspection.ts";
import { along, type Context, poseOf, type Scene, sizeOf, type Viewpoint, wrap } from "./scene.ts";

const COLORS: Role[] = ["align", "repel", "guide", "avoid", "attract"];

/** Arrows are this many pixels long. Vectors may differ a thousandfold, so length goes by the root. */
const [SHORTEST, LONGEST] = [24, 92];

/** Gives the color of the arrow, or of the sum, with this number. */
export function colorOf(at: number): Role {
  return COLORS[at % COLORS.length];
}

/** `size` is half a usual agent's length in pixels. */
export function paintRuleArrows(
  context: Context,
  scene: Scene,
  view: Viewpoint,
  size: number,
): void {
  const { frame, theme, selected, only } = scene;
  const workings = frame.sketch?.workings;
  if (selected === undefined || !workings) return;
  const { place, heading } = poseOf(scene, selected);
  const [x, y, scale] = view.project(place);
  if (!scale) return;
  const { side, dimensions } = frame.anatomy.space;
  /** Turns an offset in the world into pixels. */
  const onScreen = (offset: Vector): number[] => {
    if (dimensions === 2) return [offset[0] * scale, -offset[1] * scale];
    const [toX, toY, isSeen] = view.project(along(place, offset, 1));
    return isSeen ? [toX - x, toY - y] : [0, 0];
  };
  const offsetTo = (index: number): Vector =>
    along(poseOf(scene, index).place, place, -1).map((it) =>
      side ? wrap(it, side) : it,
    ) as Vector;
  const inked = <T>(all: T[]): (T & { color: string })[] =>
    all.map((it, at) => ({ ...it, color: theme.colors[colorOf(at)] }));

  context.save();
  context.translate(x, y);
  context.lineJoin = context.lineCap = "round";
  const sums = inked(workings.sums).filter(({ text }) => (only ?? text) === text);
  /** How many rings each neighbor has so far. */
  const rings = new Map<number, number>();
  for (const { radius, indices, color } of sums) {
    if (radius && radius > 0 && radius * scale < 1e5) {
      stroke(context, css(rgb(color), 0.85), 1.25, () =>
        context.arc(0, 0, radius * scale, 0, 2 * Math.PI),
      );
      context.fillStyle = css(rgb(color), 0.06);
      context.fill();
    }
    const faint = css(rgb(color), indices.length > 30 ? 0.16 : 0.45);
    for (const index of indices.slice(0, MOST_LINES)) {
      const [dx, dy] = onScreen(offsetTo(index));
      const before = rings.get(index) ?? 0;
      rings.set(index, before + 1);
      if (!before) stroke(context, faint, 1, line(context, [0, 0], [dx, dy]));
      const ring = Math.min(size, 8) + 2 * Math.min(before, COLORS.length);
      stroke(context, css(rgb(color), 0.8), 1.1, () => context.arc(dx, dy, ring, 0, 2 * Math.PI));
    }
  }

  const arrows = inked(workings.values.filter(({ is_arrow }) => is_arrow))
    .map((arrow) => ({ ...arrow, length: Math.hypot(...arrow.numbers) }))
    .filter(({ name, length }) => (only ?? name) === name && length > 0 && length < Infinity)
    .sort((a, b) => b.length - a.length);
  const tips = arrows.map(({ numbers: [dx, dy, dz = 0], length, color }) => {
    const pixels = SHORTEST + (LONGEST - SHORTEST) * Math.sqrt(length / arrows[0].length);
    const tip = onScreen(along([0, 0, 0], [dx, dy, dz], pixels / (length * scale)));
    paintArrow(context, tip[0], tip[1], color, theme.colors.sky, 2.25);
    return tip;
  });
  paintLabels(context, scene, arrows, tips);

  const ahead = onScreen(along([0, 0, 0], heading, 1 / scale));
  const half = Math.min(1.4 * size * Math.max(1, sizeOf(scene, selected)), 18);
  paintHaloedBird(context, scene, ahead, half);
  context.restore();
}

/** Paints each label beyond its arrow's tip, moved down past any that is in the way. */
function paintLabels(
  context: Context,
  { theme }: Scene,
  arrows: { name: string; color: string }[],
  tips: number[][],
): void {
  const height = 13 * theme.emphasis;
  context.font = `600 ${height - 1}px "Flockwork Inter", system-ui, sans-serif`;
  [context.textAlign, context.textBaseline] = ["center", "middle"];
  [context.strokeStyle, context.lineWidth] = [theme.colors.sky, 4];
  const taken: number[][] = [];
  arrows.forEach(({ name, color }, at) => {
    const [tipX, tipY] = tips[at];
    const [half, length] = [context.measureText(name).width / 2, Math.hypot(tipX, tipY) || 1];
    const x = tipX + (tipX / length) * (half + 5);
    let y = tipY + (tipY / length) * height * 0.8;
    const overlaps = (other: number[]): boolean =>
      Math.abs(other[0] - x) < other[2] + half && Math.abs(other[1] - y) < height - 1;
    while (taken.some(overlaps)) y += tipY < 0 ? -3 : 3;
    taken.push([x, y, half]);
    context.strokeText(name, x, y);
    context.fillStyle = color;
    context.fillText(name, x, y);
  });
}
