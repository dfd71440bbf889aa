/** Gives triangles over a grid. `corner` gives the six numbers of each point. */
export function sheet(
  rows: number,
  columns: number,
  corner: (row: number, column: number) => number[],
): number[] {
  return Array.from({ length: rows * columns }, (_, cell) =>
    [0, 1, 3, 0, 3, 2].flatMap((bits) =>
      corner(Math.floor(cell / columns) + (bits >> 1), (cell % columns) + (bits & 1)),
    ),
  ).flat();
}
