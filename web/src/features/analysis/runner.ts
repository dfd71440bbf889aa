// Reads from a link what is to be analyzed, and has a worker do that.

import { core, messageOf, withPairs } from "../../base/core.ts";
import { quoted } from "../../base/format.ts";
import { once } from "../../base/once.ts";
import { entriesOf, textOfPairs } from "../../base/pairs.ts";
import type { AnalysisKind, Report } from "../../base/types.ts";
import type { AnalysisOrder } from "../../engine/protocol.ts";
import { WorkerClient } from "../../engine/worker-client.ts";
import type { DataState } from "../../state/data-state.ts";
import type { Scenario } from "../../state/scenario.ts";
import { timedChanges } from "../../state/timed-changes.ts";

/** Unless the link says otherwise, a run settles for this many steps after its last change, and is
 * then sampled for as many. */
const USUAL_STEPS = 500;

/** A large flock is sampled less often, so as to give about this many positions. */
const USUAL_POSITIONS = 1_000_000;

/** A worker that has not given up in this long (ms) is deep in one piece, and is ended. */
const PATIENCE = 1000;

export const SUBJECTS = { data: "Tracks", both: "Both", model: "Model" };

/** A kind of analysis, with the keys of the settings that it takes. */
export type Kind = AnalysisKind & { takes: string[] };

/** The command's flags that have no value. */
const SWITCHES = ["mirror", "pool", "bare"];

export const kinds = once((): Kind[] =>
  core.wasm.analysisKinds().map(([kind, takes]) => ({ ...kind, takes })),
);

export function subjectOf({ id, analysis }: DataState): string {
  return id ? (analysis.of ?? "data") : "model";
}

/** Gives the steps at which the run is sampled: as the analysis says, or the run's link, or the usual. */
export function scheduleOf({ analysis }: DataState, scenario: Scenario): Record<string, string> {
  const own = new URLSearchParams(scenario.outline.pairs);
  const given = (key: string): string | undefined => analysis[key] ?? own.get(key) ?? undefined;
  const settled = (timedChanges(scenario).at(-1)?.step ?? 0) + USUAL_STEPS;
  const burn_in =
    given("burn_in") ?? `${Math.min(settled, Math.floor(Number(given("steps") ?? Infinity) / 2))}`;
  const steps = given("steps") ?? `${Number(burn_in) + USUAL_STEPS}`;
  const agents = scenario.outline.flocks.reduce(
    (sum, { start }) => sum + (Number(start.n) || 0),
    0,
  );
  const span = Number(steps) - Number(burn_in);
  const usual = Math.min(span, Math.ceil((agents * span) / USUAL_POSITIONS));
  return { burn_in, steps, every: given("every") ?? `${Math.max(1, usual) || 1}` };
}

/** Gives the analysis that a link asks for. Throws a message for the user if the link is bad. */
export function orderOf(data: DataState, scenario: Scenario): AnalysisOrder {
  const {
    kind = kinds()[0].key,
    of,
    steps,
    burn_in,
    every,
    replicates,
    quantity,
    ...settings
  } = data.analysis;
  const subject = subjectOf(data);
  if (!Object.hasOwn(SUBJECTS, subject))
    throw new Error("analysis.of must be data, model or both.");
  const unshown = { theme: null, ui: null, title: null, note: null, color: null, charts: null };
  const link =
    subject === "data"
      ? undefined
      : withPairs(scenario.outline.pairs, { ...unshown, ...scheduleOf(data, scenario) }) +
        (replicates ? `&${textOfPairs({ replicates })}` : "");
  // In a link, `analysis.of` says what is analyzed, so the command's `--of` has another name.
  return {
    kind,
    settings: entriesOf({ ...settings, of: quantity }),
    ofData: subject !== "model",
    link,
  };
}

export function commandOf(
  { kind, settings, ofData, link }: AnalysisOrder,
  data: DataState,
): string {
  const flags = [...settings, ...(link ? [["link", link]] : [])];
  const words = flags.flatMap(([key, value]) =>
    SWITCHES.includes(key) ? (value === "1" ? [`--${key}`] : []) : [`--${key}`, value].map(quoted),
  );
  return ["flockwork analyze", quoted(kind), ...(ofData ? [data.command] : []), ...words].join(" ");
}

/** Does one analysis after another. A run by itself gets its own worker, which keeps its samples. */
export class AnalysisRunner {
  /** The share that is done, from 0 to 1, while an analysis is under way. */
  progress?: number;
  report?: Report;
  problem?: string;
  private current?: AbortController;
  private latest?: () => AnalysisOrder;
  private own?: WorkerClient;

  constructor(
    private readonly data: DataState,
    private readonly onChange: () => void,
  ) {}

  async begin(makeOrder: () => AnalysisOrder): Promise<void> {
    this.current?.abort();
    const current = new AbortController();
    const { signal } = current;
    [this.current, this.progress, this.problem] = [current, 0, undefined];
    this.latest = makeOrder;
    let patience = 0;
    try {
      const order = makeOrder();
      const worker = order.ofData ? await this.data.opened() : this.ownWorker();
      signal.onabort = () => {
        patience = setTimeout(() => this.replace(worker), PATIENCE);
      };
      const onProgress = (progress: number): void => {
        this.progress = progress;
        this.onChange();
      };
      this.report = await worker.runJob("analyze", order, onProgress, signal);
      this.progress = undefined;
    } catch (error) {
      if (!signal.aborted) this.fail(messageOf(error));
    }
    signal.onabort = null;
    clearTimeout(patience);
    this.onChange();
  }

  stop(): void {
    this.current?.abort();
    this.fail("The analysis was stopped.");
    this.onChange();
  }

  /** Stops the analysis, and frees the run's samples too. */
  close(): void {
    this.stop();
    this.own?.stop();
  }

  private ownWorker(): WorkerClient {
    if (!this.own || this.own.hasEnded) this.own = new WorkerClient();
    return this.own;
  }

  private fail(problem: string): void {
    [this.report, this.progress, this.problem] = [undefined, undefined, problem];
  }

  /** Ends a worker that will not give up, and begins again whatever was waiting for it. */
  private replace(worker: WorkerClient): void {
    const next = this.progress === undefined ? undefined : this.latest;
    this.current?.abort();
    if (worker === this.data.loader?.worker) this.data.readAgain();
    worker.stop();
    if (next) this.begin(next);
  }
}
