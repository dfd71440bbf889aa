// Plays a run or tracks: its clock moves the state's step, and its source fetches the frames.

import { core, messageOf } from "../base/core.ts";
import type { Snapshot } from "../base/flockwork.d.ts";
import type { Metric, Stop } from "../base/types.ts";
import { LARGE_FLOCK } from "../engine/protocol.ts";
import type { PlayState, StateChange } from "../state/play-state.ts";
import { RunState } from "../state/run-state.ts";
import { ChartFiller } from "./chart-filler.ts";
import { Clock } from "./clock.ts";
import { FrameSource, type Goal, RunEnded, type WorkerSupply } from "./frame-source.ts";

/** The least and the most ms between `progress` events while playing. Slow steps get the most. */
const PROGRESS_INTERVALS = [80, 250];

/** After `frame` the arena should be drawn. After `progress` the step or the charts have moved on. */
export type PlayerEvent = "frame" | "progress";

export class Player<State extends PlayState = PlayState> extends EventTarget {
  /** Why playing stopped, if it did. */
  failure?: string;
  /** Where the link's rule was found unable to go on. It is kept while the user looks back. */
  ended?: Stop;
  readonly clock = new Clock();
  readonly source: FrameSource;

  private readonly filler: ChartFiller;
  /** The pairs as of the state's last change. */
  private pairs: string;
  private shown = false;
  /** How many callers are waiting in `settle`, and how many hold the picture still. */
  private waiters = 0;
  private stills = 0;
  private animation = 0;
  private progressTimer = 0;

  constructor(
    readonly state: State,
    worker: WorkerSupply,
  ) {
    super();
    const listener = {
      onProgress: (): void => this.onProgress(),
      onFailure: (error: unknown): void => this.fail(error),
    };
    this.source = new FrameSource(listener, worker);
    const charted = (): Goal | undefined =>
      this.shown && this.run?.hasCharts && !this.mayUseGpu && !this.failure ? this.goal : undefined;
    this.filler = new ChartFiller(this.source, charted, listener.onProgress);
    this.pairs = state.pairs;
    state.addEventListener("change", (event) => this.onChange(event as StateChange));
  }

  /** Gives the state, if it is a run's. Tracks have no settings, things or seed. */
  get run(): RunState | undefined {
    return this.state instanceof RunState ? this.state : undefined;
  }

  /** Tells whether this is a run for which the choice of a device matters. */
  get mayUseGpu(): boolean {
    const { flockSizes, store } = this.state;
    const least = core.wasm.worthAGpu();
    return !!this.run && (flockSizes.some((size) => size >= least) || store.device === "gpu");
  }

  /** Gives how many steps the picture should be drawn behind its frame, for smooth motion. */
  get lag(): number {
    const glides = this.isMoving && !this.source.frame[0]?.drawnOnGpu;
    const behind = glides ? this.source.frameStep - this.clock.position : 0;
    return Math.max(0, Math.min(behind, 1 + this.state.pace / 30));
  }

  setShown(shown: boolean): void {
    if (shown === this.shown) return;
    this.shown = shown;
    this.clock.reset(this.state.step);
    if (!shown) this.filler.stop();
    else if (!this.failure) this.refresh();
  }

  /** Keeps a playing run at its step until the signal is aborted, with the picture exactly there. */
  holdStill(signal: AbortSignal): void {
    this.stills++;
    this.state.update({ step: this.state.step });
    signal.addEventListener("abort", () => {
      this.stills--;
      this.state.update({ step: this.state.step });
    });
  }

  /** Pauses, and has the arena show the error's message. */
  fail(error: unknown): void {
    const ended = error instanceof RunEnded ? error.stop : undefined;
    [this.failure, this.ended] = [messageOf(error), ended];
    this.state.update({ playing: false }, { refresh: false });
    if (!ended || this.state.step === ended.step) return;
    this.state.step = ended.step;
    // Once the work that failed is over, the picture and the charts go back to the last good step.
    setTimeout(() => this.shown && this.refresh());
  }

  /** Stops at whatever step the worker has got to. */
  async stop(): Promise<void> {
    this.state.playing = false;
    if (await this.source.halt())
      this.state.update({ step: this.source.reached }, { refresh: false });
  }

  /** Resolves when the picture and the charts have caught up, even out of view. */
  async settle(): Promise<void> {
    this.waiters++;
    try {
      await this.source.goTo(this.goal);
    } catch (error) {
      if (!(error instanceof RunEnded && error.stop.is_end)) throw error;
      await this.source.goTo({ ...this.goal, step: error.stop.step });
    } finally {
      this.waiters--;
    }
  }

  async snapshot(): Promise<Snapshot> {
    await this.settle();
    const isWanted = (metric: Metric): boolean =>
      !metric.on_request || this.state.charts.includes(metric);
    const keys = this.state.subject.metrics.filter(isWanted).map(({ key }) => key);
    const { step, readings } = await this.source.measure(keys);
    const [{ hash, ...metrics }, second = {}] = readings;
    for (const [key, reading] of Object.entries(second)) metrics[`b.${key}`] = reading;
    return { step, hash: hash as string, metrics, device: this.source.atWork.device };
  }

  /** Ends the worker. Showing the player again starts another, which replays the run. */
  release(): void {
    this.setShown(false);
    this.source.halt();
    this.source.stopWorker();
  }

  private get isMoving(): boolean {
    return this.state.playing && !this.stills;
  }

  private onChange({ fields, refresh }: StateChange): void {
    if (this.state.pairs !== this.pairs) {
      [this.pairs, this.ended] = [this.state.pairs, undefined];
      this.filler.stop();
    }
    if ("step" in fields || "playing" in fields) this.clock.reset(this.state.step);
    if (refresh) this.failure = undefined;
    if (refresh && this.shown) this.refresh();
  }

  private emit(event: PlayerEvent): void {
    this.dispatchEvent(new Event(event));
  }

  /** Gives what the worker is to bring back. */
  get goal(): Goal {
    const { subject, pairs, coloring, flockSizes, selection, follow } = this.state;
    const charted = this.state.charts.flatMap(({ key, companions }) => [key, ...companions]);
    charted.push(...this.state.ruleCharts.plots.flatMap(({ keys }) => keys));
    const described = subject.metrics.filter(
      ({ describes }) => describes && this.state.ui !== "bare",
    );
    const small = flockSizes.every((size) => size <= LARGE_FLOCK);
    return {
      link: pairs,
      step: this.state.step,
      resting: !this.isMoving,
      unseen: !this.shown,
      device: this.mayUseGpu ? this.state.store.device : "cpu",
      metrics: [...new Set([...charted, ...described.map(({ key }) => key)])],
      view: {
        coloring,
        selection,
        follow,
        trails: this.state.trails && small,
        learned: this.state.learned,
      },
    };
  }

  private refresh(): void {
    // A failure reaches the user through `onFailure`.
    this.source.goTo(this.goal).catch(() => {});
    this.requestFrame();
  }

  private requestFrame(): void {
    if (this.shown) this.animation ||= requestAnimationFrame((time) => this.onFrame(time));
  }

  private onFrame(time: number): void {
    this.animation = 0;
    if (!this.shown) return;
    if (this.isMoving) {
      const { state } = this;
      const { stepCost, atWork } = this.source;
      const wanted = this.clock.tick(time, state.step, state.pace, stepCost, atWork.batch);
      if (wanted > state.step && !this.source.isBusy && !this.waiters) {
        // Tracks begin again at their end.
        const isOver = !this.run && state.step === state.lastStep;
        if (isOver) this.clock.reset(0);
        state.step = isOver ? 0 : Math.min(wanted, state.lastStep);
        this.refresh();
      }
      this.requestFrame();
    }
    // The request above is sent first, so that the worker steps while the picture is painted.
    queueMicrotask(() => this.emit("frame"));
  }

  private onProgress(): void {
    if (this.shown && this.run) this.filler.check();
    this.requestFrame();
    if (!this.isMoving) this.emit("progress");
    else {
      const [least, most] = PROGRESS_INTERVALS;
      const interval = Math.min(most, Math.max(least, 10 * this.source.stepCost));
      this.progressTimer ||= setTimeout(() => {
        this.progressTimer = 0;
        this.emit("progress");
      }, interval);
    }
  }
}
