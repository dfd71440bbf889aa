// Holds the colors that the style sheets and the canvases share.

import type { Coloring, Palette, ThemeName } from "./types.ts";

export type Rgb = [number, number, number];

export interface Theme {
  /** Each becomes the CSS variable of the same name. */
  colors: typeof DARK.colors;
  ramps: Record<Coloring["scale"], string[]>;
  /** The colors that a rule can name. They follow Okabe and Ito's set as far as ten colors can. */
  named: Record<string, string>;
  isDark: boolean;
  shadow: string;
  outdoors: typeof DARK.outdoors;
  /** How much larger than usual agents and type are drawn. */
  emphasis: number;
}

// The heading ramps circle through blue–orange and light–dark, the two axes that people with
// red–green color blindness keep. Categories follow Okabe and Ito's set.
const DARK = {
  colors: {
    page: "#0a0f1c",
    panel: "#111829",
    raised: "#1b2439",
    line: "#28334d",
    text: "#e9eef8",
    muted: "#9aa8c2",
    accent: "#6cc0ff",
    "on-accent": "#06131f",
    sky: "#101c36",
    "sky-edge": "#080e1e",
    first: "#6cc0ff",
    second: "#ffb454",
    danger: "#ff9d8f",
    neutral: "#7c89a3",
    repel: "#ff8562",
    align: "#62c4ff",
    attract: "#f2de6b",
    avoid: "#f58fd0",
    guide: "#6fe3b4",
  },
  ramps: {
    heading: ["#ffb347", "#fbefb4", "#8fe8dc", "#45b2ff", "#8779f2", "#ee6f8e"],
    speed: ["#6a63d9", "#3f9fe0", "#4fd1b0", "#fbe968"],
    quantity: ["#6a63d9", "#3f9fe0", "#4fd1b0", "#fbe968"],
    category: [
      "#ffb02e",
      "#56b4e9",
      "#1fc397",
      "#f0e442",
      "#e08fbd",
      "#ff7a3d",
      "#6f8dff",
      "#f2f2f2",
    ],
  },
  named: {
    orange: "#ffa630",
    blue: "#56b4f5",
    green: "#35c98a",
    red: "#ff6248",
    purple: "#a98bff",
    yellow: "#f5e35c",
    teal: "#3fe0dc",
    pink: "#f59bd0",
    brown: "#c08f5f",
    gray: "#8c98b0",
  },
  outdoors: {
    zenith: "#0b1330",
    glow: "#2e2f5e",
    horizon: "#6b4a6e",
    ground: "#131b31",
    field: "#22304f",
    stone: "#8794bd",
    rough: "#6b4f33",
  },
  isDark: true,
  shadow: "rgb(2 5 14 / 0.5)",
  emphasis: 1,
};

const LIGHT: Theme = {
  colors: {
    page: "#f3f1ec",
    panel: "#ffffff",
    raised: "#f1f0ec",
    line: "#dedbd3",
    text: "#18202f",
    muted: "#576175",
    accent: "#1660c4",
    "on-accent": "#ffffff",
    sky: "#fbfdff",
    "sky-edge": "#e1edfa",
    first: "#1660c4",
    second: "#a84f00",
    danger: "#b3261e",
    neutral: "#9aa1ad",
    repel: "#c9411a",
    align: "#0b6fc2",
    attract: "#8a7400",
    avoid: "#a8327f",
    guide: "#007a58",
  },
  ramps: {
    heading: ["#e07012", "#b99a1c", "#17a09b", "#1668d0", "#43308f", "#b02a5b"],
    speed: ["#d9a514", "#2aa386", "#2167b8", "#3b1c6b"],
    quantity: ["#d9a514", "#2aa386", "#2167b8", "#3b1c6b"],
    category: [
      "#d55e00",
      "#0072b2",
      "#009e73",
      "#d99400",
      "#c2669b",
      "#3aa0dc",
      "#5b3fa8",
      "#222222",
    ],
  },
  named: {
    orange: "#e08000",
    blue: "#0a63c2",
    green: "#1c9a58",
    red: "#cc2f14",
    purple: "#6b3fc0",
    yellow: "#c4a000",
    teal: "#00929c",
    pink: "#cc5fa0",
    brown: "#80522a",
    gray: "#8a919e",
  },
  outdoors: {
    zenith: "#a9cff5",
    glow: "#dcecfa",
    horizon: "#fbf5e8",
    ground: "#dbe6c8",
    field: "#bfd3a6",
    stone: "#b3a794",
    rough: "#d8bb85",
  },
  isDark: false,
  shadow: "rgb(20 40 80 / 0.13)",
  emphasis: 1,
};

const PROJECTOR: Theme = {
  ...LIGHT,
  colors: {
    ...LIGHT.colors,
    page: "#ffffff",
    raised: "#ececec",
    line: "#8b8b8b",
    text: "#000000",
    muted: "#2b2b2b",
    accent: "#0047ab",
    first: "#0047ab",
    sky: "#ffffff",
    "sky-edge": "#ffffff",
    neutral: "#777777",
  },
  ramps: {
    ...LIGHT.ramps,
    heading: ["#cc5500", "#8f7500", "#007f7a", "#0047c2", "#1f0f66", "#96003c"],
  },
  emphasis: 1.2,
};

export const THEMES: Record<ThemeName, Theme> = { light: LIGHT, dark: DARK, projector: PROJECTOR };

export function rgb(hex: string): Rgb {
  return [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16)) as Rgb;
}

export function css([red, green, blue]: Rgb, opacity = 1): string {
  return `rgb(${red} ${green} ${blue} / ${opacity})`;
}

export function mix(from: Rgb, to: Rgb, share: number): Rgb {
  return from.map((channel, at) => Math.round(channel + (to[at] - channel) * share)) as Rgb;
}

/** Gives the colors and the type size of a sweep's or an analysis's figure. */
export function figurePalette({ colors }: Theme, fontSize: number): Palette {
  const [background, text, grid] = [colors.panel, colors.text, colors.line].map(rgb);
  return { background, text, grid, font_size: fontSize };
}

/** Gives the size of the type in a figure on screen that is `width` CSS pixels wide. */
export function fontSizeFor({ emphasis }: Theme, width: number): number {
  return emphasis * (width < 520 ? 11.5 : width < 1300 ? 13 : 16);
}
