// Defines a perspective camera with z up, for Canvas 2D and for shaders alike.

import type { Vector } from "../../base/types.ts";
import type { Uniforms } from "./gl.ts";
import { along, type Pane, type Projected } from "./scene.ts";

/** How far down the pane the camera's axis lies. A little above the middle leaves room for a floor. */
const AXIS_HEIGHT = 0.45;

/** In a shader, `seenFrom(point)` is rightward, upward and away, and `toScreen` takes that on. */
export const CAMERA_SHADER = `
uniform mat3 view;
uniform vec3 eye;
uniform vec2 toClip;
uniform float near;
vec3 seenFrom(vec3 point) { return view * (point - eye); }
vec4 toScreen(vec3 seen) {
  return vec4(seen.xy * toClip + vec2(0, ${(1 - 2 * AXIS_HEIGHT).toFixed(2)} * seen.z), seen.z - 2.0 * near, seen.z);
}
/** The direction in which a point of the screen is seen. */
vec3 rayThrough(vec2 clip) { return vec3((clip - vec2(0, ${(1 - 2 * AXIS_HEIGHT).toFixed(2)})) / toClip, 1) * view; }
/** Forward, left and up, for an agent that is not rolled. */
mat3 levelFrame(vec3 velocity) {
  vec3 ahead = length(velocity) > 0.0 ? normalize(velocity) : vec3(1, 0, 0);
  vec3 left = normalize(cross(vec3(0, 1e-4, 1), ahead));
  return mat3(ahead, left, cross(ahead, left));
}`;

export interface Aim {
  target: Vector;
  /** Angles are in radians. At azimuth 0 the camera looks along y; elevation is how far it looks down. */
  azimuth: number;
  elevation: number;
  distance: number;
  /** The focal length is measured in the pane's shorter side. */
  focalLength: number;
}

export class Camera {
  readonly eye: Vector;
  /** The camera's axes point rightward, upward and away. */
  readonly axes: Vector[];
  /** This focal length is in pixels. */
  readonly focalLength: number;
  private readonly near: number;

  constructor(
    readonly pane: Pane,
    readonly aim: Aim,
  ) {
    const [cosA, sinA] = [Math.cos(aim.azimuth), Math.sin(aim.azimuth)];
    const [cosE, sinE] = [Math.cos(aim.elevation), Math.sin(aim.elevation)];
    this.axes = [
      [cosA, sinA, 0],
      [-sinA * sinE, cosA * sinE, cosE],
      [-sinA * cosE, cosA * cosE, -sinE],
    ];
    this.eye = along(aim.target, this.axes[2], -aim.distance);
    this.focalLength = aim.focalLength * Math.min(pane.width, pane.height);
    this.near = aim.distance / 30;
  }

  /** Gives pixels per unit at the target. */
  get scale(): number {
    return this.focalLength / this.aim.distance;
  }

  /** Gives how far down the pane the horizon is, in pixels. */
  get horizon(): number {
    return AXIS_HEIGHT * this.pane.height - this.focalLength * Math.tan(this.aim.elevation);
  }

  get uniforms(): Uniforms {
    const toClip = [this.pane.width, this.pane.height].map((side) => (2 * this.focalLength) / side);
    return { view: this.axes.flat(), eye: this.eye, toClip, near: [this.near] };
  }

  /** Gives the matrix of a GPU's projection that is centered on the target, where w is then 1. */
  get rows(): number[] {
    const { pane, axes, scale, aim } = this;
    const away = [...along([0, 0, 0], axes[2], 1 / aim.distance), 1];
    const [right, up] = [pane.width, pane.height].map((side, axis) => [
      ...along([0, 0, 0], axes[axis], (2 * scale) / side),
      0,
    ]);
    return [...right, ...up.map((it, at) => it + (1 - 2 * AXIS_HEIGHT) * away[at]), ...away];
  }

  seen(point: Vector): Vector {
    const offset = along(point, this.eye, -1);
    return [dot(this.axes[0], offset), dot(this.axes[1], offset), dot(this.axes[2], offset)];
  }

  /** Anything behind the camera gets the scale 0. */
  project(point: Vector): Projected {
    return this.onPane(this.seen(point));
  }

  /** Gives the level motion that moves a point at the given scale by so many pixels. */
  shift(dx: number, dy: number, scale: number): Vector {
    const [cos, sin] = this.axes[0];
    const away = -dy / Math.max(0.35, Math.sin(this.aim.elevation));
    return [(dx * cos - away * sin) / scale, (dx * sin + away * cos) / scale, 0];
  }

  /** Gives the point that is drawn at a place in the pane, as far away as the target. */
  unproject(x: number, y: number): Vector {
    const right = along(this.aim.target, this.axes[0], (x - this.pane.width / 2) / this.scale);
    return along(right, this.axes[1], (AXIS_HEIGHT * this.pane.height - y) / this.scale);
  }

  /** Adds a polygon, cut where it passes behind the camera. */
  trace(path: CanvasPath, corners: Vector[]): void {
    const seen = corners.map((corner) => this.seen(corner));
    const kept = seen.flatMap((point, at) => {
      const next = seen[(at + 1) % seen.length];
      const share = (1.001 * this.near - point[2]) / (next[2] - point[2]);
      const cut = share > 0 && share < 1 ? [along(point, along(next, point, -1), share)] : [];
      return point[2] > this.near ? [point, ...cut] : cut;
    });
    kept.forEach((point, at) => {
      const [x, y] = this.onPane(point);
      if (at) path.lineTo(x, y);
      else path.moveTo(x, y);
    });
  }

  /** Adds the edges of a box. `corner` takes a bit for each axis. */
  traceEdges(path: CanvasPath, corner: (bits: number) => Vector): void {
    for (let from = 0; from < 8; from++)
      for (const bit of [1, 2, 4])
        if (!(from & bit)) this.trace(path, [from, from | bit].map(corner));
  }

  private onPane(seen: Vector): Projected {
    const scale = seen[2] > this.near ? this.focalLength / seen[2] : 0;
    return [
      this.pane.width / 2 + seen[0] * scale,
      AXIS_HEIGHT * this.pane.height - seen[1] * scale,
      scale,
    ];
  }
}

function dot(a: Vector, b: Vector): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}
