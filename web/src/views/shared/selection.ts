import { paintInspection } from "./inspection.ts";
import { paintProspect } from "./prospect.ts";
import { paintRuleArrows } from "./rule-arrows.ts";
import type { Context, Scene, Viewpoint } from "./scene.ts";

/** Paints what explains the selected agent. `size` is half an agent's length in pixels. */
export function paintSelection(
  context: Context,
  scene: Scene,
  view: Viewpoint,
  size: number,
): void {
  const { prospect, sketch } = scene.frame;
  const paint = prospect ? paintProspect : sketch ? paintRuleArrows : paintInspection;
  paint(context, scene, view, size);
}
