// In the worker: draws flocks from the GPU's own buffers. What comes back to the CPU, and the script
// that handles it, is the same for any number of agents.

import type { Vector } from "../../base/types.ts";
import {
  BY_VELOCITY,
  type GpuPicture,
  type Lens,
  type Looks,
  type PictureOrder,
  SHADES,
} from "../protocol.ts";
import SHADER from "./agents.wgsl";
import { bind, guarded, newBuffer, readBack, write } from "./buffers.ts";
import GROUND_SHADER from "./ground.wgsl";
import type { FlockBuffers } from "./stepper.ts";

const [SAMPLES, PATCHES] = [1000, 56];
const CHOSEN = SAMPLES + 1 + PATCHES ** 2;
/** The floats that describe a chosen agent. */
const ROW = 7;
const LENS_WORDS = 28 + 4 * (SHADES + 1);

const LAYER_WORDS = 4 + 256;

const CONSTANTS = Object.entries({ SAMPLES, PATCHES, SHADES, BY_HEADING: 0, BY_SPEED: 1 })
  .map(([name, value]) => `const ${name} = ${value};`)
  .join("\n");

const FORMAT = "rgba8unorm";
const OVER = { dstFactor: "one-minus-src-alpha" } as const;

type Drawing = (pass: GPURenderPassEncoder) => void;
type Smoothing = Pick<GPURenderPassColorAttachment, "view" | "clearValue">;

/** What one pane is drawn with. */
interface Camera {
  reader: string;
  gathering: GPUComputePipeline[];
  speck: GPURenderPipeline;
  bird: GPURenderPipeline;
  /** It is made when a ground is first drawn. */
  ground?: GPURenderPipeline;
  looks: GPUBuffer;
  /** Whether the rule draws every agent at size 0. */
  areHidden?: boolean;
  /** The origin of the last picture. */
  origin: Vector;
}

export class GpuRenderer {
  private readonly canvas = new OffscreenCanvas(1, 1);
  private readonly layouts: GPUBindGroupLayout[];
  private readonly groundCanvas = new OffscreenCanvas(1, 1);
  private readonly lens: GPUBuffer;
  private readonly layer: GPUBuffer;
  private readonly chosen: GPUBuffer;
  private readonly rows: GPUBuffer;
  private readonly reading: GPUBuffer;
  private readonly cameras: Camera[] = [];
  /** Has four samples to a pixel. */
  private smooth?: GPUTexture;

  private constructor(private readonly device: GPUDevice) {
    const { UNIFORM, STORAGE, COPY_SRC, MAP_READ } = GPUBufferUsage;
    const { VERTEX, COMPUTE } = GPUShaderStage;
    const layout = (visibility: number, types: GPUBufferBindingType[]): GPUBindGroupLayout =>
      device.createBindGroupLayout({
        entries: types.map((type, binding) => ({ binding, visibility, buffer: { type } })),
      });
    this.layouts = [
      layout(VERTEX | COMPUTE, ["uniform", "read-only-storage", "read-only-storage"]),
      layout(COMPUTE, ["storage", "storage"]),
    ];
    this.lens = newBuffer(device, LENS_WORDS, UNIFORM);
    this.layer = newBuffer(device, LAYER_WORDS, STORAGE);
    this.chosen = newBuffer(device, CHOSEN, STORAGE);
    this.rows = newBuffer(device, ROW * CHOSEN, STORAGE | COPY_SRC);
    this.reading = newBuffer(device, ROW * CHOSEN, MAP_READ);
  }

  /** Gives none where a browser computes on a GPU but shows its canvases blank. */
  static async open(device: GPUDevice): Promise<GpuRenderer | undefined> {
    try {
      const renderer = await guarded(device, () => new GpuRenderer(device));
      const white = await renderer.expose([1, 1], [1, 1, 1, 1], () => {});
      const proof = new OffscreenCanvas(1, 1).getContext("2d");
      proof?.drawImage(white, 0, 0);
      return proof?.getImageData(0, 0, 1, 1).data[3] === 255 ? renderer : undefined;
    } catch {
      return undefined;
    }
  }

  async drawAll(flockBuffers: FlockBuffers[], pictureOrder: PictureOrder): Promise<GpuPicture[]> {
    const pictures = [];
    for (const [flock, flockBuffer] of flockBuffers.entries())
      pictures.push(await this.drawOne(flock, flockBuffer, pictureOrder));
    return pictures;
  }

  private async drawOne(
    flock: number,
    { kernel, bound }: FlockBuffers,
    pictureOrder: PictureOrder,
  ): Promise<GpuPicture> {
    const { device } = this;
    const [lens, looks] = [pictureOrder.lenses[flock], pictureOrder.looks?.[flock]];
    const camera = await guarded(device, () => this.camera(flock, kernel.reader, looks));
    const selected = pictureOrder.selection?.flock === flock ? pictureOrder.selection.id : -1;
    const aim = (): void => {
      const center = lens.center.map((at, axis) => at + camera.origin[axis]);
      const coloring = BY_VELOCITY.indexOf(lens.coloring);
      const palette = lens.palette.flatMap((color) => [...color, 255].map((it) => it / 255));
      const numbers = [
        [lens.rows, center, lens.period, lens.pixels, lens.tiles],
        [lens.halfLength, lens.opacity, lens.haze, lens.topSpeed],
        [kernel.agents, selected, coloring, Math.ceil(kernel.agents / SAMPLES), palette],
      ];
      write(device, this.lens, new Float32Array(numbers.flat(2)));
    };
    const group = bind(device, this.layouts[0], [this.lens, bound[2], camera.looks]);
    await guarded(device, () => {
      aim();
      const encoder = device.createCommandEncoder();
      const pass = encoder.beginComputePass();
      pass.setBindGroup(0, group);
      pass.setBindGroup(1, bind(device, this.layouts[1], [this.chosen, this.rows]));
      for (const [at, count] of [kernel.agents, CHOSEN].entries()) {
        pass.setPipeline(camera.gathering[at]);
        pass.dispatchWorkgroups(Math.ceil(count / 64));
      }
      pass.end();
      device.queue.submit([encoder.finish()]);
    });
    const few = fewOf(new Float32Array(await readBack(device, this.rows, this.reading)), lens);
    camera.origin = few.origin;
    aim();
    const picture = await this.expose(lens.pixels, [0, 0, 0, 0], (pass) => {
      const { isSpeck } = lens;
      if (camera.areHidden) return;
      pass.setPipeline(isSpeck ? camera.speck : camera.bird);
      pass.setBindGroup(0, group);
      pass.draw(
        (isSpeck ? 3 : 6) * kernel.agents,
        (2 * lens.tiles[0] + 1) * (2 * lens.tiles[1] + 1),
      );
    });
    const grounds = [];
    for (const [number, layer] of (lens.grounds ?? []).entries())
      grounds.push(
        kernel.grounds[number] ? await this.ground(camera, bound[2], number, layer) : undefined,
      );
    return { ...few, picture, grounds };
  }

  private ground(
    camera: Camera,
    state: GPUBuffer,
    number: number,
    { side, range, pixels }: NonNullable<Lens["grounds"]>[number],
  ): Promise<ImageBitmap> {
    const { device } = this;
    const canvas = this.groundCanvas;
    return guarded(device, () => {
      if (!camera.ground) {
        const module = device.createShaderModule({ code: `${GROUND_SHADER}\n${camera.reader}` });
        camera.ground = device.createRenderPipeline({
          layout: "auto",
          vertex: { module },
          fragment: { module, targets: [{ format: FORMAT }] },
        });
      }
      const scale = new Uint32Array(Float32Array.from(range).buffer);
      write(device, this.layer, Uint32Array.of(number, side, ...scale, ...pixels));
      if (canvas.width !== side) Object.assign(canvas, { width: side, height: side });
      const { ground } = camera;
      return this.drawOn(canvas, (pass) => {
        pass.setPipeline(ground);
        pass.setBindGroup(0, bind(device, ground.getBindGroupLayout(0), [this.layer, state]));
        pass.draw(3);
      });
    });
  }

  /** `smoothing` has the pass draw on a finer texture first. */
  private drawOn(canvas: OffscreenCanvas, draw: Drawing, smoothing?: Smoothing): ImageBitmap {
    const [{ device }, context] = [this, canvas.getContext("webgpu") as GPUCanvasContext];
    // In Firefox, `transferToImageBitmap` leaves the canvas unconfigured.
    context.configure({ device, format: FORMAT, alphaMode: "premultiplied" });
    const view = context.getCurrentTexture().createView();
    const target: GPURenderPassColorAttachment = smoothing
      ? { ...smoothing, resolveTarget: view, loadOp: "clear", storeOp: "discard" }
      : { view, loadOp: "clear", storeOp: "store" };
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginRenderPass({ colorAttachments: [target] });
    draw(pass);
    pass.end();
    device.queue.submit([encoder.finish()]);
    return canvas.transferToImageBitmap();
  }

  private expose(
    [width, height]: number[],
    clearValue: number[],
    draw: Drawing,
  ): Promise<ImageBitmap> {
    const { device, canvas } = this;
    return guarded(device, () => {
      if (this.smooth?.width !== width || this.smooth.height !== height) {
        Object.assign(canvas, { width, height });
        this.smooth?.destroy();
        const [size, usage] = [[width, height], GPUTextureUsage.RENDER_ATTACHMENT];
        this.smooth = device.createTexture({ size, usage, format: FORMAT, sampleCount: 4 });
      }
      return this.drawOn(canvas, draw, { view: this.smooth.createView(), clearValue });
    });
  }

  private camera(flock: number, reader: string, looks: Looks | undefined): Camera {
    const { device, cameras } = this;
    if (cameras[flock]?.reader !== reader) {
      const looks = cameras[flock]?.looks ?? newBuffer(device, 1, GPUBufferUsage.STORAGE);
      cameras[flock] = { reader, looks, origin: [0, 0, 0], ...this.pipelines(reader) };
    }
    const camera = cameras[flock];
    if (looks) {
      const words = packed(looks);
      camera.areHidden = looks.sizes?.every((size) => size === 0);
      camera.looks.destroy();
      camera.looks = newBuffer(device, words.length, GPUBufferUsage.STORAGE);
      write(device, camera.looks, words);
    }
    return camera;
  }

  private pipelines(reader: string): Pick<Camera, "gathering" | "speck" | "bird"> {
    const { device, layouts } = this;
    const module = device.createShaderModule({ code: `${SHADER}${CONSTANTS}\n${reader}` });
    const layout = (groups: number): GPUPipelineLayout =>
      device.createPipelineLayout({ bindGroupLayouts: layouts.slice(0, groups) });
    const drawing = (entryPoint: string): GPURenderPipeline =>
      device.createRenderPipeline({
        layout: layout(1),
        vertex: { module, entryPoint },
        fragment: { module, targets: [{ format: FORMAT, blend: { color: OVER, alpha: OVER } }] },
        multisample: { count: 4 },
      });
    const gathering = ["choose", "describe"].map((entryPoint) =>
      device.createComputePipeline({ layout: layout(2), compute: { module, entryPoint } }),
    );
    return { gathering, speck: drawing("speck"), bird: drawing("bird") };
  }
}

/** As the shader's `looks`. */
function packed({ shades, sizes, ids }: Looks): Uint32Array {
  const words = new Uint32Array((ids?.at(-1) ?? Math.max(0, shades.length - 1)) + 1);
  for (let at = 0; at < shades.length; at++) {
    words[ids ? ids[at] : at] = shades[at] | (sizes ? (1.5 + 16 * sizes[at]) << 8 : 0);
  }
  return words;
}

/** The chosen agents, as a frame has them. */
function fewOf(
  rows: Float32Array,
  { dimensions, travels }: Lens,
): Omit<GpuPicture, "picture" | "grounds"> {
  const starts = [];
  for (let start = 0; start < rows.length; start += ROW) if (rows[start]) starts.push(start);
  const sample = starts.filter((start) => start < ROW * SAMPLES);
  const mean = (axis: number): number =>
    sample.reduce((sum, start) => sum + rows[start + 1 + axis] / sample.length, 0);
  const origin = [0, 1, 2].map((axis) => (travels ? mean(axis) : 0)) as Vector;
  const bodies = new Float32Array(2 * dimensions * starts.length);
  for (const [at, start] of starts.entries()) {
    for (let axis = 0; axis < dimensions; axis++) {
      bodies[2 * at * dimensions + axis] = rows[start + 1 + axis] - origin[axis];
      bodies[(2 * at + 1) * dimensions + axis] = rows[start + 4 + axis];
    }
  }
  const ids = Uint32Array.from(starts, (start) => rows[start] - 1);
  return { bodies, origin, ids, sampled: sample.length };
}
