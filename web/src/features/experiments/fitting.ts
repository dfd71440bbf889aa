// Measures the open tracks for a fit, and ranks a sweep's finished runs against them.

import type { FitData } from "../../../generated/flockwork.js";
import { core } from "../../base/core.ts";
import type { Verdict } from "../../base/types.ts";
import { Work } from "../../engine/work.ts";
import type { DataState } from "../../state/data-state.ts";
import type { SweepRunner } from "./runner.ts";
import type { Sweep } from "./sweep.ts";

/** Ranking a running sweep takes at most about this share of the main thread's time. */
const RANKING_SHARE = 0.04;
const LEAST_PAUSE = 400;

/** Each element's last fitting outlives the view, so a look at a run costs no second measuring. */
const latest = new WeakMap<DataState, Fitting>();

/** Gives the fitting of a sweep, if the sweep is a fit and some tracks are open. */
export function fittingOf(sweep: Sweep, data: DataState): Fitting | undefined {
  if (!sweep.draft.isFit || !data.id) return;
  const radii = [...core.wasm.fitRadii(sweep.handle)];
  const identity = JSON.stringify([data.id, data.settings, sweep.outline.metrics, radii]);
  let fitting = latest.get(data);
  if (fitting?.identity !== identity || fitting.problem) {
    fitting?.stop();
    fitting = new Fitting(identity, sweep, data);
    latest.set(data, fitting);
  }
  return fitting;
}

/** A fitting measures the tracks, and its `result` holds their metrics. */
export class Fitting extends Work<FitData> {
  private ranked?: { runner: SweepRunner; done: number; freshUntil: number; verdict: Verdict };

  constructor(
    readonly identity: string,
    sweep: Sweep,
    data: DataState,
  ) {
    super(async (signal, report) => {
      const worker = await data.opened();
      const values = await worker.runJob("observe", sweep.outline.link, report, signal);
      return new core.wasm.FitData(sweep.handle, values);
    });
  }

  /** Ranks the finished runs. While the sweep runs, the verdict may be a moment old. */
  verdict(runner: SweepRunner): Verdict | undefined {
    const { result: observed, ranked } = this;
    const { done, isRunning } = runner;
    const began = performance.now();
    if (!observed || !done) return;
    if (
      ranked?.runner === runner &&
      (ranked.done === done || (isRunning && began < ranked.freshUntil))
    )
      return ranked.verdict;
    const verdict = observed.verdict(runner.records);
    const freshUntil = began + LEAST_PAUSE + (performance.now() - began) / RANKING_SHARE;
    this.ranked = { runner, done, freshUntil, verdict };
    return verdict;
  }
}
