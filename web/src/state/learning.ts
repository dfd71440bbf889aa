// Learns a rule from the open tracks on all cores, and keeps the result while other views are used.

import { messageOf } from "../base/core.ts";
import { entriesOf } from "../base/pairs.ts";
import type { Learned, LearningProgress } from "../base/types.ts";
import { CORES, WorkerClient } from "../engine/worker-client.ts";
import type { DataState } from "./data-state.ts";
import { Scenario } from "./scenario.ts";

export interface LearningResult {
  learned: Learned;
  /** The two tables of `flockwork learn`, as CSV. */
  table: string;
  summary: string;
  /** The link that was asked about. */
  asked: string;
}

/** A learning dispatches `change` whenever it has news. It ends with a `result` or a `problem`. */
export class Learning extends EventTarget {
  progress?: LearningProgress = { done: 0, stage: "Reading the moves", sliders: [] };
  notices: string[] = [];
  result?: LearningResult;
  problem?: string;
  private readonly tracks: string;
  /** The question that was asked, and then that of the learned run, which has the same answer. */
  private readonly questions: string[];
  private workers: WorkerClient[] = [];

  constructor(
    private readonly data: DataState,
    scenario: Scenario,
  ) {
    super();
    [this.tracks, this.questions] = [tracksOf(data), [this.question(scenario)]];
    this.learn(scenario.outline.pairs)
      .catch((error: unknown) => this.progress && this.end(messageOf(error)))
      .finally(() => this.dispatchEvent(new Event("change")));
  }

  /** Tells whether it is of the tracks that are open, as they are now read. */
  get isOfOpenTracks(): boolean {
    return this.tracks === tracksOf(this.data);
  }

  answers(scenario: Scenario): boolean {
    return this.questions.includes(this.question(scenario));
  }

  stop(): void {
    if (this.progress) this.end("The learning was stopped.");
    this.dispatchEvent(new Event("change"));
  }

  private question({ outline }: Scenario): string {
    const flocks = outline.flocks.map(({ rule, start, things }) => [rule, start, things]);
    return JSON.stringify([flocks, entriesOf(this.data.learnSettings).sort()]);
  }

  private end(problem?: string): void {
    [this.progress, this.problem] = [undefined, problem];
    for (const worker of this.workers) worker.stop();
  }

  private async learn(asked: string): Promise<void> {
    const order = { link: asked, settings: entriesOf(this.data.learnSettings) };
    const inquiry = await (await this.data.opened()).runJob("inquire", order);
    if (!this.progress) return;
    this.notices = inquiry.notices;
    this.workers = Array.from({ length: CORES }, () => new WorkerClient());
    for (let shares: number[][][] = []; ; ) {
      const work = (worker: WorkerClient, member: number) => {
        const first = shares.length ? undefined : { inquiry, member, members: CORES };
        return worker.runJob("learnRound", { first, shares });
      };
      const rounds = await Promise.all(this.workers.map(work));
      if (!this.progress) return;
      if ("learned" in rounds[0]) {
        this.result = { ...rounds[0], asked };
        this.questions.push(this.question(new Scenario(this.result.learned.link)));
        this.end();
        this.data.tracks?.update({});
        return;
      }
      shares = rounds.map((round) => ("share" in round ? round.share : []));
      this.progress = rounds[0].progress;
      this.dispatchEvent(new Event("change"));
    }
  }
}

function tracksOf({ id, settings: { trial, ...settings } }: DataState): string {
  return JSON.stringify([id, entriesOf(settings).sort()]);
}
