// Turns a run's samples into what `flockwork-charts` draws.

import { type Rgb, rgb, type Theme } from "../base/theme.ts";
import type { Metric, Palette, TimeChart } from "../base/types.ts";
import type { Player } from "../playback/player.ts";
import { FLOCK_NAMES, historyLabel, presetOrModelAt } from "../state/descriptions.ts";
import type { RunState } from "../state/run-state.ts";
import { timelineMarks } from "./timeline-marks.ts";

/** Marks nearer than this share of the chart's width would only blur together. */
const MARK_GAP = 0.01;

export function chartPalette({ colors, emphasis }: Theme, alone = false): Palette {
  return {
    background: rgb(colors.panel),
    text: rgb(alone ? colors.text : colors.muted),
    grid: rgb(colors.line),
    font_size: (alone ? 16 : 13) * emphasis,
  };
}

/** A chart has none of these unless it says so. */
export const PLAIN_CHART = { bounds: null, marks: [], level: null, captions: null };

export const flockColor = ({ colors }: Theme, flock: number): Rgb =>
  rgb(flock ? colors.second : colors.first);

/** With `alone`, the chart ends at the present and has the title, axes and legend that a file needs. */
export function chartData(player: Player, metric: Metric, theme: Theme, alone = false): TimeChart {
  const { source, state, run } = player;
  const isPast = ({ step }: { step: number }): boolean => !alone || step <= state.step;
  const points = source.history.points.filter(isPast);
  const series = state.flockSizes.map((_, flock) => ({
    label: [FLOCK_NAMES[flock], run && historyLabel(run, flock)].filter(Boolean).join(": "),
    color: flockColor(theme, flock),
    values: points.map(({ readings }) => Number(readings[flock]?.[metric.key] ?? Number.NaN)),
  }));
  const gap = MARK_GAP * Math.max(source.furthest, 100);
  const marks = new Map(
    timelineMarks(player)
      .filter(isPast)
      .map(({ step }) => [Math.round(step / gap), step]),
  );
  return {
    palette: chartPalette(theme, alone),
    steps: points.map(({ step }) => step),
    series,
    bounds: metric.bounds,
    marks: [...marks.values()],
    level: null,
    now: source.reached,
    captions:
      alone && run
        ? [titleOf(run), metric.unit ? `${metric.label} (${metric.unit})` : metric.label]
        : null,
  };
}

function titleOf({ scenario, step }: RunState): string {
  const isPreset = [0, step].every((step) => presetOrModelAt(scenario, step) !== scenario.model);
  const usual = [scenario.model.label, isPreset && scenario.preset()?.label];
  return scenario.outline.presentation.title ?? usual.filter(Boolean).join(": ");
}
