// Holds the water and all in it but the fish: murk, light, sand, rocks, weed, shadows and specks.

import { once } from "../../base/once.ts";
import { CAMERA_SHADER } from "../shared/camera.ts";
import type { Figure } from "../shared/gl.ts";
import { sheet } from "../shared/mesh.ts";

/** In a vertex shader, `show` passes a point of the frame on as `spot`. */
export const SHOW = `${CAMERA_SHADER}
uniform float time;
out vec3 spot;
void show(vec3 point) { spot = point; gl_Position = toScreen(seenFrom(point)); }`;

/** In a fragment shader, `origin` takes a point of the frame to the tank. */
export const WATER = `
uniform vec3 eye, origin, shallows, depths, tank;
uniform vec2 murk, lamp;
uniform float time;
in vec3 spot;
const vec3 SUN = vec3(-0.25, -0.3, 0.92);
float hash(vec2 p) { return fract(sin(dot(p, vec2(41.3, 289.1))) * 4517.7); }
float noise(vec2 p) {
  vec2 cell = floor(p), f = smoothstep(0.0, 1.0, p - cell), o = vec2(0, 1);
  return mix(mix(hash(cell), hash(cell + o.yx), f.x), mix(hash(cell + o), hash(cell + 1.0), f.x), f.y);
}
vec3 waterToward(vec3 ray) { return mix(depths, shallows, smoothstep(-0.35, 0.75, ray.z) * 0.9 + 0.1); }
/** The share of a point's own color that reaches the eye. \`murk\` is where fading starts, and its depth. */
float clarity(vec3 point) { return exp(-pow(max(distance(point, eye) - murk.x, 0.0) / murk.y, 1.4)); }
vec3 throughWater(vec3 lit, vec3 point) { return mix(waterToward(normalize(point - eye)), lit, clarity(point)); }
float lamplight(vec3 point) {
  vec2 aside = (point.xy + origin.xy - lamp) / (0.8 * tank.x);
  return tank.z > 0.0 ? 0.66 + 0.44 / (1.0 + dot(aside, aside)) : 1.0;
}
/** The net of light that ripples cast. */
float caustics(vec3 point) {
  vec2 p = (point.xy + origin.xy - SUN.xy * (point.z + origin.z)) * 1.25;
  p += 0.6 * sin(p.yx * 0.9 + time * vec2(0.55, 0.7));
  p += 0.3 * sin(p.yx * 2.1 - time * vec2(0.9, 0.6));
  vec3 waves = sin(vec3(p.x * 1.9, p.y * 1.65 - p.x * 0.95, -p.y * 1.65 - p.x * 0.95) + time * 0.3);
  return exp(-2.6 * abs(waves.x + waves.y + waves.z)) * (0.6 + 0.4 * sin(p.x * 0.6 + p.y * 0.8 + time * 0.4));
}`;

const square = new Float32Array(
  sheet(1, 1, (row, column) => [2 * column - 1, 2 * row - 1, 0, 0, 0, 0]),
);

/** Fills the picture: shafts of light, the surface from below, and the sand. */
export const BACKDROP: Figure = {
  mesh: square,
  solid: false,
  shader: `${SHOW}
void pose() { spot = rayThrough(vertex.xy); gl_Position = vec4(vertex.xy, 0, 1); }`,
  fragment: `${WATER}
uniform vec3 sand;
uniform float heating;
void main() {
  vec3 ray = normalize(spot), lit = waterToward(ray);
  // Open water has no floor, but a faint one keeps its distance below, to show the way made good.
  float height = tank.z > 0.0 ? eye.z + origin.z : 7.0;
  if (ray.z < 0.0) {
    vec3 point = eye - ray * height / ray.z;
    vec2 p = point.xy + origin.xy, past = abs(p) - tank.xy;
    float dunes = noise(p * 0.45), ripples = sin(p.y * 5.0 + p.x * 1.5 + 7.0 * dunes);
    float inside = tank.z > 0.0 ? 1.0 - smoothstep(-0.2, 2.5, length(max(past, 0.0))) : 1.0;
    vec3 ground = sand * (0.8 + 0.16 * dunes + 0.035 * ripples + 0.025);
    ground *= 1.0 + vec3(1, 0.1, -1) * heating * 0.012 * clamp(p.x / tank.x, -1.0, 1.0) * sign(tank.z);
    ground = mix(ground, ground * shallows * 1.3, 0.3) * lamplight(point) * (0.88 + 0.5 * caustics(point) * inside);
    lit = mix(lit, ground, clarity(point) * (tank.z > 0.0 ? 0.3 + 0.7 * inside : 0.3));
  } else if (ray.z > 0.0) {
    vec3 point = eye + ray * max(2.0 * tank.z - height, 6.0) / ray.z;
    lit += 0.22 * caustics(vec3(point.xy * 0.35, 0)) * smoothstep(0.1, 0.6, ray.z);
  }
  vec2 around = normalize(ray.xy - SUN.xy * ray.z * 1.6);
  float shafts = noise(around * 11.0 + time * 0.1) * noise(around * 27.0 - time * 0.16 + 9.0);
  lit += (shallows + 0.25) * 0.26 * shafts * smoothstep(-0.4, 0.35, ray.z);
  pixel = vec4(lit + (hash(gl_FragCoord.xy * 0.01) - 0.5) / 255.0, 1);
}`,
};

/** A rock's pose is its center, its half height (0 for a ball), its radius and a number of its own. */
export const rockFigure = once(
  (): Figure => ({
    mesh: new Float32Array(
      sheet(12, 20, (ring, spoke) => {
        const [up, round] = [(Math.PI * ring) / 12, (Math.PI * spoke) / 10];
        return [
          Math.sin(up) * Math.cos(round),
          Math.sin(up) * Math.sin(round),
          Math.cos(up),
          0,
          0,
          0,
        ];
      }),
    ),
    solid: true,
    shader: `${SHOW}
out vec3 facing;
void pose() {
  vec3 center, form;
  readSix(poses, agent, center, form);
  vec3 shaped = vertex * form.y;
  facing = vertex;
  if (form.x > 0.0) {
    shaped = vec3(vertex.xy / max(length(vertex.xy), 0.38) * form.y, clamp(vertex.z * 1.03, -1.0, 1.0) * form.x);
    facing = normalize(vec3(vertex.xy, pow(max(vertex.z, 0.0), 30.0) - 1e-3));
  }
  // Lumps only go inward, so that no fish is seen inside a rock.
  vec3 phase = shaped / form.y * 2.6 + form.z * vec3(1.7, 2.9, 4.3);
  vec3 lumps = sin(phase + 1.3 * sin(phase.yzx * 1.4));
  show(center + shaped - facing * form.y * 0.035 * (3.0 + lumps.x + lumps.y + lumps.z));
  facing += 0.22 * cos(phase + 1.3 * sin(phase.yzx * 1.4));
}`,
    fragment: `${WATER}
uniform vec3 stone, weed;
in vec3 facing;
void main() {
  vec3 p = spot + origin, n = normalize(facing);
  if (tank.z > 0.0 && p.z < 0.0) discard;
  float grain = 0.6 * noise(p.xy * 2.3 + p.z * 1.7) + 0.4 * noise(p.xz * 9.0 + p.y * 7.0);
  vec3 rock = mix(stone, weed * 0.8, 0.55 * smoothstep(0.75, 1.35, n.z * 0.7 + grain)) * (0.75 + 0.45 * grain);
  float light = 0.55 + 0.42 * dot(n, SUN) + 0.45 * caustics(spot) * max(n.z, 0.0);
  rock *= light * lamplight(spot) * (0.6 + 0.4 * smoothstep(0.0, 0.7, abs(p.z)));
  pixel = vec4(throughWater(mix(rock, shallows, 0.12), spot), 1);
}`,
  }),
);

const BLADES = 14;

/** A tuft's pose is where it grows, its height, its spread and a number of its own. */
export const weedFigure = once(
  (): Figure => ({
    mesh: new Float32Array(
      Array.from({ length: BLADES }, (_, blade) =>
        sheet(5, 1, (joint, edge) => [joint / 5, 2 * edge - 1, blade, 0, 0, 0]),
      ).flat(),
    ),
    solid: true,
    shader: `${SHOW}
uniform vec3 weed;
void pose() {
  vec3 root, form;
  readSix(poses, agent, root, form);
  float rise = vertex.x, own = fract(sin(vertex.z * 12.9 + form.z * 3.1) * 437.5), angle = vertex.z * 2.4 + form.z;
  vec2 outward = vec2(cos(angle), sin(angle)), across = vec2(cos(own * 9.0), sin(own * 9.0));
  vec2 sway = vec2(sin(time * 0.9 + form.z + own * 1.5 - rise * 2.2), 0.5 * sin(time * 0.7 + angle - rise * 2.0));
  float height = form.x * (0.45 + 0.55 * own);
  vec2 level = outward * form.y * (sqrt(vertex.z / ${BLADES}.0) + 0.6 * rise * rise) + sway * 0.14 * height * rise * rise;
  show(root + vec3(level + across * vertex.y * 0.06 * (1.0 - pow(rise, 4.0)), height * rise));
  color = vec4(weed * (0.35 + 0.6 * rise + 0.25 * own) + vec3(0.12, 0.08, 0) * own * rise, 1);
}`,
    fragment: `${WATER}
void main() { pixel = vec4(throughWater(color.rgb * lamplight(spot), spot), 1); }`,
  }),
);

/** Shadows are soft ovals on the sand. A pose is the middle, half the long axis, and the darkness. */
export const SHADOWS: Figure = {
  mesh: square,
  solid: false,
  shader: `${SHOW}
uniform float roundness;
void pose() {
  vec3 middle, axis;
  readSix(poses, agent, middle, axis);
  show(middle + vec3(axis.xy * vertex.x + vec2(-axis.y, axis.x) * roundness * vertex.y, 0));
  color = vec4(vertex.xy, 0, axis.z);
}`,
  fragment: `${WATER}
void main() {
  pixel = vec4(depths * 0.3, 1) * color.a * (1.0 - smoothstep(0.3, 1.0, length(color.xy))) * clarity(spot);
}`,
};

/** Specks are round and face the eye. A pose is the place, the radius, the opacity, and 1 for food. */
export const SPECKS: Figure = {
  mesh: square,
  solid: "sheer",
  shader: `${SHOW}
void pose() {
  vec3 middle, look;
  readSix(poses, agent, middle, look);
  show(middle + vec3(vertex.xy * look.x, 0) * view);
  color = vec4(vertex.xy, look.z, look.y);
}`,
  fragment: `${WATER}
void main() {
  float away = length(color.xy);
  vec3 food = mix(vec3(1, 0.9, 0.45), vec3(0.72, 0.36, 0.08), smoothstep(0.1, 0.75, length(color.xy - vec2(-0.1, 0.2))));
  pixel = vec4(mix(vec3(1), food, color.z), 1) * color.a * (1.0 - smoothstep(0.7 * color.z, 1.0, away)) * clarity(spot);
}`,
};
