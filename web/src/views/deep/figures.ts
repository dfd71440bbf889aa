// Holds the meshes and the shader of agents in empty space.

import { once } from "../../base/once.ts";
import { CAMERA_SHADER } from "../shared/camera.ts";
import type { Figure } from "../shared/gl.ts";
import { sheet } from "../shared/mesh.ts";

/** How much of an agent's color the haze takes at the back of the group. */
export const HAZE = 0.62;

/** Gives a spindle with a forked tail, in half body lengths: x forward, z up. */
function swimmerMesh(): number[] {
  const profile = [
    [1, 0],
    [0.72, 0.17],
    [0.25, 0.27],
    [-0.3, 0.19],
    [-0.72, 0.045],
  ];
  const corner = (ring: number, spoke: number): number[] => {
    const [x, radius] = profile[ring];
    const [y, z] = [Math.cos((spoke * Math.PI) / 3), Math.sin((spoke * Math.PI) / 3)];
    return [x, 0.85 * radius * y, radius * z, x - 0.25, y, z];
  };
  const mesh = sheet(profile.length - 1, 6, corner);
  // Fins go both ways, so that the tail shows from above as well as from the side.
  for (const [y, z] of [
    [0, 0.36],
    [0, -0.36],
    [0.26, 0],
    [-0.26, 0],
  ]) {
    const fin = [
      [-0.58, 0, 0],
      [-1.12, y, z],
      [-0.9, 0, 0],
    ];
    mesh.push(...fin.flatMap((vertex) => [...vertex, 0, 0.5, 0.6]));
  }
  return mesh;
}

/** Gives a swept wing over a keel, like a paper plane: it shows its heading from any side. */
function dartMesh(): number[] {
  const [nose, notch] = [
    [1, 0, 0],
    [-0.45, 0, 0],
  ];
  const face = (tip: number[], normal: number[]): number[] =>
    [nose, tip, notch].flatMap((vertex) => [...vertex, ...normal]);
  return [
    ...face([-0.95, 0.72, 0.2], [0, -0.5, 0.9]),
    ...face([-0.95, -0.72, 0.2], [0, 0.5, 0.9]),
    ...face([-0.7, 0, -0.32], [0, 1, 0]),
  ];
}

const SHADER = `${CAMERA_SHADER}
uniform vec3 haze;
uniform float back, range, radius, halfLength;
void pose() {
  mat3 turned = levelFrame(velocity);
  vec3 seen = seenFrom(place - velocity * back + turned * vertex * halfLength * sized());
  gl_Position = toScreen(seen);
  vec3 facing = normalize(turned * normal);
  float light = 0.5 + 0.5 * dot(facing, normalize(vec3(0.25, -0.2, 1)));
  vec3 lit = tint * (0.5 + 0.62 * light) + 0.22 * pow(max(light, 0.0), 14.0);
  color = vec4(mix(lit, haze, ${HAZE} * smoothstep(-0.5, 1.1, (seen.z - range) / radius)), 1);
}`;

const figureOf = (mesh: number[]): Figure => ({
  mesh: new Float32Array(mesh),
  solid: true,
  shader: SHADER,
});

export const swimmer = once(() => figureOf(swimmerMesh()));

/** The dart stands for the agents of a written rule, which may be anything. */
export const dart = once(() => figureOf(dartMesh()));
