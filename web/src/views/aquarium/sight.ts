// Holds what a picture of the aquarium is made from, with WebGL or without.

import type { Rgb } from "../../base/theme.ts";
import type { Aquarium, Vector } from "../../base/types.ts";
import type { Camera } from "../shared/camera.ts";
import { along, type Scene, wrap } from "../shared/scene.ts";
import { solidsOf } from "../shared/solids.ts";
import type { Skeleton } from "./skeleton.ts";

const MOTES = 160;

/** All that one picture is made from. */
export interface Sight {
  camera: Camera;
  scene: Scene;
  aquarium: Aquarium;
  fish: Skeleton[];
  /** The distance at which things start to fade, and that over which they do. */
  murk: [number, number];
}

/** Gives the same number from 0 to 1 for the same arguments. */
export function scatter(index: number, salt: number): number {
  return Math.abs(Math.sin(index * 12.9898 + salt * 78.233) * 43758.5453) % 1;
}

export function rocksOf(scene: Scene): { center: Vector; radius: number; halfHeight: number }[] {
  return solidsOf(scene).map((solid) => ({
    center: solid.center,
    radius: "radius" in solid ? solid.radius : 0,
    halfHeight: solid.shape === "cylinder" ? solid.half_height : 0,
  }));
}

export function tintOf({ scene }: Sight, { index }: Skeleton): Rgb {
  return scene.palette[scene.coloring.key === "xray" ? 0 : scene.frame.shades[index]];
}

/** Pellets are drawn large enough to be seen from afar. */
export function pelletsOf({ aquarium, scene, camera }: Sight): [Vector, number][] {
  return aquarium.food.map((pellet) => {
    const place = along(pellet, scene.frame.origin, -1);
    return [place, Math.max(0.055, 3 / (camera.project(place)[2] || 100))];
  });
}

/** Gives specks that hang in the water about the camera's target, by which motion can be judged. */
export function motesOf({ camera, scene }: Sight): [Vector, number][] {
  const { target, distance } = camera.aim;
  const side = distance < 6 ? 8 : 28;
  return Array.from({ length: MOTES }, (_, mote) => {
    const place = target.map(
      (middle, axis) =>
        middle + wrap(scatter(mote, axis) * side - middle - scene.frame.origin[axis], side),
    );
    return [place as Vector, side * (0.0007 + 0.0012 * scatter(mote, 3))];
  });
}
