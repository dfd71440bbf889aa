// Paints lines over the aquarium: the glass, the X-ray, and what the selected fish sees and wants.

import { css, rgb } from "../../base/theme.ts";
import type { Aquarium, Vector } from "../../base/types.ts";
import { SHADES } from "../../engine/protocol.ts";
import type { Camera } from "../shared/camera.ts";
import { line, paintArrow, stroke } from "../shared/inspection.ts";
import { along, type Context, type Scene } from "../shared/scene.ts";
import { forwardOf, type Skeleton, unit } from "./skeleton.ts";

/** Only this many of the nearest fish are X-rayed. */
const MOST_XRAYS = 60;

/** The contraction that gets the strongest color. */
const TAUT = 0.2;

/** An arrow is this many of the fish's lengths for each unit of force. */
const FORCE_SCALE = 0.3;

export function paintGlass(
  context: Context,
  camera: Camera,
  scene: Scene,
  { half, temperatures }: Aquarium,
): void {
  const corner = (bits: number): Vector =>
    along(
      [half[0] * (bits & 1 ? 1 : -1), half[1] * (bits & 2 ? 1 : -1), bits & 4 ? 2 * half[2] : 0],
      scene.frame.origin,
      -1,
    );
  const color = css(rgb(scene.theme.colors.text), scene.viewing === "orbit" ? 0.22 : 0.07);
  stroke(context, color, 1, () => camera.traceEdges(context, corner));
  if (scene.viewing !== "orbit") return;
  context.font = '600 13px "Flockwork Inter", sans-serif';
  context.fillStyle = scene.theme.colors.text;
  context.textAlign = "center";
  temperatures.forEach((degrees, end) => {
    const [x, y, scale] = camera.project(corner(6 + end));
    if (scale) context.fillText(`${Number(degrees.toFixed(1))} °C`, x, y - 8);
  });
}

export function paintXrays(
  context: Context,
  camera: Camera,
  scene: Scene,
  fish: Skeleton[],
  { springs }: Aquarium,
): void {
  const { colors } = scene.theme;
  const away = (one: Skeleton): number => camera.seen(one.center)[2];
  const nearest = fish.filter((one) => away(one) > one.size).sort((a, b) => away(a) - away(b));
  for (const one of nearest.slice(0, MOST_XRAYS).reverse()) {
    const points = one.nodes.map((node) => camera.project(node));
    const length = points[9][2] * one.size;
    const join = (from: number, to: number): void => line(context, points[from], points[to])();
    stroke(context, css(rgb(colors.text), 0.4), Math.min(1, length / 160), () => {
      for (const [from, to, muscle] of springs) if (muscle === null) join(from, to);
    });
    for (const [from, to, muscle] of springs) {
      if (muscle === null) continue;
      const strain = Math.min(1, one.contractions[muscle] / TAUT);
      const color = scene.palette[Math.round(strain * (SHADES - 1))];
      stroke(context, css(color), length * (0.008 + 0.012 * strain) + 0.5, () => join(from, to));
    }
    if (length < 60) continue;
    points.forEach(([x, y], node) => {
      context.beginPath();
      context.arc(x, y, Math.min(4, length / 110), 0, 2 * Math.PI);
      context.fillStyle = colors.text;
      context.fill();
      const force = one.forceOn(node);
      // The root keeps the small forces in view beside the tail's large ones.
      const reach = (FORCE_SCALE * one.size) / Math.sqrt(Math.hypot(...force) + 0.05);
      const [toX, toY] = camera.project(along(one.nodes[node], force, reach));
      if (Math.hypot(toX - x, toY - y) < 5) return;
      context.translate(x, y);
      paintArrow(context, toX - x, toY - y, colors.guide, "transparent", Math.min(2, length / 130));
      context.translate(-x, -y);
    });
  }
}

/** Paints a level section through the field of view, a dot on each fish in it, and a line to the target. */
export function paintAttention(
  context: Context,
  camera: Camera,
  scene: Scene,
  fish: Skeleton[],
  { thoughts }: Aquarium,
): void {
  const { frame, selected, theme, viewing } = scene;
  if (selected === undefined || !frame.inspection || !thoughts) return;
  const { senses, sensed } = frame.inspection;
  const me = fish[selected];
  const eye = me.spine[1].middle;
  const sight = rgb(theme.colors.align);
  const ring = (place: Vector, color: string, radius: number, width: number): void => {
    const [x, y, scale] = camera.project(place);
    if (scale)
      stroke(context, color, width, () =>
        context.arc(x, y, Math.max(width, radius * scale), 0, 2 * Math.PI),
      );
  };
  if (viewing === "follow" || viewing === "orbit") {
    // The velocity is steadier than the head, which wags.
    const velocity = [...frame.bodies.subarray(6 * selected + 3, 6 * selected + 6)] as Vector;
    const [x, y] = unit(along(velocity, forwardOf(me), 0.1));
    const edge = Array.from({ length: 61 }, (_, at) => {
      const angle = Math.atan2(y, x) + ((at / 60 - 0.5) * senses.view_angle * Math.PI) / 180;
      return along(eye, [Math.cos(angle), Math.sin(angle), 0], senses.zones[0].radius);
    });
    stroke(context, css(sight, 0.7), 1.25, () => {
      camera.trace(context, [eye, ...edge]);
      context.closePath();
    });
    context.fillStyle = css(sight, 0.09);
    context.fill();
    ring(me.center, css(rgb(theme.colors.text), 0.4), 0.68 * me.size, 1.25);
  }
  for (const [index] of sensed)
    ring(along(fish[index].center, [0, 0, 1], 0.36 * fish[index].size), css(sight), 0, 2);
  if (!thoughts.target) return;
  const place = along(thoughts.target[0], frame.origin, -1);
  const color = theme.colors[thoughts.target[1]];
  context.setLineDash([6, 5]);
  if (viewing !== "eye")
    stroke(context, color, 2, () => camera.trace(context, [me.nodes[0], place]));
  context.setLineDash([]);
  ring(place, color, 0.25, 2.5);
}
