// Paints goals and pointers, in 2D and 3D.

import { css, rgb } from "../../base/theme.ts";
import type { Beacon } from "../../base/types.ts";
import { line, paintArrow, stroke } from "./inspection.ts";
import { along, type Context, type Pane, type Scene, type Viewpoint } from "./scene.ts";

export function paintBeacon(
  context: Context,
  pane: Pane,
  scene: Scene,
  view: Viewpoint,
  beacon: Beacon,
): void {
  const { frame, theme } = scene;
  const { kind, vector, active, region } = beacon;
  const color = rgb(
    theme.colors[kind === "scare" ? "repel" : kind === "attract" ? "attract" : "guide"],
  );
  const circle =
    ([x, y]: number[], radius: number) =>
    (): void =>
      context.arc(x, y, radius, 0, 2 * Math.PI);
  context.save();
  context.globalAlpha = active ? 1 : 0.3;
  context.lineCap = "round";
  if (region) {
    const center = view.project(along(region[0], frame.origin, -1));
    context.setLineDash([5, 6]);
    stroke(context, css(color, 0.7), 1.25, circle(center, region[1] * center[2]));
    context.setLineDash([]);
    context.fillStyle = css(color, 0.07);
    context.fill();
  }
  if (kind === "direction") {
    // A direction has no place, so it shows as a compass needle.
    const [from, to] = [0, 0.01 / (Math.hypot(...vector) || 1)].map((far) =>
      view.project(along(view.middle(), vector, far)),
    );
    const [dx, dy] = [0, 1].map((axis) => ((to[axis] - from[axis]) / from[2]) * 3600);
    context.translate(pane.width / 2 - dx / 2, 30 - dy / 2);
    if (active && (dx || dy)) paintArrow(context, dx, dy, css(color), theme.colors.sky);
  } else {
    const place = along(vector, frame.origin, -1);
    const point = view.project(place);
    const foot = view.project([place[0], place[1], -frame.origin[2]]);
    if (point[2] && foot[2]) stroke(context, css(color, 0.45), 1.25, line(context, foot, point));
    if (point[2])
      for (const radius of [2, 9]) stroke(context, css(color), 2.5, circle(point, radius));
  }
  context.restore();
}
