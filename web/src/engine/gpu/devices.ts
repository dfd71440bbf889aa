// In the worker: has the CPU or the GPU take a session's next steps. The run is the same on both.

import type { Session } from "../../../generated/flockwork.js";
import type { DeviceAtWork, DeviceChoice, Filming, SyncReply } from "../protocol.ts";
import { Copies } from "./copies.ts";
import { Stepper } from "./stepper.ts";
import { Studio } from "./studio.ts";

/** The GPU's stretches of steps grow to about this long (ms), since each ends in a transfer. */
const STRETCH = 100;

/** The CPU takes steps for this long (ms) before the choice is made again, which takes microseconds. */
const QUICK_STEPS = 0.5;

const DECLINED =
  "The GPU leaves to the CPU a step that is inexact or too dense for it, or at which an agent is removed.";

/** `auto` judges a device by the best of this many tries, since any one may include a pause. */
const TRIES = 4;

export class Devices {
  /** That which took the last step. */
  atWork: DeviceAtWork = { device: "cpu" };
  /** Gives the reason if there is none. */
  private adapter?: Promise<GPUAdapter | string>;
  /** The GPU, once it has been asked for, or why it is out of use. */
  private gpu?: Stepper | string;
  private studio?: Promise<Studio | undefined>;
  /** Milliseconds per step, at the last tries. */
  private costs: Record<"cpu" | "gpu", number[]> = { cpu: [], gpu: [] };
  /** The most steps in the next stretch. */
  private reach = 1;
  private readonly copies: Copies;

  constructor(checkpointBytes: number) {
    this.copies = new Copies(checkpointBytes);
  }

  /** The step that the run is at, which the session may be behind until `settle`. */
  stepOf(session: Session): number {
    return session.step + (this.gpu instanceof Stepper ? this.gpu.ahead : 0);
  }

  /** If the GPU has failed, the session gets only as far as the last checkpoint. */
  async settle(session: Session): Promise<void> {
    const step = this.stepOf(session);
    this.copies.forgetAfter(Infinity);
    await this.onGpu((gpu) => gpu.settle(session));
    this.copies.restore(session, step);
  }

  /** Takes a settled session to the latest known state that is not after `step`. */
  jumpToward(session: Session, step: number): void {
    session.jumpToward(step);
    this.copies.restore(session, step);
  }

  /** To be told when the link of a settled session has changed, with the last step that it shares. */
  revise(sharedUntil: number): void {
    if (this.gpu instanceof Stepper) this.gpu.forget();
    this.copies.forgetAfter(sharedUntil);
    if (sharedUntil >= 0) return;
    [this.costs, this.reach, this.atWork] = [{ cpu: [], gpu: [] }, 1, { device: "cpu" }];
    // What was too much for it may have been that run.
    if (typeof this.gpu === "string") this.adapter = this.gpu = undefined;
  }

  /** Takes one step or more, up to `most`. */
  async advance(
    session: Session,
    choice: DeviceChoice,
    most: number,
    staysAhead = false,
  ): Promise<void> {
    const objection = choice === "cpu" ? "" : await this.objection(session, choice);
    const [began, from] = [performance.now(), this.stepOf(session)];
    const stretch = (gpu: Stepper): Promise<number> =>
      gpu.advance(session, Math.min(most, this.reach), staysAhead);
    const taken = objection === undefined ? await this.onGpu(stretch) : 0;
    if (taken) this.atWork = { device: "gpu" };
    else {
      await this.settle(session);
      await this.regain(session, from);
      if (session.step <= from) session.advance();
      const goesOn = (): boolean => choice !== "gpu" && performance.now() < began + QUICK_STEPS;
      while (session.step < from + most && !session.stop && goesOn()) session.advance();
      const reason = objection ?? (typeof this.gpu === "string" ? this.gpu : DECLINED);
      this.atWork = { device: "cpu", reason: reason || undefined };
    }
    // What a declined stretch wasted is the GPU's cost too.
    const tried = objection === undefined ? "gpu" : "cpu";
    const cost = (performance.now() - began) / Math.max(1, this.stepOf(session) - from);
    this.costs[tried] = [...this.costs[tried].slice(1 - TRIES), cost];
    this.reach = Math.max(1, Math.min(2 * (taken ?? 0), Math.floor(STRETCH / cost)));
  }

  /** Each flock as the GPU has it, unless it does not hold the session or cannot draw. */
  film(session: Session, filming: Filming): Promise<Pick<SyncReply, "films" | "copy"> | undefined> {
    return this.onGpu(async (gpu) => {
      this.studio ??= Studio.open(gpu.device);
      const studio = await this.studio;
      if (!studio || !gpu.holds(session)) return undefined;
      const films = await studio.shoot(gpu.rigs, filming);
      return { films, copy: this.copies.exchange(gpu, session, filming.wantsCopy) };
    });
  }

  /** After a declined step or a failure, goes as near to `step` as checkpoints and the GPU lead. */
  private async regain(session: Session, step: number): Promise<void> {
    this.copies.restore(session, step);
    const retake = (gpu: Stepper): Promise<number> =>
      gpu.advance(session, step - session.step, false);
    while (session.step < step && (await this.onGpu(retake)));
  }

  /** Why the GPU is not to take the next step, if it is not. */
  private async objection(session: Session, choice: DeviceChoice): Promise<string | undefined> {
    const { needsCpu } = session;
    if (needsCpu) return needsCpu;
    this.adapter ??= findAdapter();
    const adapter = await this.adapter;
    if (typeof adapter === "string") return adapter;
    if (choice === "auto" && adapter.info?.isFallbackAdapter) return "This GPU is only software.";
    const { cpu, gpu } = this.costs;
    if (choice === "auto" && cpu.length < 2) return "The CPU is being timed.";
    this.gpu ??= await open(adapter);
    if (typeof this.gpu === "string") return this.gpu;
    const isSlower = gpu.length === TRIES && Math.min(...gpu) > Math.min(...cpu);
    return choice === "auto" && isSlower ? "The GPU was slower on this run." : undefined;
  }

  /** Gives nothing if there is no GPU, or if it fails now. */
  private async onGpu<T>(work: (gpu: Stepper) => Promise<T>): Promise<T | undefined> {
    const { gpu } = this;
    if (!(gpu instanceof Stepper)) return undefined;
    try {
      return await work(gpu);
    } catch (error) {
      gpu.device.destroy();
      [this.gpu, this.studio] = [failure(error as Error), undefined];
      this.atWork = { device: "cpu", reason: this.gpu };
      return undefined;
    }
  }
}

const failure = ({ message }: Error): string => `The GPU has failed. ${message}`;

async function findAdapter(): Promise<GPUAdapter | string> {
  const asking = navigator.gpu?.requestAdapter({ powerPreference: "high-performance" });
  return (await asking?.catch(() => null)) ?? "WebGPU is not offered here.";
}

function open(adapter: GPUAdapter): Promise<Stepper | string> {
  const { maxStorageBufferBindingSize, maxBufferSize } = adapter.limits;
  const requiredLimits = { maxStorageBufferBindingSize, maxBufferSize };
  return adapter.requestDevice({ requiredLimits }).then((device) => new Stepper(device), failure);
}
