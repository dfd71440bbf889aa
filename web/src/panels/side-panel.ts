// Renders a view's side panel, which has the selected agent's card where that would cover the arena.

import { html, type TemplateResult } from "lit";
import type { Layout } from "../base/types.ts";
import type { PlayerEvent } from "../playback/player.ts";
import type { Players } from "../playback/players.ts";
import type { PlayState } from "../state/play-state.ts";
import { inspector } from "../views/arena/inspector.ts";
import { Component, define } from "../widgets/component.ts";

/** Renders a side panel, under the selected agents' cards. A wide arena has its card within it. */
export function sidePanel(
  layout: Layout,
  { onView }: Players,
  ...content: unknown[]
): TemplateResult {
  const carded = onView.filter(({ state }) => layout !== "wide" && state.ui !== "bare");
  return html`<div class="panel side">${carded.map((player) => html`<flock-agent-card .player=${player}></flock-agent-card>`)}${content}</div>`;
}

export class AgentCard extends Component<PlayState> {
  protected follows: PlayerEvent[] = ["progress"];

  protected render(): unknown {
    return inspector(this.player);
  }
}

define("flock-agent-card", AgentCard);
