// Loads the WebAssembly core on the main thread, once for all elements.

import packed from "inline:wasm";
import { XzReadableStream } from "xz-decompress";
import init, * as bindings from "../../generated/flockwork.js";
import { once } from "./once.ts";
import type { Coloring, LinkOutline, Look, ModelSpec } from "./types.ts";

export interface Core {
  wasm: typeof bindings;
  /** Workers get these bytes, since a compiled module cannot be posted from every kind of frame. */
  bytes: ArrayBuffer;
  models: ModelSpec[];
}

/** A null value removes the key. */
export type PairEdits = Record<string, string | number | null>;

/** A module whose only content is a function type with a `v128` result. */
const SIMD_PROBE = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123]);

/** The core is set once `loadCore` has resolved. */
export let core: Core;

export const loadCore = once(load);

async function load(): Promise<void> {
  if (typeof WebAssembly === "undefined") {
    throw new Error("Flockwork needs WebAssembly, which this browser lacks or has turned off.");
  }
  if (!WebAssembly.validate(SIMD_PROBE)) {
    throw new Error(
      "Flockwork needs WebAssembly SIMD, which this browser lacks. Please update it.",
    );
  }
  // A policy refuses the smallest module too. From inside the stream below, its words would be lost.
  await WebAssembly.compile(SIMD_PROBE).catch((cause: unknown) => {
    throw new Error(
      "WebAssembly could not start. If this site has a content security policy, its script-src " +
        `must allow 'wasm-unsafe-eval'. The browser said: ${messageOf(cause)}`,
    );
  });
  // A Blob's stream would take the bytes through another process.
  const input = new ReadableStream<Uint8Array>({
    start: (stream) => stream.enqueue(packed),
    pull: (stream) => stream.close(),
  });
  const bytes = await new Response(new XzReadableStream(input)).arrayBuffer();
  await init({ module_or_path: bytes });
  core = { wasm: bindings, bytes, models: bindings.catalog() };
}

export function outlineOf(link: string): LinkOutline {
  return core.wasm.outline(link);
}

export function withPairs(link: string, edits: PairEdits): string {
  const pairs = Object.entries(edits).map(([key, value]) => [key, value?.toString() ?? null]);
  return core.wasm.withPairs(link, pairs);
}

/** Rules' models are cached, so that a control's parameter stays the same object through an edit. */
const declaredModels = new Map<string, ModelSpec>();
const MOST_DECLARED = 100;

/** Gives a link's model, with whatever sliders and measures its rule adds. */
export function modelOf({ model, declared }: LinkOutline): ModelSpec {
  const spec = core.models.find(({ key }) => key === model) as ModelSpec;
  if (!declared) return spec;
  const identity = JSON.stringify(declared);
  if (declaredModels.size > MOST_DECLARED) declaredModels.clear();
  if (!declaredModels.has(identity)) {
    const colorings = declared.colorings.map((it) =>
      it.key === DRAWN ? withLook(it, declared.displays.color) : it,
    );
    declaredModels.set(identity, { ...spec, ...declared, colorings });
  }
  return declaredModels.get(identity) as ModelSpec;
}

/** The key of the coloring that a rule's `draw color` line gives. */
export const DRAWN = "drawn";

function withLook(coloring: Coloring, look: Look | null): Coloring {
  if (!look) return coloring;
  const names = look.kinds.map(([name]) => name);
  const label = look.label || (names.length ? "Kind" : coloring.label);
  return { ...coloring, look, label, names, scale: names.length ? "category" : coloring.scale };
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
