// Paints the box of a world that has walls, or whose faces are joined.

import { css, rgb } from "../../base/theme.ts";
import type { Vector } from "../../base/types.ts";
import type { Camera } from "../shared/camera.ts";
import { stroke } from "../shared/inspection.ts";
import type { Context, Scene } from "../shared/scene.ts";

const FLOOR_LINES = 8;

/** Walls are drawn solid, and joined faces dashed. */
export function paintBox(context: Context, camera: Camera, scene: Scene, side: number): void {
  const { theme, frame } = scene;
  const muted = rgb(theme.colors.muted);
  const corner = (bits: number): Vector =>
    [0, 1, 2].map((axis) => side * ((bits >> axis) & 1)) as Vector;
  context.beginPath();
  camera.trace(context, [0, 1, 3, 2].map(corner));
  context.fillStyle = css(muted, 0.09);
  context.fill();
  stroke(context, css(muted, 0.14), 1, () => {
    for (let line = 1; line < FLOOR_LINES; line++) {
      const at = (side * line) / FLOOR_LINES;
      camera.trace(context, [
        [at, 0, 0],
        [at, side, 0],
      ]);
      camera.trace(context, [
        [0, at, 0],
        [side, at, 0],
      ]);
    }
  });
  context.setLineDash(frame.anatomy.space.side ? [4, 5] : []);
  stroke(context, css(muted, 0.45), 1, () => camera.traceEdges(context, corner));
  context.setLineDash([]);
}
