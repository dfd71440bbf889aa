// In the worker: runs the core's kernels through WebGPU. It knows nothing of what they compute.

import { type Kernel, RunPlayback } from "../../../generated/flockwork.js";
import { bind, guarded, newBuffer, readBack, write } from "./buffers.ts";

const WRONG_BITS = "It did not give the CPU's bits in a trial.";

/** Shaders of rules that are no longer run are dropped past this many. */
const MOST_PROGRAMS = 8;

/** A compiled shader, with a pipeline for each of its passes. */
interface Program {
  layout: GPUBindGroupLayout;
  pipelines: GPUComputePipeline[];
  /** Whether a step of it has been compared with the CPU's. */
  isChecked: boolean;
}

/** One flock's kernel and buffers. */
export interface FlockBuffers {
  kernel: Kernel;
  program: Program;
  /** The rule, the draws, the state, and then scratch. */
  bound: GPUBuffer[];
  /** The state comes back through these. Steps go on while it does so through the spare. */
  reading: GPUBuffer;
  spare: GPUBuffer;
}

export class Stepper {
  /** How many steps the buffers are past the playback. */
  ahead = 0;
  flockBuffers: FlockBuffers[] = [];
  private readonly programs = new Map<string, Program>();
  private readonly passedTrials = new Set<string>();
  /** The playback whose run is in the buffers, and that playback's step. */
  private held?: { playback: RunPlayback; step: number };

  constructor(readonly device: GPUDevice) {}

  /** To be told, with nothing `ahead`, when the link has changed, and so perhaps a step's state. */
  forget(): void {
    [this.held, this.ahead] = [undefined, 0];
  }

  holds(playback: RunPlayback): boolean {
    return this.held?.playback === playback && this.held.step === playback.step;
  }

  /**
   * Takes from one to `most` steps, and gives how many, or 0 if the kernel declines one, which also
   * voids those that were `ahead`. With `staysAhead` the playback may be left behind until `settle`.
   * If the device fails or is inexact this rejects, and the playback is still right for its own step.
   */
  async advance(playback: RunPlayback, most: number, staysAhead: boolean): Promise<number> {
    if (!this.ahead) await this.holdTrial(playback.kernel(0));
    if (!this.ahead) await this.prepare(playback);
    if (!this.flockBuffers.every(({ program }) => program.isChecked))
      return Number(await this.check(playback));
    const room = (staysAhead ? playback.steadySteps : playback.longestStretch) - this.ahead;
    const steps = Math.min(most, room);
    if (!(await this.take(playback, steps))) return 0;
    if (!staysAhead || steps === room) await this.settle(playback);
    return steps;
  }

  /** Brings the playback up to the buffers' step. */
  async settle(playback: RunPlayback): Promise<void> {
    if (!this.ahead) return;
    playback.resume(playback.step + this.ahead, await this.states("reading"));
    [this.held, this.ahead] = [{ playback, step: playback.step }, 0];
  }

  /** Each flock's state, or its first bytes. */
  states(through: "reading" | "spare", bytes?: number): Promise<Uint32Array[]> {
    const read = async (flock: FlockBuffers): Promise<Uint32Array> =>
      new Uint32Array(await readBack(this.device, flock.bound[2], flock[through], bytes));
    return Promise.all(this.flockBuffers.map(read));
  }

  private async holdTrial({ trial, trial_steps, spoiling_trials }: Kernel): Promise<void> {
    if (this.passedTrials.has(trial)) return;
    for (const link of [trial, ...spoiling_trials]) {
      const playback = new RunPlayback(link, 0);
      const [steps, mustTake] = link === trial ? [trial_steps, true] : [1, false];
      try {
        for (let step = 0; step < steps; step++) {
          await this.prepare(playback);
          const isRight = mustTake ? await this.check(playback) : !(await this.take(playback, 1));
          if (!isRight) throw new Error(WRONG_BITS);
        }
      } finally {
        playback.free();
      }
    }
    // The run's own first step is checked too, even if it has the trial's shader.
    for (const { program } of this.flockBuffers) program.isChecked = false;
    this.passedTrials.add(trial);
  }

  /** Takes a step on both devices, unless the kernel declines it. */
  private async check(playback: RunPlayback): Promise<boolean> {
    if (!(await this.take(playback, 1))) return false;
    const states = await this.states("reading");
    this.forget();
    if (!playback.advanceBeside(states)) throw new Error(WRONG_BITS);
    for (const { program } of this.flockBuffers) program.isChecked = true;
    this.held = { playback, step: playback.step };
    return true;
  }

  /** Puts the playback's kernels and states on the device. */
  private async prepare(playback: RunPlayback): Promise<void> {
    const { device } = this;
    const [isHeld, old] = [this.holds(playback), this.flockBuffers];
    const flockBuffers: FlockBuffers[] = [];
    this.forget();
    for (let flock = 0; flock < playback.flocks; flock++) {
      const kernel = playback.kernel(flock);
      const program = await this.compiled(kernel);
      await guarded(device, () => {
        const fits = `${old[flock]?.kernel.sizes}` === `${kernel.sizes}`;
        const { bound, reading, spare } = fits ? old[flock] : buffersFor(device, kernel);
        device.queue.writeBuffer(bound[0], 0, new Uint32Array(kernel.rule));
        if (!fits || !isHeld) write(device, bound[2], playback.state(flock));
        flockBuffers.push({ kernel, program, bound, reading, spare });
      });
    }
    const unused = old.filter(({ bound }, flock) => flockBuffers[flock]?.bound !== bound);
    for (const { bound, reading, spare } of unused)
      for (const buffer of [...bound, reading, spare]) buffer.destroy();
    [this.flockBuffers, this.held] = [flockBuffers, { playback, step: playback.step }];
  }

  /** Says whether every kernel took them all. If not, the buffers hold nothing. */
  private async take(playback: RunPlayback, steps: number): Promise<boolean> {
    const { device } = this;
    const first = playback.step + this.ahead;
    await guarded(device, () => {
      for (const [flock, { kernel, program, bound }] of this.flockBuffers.entries()) {
        const group = bind(device, program.layout, bound);
        for (let step = first; step < first + steps; step++) {
          write(device, bound[1], playback.draws(flock, step));
          const encoder = device.createCommandEncoder();
          const pass = encoder.beginComputePass({ label: "step" });
          pass.setBindGroup(0, group);
          for (const [at, [, workgroups]] of kernel.passes.entries()) {
            pass.setPipeline(program.pipelines[at]);
            pass.dispatchWorkgroups(workgroups);
          }
          pass.end();
          device.queue.submit([encoder.finish()]);
        }
      }
    });
    const isTaken = (await this.states("reading", 4)).every(([declined]) => !declined);
    if (isTaken) this.ahead += steps;
    else this.forget();
    return isTaken;
  }

  private async compiled({ shader, passes, sizes }: Kernel): Promise<Program> {
    const { device, programs } = this;
    const known = programs.get(shader);
    if (known) return known;
    const types = ["uniform" as const, ...sizes.map(() => "storage" as const)];
    const visibility = GPUShaderStage.COMPUTE;
    const layout = device.createBindGroupLayout({
      entries: types.map((type, binding) => ({ binding, visibility, buffer: { type } })),
    });
    const module = await guarded(device, () => device.createShaderModule({ code: shader }));
    const whole = device.createPipelineLayout({ bindGroupLayouts: [layout] });
    const pipelines = passes.map(([entryPoint]) =>
      device.createComputePipelineAsync({ layout: whole, compute: { module, entryPoint } }),
    );
    const program = { layout, pipelines: await Promise.all(pipelines), isChecked: false };
    if (programs.size >= MOST_PROGRAMS) programs.clear();
    programs.set(shader, program);
    return program;
  }
}

function buffersFor(
  device: GPUDevice,
  { rule, sizes }: Kernel,
): Omit<FlockBuffers, "kernel" | "program"> {
  const { UNIFORM, STORAGE, COPY_SRC, MAP_READ } = GPUBufferUsage;
  const [largest, most] = [4 * Math.max(...sizes), device.limits.maxStorageBufferBindingSize];
  if (largest > most) {
    const [needed, allowed] = [Math.ceil(largest / 1e6), Math.floor(most / 1e6)];
    throw new Error(`This run needs a buffer of ${needed} MB, and the GPU allows ${allowed}.`);
  }
  const stores = sizes.map((words) => newBuffer(device, words, STORAGE | COPY_SRC));
  const [reading, spare] = [0, 1].map(() => newBuffer(device, sizes[1], MAP_READ));
  return { bound: [newBuffer(device, rule.length, UNIFORM), ...stores], reading, spare };
}
