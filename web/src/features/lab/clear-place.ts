// Finds where a new thing can go without landing on the flock, or on another thing.

import type { Thing, ThingKind, Vector } from "../../base/types.ts";
import type { FlockFrame } from "../../engine/protocol.ts";
import { along, vectorAt, wrap } from "../../views/shared/scene.ts";

/** Only so many agents of a larger flock are looked at. */
const MOST_AGENTS = 2000;

/** Agents get this many steps to see the obstacle and turn. */
const WARNING_STEPS = 25;

const BEARINGS = 16;

/** Each ring of places that is tried lies this much further out than the last. */
const WIDENING = 1.25;

/**
 * Gives the place nearest `middle`, and ahead of the flock if it can be, that leaves everyone room.
 * In a crowded world it is the one with the most. `thing` is as it would be at the origin, and
 * `others` are those that are there already.
 */
export function clearPlace(
  frames: FlockFrame[],
  middle: Vector,
  kind: ThingKind,
  thing: Thing,
  others: [ThingKind, Thing][],
): Vector {
  if (!frames.length) return middle;
  const { space, body_length } = frames[0].anatomy;
  const paths = kind.class === "obstacle" ? frames.flatMap(pathsOf) : [];
  const drift = paths.reduce((sum, [from, to]) => along(along(sum, to, 1), from, -1), [
    0, 0, 0,
  ] as Vector);
  const forward = Math.atan2(drift[1], drift[0]);
  const points = paths.flatMap(([from, to]) =>
    [0, 1, 2].map((third) => along(from, along(to, from, -1), third / 2)),
  );
  const room = roomAround(kind, thing, space.side);
  const extent = space.side ?? space.walls;
  const taken = others.filter(([, other]) => other.kind !== "plane" && thing.kind !== "plane");
  const gapAt = (place: Vector): number =>
    Math.min(
      ...taken.map((other) => room(along(placeOf(...other), place, -1)) - reachOf(...other)),
    );
  let best = { place: middle, room: -Infinity, isFree: false };
  for (let ring = 0; ring < 40; ring++) {
    const radius = ring && 2 * body_length * WIDENING ** ring;
    if (extent && radius > 0.45 * extent) break;
    for (let turn = 0; turn < (ring ? BEARINGS : 1); turn++) {
      const bearing = forward + (Math.ceil(turn / 2) * (-1) ** turn * 2 * Math.PI) / BEARINGS;
      const place = along(middle, [Math.cos(bearing), Math.sin(bearing), 0], radius);
      const least = points.reduce(
        (least, point) => Math.min(least, room(along(point, place, -1))),
        Infinity,
      );
      // Agents move out of the way and things do not, so a place that is free of things comes first.
      const gap = gapAt(place);
      const isFree = gap > 2 * body_length;
      const here = { place, room: isFree ? least : gap, isFree };
      if (isFree === best.isFree ? here.room > best.room : isFree) best = here;
      if (isFree && least > 2 * body_length) return place;
    }
  }
  return best.place;
}

/** Gives where agents are, and where they would be soon. */
function pathsOf(frame: FlockFrame): [Vector, Vector][] {
  const { origin, count, anatomy } = frame;
  const { dimensions } = anatomy.space;
  const every = Math.ceil(count / MOST_AGENTS);
  // In a crowded plane, long paths would leave no room anywhere.
  const time = anatomy.step_time * (dimensions === 3 ? WARNING_STEPS : WARNING_STEPS / 5);
  return Array.from({ length: Math.floor(count / every) }, (_, index) => {
    const at = 2 * every * index;
    const place = along(origin, vectorAt(frame, at), 1);
    return [place, along(place, vectorAt(frame, at + 1), time)];
  });
}

/** Gives the mean of a thing's coordinates along each axis. */
function placeOf({ fields }: ThingKind, { numbers }: Thing): Vector {
  return [0, 1, 2].map((axis) => {
    const own = numbers.filter((_, at) => fields[at]?.axis === axis);
    return own.reduce((sum, number) => sum + number, 0) / (own.length || 1);
  }) as Vector;
}

/** Gives about how far a thing extends from its place, seen from above. */
function reachOf(kind: ThingKind, thing: Thing): number {
  const place = placeOf(kind, thing);
  const extents = kind.fields.map(({ axis, label }, at) =>
    label === "height" || axis === 2
      ? 0
      : Math.abs(thing.numbers[at] - (axis === null ? 0 : place[axis])),
  );
  return kind.class === "obstacle" ? Math.max(...extents) : 0;
}

/** Gives how far outside the thing a point is, seen from above, at the least. */
function roomAround(kind: ThingKind, thing: Thing, side: number | null): (point: Vector) => number {
  const { numbers } = thing;
  if (thing.kind === "plane") {
    return (point) =>
      point.reduce((sum, part, axis) => sum + (part - numbers[axis]) * numbers[3 + axis], 0);
  }
  const reach = reachOf(kind, thing);
  const nearest = (offset: number): number => (side ? wrap(offset, side) : offset);
  return ([x, y]) => Math.hypot(nearest(x), nearest(y)) - reach;
}
