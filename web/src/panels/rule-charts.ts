// Lays out the charts that a rule's `plot` and `histogram` lines ask for.

import { short, whole } from "../base/format.ts";
import { mix, type Rgb, rgb, type Theme } from "../base/theme.ts";
import type { Bins, MeasurePlot, Series, TimeChart } from "../base/types.ts";
import type { Player } from "../playback/player.ts";
import { FLOCK_NAMES } from "../state/descriptions.ts";

import { chartPalette, flockColor, PLAIN_CHART } from "./chart-data.ts";

export interface RuleChart {
  title: string;
  /** Each line's name, color and present value. */
  legend: { label: string; color: Rgb; value: string }[];
  chart: TimeChart;
}

/** The colors of a plot's measures, in order. */
const MEASURE_COLORS = ["blue", "red", "green", "purple", "yellow", "gray"];

/** With `alone`, a chart ends at the present and has the title and axes that a file needs. */
export function ruleCharts(player: Player, theme: Theme, alone = false): RuleChart[] {
  const { plots, histograms } = player.state.ruleCharts;
  const blank = { ...PLAIN_CHART, palette: chartPalette(theme, alone), now: player.source.reached };
  return [
    ...plots.map((plot) => plotOf(player, plot, theme, blank, alone)),
    ...histograms.map(({ label }) => histogramOf(player, label, theme, blank, alone)),
  ];
}

type Blank = Omit<TimeChart, "steps" | "series">;

function plotOf(
  { source, state }: Player,
  { keys, is_phase }: MeasurePlot,
  theme: Theme,
  blank: Blank,
  alone: boolean,
): RuleChart {
  const points = source.history.points.filter(({ step }) => !alone || step <= state.step);
  const labels = keys.map(
    (key) => state.subject.metrics.find((it) => it.key === key)?.label ?? key,
  );
  const valuesOf = (flock: number, key: string): number[] =>
    points.map(({ readings }) => Number(readings[flock]?.[key] ?? Number.NaN));
  const present = (flock: number, key: string): string =>
    short(source.history.latest?.readings[flock]?.[key] ?? null);
  const compares = state.flockSizes.length > 1;
  const lines = state.flockSizes.flatMap((_, flock): (Series & { value: string })[] => {
    const name = compares ? FLOCK_NAMES[flock] : "";
    if (is_phase) {
      const [values, across] = keys.map((key) => valuesOf(flock, key));
      const value = `${present(flock, keys[0])} at ${present(flock, keys[1])}`;
      return [{ label: name, color: flockColor(theme, flock), values, across, value }];
    }
    return keys.map((key, at) => ({
      label: `${labels[at]} ${name}`.trim(),
      color: mix(rgb(theme.named[MEASURE_COLORS[at]]), rgb(theme.colors.panel), flock ? 0.55 : 0),
      values: valuesOf(flock, key),
      value: present(flock, key),
    }));
  });
  const title = is_phase ? labels.join(" against ") : labels.join(", ");
  const captions: TimeChart["captions"] = alone ? [title, is_phase ? labels[0] : ""] : null;
  const steps = points.map(({ step }) => step);
  const acrossName = is_phase ? labels[1] : undefined;
  return {
    title,
    legend: lines,
    chart: { ...blank, steps, series: lines, captions, across_name: acrossName },
  };
}

function histogramOf(
  { source }: Player,
  title: string,
  theme: Theme,
  blank: Blank,
  alone: boolean,
): RuleChart {
  const lines = source.frame.flatMap(({ sketch }, flock) => {
    const bins = sketch?.histograms.find(({ label }) => label === title);
    if (!bins) return [];
    const counted = bins.counts.reduce((sum, count) => sum + count, 0);
    const value = `${whole(counted)} agents${bins.left_out ? `, ${whole(bins.left_out)} off the scale` : ""}`;
    const label = source.frame.length > 1 ? FLOCK_NAMES[flock] : "";
    return [{ label, color: flockColor(theme, flock), value, ...outlineOf(bins), is_filled: true }];
  });
  const captions: TimeChart["captions"] = alone ? [title, "Agents"] : null;
  return {
    title,
    legend: lines,
    chart: { ...blank, steps: [], series: lines, captions, across_name: title },
  };
}

/** Gives the corners of a histogram's bars, from its left foot to its right. */
function outlineOf({ range: [least, most], counts }: Bins): Pick<Series, "across" | "values"> {
  const heights = [0, ...counts, 0];
  const edges = heights.slice(1).map((_, at) => least + ((most - least) * at) / counts.length);
  return {
    across: edges.flatMap((edge) => [edge, edge]),
    values: edges.flatMap((_, at) => [heights[at], heights[at + 1]]),
  };
}
