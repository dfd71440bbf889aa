// Paints 3D space, from a camera that orbits the group and travels with it, or orbits the world's
// box. Depth is read from perspective, haze, lighting, and shadows on a floor that is fixed in x
// and y.

import { css, rgb } from "../../base/theme.ts";
import type { Vector } from "../../base/types.ts";
import { LARGE_FLOCK, type Lens } from "../../engine/protocol.ts";
import { paintBeacon } from "../shared/beacons.ts";
import { Camera } from "../shared/camera.ts";
import { paintFlockPlainly, paintTrails, traceShadows } from "../shared/canvas-3d.ts";
import { paintLines } from "../shared/choice-lines.ts";
import { Framing, leastRadius } from "../shared/framing.ts";
import { paintWithGl } from "../shared/gl.ts";
import { lensFor, paintGpuPicture, shapesFor } from "../shared/gpu-picture.ts";
import { Orbiting } from "../shared/orbiting.ts";
import {
  type Context,
  type Pane,
  paintSky,
  poseOf,
  type Scene,
  type Viewpoint,
  within,
} from "../shared/scene.ts";
import { paintSelection } from "../shared/selection.ts";
import { isAroundEye, solidCutout, solidLayer, solidsOf } from "../shared/solids.ts";
import { paintBox } from "./box.ts";
import { dart, HAZE, swimmer } from "./figures.ts";

/** The camera's distance, and the floor's depth below the center, in group radii. */
const DISTANCE = 3.6;
const FLOOR = 1.05;

/** The radius that a box counts as, in its sides. */
const BOX_RADIUS = 0.74;

/** Solids are not cut off at any height. */
const NO_FLOOR = -1e9;

export class DeepView extends Orbiting implements Viewpoint {
  lens?: Lens;
  private readonly framing = new Framing();

  constructor() {
    super({ home: [0.6, 0.42], elevations: [-0.25, 1.55], zooms: [0.3, 20] });
  }

  paint(context: Context, pane: Pane, scene: Scene): void {
    const { frame, theme, selected } = scene;
    const { body_length: body, space } = frame.anatomy;
    const box = space.side ?? space.walls;
    // A written rule's body length is only a guess, from the box that its agents start in.
    this.framing.update(scene, frame.sketch ? leastRadius(scene) : 6.5 * body);
    const { radius, center } = box
      ? { radius: BOX_RADIUS * box, center: [box / 2, box / 2, box / 2] as Vector }
      : this.framing;
    const { azimuth, elevation } = this;
    const target = frame.center && selected !== undefined ? poseOf(scene, selected).place : center;
    const distance = DISTANCE * radius;
    const focalLength = 0.37 * DISTANCE * this.zoom;
    const camera = new Camera(pane, { target, azimuth, elevation, distance, focalLength });
    this.camera = camera;
    const guessed = radius * within(0.42 / Math.cbrt(frame.count), [0.004, 0.1]);
    const halfLength =
      ((frame.sketch ? guessed : Math.max(body, radius / 40)) * theme.emphasis) / 2;

    const pixels = halfLength * camera.scale;
    const lens: Lens = {
      ...lensFor(pane, scene),
      ...{ center: target, rows: camera.rows, period: 0, tiles: [0, 0] },
      ...shapesFor(pane, scene, pixels < 1 ? 0 : pixels, 3 * (radius * camera.scale) ** 2),
      haze: DISTANCE / 1.6,
    };
    this.lens = frame.count > LARGE_FLOCK ? lens : undefined;

    paintSky(context, pane, theme);
    if (box) paintBox(context, camera, scene, box);
    else this.paintFloor(context, scene);
    if (frame.count <= LARGE_FLOCK) {
      context.beginPath();
      traceShadows(context, camera, scene, halfLength, ([x, y]) => [
        x,
        y,
        box ? 0 : target[2] - FLOOR * radius,
      ]);
      context.fillStyle = theme.shadow;
      context.fill();
    }
    if (paintGpuPicture(context, pane, scene, this)) return;
    paintTrails(context, camera, scene, 0.32 * halfLength);
    const haze = rgb(theme.colors.sky);
    const uniforms = {
      ...camera.uniforms,
      haze: haze.map((channel) => channel / 255),
      back: [scene.lag * frame.anatomy.step_time],
      range: [distance],
      radius: [radius],
      halfLength: [halfLength],
      hazeDepth: [2.2 * distance],
    };
    const stone = rgb(theme.outdoors.stone);
    const solids = solidsOf(scene).filter((solid) => !isAroundEye(solid, camera));
    const layers = solids.map((solid) => solidLayer(solid, NO_FLOOR, stone, uniforms));
    layers.push({ figure: frame.sketch ? dart() : swimmer(), uniforms });
    if (!paintWithGl(context, pane, scene, layers)) {
      const cutouts = solids.map((solid) => solidCutout(solid, NO_FLOOR, stone, camera));
      const hazeAt = (away: number): number =>
        HAZE * Math.min(1, Math.max(0, ((away - distance) / radius + 0.5) / 1.6));
      paintFlockPlainly(context, camera, scene, halfLength, { color: haze, at: hazeAt }, cutouts);
    }
    paintLines(context, scene, this);
    for (const beacon of frame.portrayal.scenery.beacons)
      paintBeacon(context, pane, scene, this, beacon);
    paintSelection(context, scene, this, pixels);
  }

  private paintFloor(context: Context, { frame, theme }: Scene): void {
    const [{ radius }, target] = [this.framing, this.middle()];
    const reach = 2.6 * radius;
    const gap = 2 ** Math.round(Math.log2(radius / 3));
    const z = target[2] - FLOOR * radius;
    const [middleX, middleY, scale] = this.project([target[0], target[1], z]);
    const fade = context.createRadialGradient(
      middleX,
      middleY,
      0,
      middleX,
      middleY,
      0.8 * reach * scale,
    );
    fade.addColorStop(0, css(rgb(theme.colors.muted), 0.3));
    fade.addColorStop(1, css(rgb(theme.colors.muted), 0));
    // A pool of light gives the shadows something to fall on.
    context.save();
    context.translate(0, middleY);
    context.scale(1, Math.max(0.05, Math.abs(Math.sin(this.elevation + 0.25))));
    context.translate(0, -middleY);
    context.globalAlpha = 0.45;
    context.fillStyle = fade;
    context.fillRect(
      middleX - reach * scale,
      middleY - reach * scale,
      2 * reach * scale,
      2 * reach * scale,
    );
    context.restore();
    context.beginPath();
    for (const axis of [0, 1]) {
      const shift = (frame.origin[axis] + target[axis]) % gap;
      for (let across = -Math.floor(reach / gap) * gap - shift; across < reach; across += gap) {
        const half = Math.sqrt(Math.max(0, reach * reach - across * across));
        const [from, to] = [-half, half].map((length) => {
          const [dx, dy] = axis ? [length, across] : [across, length];
          return this.project([target[0] + dx, target[1] + dy, z]);
        });
        context.moveTo(from[0], from[1]);
        context.lineTo(to[0], to[1]);
      }
    }
    context.strokeStyle = fade;
    context.lineWidth = 1;
    context.stroke();
  }
}
