// Makes files, and puts the link inside those that have a place for it.

import crc32 from "crc-32";
import { escapeHtml } from "../base/format.ts";
import template from "../base/page.html";
import { packed } from "../state/file-store.ts";

const encoder = new TextEncoder();

export function download(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const csvFile = (text: string): Blob => new Blob([text], { type: "text/csv" });

export const svgFile = (text: string): Blob => new Blob([text], { type: "image/svg+xml" });

/** Gives the whole app, opening on `pairs`, with the files of any tracks that they name. */
export async function pageFile(
  pairs: string,
  title: string,
  tracks?: { id: string; files: File[] },
): Promise<Blob> {
  const files = await Promise.all(tracks?.files.map((file) => packed(tracks.id, file)) ?? []);
  const parts: Record<string, string> = {
    title: escapeHtml(title),
    scenario: escapeHtml(pairs),
    script: `(${flockworkScript})();`,
  };
  const [head, body] = template
    .split(/(?=<flock-sim)/)
    .map((text) => text.replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name]));
  return new Blob([head, ...files, body], { type: "text/html" });
}

/** Gives a PNG with the link in a `Source` text chunk. */
export async function pngFile(canvas: HTMLCanvasElement, link: string): Promise<Blob> {
  const image = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  if (!image) throw new Error("The browser could not make the picture.");
  const chunk = encoder.encode(`tEXtSource\0${link}`);
  const afterHeader = 33;
  const parts = [bigEndian(chunk.length - 4), chunk, bigEndian(crc32.buf(chunk))];
  return new Blob([image.slice(0, afterHeader), ...parts, image.slice(afterHeader)], {
    type: image.type,
  });
}

/** Films a canvas for `seconds`, with `paint` called for every frame. WebM gets the link as a tag. */
export async function videoFile(
  canvas: HTMLCanvasElement,
  paint: () => void,
  seconds: number,
  link: string,
  signal: AbortSignal,
): Promise<Blob> {
  const type = ["video/webm;codecs=vp8", "video/mp4"].find((type) =>
    globalThis.MediaRecorder?.isTypeSupported(type),
  );
  if (!type) throw new Error("This browser cannot record video.");
  const recorder = new MediaRecorder(canvas.captureStream(30), {
    mimeType: type,
    videoBitsPerSecond: 10e6,
  });
  const pieces: Blob[] = [];
  recorder.ondataavailable = ({ data }) => pieces.push(data);
  const stopped = new Promise((resolve) => recorder.addEventListener("stop", resolve));
  // Recorded in pieces, a WebM file has no index of offsets that inserting the tag would upset.
  recorder.start(1000);
  const painter = setInterval(paint, 1000 / 30);
  setTimeout(() => recorder.stop(), 1000 * seconds);
  signal.addEventListener("abort", () => recorder.stop());
  await stopped;
  clearInterval(painter);
  signal.throwIfAborted();
  const video = new Blob(pieces, { type: type.split(";")[0] });
  return video.type === "video/webm" ? withWebmTag(video, link) : video;
}

/** A browser that has not found a video's length in this long (ms) is not waited for. */
const MEASURING_TIME = 10_000;

/** Gives how long a video lasts, or NaN if the browser cannot play it. */
export async function secondsOf(file: Blob): Promise<number> {
  const video = Object.assign(document.createElement("video"), { src: URL.createObjectURL(file) });
  await new Promise<unknown>((resolve) => {
    // A recording does not state its length. The browser finds that by seeking past the end.
    video.ondurationchange = () => {
      if (Number.isFinite(video.duration)) resolve(undefined);
      else video.currentTime = 1e6;
    };
    video.onerror = resolve;
    setTimeout(resolve, MEASURING_TIME);
  });
  const { duration, src } = video;
  URL.revokeObjectURL(src);
  return Number.isFinite(duration) ? duration : Number.NaN;
}

async function withWebmTag(video: Blob, link: string): Promise<Blob> {
  const element = (id: number[], content: number[]): number[] => {
    const size = new Uint8Array(bigEndian(content.length | 0x1000_0000));
    return [...id, ...size, ...content];
  };
  const name = element([0x45, 0xa3], [...encoder.encode("URL")]);
  const value = element([0x44, 0x87], [...encoder.encode(link)]);
  const tag = element(
    [0x73, 0x73],
    [...element([0x63, 0xc0], []), ...element([0x67, 0xc8], [...name, ...value])],
  );
  const tags = new Uint8Array(element([0x12, 0x54, 0xc3, 0x67], tag));
  const head = new Uint8Array(await video.slice(0, 4096).arrayBuffer());
  const cluster = head.findIndex((_, at) =>
    [0x1f, 0x43, 0xb6, 0x75].every((byte, on) => head[at + on] === byte),
  );
  if (cluster < 0) throw new Error("The browser recorded no frames.");
  return new Blob([video.slice(0, cluster), tags, video.slice(cluster)], { type: video.type });
}

function bigEndian(number: number): ArrayBuffer {
  const view = new DataView(new ArrayBuffer(4));
  view.setUint32(0, number);
  return view.buffer;
}
