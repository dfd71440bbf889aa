// Renders Play, Step, Restart, Replay and New seed, and the timeline with its marks.

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { styleMap } from "lit/directives/style-map.js";
import { core } from "../base/core.ts";
import { short } from "../base/format.ts";
import type { DeviceChoice } from "../engine/protocol.ts";
import type { PlayerEvent } from "../playback/player.ts";
import type { PlayState } from "../state/play-state.ts";
import type { RunState } from "../state/run-state.ts";
import { select } from "../widgets/choices.ts";
import { Component, define, textOf } from "../widgets/component.ts";
import { helpButton, icon, iconButton } from "../widgets/icons.ts";
import { numberBox, wholeFrom } from "../widgets/number-box.ts";
import { timelineMarks } from "./timeline-marks.ts";
import { undoButtons } from "./undo-buttons.ts";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 16].map((speed) => ({
  key: `${speed}`,
  label: `${speed}×`,
}));

const DEVICES: Record<DeviceChoice, string> = { auto: "Auto", cpu: "CPU", gpu: "GPU" };

/** The timeline has at most this many marks; changes nearer than that share one. */
const MARK_PLACES = 100;

export class Transport extends Component<PlayState> {
  protected follows: PlayerEvent[] = ["progress"];
  /** Whether to play on once the timeline is let go. It is undefined except during a drag. */
  private resumes?: boolean;

  protected render(): TemplateResult {
    const [{ state }, { run }] = [this, this.player];
    const label = state.playing ? "Pause" : "Play";
    const play = html`
      <button class="round primary" aria-label=${label} title=${label} @click=${() => state.update({ playing: !state.playing })}>
        ${icon(state.playing ? "pause" : "play")}
      </button>`;
    if (state.ui === "bare") return play;
    const setSpeed = (speed: string): void => state.update({ speed: Number(speed) });
    return html`
      ${play}
      ${iconButton("step", "One step", () => state.update({ playing: false, step: Math.min(state.step + 1, state.lastStep) }))}
      ${iconButton("restart", "Restart", () => state.restart())}
      ${run?.hasMoves ? iconButton("replay", "Replay", () => run.replay()) : nothing}
      ${run && !run.task ? iconButton("dice", "New seed", () => reseed(run)) : nothing}
      ${this.timeline()}
      ${this.stepBox()}
      ${state.ui === "full" ? html`<span class="speeds">${select("Pace", SPEEDS, `${state.speed}`, setSpeed)}</span>` : nothing}
      ${state.ui === "compact" ? undoButtons(state.store) : nothing}
      ${this.realPace()}`;
  }

  private get stepName(): string {
    return this.player.run ? "Step" : "Frame";
  }

  private timeline(): TemplateResult {
    const { player, state } = this;
    const changes = timelineMarks(player);
    const end = Math.max(
      player.run ? player.source.furthest : state.lastStep,
      state.step,
      player.run ? 100 : 1,
      ...changes.slice(-1).map(({ step }) => step),
    );
    const marks = new Map(
      changes.map((change) => [Math.round((change.step / end) * MARK_PLACES), change]),
    );
    const grab = (): void => {
      this.resumes = state.playing;
      state.update({ playing: false });
    };
    const letGo = (): void => {
      if (this.resumes) state.update({ playing: true });
      this.resumes = undefined;
    };
    return html`
      <div class="timeline">
        <input type="range" aria-label="Timeline" aria-valuetext="${this.stepName} ${state.step}" min="0" max=${end} .value=${live(`${state.step}`)}
          style=${styleMap({ "--filled": `${state.step / end}` })}
          @input=${(event: Event) => state.seek(Number(textOf(event)))} @pointerdown=${grab} @pointerup=${letGo} @pointercancel=${letGo} />
        ${[...marks.values()].map(({ step, text }) => html`<i title="${this.stepName} ${step}: ${text}" style=${styleMap({ "--at": `${step / end}` })}></i>`)}
      </div>`;
  }

  private stepBox(): TemplateResult {
    const { state } = this;
    const box = numberBox({
      label: this.stepName,
      value: state.step,
      range: wholeFrom(0, state.lastStep),
      set: (step) => state.update({ step, playing: false }),
      report: (text) => text && state.tell(text),
    });
    // A click means to type, and the number must hold still for that. Tabbing past means nothing.
    return html`<label class="step" @click=${() => state.update({ playing: false })}><span>${this.stepName}</span>${box}</label>`;
  }

  /** Says so when the device cannot keep up, and for a large run, which device that is. */
  private realPace(): TemplateResult | typeof nothing {
    const { playing, pace, store, ui } = this.state;
    const { clock, mayUseGpu, source } = this.player;
    const { achieved } = clock;
    if (!playing || achieved === undefined) return nothing;
    const isSlow = achieved <= 0.7 * pace;
    const rate = `${short(Number(achieved.toPrecision(2)))} ${this.stepName.toLowerCase()}s/s${isSlow ? ` of ${short(pace)}` : ""}`;
    if (!mayUseGpu || (!isSlow && ui !== "full"))
      return isSlow ? html`<p class="chip real-pace">${rate}</p>` : nothing;
    const { device, reason } = source.atWork;
    return html`
      <div class="chip real-pace">
        <p>
          <span>${rate} on the ${device.toUpperCase()}</span>
          ${reason ? helpButton("why it is on the CPU") : nothing}
          ${ui === "full" ? select("Device", DEVICES, store.device, (choice) => store.chooseDevice(choice)) : nothing}
        </p>
        ${reason ? html`<p class="help folded">${reason}</p>` : nothing}
      </div>`;
  }
}

/** Compared flocks that shared a seed share the new one. */
function reseed(run: RunState): void {
  const [first, second = first] = run.scenario.outline.flocks.map(({ seed }) => seed);
  const fresh = core.wasm.freshSeed();
  run.restart(run.scenario.withSeeds(fresh, first === second ? fresh : core.wasm.freshSeed()));
}

define("flock-transport", Transport);
