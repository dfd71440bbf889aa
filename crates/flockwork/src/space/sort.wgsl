// A counting sort into rows of cells, on a GPU. The order within a cell is left to chance, which
// sums of integers do not feel. The shader that follows declares `rule.n`, `rule.columns` and
// `rule.rows`, the atomic `state.work`, and `fn cell_of_agent(at: u32) -> vec2u`.

@group(0) @binding(3) var<storage, read_write> counts: array<atomic<u32>>;
// Where each cell starts within its row, with one more to a row for its end.
@group(0) @binding(4) var<storage, read_write> starts: array<u32>;
@group(0) @binding(5) var<storage, read_write> row_starts: array<u32>;

const LANES = 64u;

fn start(row: u32, column: u32) -> u32 {
  return row_starts[row] + starts[row * (rule.columns + 1u) + column];
}

@compute @workgroup_size(LANES) fn count(@builtin(global_invocation_id) at: vec3u) {
  if at.x == 0u { atomicStore(&state.work, 0u); }
  if at.x >= rule.n { return; }
  let cell = cell_of_agent(at.x);
  atomicAdd(&counts[cell.y * rule.columns + cell.x], 1u);
}

var<workgroup> shares: array<u32, LANES>;
var<workgroup> eights: array<u32, LANES / 8u>;

// The sum of `own` over the lanes before this one: first within its eight, and then over the eights.
fn before(lane: u32, own: u32) -> u32 {
  shares[lane] = own;
  workgroupBarrier();
  var sum = 0u;
  for (var earlier = lane & ~7u; earlier < lane; earlier++) { sum += shares[earlier]; }
  if (lane & 7u) == 7u { eights[lane >> 3u] = sum + own; }
  workgroupBarrier();
  for (var earlier = 0u; earlier < (lane >> 3u); earlier++) { sum += eights[earlier]; }
  return sum;
}

// It also counts the pairs within cells into `state.work`, in 1,024s.
@compute @workgroup_size(LANES)
fn scan_rows(@builtin(workgroup_id) row: vec3u, @builtin(local_invocation_index) lane: u32) {
  let share = rule.columns / LANES + 1u;
  let first = lane * share;
  let row_first = row.x * rule.columns;
  var own = 0u;
  var work = 0u;
  for (var column = first; column < min(first + share, rule.columns); column++) {
    let agents = atomicLoad(&counts[row_first + column]);
    own += agents;
    work += (agents / 32u) * (agents / 32u);
  }
  if work > 0u { atomicAdd(&state.work, work); }
  var sum = before(lane, own);
  for (var column = first; column < min(first + share, rule.columns + 1u); column++) {
    starts[row_first + row.x + column] = sum;
    if column < rule.columns { sum += atomicLoad(&counts[row_first + column]); }
  }
}

fn row_length(row: u32) -> u32 { return starts[row * (rule.columns + 1u) + rule.columns]; }

@compute @workgroup_size(LANES) fn scan_totals(@builtin(local_invocation_index) lane: u32) {
  let share = rule.rows / LANES + 1u;
  let first = lane * share;
  let end = min(first + share, rule.rows);
  var own = 0u;
  for (var row = first; row < end; row++) { own += row_length(row); }
  var sum = before(lane, own);
  for (var row = first; row < end; row++) {
    row_starts[row] = sum;
    sum += row_length(row);
  }
}

// An agent's place in the sorted order. Once each has claimed one, the counts are back at zero.
fn claim(at: u32) -> u32 {
  let cell = cell_of_agent(at);
  return start(cell.y, cell.x) + atomicSub(&counts[cell.y * rule.columns + cell.x], 1u) - 1u;
}
