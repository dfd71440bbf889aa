// Holds the three species' outlines, in their own lengths. Along a fish, t runs from 0 at the nose
// to 1 at the last nodes. The skin is only a look: the simulated body is the same for all.

import { sheet } from "../shared/mesh.ts";

/** Points (t, z) of a fin's root, and of its edge. Rays run from one to the other. */
export type Fin = [root: number[][], edge: number[][]];

export interface Shape {
  /** Half the height at `STATIONS`. */
  heights: number[];
  /** The greatest half width. */
  width: number;
  fins: Fin[];
  pectoral: number;
}

export const STATIONS = [
  0, 0.012, 0.04, 0.09, 0.16, 0.25, 0.35, 0.46, 0.57, 0.67, 0.76, 0.83, 0.89,
];

/** Half the width at each station, as a share of the greatest. */
const WIDTHS = [0, 0.24, 0.46, 0.7, 0.9, 1, 1, 0.92, 0.76, 0.56, 0.35, 0.2, 0.02];

const pairs = (...numbers: number[]): number[][] =>
  numbers.flatMap((t, at) => (at % 2 ? [] : [[t, numbers[at + 1]]]));

const tail = (...edge: number[]): Fin => [
  pairs(...edge).map((_, at, all) => [0.84, 0.024 * (1 - (2 * at) / (all.length - 1))]),
  pairs(...edge),
];

export const SHAPES: Shape[] = [
  {
    heights: [0, 0.016, 0.036, 0.062, 0.089, 0.11, 0.119, 0.114, 0.096, 0.07, 0.043, 0.027, 0.026],
    width: 0.052,
    fins: [
      tail(1.1, 0.15, 1.05, 0.09, 0.99, 0.035, 0.96, 0, 0.99, -0.035, 1.05, -0.09, 1.1, -0.15),
      [
        pairs(0.32, 0.11, 0.4, 0.11, 0.52, 0.1, 0.7, 0.055),
        pairs(0.4, 0.19, 0.48, 0.178, 0.6, 0.135, 0.74, 0.075),
      ],
      [pairs(0.56, -0.09, 0.64, -0.07, 0.73, -0.045), pairs(0.65, -0.15, 0.7, -0.11, 0.77, -0.065)],
      [pairs(0.3, -0.105, 0.35, -0.11), pairs(0.41, -0.17, 0.41, -0.125)],
    ],
    pectoral: 0.13,
  },
  {
    heights: [0, 0.018, 0.04, 0.082, 0.135, 0.18, 0.203, 0.205, 0.182, 0.135, 0.072, 0.036, 0.032],
    width: 0.056,
    fins: [
      tail(
        1.04,
        0.135,
        1.075,
        0.09,
        1.085,
        0.045,
        1.085,
        0,
        1.085,
        -0.045,
        1.075,
        -0.09,
        1.04,
        -0.135,
      ),
      [
        pairs(0.24, 0.165, 0.35, 0.19, 0.46, 0.195, 0.57, 0.17, 0.67, 0.125, 0.77, 0.055),
        pairs(0.33, 0.235, 0.48, 0.3, 0.64, 0.335, 0.86, 0.35, 0.83, 0.21, 0.83, 0.09),
      ],
      [
        pairs(0.46, -0.195, 0.57, -0.17, 0.67, -0.125, 0.77, -0.055),
        pairs(0.6, -0.29, 0.82, -0.32, 0.81, -0.2, 0.82, -0.09),
      ],
      [pairs(0.27, -0.175, 0.33, -0.19), pairs(0.45, -0.34, 0.39, -0.22)],
    ],
    pectoral: 0.14,
  },
  {
    heights: [0, 0.01, 0.026, 0.048, 0.072, 0.091, 0.099, 0.094, 0.078, 0.056, 0.034, 0.02, 0.02],
    width: 0.074,
    fins: [
      tail(1.12, 0.2, 1.07, 0.125, 1.0, 0.05, 0.95, 0, 0.97, -0.04, 1.0, -0.09, 1.03, -0.14),
      [
        pairs(0.33, 0.09, 0.39, 0.09, 0.44, 0.09, 0.5, 0.08),
        pairs(0.44, 0.2, 0.52, 0.235, 0.5, 0.15, 0.53, 0.09),
      ],
      [pairs(0.68, 0.048, 0.74, 0.033), pairs(0.755, 0.092, 0.765, 0.04)],
      [pairs(0.66, -0.052, 0.73, -0.035), pairs(0.745, -0.1, 0.755, -0.042)],
    ],
    pectoral: 0.22,
  },
];

/** Each corner is t, y and z, and then the normal, with x toward the tail. */
export function bodyMesh({ heights, width }: Shape, spokes: number): Float32Array {
  const place = (at: number, angle: number): number[] => {
    const ring = Math.max(0, Math.min(STATIONS.length - 1, at));
    return [
      STATIONS[ring],
      width * WIDTHS[ring] * Math.sin(angle),
      heights[ring] * Math.cos(angle),
    ];
  };
  const corner = (ring: number, spoke: number): number[] => {
    const angle = (2 * Math.PI * spoke) / spokes;
    const [y, z] = [
      Math.sin(angle) / (width * WIDTHS[ring] + 1e-4),
      Math.cos(angle) / (heights[ring] + 1e-4),
    ];
    const [ahead, behind] = [place(ring - 1, angle), place(ring + 1, angle)];
    const x = ((ahead[1] - behind[1]) * y + (ahead[2] - behind[2]) * z) / (behind[0] - ahead[0]);
    return [...place(ring, angle), ...[x, y, z].map((part) => part / Math.hypot(x, y, z))];
  };
  return new Float32Array(sheet(STATIONS.length - 1, spokes, corner));
}

/**
 * Each corner is t, y and z; the ray's number; how far out along it; and for a pectoral fin, which
 * lies level until it is tilted, 1 on the left and −1 on the right.
 */
export function finMesh({ fins, width, pectoral }: Shape): Float32Array {
  const median = fins.flatMap(([root, edge]) =>
    sheet(root.length - 1, 2, (ray, half) => {
      const [t, z] = root[ray].map((part, axis) => part + ((edge[ray][axis] - part) * half) / 2);
      return [t, 0, z, ray, half / 2, 0];
    }),
  );
  const paired = [1, -1].flatMap((side) =>
    sheet(3, 1, (ray, out) => {
      const [reach, angle] = [out * pectoral * [1, 0.92, 0.68, 0.4][ray], 0.75 + 0.22 * ray];
      const t = 0.25 + 0.016 * ray + reach * Math.sin(angle);
      return [
        t,
        side * (0.88 * width + reach * Math.cos(angle)),
        -0.03 - 0.35 * reach,
        ray,
        out,
        side,
      ];
    }),
  );
  return new Float32Array([...median, ...paired]);
}
