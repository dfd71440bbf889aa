// Lists the named studies, and the results of their full sizes, which come with the page.

import storedPlots from "inline:studies";
import { core } from "../../base/core.ts";
import { once } from "../../base/once.ts";
import type { Study as Declared } from "../../base/types.ts";
import { type Results, Sweep } from "./sweep.ts";

export type Scale = "quick" | "full";

export type Study = Declared & Record<Scale, Sweep>;

export const studies = once((): Study[] =>
  core.wasm.studies().map((study) => ({
    ...study,
    quick: new Sweep(`study=${study.key}`),
    full: new Sweep(`study=${study.key}&scale=full`),
  })),
);

/** Gives the study that has the same runs as a sweep, however its link is written. */
export function studyOf({ outline }: Sweep): { study: Study; scale: Scale } | undefined {
  for (const study of studies()) {
    for (const scale of ["quick", "full"] as const) {
      if (study[scale].outline.identity === outline.identity) return { study, scale };
    }
  }
}

/** Gives the full size's stored results, drawn as the sweep asks, if they have all of its figures. */
export function precomputed(study: Study, sweep: Sweep): Results | undefined {
  const stored = storedPlots[study.key];
  if (!sweep.outline.figures.every(({ name }) => stored?.includes(`\n${name} `))) return;
  // The full size may have more values of some key than the role that it was given can show.
  const full = Sweep.ifValid(study.full.draft.viewedAs(sweep.draft).toString());
  return full && { sweep: full, stored };
}
