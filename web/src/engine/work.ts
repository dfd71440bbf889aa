// Follows a piece of long work for the page: its progress, its stopping, and how it ends.

import { messageOf } from "../base/core.ts";
import { Stopped } from "./worker-client.ts";

/** Does the work, and gives up if `signal` is aborted. It may say what it is `doing`. */
export type Doer<Result> = (
  signal: AbortSignal,
  report: (progress: number, doing?: string) => void,
) => Promise<Result> | Result;

/** The work begins at once, and sends `change` whenever it has news. */
export class Work<Result> extends EventTarget {
  /** The share that is done. It is undefined once the work has ended. */
  progress?: number = 0;
  doing?: string;
  result?: Result;
  problem?: string;
  private readonly stopper = new AbortController();

  constructor(doer: Doer<Result>) {
    super();
    const report = (progress: number, doing?: string): void => this.note({ progress, doing });
    const work = async (): Promise<Result> => doer(this.stopper.signal, report);
    work().then(
      (result) => this.note({ result, progress: undefined }),
      (error) => this.stop(messageOf(error)),
    );
  }

  /** Ends the work, with a problem if one is given. Work that has ended stays as it is. */
  stop(problem?: string): void {
    this.note({ problem, progress: undefined });
    this.stopper.abort(new Stopped());
  }

  private note(news: Partial<Work<Result>>): void {
    if (this.progress !== undefined) Object.assign(this, news).dispatchEvent(new Event("change"));
  }
}
