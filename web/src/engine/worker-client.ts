// Starts a worker, and sends it the page's calls and jobs.

import source from "inline:worker";
import { core } from "../base/core.ts";
import type { Answer, Calls, Jobs, WorkerRequest } from "./protocol.ts";

const NO_WORKER =
  "A Web Worker could not start. If this site has a content security policy, its worker-src " +
  "must allow blob:.";

/** Each worker has its own copy of the core, so past this many the memory outweighs the gain. */
export const CORES = Math.min(navigator.hardwareConcurrency || 2, 32);

let sourceUrl: string | undefined;

let spare: Worker | undefined;

function newWorker(): Worker {
  sourceUrl ??= URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  return new Worker(sourceUrl);
}

/**
 * Has a worker ready for the next client. A worker can start only while the main thread is free, so
 * one that is made with the first run would wait until the whole page has been rendered.
 */
export function prepareWorker(): void {
  try {
    spare ??= newWorker();
    spare.onerror = () => {
      spare = undefined;
    };
  } catch {
    // The client tries again, and reports it.
  }
}

export function endUnusedWorker(): void {
  spare?.terminate();
  spare = undefined;
}

/** A call rejects with this when its worker is stopped on purpose. */
export class Stopped extends Error {}

interface Pending {
  resolve(result: never): void;
  reject(error: Error): void;
  report?(progress: number): void;
}

export class WorkerClient {
  private readonly worker: Worker;
  private readonly pending = new Map<number, Pending>();
  private lastId = 0;
  private failure?: Error;

  /** Scrubbing keeps checkpoints of up to `checkpointBytes` in all. */
  constructor(checkpointBytes = 0) {
    try {
      [this.worker, spare] = [spare ?? newWorker(), undefined];
    } catch {
      throw new Error(NO_WORKER);
    }
    this.worker.onmessage = ({ data }: MessageEvent<Answer>) => this.receive(data);
    this.worker.onerror = ({ message }) => {
      this.stop(new Error(message ? `The simulation failed: ${message}` : NO_WORKER));
    };
    // If this fails, so does every later call, and those report it.
    this.call("start", { bytes: core.bytes, checkpointBytes }).catch(() => {});
  }

  call<Name extends keyof Calls>(
    name: Name,
    argument: Parameters<Calls[Name]>[0],
    transfer: Transferable[] = [],
  ): Promise<Awaited<ReturnType<Calls[Name]>>> {
    return this.send([name, argument, ++this.lastId], transfer);
  }

  get hasEnded(): boolean {
    return this.failure !== undefined;
  }

  /**
   * Has the worker do a job. If `signal` is aborted, this rejects once the worker has let the job go.
   * The worker outlives a job's problems.
   */
  async runJob<Name extends keyof Jobs>(
    name: Name,
    order: Jobs[Name][0],
    report?: (progress: number) => void,
    signal?: AbortSignal,
  ): Promise<Jobs[Name][1]> {
    signal?.throwIfAborted();
    const id = ++this.lastId;
    const stop = (): void =>
      this.worker.postMessage(["stop", undefined, id] satisfies WorkerRequest);
    signal?.addEventListener("abort", stop);
    try {
      return await this.send([name, order, id], [], (done) => signal?.aborted || report?.(done));
    } finally {
      signal?.removeEventListener("abort", stop);
      signal?.throwIfAborted();
    }
  }

  /** Ends the worker at once, even in the middle of a step. */
  stop(reason: Error = new Stopped("The run was stopped.")): void {
    this.failure ??= reason;
    this.worker.terminate();
    for (const { reject } of this.pending.values()) reject(this.failure);
    this.pending.clear();
  }

  private send(
    request: WorkerRequest,
    transfer: Transferable[],
    report?: Pending["report"],
  ): Promise<never> {
    return new Promise((resolve, reject) => {
      if (this.failure) return reject(this.failure);
      this.pending.set(request[2], { resolve, reject, report });
      this.worker.postMessage(request, transfer);
    });
  }

  private receive(answer: Answer): void {
    if ("error" in answer) {
      this.stop(new Error(`The simulation failed, perhaps for lack of memory: ${answer.error}`));
      return;
    }
    const pending = this.pending.get(answer.id);
    if ("progress" in answer) pending?.report?.(answer.progress);
    else {
      this.pending.delete(answer.id);
      if ("problem" in answer) pending?.reject(new Error(answer.problem));
      else pending?.resolve(answer.result as never);
    }
  }
}

/** Lends `use` a worker of its own. That is ended afterward, or at once if `signal` is aborted. */
export function withWorker<T>(
  use: (worker: WorkerClient) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  signal?.throwIfAborted();
  const worker = new WorkerClient();
  signal?.addEventListener("abort", () => worker.stop());
  return use(worker).finally(() => worker.stop());
}
