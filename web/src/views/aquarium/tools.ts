// Renders what floats over the tank: the helm of a steered fish, or else what a click can drop in.

import { html, type TemplateResult } from "lit";
import type { ThingKind, Vector } from "../../base/types.ts";
import type { FlockFrame } from "../../engine/protocol.ts";
import type { Player } from "../../playback/player.ts";
import type { RunState } from "../../state/run-state.ts";
import { freeKey, newThing, written } from "../../state/thing-edits.ts";
import { buttonRow } from "../../widgets/choices.ts";
import "./steering.ts";

function droppable({ scenario }: RunState): ThingKind[] {
  return scenario.model.things.filter((kind) => ["food", "predator"].includes(kind.class));
}

export function tools(player: Player<RunState>): TemplateResult {
  const { state } = player;
  // Only fish 0 can be steered, and it may have been eaten.
  const isSteered = ({ ids }: FlockFrame, flock: number): boolean =>
    state.settings[flock]?.control === "manual" && ids?.[0] === 0;
  if (player.source.frame.some(isSteered)) {
    return html`<flock-steering .player=${player}></flock-steering>`;
  }
  const choices = [
    { key: "", label: "Inspect" },
    ...droppable(state).map(({ kind, label }) => ({ key: kind, label })),
  ];
  return html`<div class="feeding">${buttonRow("segments", "What a click on the tank does", choices, state.tool, (tool) => state.update({ tool }))}</div>`;
}

export function drop(player: Player<RunState>, place: Vector): void {
  const { state } = player;
  const kind = droppable(state).find(({ kind }) => kind === state.tool);
  if (!kind) return;
  try {
    const thing = newThing(kind, place, 1);
    state.set({ [freeKey(state, kind, thing)]: written(thing) });
  } catch (error) {
    player.fail(error);
  }
}
