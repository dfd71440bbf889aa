// Declares what the page asks of a worker. The page decides the link and step; the worker follows.

import type {
  Anatomy,
  Coloring,
  Formation,
  Inspection,
  Learned,
  LearningRound,
  Mark,
  MetricValue,
  Observed,
  Portrayal,
  Prospect,
  Report,
  Selection as Selected,
  Sketch,
  Stop,
  Survey,
  TracksOutline,
  Vector,
} from "../base/types.ts";

/** Shades 0 to `SHADES` − 1 index a palette; `SHADES` itself is the neutral one. */
export const SHADES = 32;

/** Trails hold this many past positions. */
export const TRAIL_POINTS = 12;

/** Larger flocks are drawn by WebGL, with streaks for trails. */
export const LARGE_FLOCK = 2500;

/** The colorings that a GPU has from the velocity, in its shader's order. Others come in `Looks`. */
export const BY_VELOCITY = ["heading", "speed"];

export interface Selection extends Selected {
  /** If this is set, the arena shows only this name or sum of the agent's rule. */
  only?: string;
}

export interface FrameOptions {
  coloring: Coloring;
  selection: Selection | null;
  trails: boolean;
  follow: boolean;
  /** With this, tracks give the selected animal's `prospect`. */
  learned?: Pick<Learned, "link" | "stride" | "origin">;
}

/** `auto` takes whichever is faster, and never a GPU that is only software. */
export type DeviceChoice = "auto" | "cpu" | "gpu";

export interface DeviceAtWork {
  device: "cpu" | "gpu";
  /** The reason for using the CPU. There is none if the user chose the CPU. */
  reason?: string;
  /** The most steps that the GPU would take in its next batch. */
  batch?: number;
}

/** How a pane shows the world, for a GPU to draw it so. */
export interface Lens {
  /** For each layer of a rule's ground: its cells along a side, its scale, and each shade's pixel. */
  grounds?: { side: number; range: [number, number]; pixels: Uint32Array }[];
  pixels: [width: number, height: number];
  dimensions: number;
  /** Whether the frame's origin goes with the flock. */
  travels: boolean;
  /** The point of the frame that is in the middle of the pane. */
  center: Vector;
  /** This 3 × 4 matrix takes an offset from `center`, and a 1, to x, y and w in clip space. */
  rows: number[];
  /** The side of a torus that is seen from above, or 0; and its copies on each side, across and up. */
  period: number;
  tiles: [number, number];
  /** Half an agent's length where w is 1, in pixels. */
  halfLength: number;
  /** Whether agents are drawn as translucent dots, and not as birds. */
  isSpeck: boolean;
  opacity: number;
  /** How fast agents fade as w grows. */
  haze: number;
  palette: number[][];
  coloring: string;
  topSpeed: number;
}

/** A frame's shades and sizes. */
export interface Looks {
  shades: Uint8Array;
  sizes?: Float32Array;
  ids?: Uint32Array;
}

export interface PictureOrder {
  /** Each flock has one lens. */
  lenses: Lens[];
  /** The looks are sent only when they have changed. */
  looks?: Looks[];
  selection: Selection | null;
  /** Whether to copy the state for the metrics worker. The copy comes with a later picture. */
  wantsCopy: boolean;
}

/** A flock's picture, with a few of its agents: some from all over, and then some of those in view. */
export interface GpuPicture extends Bodies {
  picture: ImageBitmap;
  /** A picture of each layer of a rule's ground, where the GPU can draw that. */
  grounds: (ImageBitmap | undefined)[];
  /** How many of the agents are from all over. */
  sampled: number;
}

/** Each flock's state, as a GPU had it at a step. */
export interface Copy {
  step: number;
  states: Uint32Array[];
}

export interface MeasureOrder extends Copy {
  link: string;
  metrics: string[];
  view: FrameOptions;
}

export interface SyncRequest {
  /** The link is sent only when it differs from the last one. */
  link?: string;
  step: number;
  /** A replay goes through every step from 0, so that newly chosen metrics get a past. */
  replay?: "begin" | "continue";
  /** Whether the run will rest at `step`, and so must be measured there whatever that costs. */
  resting: boolean;
  /** Whether to send a frame even if `step` is not reached in this slice of time. */
  showProgress: boolean;
  metrics: string[];
  /** The number of steps between samples. */
  stride: number;
  /** Samples may take this many ms for each step, beyond their usual share. Others are skipped. */
  leisure: number;
  /** Whether samples on the way must be earned from the first, at what the last one cost. */
  thrifty?: boolean;
  /** The CPU is the default. */
  device?: DeviceChoice;
  /** Lets a GPU that has the run draw it, in place of frames and samples. */
  pictureOrder?: PictureOrder;
  view: FrameOptions;
}

/** The bodies hold each agent's position relative to `origin` and then its velocity, in id order. */
export interface Bodies {
  bodies: Float32Array;
  origin: Vector;
  /** The id of the agent at each index. It is given only where agents come and go. */
  ids?: Uint32Array;
}

export interface FlockFrame extends Bodies {
  count: number;
  anatomy: Anatomy;
  inspection: Inspection | null;
  portrayal: Portrayal;
  /** What the link's rule adds to the picture. */
  sketch: Sketch | null;
  /** Where a learned rule would send the selected animal. */
  prospect?: Prospect | null;
  /** Each of a run's metrics that depends on a radius, with that radius. */
  radii?: [string, number][];
  shades: Uint8Array;
  /** The values at the two ends of the palette. */
  shadeRange: [number, number];
  /** The group's center is given only while the camera follows it. */
  center: Vector | null;
  /** With a GPU's picture, `bodies` and `ids` hold a few agents and the rest is of an earlier step. */
  drawnOnGpu?: Pick<GpuPicture, "picture" | "grounds" | "sampled"> & { surveyedAt: number };
}

/** Where everyone was at an earlier step. */
export interface TrailPoint {
  step: number;
  flocks: Bodies[];
}

export interface Sample {
  step: number;
  /** The metrics' values for each flock, by their keys. */
  readings: Record<string, MetricValue>[];
  /** A flock's census says how many groups it has of each formation. */
  censuses: [Formation, number][][];
}

export interface SyncReply {
  step: number;
  /** The last step that a new link shares with the old one, or −1 if it shares none. */
  sharedUntil?: number;
  samples: Sample[];
  trailPoints: TrailPoint[];
  /** The number of steps between a trail's points. */
  trailSpacing: number;
  frame: FlockFrame[] | null;
  pictures?: GpuPicture[];
  /** A copy of the GPU's state, for the metrics worker. */
  copy?: Copy;
  /** The stop is given if the run was asked for a step that it cannot reach. */
  stop?: Stop | null;
  /** The milliseconds that a step took, if any step was taken. */
  stepCost?: number;
  /** The device that took the last step. */
  atWork?: DeviceAtWork;
}

export interface ReadOrder {
  files: File[];
  settings: [string, string][];
  trial: number;
}

/** The survey outlives a problem, so that the user can say which column is which. */
export interface ReadResult {
  survey?: Survey;
  outline?: TracksOutline;
  problem?: string;
}

/** An empty list asks for the usual metrics, and no list asks for the cleaned tracks. */
export interface TableOrder {
  metrics?: string[];
}

export interface AnalysisOrder {
  kind: string;
  settings: [string, string][];
  ofData: boolean;
  /** The link of the run to analyze, if there is one. */
  link?: string;
}

/** A task's link, and the text of a table or a list of answers to it. */
export interface AnswerSheet {
  task: string;
  table: string;
  seedsFrom?: string;
}

/** A worker has one server of frames: that of a run, or that of the tracks that it has read. */
export interface FrameServer {
  sync(request: SyncRequest): Promise<SyncReply> | SyncReply;
  /** A run must have been brought to `step` already. Tracks take a `radius` in place of their own. */
  measure(options: { step: number; metrics: string[]; radius?: number }): Promise<Sample> | Sample;
}

/** A call is short work. A worker answers calls one at a time, in their order. */
export interface Calls extends FrameServer {
  start(options: { bytes: ArrayBuffer; checkpointBytes: number }): void;
  survey(order: MeasureOrder): { sample: Sample; frame: FlockFrame[] };
  /** Gives the least time (ms) that one of a link's first steps takes. */
  timeStep(options: { link: string; tries: number }): number;
  /** Gives the seconds that one worker would take for a whole sweep. */
  estimateSweep(link: string): number;
}

/**
 * A job is long work. It is started with an order, reports its progress, can be stopped, and ends in
 * a result. Jobs of one kind take turns, and calls are answered between their slices.
 */
export interface Jobs {
  readTracks: [order: ReadOrder, result: ReadResult];
  tracksTable: [order: TableOrder, result: Blob];
  /** Replays a run, and writes its metrics or its tracks. */
  runTable: [order: { link: string; tracks: boolean; values?: string }, result: Blob];
  /** Replays a run, and measures it at some steps, which are in order. */
  runSamples: [order: { link: string; metrics: string[]; steps: number[] }, result: Sample[]];
  analyze: [order: AnalysisOrder, result: Report];
  /** Measures the tracks for a fit by these metrics. */
  observe: [sweep: string, result: Observed];
  /** Writes a rule to start learning from, in the units of the opened tracks. */
  starter: [order: { key: string; settings: [string, string][] }, rule: string];
  /** Takes from the opened tracks all that a team of other workers needs in order to learn. */
  inquire: [order: { link: string; settings: [string, string][] }, inquiry: { notices: string[] }];
  /** Does one member's share of a round of learning, given the shares of all in the last round. */
  learnRound: [
    order: { first?: { inquiry: unknown; member: number; members: number }; shares: number[][][] },
    result: LearningRound,
  ];
  /** Marks one row of a sheet. The sheet is sent only with a worker's first row. */
  mark: [order: { sheet?: AnswerSheet; row: number }, result: Mark];
  /** Does the first of a sweep's runs, and as many more as fit in a moment. */
  sweepRuns: [order: { link: string; runs: number[] }, records: string[]];
}

/** The page's message starts a call or a job, or stops the job that has this id. */
export type WorkerRequest = [
  name: keyof Calls | keyof Jobs | "stop",
  argument: unknown,
  id: number,
];

/** A `problem` is a job's message for the user. After an `error`, the worker cannot be trusted. */
export type Answer =
  | ({ id: number } & ({ progress: number } | { result: unknown } | { problem: string }))
  | { error: string };
