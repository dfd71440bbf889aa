// Paints a plane seen from above. On a torus one copy of the world is in focus; faded copies fill
// the rest of the pane, and show that the edges are joined. In open space the view travels with the
// group.

import { css, rgb } from "../../base/theme.ts";
import type { Vector } from "../../base/types.ts";
import { LARGE_FLOCK, type Lens } from "../../engine/protocol.ts";
import { paintBeacon } from "../shared/beacons.ts";
import { paintLines } from "../shared/choice-lines.ts";
import { Framing, leastRadius } from "../shared/framing.ts";
import { type Figure, paintWithGl } from "../shared/gl.ts";
import { lensFor, paintGpuPicture, shapesFor } from "../shared/gpu-picture.ts";
import {
  type CameraPose,
  type Context,
  cameraPoseOf,
  type Pane,
  type Projected,
  paintSky,
  poseOf,
  type Scene,
  type Viewpoint,
  within,
  wrap,
} from "../shared/scene.ts";
import { paintSelection } from "../shared/selection.ts";
import { GRAIN, paintMist, speckleOpacity } from "../shared/speckles.ts";
import { Birds } from "./birds.ts";
import { groundPixels, paintGrounds } from "./grounds.ts";
import { type Copies, paintObstacles, paintRuler, paintTerrain } from "./scenery.ts";

/** Each corner is x and y in half body lengths, and an opacity. The streak comes first. */
const BIRD_CORNERS = [
  [-0.4, 0.3, 0.4, -7, 0, 0, -0.4, -0.3, 0.4],
  [1, 0, 1, -0.95, 0.62, 1, -0.45, 0, 1],
  [1, 0, 1, -0.45, 0, 1, -0.95, -0.62, 1],
];

const BIRD_SHADER = `
uniform vec2 center, tile, toClip;
uniform float side, back, scale, halfLength;
void pose() {
  vec2 offset = place.xy - velocity.xy * back - center;
  offset -= side * (round(offset / side) - tile);
  float speed = length(velocity.xy);
  vec2 ahead = speed > 0.0 ? velocity.xy / speed : vec2(1, 0);
  vec2 corner = ahead * vertex.x + vec2(-ahead.y, ahead.x) * vertex.y;
  gl_Position = vec4((offset * scale + corner * halfLength * sized()) * toClip, 0, 1);
  color = vec4(tint, 1) * vertex.z;
}`;

const birdFigure = (triangles: number[][]): Figure => ({
  mesh: new Float32Array(
    triangles.flat().flatMap((value, at) => (at % 3 === 2 ? [value, 0, 0, 0] : [value])),
  ),
  shader: BIRD_SHADER,
  solid: false,
});
const STREAKED_BIRD = birdFigure(BIRD_CORNERS);
const PLAIN_BIRD = birdFigure(BIRD_CORNERS.slice(1));

const ZOOMS = [1, 200];
const OPEN_ZOOMS = [0.02, 200];

/** In open space, the side of the square that is in view, in group radii. */
const OPEN_SIDE = 2.5;

/** A length (CSS pixels) at which an agent is plainly a bird. */
const LEGIBLE = 12;

/** The side (CSS pixels) of a dot on the ground. */
const DOT = 1.5;

const HOME = [0.5, 0.5];

export class FlatView implements Viewpoint {
  lens?: Lens;
  /** The middle of the pane, in fractions of the side. */
  private focus = HOME;
  private zoom = 1;
  private readonly framing = new Framing();
  // The fields from here on are as they were last painted.
  private isOpen = false;
  /** Where in the frame the square that `focus` is measured in begins. It moves in open space. */
  private corner = [0, 0];
  private moment?: number;
  private pane: Pane = { width: 1, height: 1, ratio: 1 };
  private side = 1;
  /** How far apart the copies of the world are. Only a torus has any: otherwise it is beyond sight. */
  private period = 1;
  private scale = 1;

  get cameraPose(): CameraPose {
    const look = this.focus.map((at) => this.inWorld(at));
    return cameraPoseOf(this.zoom, look, HOME, 3 + Math.round(Math.log10(this.zoom)));
  }

  set cameraPose({ zoom, look }: CameraPose) {
    [this.focus, this.zoom] = [look ?? HOME, zoom ?? 1];
    this.moment = undefined;
  }

  reset(): void {
    [this.focus, this.zoom] = [HOME, 1];
  }

  drag(dx: number, dy: number): void {
    const pixels = this.scale * this.side;
    this.focus = [this.focus[0] - dx / pixels, this.focus[1] + dy / pixels];
  }

  zoomBy(factor: number): void {
    this.zoom = within(this.zoom * factor, this.isOpen ? OPEN_ZOOMS : ZOOMS);
  }

  project([x, y]: Vector): Projected {
    const { pane, period, scale } = this;
    const [middleX, middleY] = this.middle();
    return [
      pane.width / 2 + wrap(x - middleX, period) * scale,
      pane.height / 2 - wrap(y - middleY, period) * scale,
      scale,
    ];
  }

  middle(): Vector {
    const [x, y] = this.focus.map((fraction, axis) => this.corner[axis] + fraction * this.side);
    return [x, y, 0];
  }

  shift(dx: number, dy: number): Vector {
    return [dx / this.scale, -dy / this.scale, 0];
  }

  paint(context: Context, pane: Pane, scene: Scene): void {
    const { frame, theme } = scene;
    this.pane = pane;
    const { side, walls } = frame.anatomy.space;
    this.isOpen = !side && !walls;
    if (this.isOpen) this.framing.update(scene, leastRadius(scene));
    this.side = side ?? walls ?? OPEN_SIDE * this.framing.radius;
    this.corner = [0, 1].map((axis) =>
      this.isOpen ? this.framing.center[axis] - this.side / 2 : 0,
    );
    this.period = side ?? (this.isOpen ? 1e9 : 100) * this.side;
    this.zoomBy(1);
    this.focus = this.focus.map((at) => this.inWorld(at));
    this.scale = (this.zoom * Math.min(pane.width, pane.height)) / this.side;
    if (frame.center) this.keepUp(scene, this.isOpen ? this.framing.center : frame.center);
    this.moment = scene.step - scene.lag;

    paintSky(context, pane, theme);
    const copies = this.copies(frame.origin);
    paintGrounds(context, scene, copies);
    if (!frame.sketch?.grounds[0]?.is_of_cells) this.paintGround(context, scene);
    paintLines(context, scene, this);
    const { scenery } = frame.portrayal;
    paintTerrain(context, scene, scenery, copies);
    // The size of the box that they started in says little about a group in open space.
    const guessed = this.side * within(0.36 / Math.sqrt(frame.count), [0, 0.04]);
    const length =
      (this.isOpen ? guessed : frame.anatomy.body_length) * this.scale * theme.emphasis;
    // Once their shapes show, zooming in makes room between agents rather than ever larger agents.
    const halfLength = Math.max(
      frame.count > LARGE_FLOCK ? 1.4 : 3,
      length / this.zoom ** 0.35 / 2,
      Math.min(length, LEGIBLE) / 2,
    );
    // Shapes of a pixel or two are not worth their triangles.
    const isTiny = frame.count > 100_000 && length < 2;
    this.lens = frame.count > LARGE_FLOCK ? this.lensOf(scene, isTiny ? 0 : halfLength) : undefined;
    if (frame.count <= LARGE_FLOCK) this.paintBirds(context, scene, halfLength);
    else if (!paintGpuPicture(context, pane, scene, this) && !frame.sketch?.grounds[0]?.is_alone) {
      if (isTiny || !this.paintWithWebGl(context, scene, halfLength))
        this.paintSpeckles(context, scene);
    }
    paintObstacles(context, scene, scenery, copies);
    if (this.isOpen) paintRuler(context, pane, scene, this.scale);
    else this.fadeCopies(context, scene);
    for (const beacon of scenery.beacons) paintBeacon(context, pane, scene, this, beacon);
    if (!frame.drawnOnGpu) paintSelection(context, scene, this, halfLength);
  }

  /** Gives a fraction of the side, brought round the torus or back between the walls. */
  private inWorld(fraction: number): number {
    if (this.isOpen) return fraction;
    return this.period === this.side ? fraction - Math.floor(fraction) : within(fraction, [0, 1]);
  }

  /** Eases toward the group, or stays on the selected agent. */
  private keepUp(scene: Scene, center: Vector): void {
    const pinned = scene.selected !== undefined;
    const goal = pinned ? poseOf(scene, scene.selected as number).place : center;
    const moment = scene.step - scene.lag;
    // A picture at rest gets no further paintings to ease in.
    const share = pinned || moment === (this.moment ?? moment) ? 1 : 0.2;
    this.focus = this.focus.map(
      (at, axis) =>
        at +
        wrap((goal[axis] - this.corner[axis]) / this.side - at, this.period / this.side) * share,
    );
  }

  /** Gives the copies of the world that reach into the pane, in sides from the one in focus. */
  private tiles(): number[][] {
    const reach = (pixels: number): number[] => {
      const most = Math.min(3, Math.ceil((pixels + 40) / (2 * this.scale * this.period) - 0.5));
      return Array.from({ length: 2 * most + 1 }, (_, at) => at - most);
    };
    return reach(this.pane.width).flatMap((x) => reach(this.pane.height).map((y) => [x, y]));
  }

  /** Gives where the world's own (0, 0) is in the pane. `origin` is the frame's. */
  private zeroAt(origin: Vector): number[] {
    const [x, y] = this.middle().map((at, axis) => (at + origin[axis]) * this.scale);
    return [this.pane.width / 2 - x, this.pane.height / 2 + y];
  }

  private copies(origin: Vector): Copies {
    const { pane, scale } = this;
    const side = this.side * scale;
    const [x, y] = this.zeroAt(origin);
    if (this.isOpen) return { corners: [[x, y]], scale, side };
    const shifts = this.period === this.side ? [-2, -1, 0, 1, 2] : [0];
    const corners = shifts.flatMap((column) =>
      shifts.map((row) => [x + column * side, y + row * side]),
    );
    const shows = ([left, bottom]: number[]): boolean =>
      left < pane.width + side / 2 &&
      left > -1.5 * side &&
      bottom > -side / 2 &&
      bottom < pane.height + 1.5 * side;
    return { corners: corners.filter(shows), scale, side };
  }

  /** Paints dots fixed to the world, against which motion shows when the camera follows. */
  private paintGround(context: Context, { theme, frame }: Scene): void {
    const [{ pane }, [zeroX, zeroY]] = [this, this.zeroAt(frame.origin)];
    const world = this.scale * (this.isOpen ? 1 : this.side);
    const gap = world / 2 ** Math.round(Math.log2(world / 44));
    const first = (middle: number): number =>
      (((middle + (this.isOpen ? 0 : gap / 2)) % gap) + gap) % gap;
    // A row of dots is one dashed line.
    context.save();
    context.beginPath();
    for (let y = first(zeroY); y < pane.height; y += gap) {
      context.moveTo(first(zeroX) - DOT / 2, y);
      context.lineTo(pane.width, y);
    }
    context.setLineDash([DOT, gap - DOT]);
    Object.assign(context, {
      strokeStyle: css(rgb(theme.colors.muted), 0.22),
      lineWidth: DOT,
      lineCap: "butt",
    });
    context.stroke();
    context.restore();
  }

  private paintBirds(context: Context, scene: Scene, halfLength: number): void {
    const { pane, period, scale } = this;
    const tiles = this.tiles().at(-1) as number[];
    new Birds(
      context,
      scene,
      { pane, middle: this.middle(), period, scale, tiles },
      halfLength,
    ).paint();
  }

  private lensOf(scene: Scene, halfLength: number): Lens {
    const { pane, scale, side } = this;
    const [across, up] = this.wideTiles().at(-1) as number[];
    return {
      ...lensFor(pane, scene),
      center: this.middle(),
      rows: [(2 * scale) / pane.width, 0, 0, 0, 0, (2 * scale) / pane.height, 0, 0, 0, 0, 0, 1],
      period: this.period === side ? side : 0,
      tiles: [across, up],
      ...shapesFor(pane, scene, halfLength, (side * scale) ** 2),
      grounds: scene.frame.sketch?.grounds.map((ground) => ({
        range: ground.range,
        side: Math.sqrt(ground.shades.length),
        pixels: groundPixels(scene.theme, ground),
      })),
      haze: 0,
    };
  }

  /** Copies that would only show a sliver are not worth another pass over every agent. */
  private wideTiles(): number[][] {
    const { pane, side, scale } = this;
    const shows = (offset: number, pixels: number): boolean =>
      !offset || (Math.abs(offset) - 0.5) * side * scale < pixels / 2 - 2;
    return this.tiles().filter(([x, y]) => shows(x, pane.width) && shows(y, pane.height));
  }

  private paintWithWebGl(context: Context, scene: Scene, halfLength: number): boolean {
    const { pane, scale } = this;
    const shared = {
      center: this.middle().slice(0, 2),
      toClip: [2 / pane.width, 2 / pane.height],
      side: [this.period],
      back: [scene.lag * scene.frame.anatomy.step_time],
      scale: [scale],
      halfLength: [halfLength],
    };
    const figure = scene.trails && scene.frame.count <= 50_000 ? STREAKED_BIRD : PLAIN_BIRD;
    const layers = this.wideTiles().map((tile) => ({ figure, uniforms: { ...shared, tile } }));
    return paintWithGl(context, pane, scene, layers);
  }

  /** Paints a pixel for each agent, where they are too small for more, or WebGL will not draw them. */
  private paintSpeckles(context: Context, { frame, palette }: Scene): void {
    const { bodies, shades, count } = frame;
    const { period, pane } = this;
    const [[focusX, focusY], scale] = [this.middle(), this.scale / GRAIN];
    const [middleX, middleY] = [pane.width / 2 / GRAIN, pane.height / 2 / GRAIN];
    const opacity = speckleOpacity(count, (this.side * this.scale) ** 2);
    const repeat = period === this.side ? period * scale : 0;
    paintMist(context, pane, { palette, opacity, repeat }, (add) => {
      for (let id = 0; id < count; id++) {
        const x = middleX + wrap(bodies[4 * id] - focusX, period) * scale;
        add(x, middleY - wrap(bodies[4 * id + 1] - focusY, period) * scale, shades[id]);
      }
    });
  }

  private fadeCopies(context: Context, { theme }: Scene): void {
    const { width, height } = this.pane;
    const world = this.scale * this.side;
    const walled = this.period !== this.side;
    const [x, y] = walled
      ? this.project([0, this.side, 0])
      : [(width - world) / 2, (height - world) / 2];
    const outside = new Path2D();
    outside.rect(-1, -1, width + 2, height + 2);
    outside.rect(x, y, world, world);
    context.fillStyle = css(rgb(theme.colors["sky-edge"]), 0.72);
    context.fill(outside, "evenodd");
    context.strokeStyle = walled ? theme.outdoors.stone : css(rgb(theme.colors.muted), 0.25);
    context.lineWidth = walled ? 4 : 1;
    context.strokeRect(x - 0.5, y - 0.5, world + 1, world + 1);
  }
}
