// A step of `rule.rs` on a GPU: a sort into square cells, and then each boid's move.

struct Rule {
  zero: u32, n: u32, columns: u32, rows: u32, grain_bits: u32,
  radius_squared: u32, close_squared: i32, has_view: u32, has_noise: u32,
  // Its bits, which are in the order of the numbers and are never flushed.
  crowding_squared: u32, push_scale: f32, softening_squared: f32, view_cosine: f32,
  velocity_scale: f32, max_speed: f32, max_force: f32, separation: f32,
  alignment: f32, cohesion: f32, per_side: f32,
}
struct Boid { x: u32, y: u32, vx: f32, vy: f32, id: u32 }
struct State {
  declined: atomic<u32>,
  work: atomic<u32>,
  boids: array<Boid>,
}
// `velocity` has the sensed x in its low half, and y in its high one.
struct Sensed { place: vec2i, velocity: i32, id: u32 }

@group(0) @binding(0) var<uniform> rule: Rule;
// By id: the cosine and sine of this step's noise.
@group(0) @binding(1) var<storage, read_write> turns: array<vec2f>;
@group(0) @binding(2) var<storage, read_write> state: State;
@group(0) @binding(6) var<storage, read_write> sorted: array<Sensed>;
@group(0) @binding(7) var<storage, read_write> velocities: array<vec2f>;

// About 2.4 billion pairs. A system resets a GPU that is busy for seconds. This also keeps a boid's
// candidates under 2^16, and so its sums within 32 bits.
const MOST_WORK = 1u << 18u;

// What a unit heading is sensed as.
const FULL_SCALE = 16384.0;

fn cell_of(x: u32, y: u32) -> vec2u { return ((vec2(x, y) >> vec2(16u)) * rule.columns) >> vec2(16u); }

fn cell_of_agent(at: u32) -> vec2u { return cell_of(state.boids[at].x, state.boids[at].y); }

@compute @workgroup_size(LANES) fn scatter(@builtin(global_invocation_id) at: vec3u) {
  if at.x >= rule.n { return; }
  let boid = state.boids[at.x];
  let to = claim(at.x);
  velocities[to] = vec2(boid.vx, boid.vy);
  let sensed = vec2i(round(scale(vec2(boid.vx, boid.vy), rule.velocity_scale)));
  sorted[to] = Sensed(vec2i(vec2(boid.x, boid.y)), (sensed.x & 0xffff) | (sensed.y << 16u), boid.id);
}

// A push has up to 21 bits, so pushes are summed in two parts.
struct Sums { offsets: vec2i, velocities: vec2i, high_pushes: vec2i, low_pushes: vec2u }

fn in_view(ahead: f32, distance_squared: f32) -> bool {
  return ahead >= mul(rule.view_cosine, root(distance_squared));
}

// What the loop over candidates reads of `rule`. Not every driver lifts those reads out of it.
struct Eyes { place: vec2i, heading: vec2f, grain_bits: u32, radius_squared: u32, close_squared: i32, has_view: bool }

fn sense(eyes: Eyes, other: u32, sums: ptr<function, Sums>) {
  let place = sorted[other].place;
  let grains = vec2(-1i << eyes.grain_bits);
  let offset = ((place & grains) - (eyes.place & grains)) >> vec2(eyes.grain_bits);
  // In a nearly empty world cells are so wide that the square could overflow.
  let is_in_range = all(vec2u(offset + 32768) <= vec2(65536u));
  let squared = dot(offset, offset);
  var is_neighbor = is_in_range & (u32(squared) <= eyes.radius_squared);
  if is_neighbor & eyes.has_view {
    let ahead = dot(offset, vec2i(round(eyes.heading * FULL_SCALE)));
    is_neighbor = in_view(f32(ahead) * (1.0 / FULL_SCALE), f32(u32(squared)));
  }
  if is_neighbor {
    let velocity = sorted[other].velocity;
    (*sums).offsets += offset;
    (*sums).velocities += vec2(velocity << 16u, velocity) >> vec2(16u);
  }
  if is_in_range & (squared < eyes.close_squared) { avoid(eyes, vec2f(place - eyes.place), sums); }
}

fn avoid(eyes: Eyes, ticks: vec2f, sums: ptr<function, Sums>) {
  let gap = inner(ticks, ticks);
  var is_pushed = magnitude(gap) < rule.crowding_squared;
  if is_pushed & eyes.has_view { is_pushed = in_view(inner(ticks, eyes.heading), gap); }
  if is_pushed {
    // Boids at the very same point part in a direction that only the CPU can draw.
    is_inexact |= gap == 0.0;
    let push = vec2i(round(scale(ticks, quotient(rule.push_scale, max(gap, rule.softening_squared)))));
    (*sums).high_pushes += push >> vec2(16u);
    (*sums).low_pushes += vec2u(push) & vec2(0xffffu);
  }
}

fn steer(desired: vec2f, velocity: vec2f) -> vec2f {
  if all(desired == vec2f()) { return vec2(kept(0.0)); }
  return limit(add(scale(unit(desired), rule.max_speed), -velocity), rule.max_force);
}

@compute @workgroup_size(LANES) fn advance(@builtin(global_invocation_id) at: vec3u) {
  if at.x >= rule.n { return; }
  if atomicLoad(&state.work) > MOST_WORK {
    atomicStore(&state.declined, 1u);
    return;
  }
  let boid = sorted[at.x];
  let old = velocities[at.x];
  // This also notices a tiny velocity, whatever the view angle.
  let eyes = Eyes(boid.place, unit(old), rule.grain_bits, rule.radius_squared, rule.close_squared, rule.has_view != 0u);
  let cells = rule.columns;
  let cell = cell_of(u32(boid.place.x), u32(boid.place.y));
  // In each of three rows there is a run of columns, and at the seam one column more.
  let columns = vec2(max(cell.x, 1u) - 1u, min(cell.x + 2u, cells));
  let across = select(select(vec2u(), vec2(0u, 1u), cell.x + 1u == cells), vec2(cells - 1u, cells), cell.x == 0u);
  var sums = Sums();
  for (var run = 0u; run < select(6u, 1u, cells == 1u); run++) {
    let row = (cell.y + cells - 1u + run / 2u) % cells;
    let span = select(columns, across, run % 2u == 1u);
    let end = start(row, span.y);
    for (var other = start(row, span.x); other < end; other++) {
      if other != at.x { sense(eyes, other, &sums); }
    }
  }

  var velocity = add(old, scale(steer(-widened(sums.high_pushes, sums.low_pushes), old), rule.separation));
  velocity = add(velocity, scale(steer(vec2f(sums.velocities), old), rule.alignment));
  velocity = add(velocity, scale(steer(vec2f(sums.offsets), old), rule.cohesion));
  velocity = limit(velocity, rule.max_speed);
  if rule.has_noise != 0u {
    let turn = turns[boid.id];
    velocity = vec2(inner(vec2(turn.x, -turn.y), velocity), inner(turn.yx, velocity));
  }
  let sides = scale(velocity, rule.per_side);
  let place = vec2u(boid.place + (vec2i(round(add(sides, -round(sides)) * 2147483648.0)) << vec2(1u)));
  state.boids[at.x] = Boid(place.x, place.y, velocity.x, velocity.y, boid.id);
  if is_inexact { atomicStore(&state.declined, 1u); }
}
