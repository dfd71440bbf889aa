// Holds what a kind of picture gives the rest of the page. A model names one in its declaration.

import type { TemplateResult } from "lit";
import type { Theme } from "../base/theme.ts";
import type { Portrayal, Vector } from "../base/types.ts";
import type { Player } from "../playback/player.ts";
import type { RunState } from "../state/run-state.ts";
import type { Viewpoint } from "./shared/scene.ts";

export interface ViewKind {
  /** Gives a camera and its painter, for one pane. */
  viewpoint(): Viewpoint;
  /** What a group that travels together is called. */
  collective: string;
  /** How far from an agent's center a click is still on its body, in world units. */
  bodyReach?: number;
  /** Renders controls that float over the arena. */
  tools?(player: Player<RunState>): TemplateResult | undefined;
  /** Uses the chosen one of those tools at a place in the world. */
  useTool?(player: Player<RunState>, place: Vector): void;
  /** Gives the top of the selected agent's card. */
  card?(portrayal: Portrayal): TemplateResult | undefined;
  /** Gives the ramps of the colorings that have colors of their own, by key. */
  ramps?(theme: Theme): Record<string, string[]>;
  /** What the legend says on each side of the ramp, where a coloring needs words and not numbers. */
  rampEnds?: Record<string, [TemplateResult, TemplateResult]>;
  styles?: string;
}
