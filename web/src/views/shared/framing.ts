// Keeps a group in the picture, where space has no bounds.

import type { Vector } from "../../base/types.ts";
import { along, poseOf, type Scene, vectorAt } from "./scene.ts";

/** The group's size and motion are judged from this many of its members. */
const SAMPLED = 200;

/** To go on by more than this many steps at once is a jump, which the camera does not ease into. */
const JUMP = 100;

/** The group's extent, eased so that the camera does not breathe with it. */
export class Framing {
  radius = 0;
  /** Where the group's center is drawn. The frame's origin is that center a moment later. */
  center: Vector = [0, 0, 0];
  /** The share of the way that anything eased should have gone since the last painting. */
  settled = 1;
  private paintedAt = 0;
  private step = 0;

  update(scene: Scene, leastRadius: number): void {
    const { frame, lag } = scene;
    const pool = frame.drawnOnGpu?.sampled ?? frame.count;
    const count = Math.min(pool, SAMPLED);
    if (!count) {
      this.radius ||= leastRadius;
      return;
    }
    const ids = Array.from({ length: count }, (_, at) => Math.floor((at * pool) / count));
    // The extent takes in most of the group, but not its strays.
    const distances = ids.map((id) => Math.hypot(...poseOf(scene, id).place)).sort((a, b) => a - b);
    const extent = Math.max(1.12 * distances[Math.floor(0.92 * count)], leastRadius);
    const now = performance.now();
    // After a jump there may be no further paintings to ease in.
    const hasJumped = scene.step < this.step || (!lag && scene.step > this.step + JUMP);
    this.step = scene.step;
    this.settled = this.radius && !hasJumped ? 1 - Math.exp((this.paintedAt - now) / 900) : 1;
    this.radius += (extent - this.radius) * (extent > 2 * this.radius ? 1 : this.settled);
    this.paintedAt = now;
    const back = (-lag * frame.anatomy.step_time) / count;
    const velocity = (id: number): Vector => vectorAt(frame, 2 * id + 1);
    this.center = ids.reduce<Vector>((sum, id) => along(sum, velocity(id), back), [0, 0, 0]);
  }
}

/** Gives a rule's few agents room to move in, and lets the camera follow a shrinking crowd in. */
export function leastRadius({ frame: { anatomy, count } }: Scene): number {
  return anatomy.body_length * Math.max(1, 12 / Math.sqrt(count || 1));
}
