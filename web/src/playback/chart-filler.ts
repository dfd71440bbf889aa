// Measures the steps that a jump has passed over, in a worker of its own. A jump is charted coarsely
// so that it ends soon, and this gives its line the detail of one that was played.

import { WorkerClient } from "../engine/worker-client.ts";
import type { FrameSource, Goal } from "./frame-source.ts";

/** Filling waits this long (ms), since a scrub or a drag is many changes in a row. */
const DELAY = 600;

/** A run whose replay would take longer than this (ms) keeps its coarse line. */
const LONGEST_REPLAY = 20_000;

/** While a run plays, filling takes at most this share of one core. */
const SHARE = 0.1;

export class ChartFiller {
  private timer = 0;
  private worker?: WorkerClient;
  private notBefore = 0;

  /** `goal` gives what is on view, or nothing if the charts are not worth any work. */
  constructor(
    private readonly source: FrameSource,
    private readonly goal: () => Goal | undefined,
    private readonly onFilled: () => void,
  ) {}

  /** Looks for gaps in a moment. */
  check(): void {
    // If it fails the line stays coarse, and the run's own worker reports what is wrong with the run.
    this.timer ||= setTimeout(() => this.fill().catch(() => {}), DELAY);
  }

  /** Gives up, as it must when the link changes. */
  stop(): void {
    clearTimeout(this.timer);
    this.worker?.stop();
    [this.timer, this.worker] = [0, undefined];
  }

  private async fill(): Promise<void> {
    const [source, goal, began] = [this.source, this.goal(), performance.now()];
    this.timer = 0;
    if (!goal || this.worker) return;
    if (goal.resting ? source.isBusy : source.isSlow || began < this.notBefore) return;
    const { link, metrics } = goal;
    const steps = source.history.gaps(metrics);
    if (!steps.length || steps[steps.length - 1] * source.stepCost > LONGEST_REPLAY) return;
    const worker = new WorkerClient();
    this.worker = worker;
    try {
      const samples = await worker.runJob("runSamples", { link, metrics, steps });
      for (const sample of samples) source.history.insert(sample);
      this.notBefore = began + (performance.now() - began) / SHARE;
      if (samples.length === steps.length) this.onFilled();
    } finally {
      worker.stop();
      if (this.worker === worker) this.worker = undefined;
    }
  }
}
