// Paints over the selected animal where a learned rule would send it, and where it went.

import { css, rgb } from "../../base/theme.ts";
import type { Vector } from "../../base/types.ts";
import { line, paintArrow, stroke } from "./inspection.ts";
import { along, type Context, poseOf, type Scene, type Viewpoint } from "./scene.ts";

/** One step's move is too short to see, so the longer of the last and the next is this many pixels. */
const MOVE_PIXELS = 96;

export function paintProspect(context: Context, scene: Scene, view: Viewpoint): void {
  const [{ colors }, { frame, selected }] = [scene.theme, scene];
  if (selected === undefined || !frame.prospect) return;
  const { last, drawn, real } = frame.prospect;
  const { place } = poseOf(scene, selected);
  const [x, y, scale] = view.project(place);
  if (!scale) return;
  const enlargement = MOVE_PIXELS / (Math.max(Math.hypot(...last), Math.hypot(...real)) || 1);
  const onScreen = (move: Vector): [number, number] => {
    // A move of one pixel does not cross a torus's seam, and is not bent by perspective.
    const [toX, toY] = view.project(along(place, move, enlargement / MOVE_PIXELS / scale));
    return [MOVE_PIXELS * (toX - x), MOVE_PIXELS * (toY - y)];
  };
  context.save();
  context.translate(x, y);
  context.lineJoin = context.lineCap = "round";
  context.fillStyle = css(rgb(colors.sky), 0.55);
  context.beginPath();
  context.arc(0, 0, 1.25 * MOVE_PIXELS, 0, 2 * Math.PI);
  context.fill();
  context.setLineDash([4, 5]);
  stroke(context, colors.muted, 1.5, line(context, [0, 0], onScreen(last)));
  context.setLineDash([]);
  drawn.forEach((moves, rule) => {
    context.fillStyle = css(rgb(rule ? colors.second : colors.first), 0.55);
    for (const move of moves) {
      context.beginPath();
      context.arc(...onScreen(move), 2.6, 0, 2 * Math.PI);
      context.fill();
    }
  });
  paintArrow(context, ...onScreen(real), colors.text, colors.sky, 2);
  context.restore();
}
