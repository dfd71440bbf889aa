// Renders the header of every view: its name, undo, the ways to other views, the theme and Share.

import { html, type TemplateResult } from "lit";
import {
  fitFrom,
  givenDraft,
  leaveSweep,
  questionOf,
  sweepFrom,
} from "../features/experiments/entry-links.ts";
import { undoButtons } from "../panels/undo-buttons.ts";
import { presetOrModelAt } from "../state/descriptions.ts";
import type { RunState } from "../state/run-state.ts";
import type { DialogName, Store } from "../state/store.ts";
import { select, THEME_LABELS } from "../widgets/choices.ts";
import { type IconName, icon, iconButton, LOGO } from "../widgets/icons.ts";

/** What one view's header has of its own. */
interface Heading {
  title?: string;
  tagline: string;
  actions?: unknown;
  theme?: string | null;
  setTheme(theme?: string): void;
  backToLab?(): void;
}

function action(name: IconName, label: string, act: () => void, pressed?: boolean): TemplateResult {
  return html`<button class="quiet" title=${label} .ariaPressed=${pressed?.toString() ?? null} @click=${act}>${icon(name)}<span class="word">${label}</span></button>`;
}

export function header(store: Store): TemplateResult {
  const open = (dialog: DialogName): void => store.showDialog(dialog);
  const { title, tagline, actions, theme, setTheme, backToLab } = store.run
    ? runHeading(store.run, open)
    : sweepHeading(store);
  const chooseTheme = (key: string): void => setTheme(key === "auto" ? undefined : key);
  return html`
    <header class="bar">
      <h1 class="brand">${LOGO}<span>Flockwork</span>${title && html`<small>${title}</small>`}</h1>
      <p class="tagline">${tagline}</p>
      ${undoButtons(store)}
      ${actions && html`<nav class="views" aria-label="Views">${actions}</nav>`}
      ${iconButton("question", "Help", () => open("Help"))}
      <span class="themes">${icon("theme")}${select("Theme", THEME_LABELS, theme ?? "auto", chooseTheme)}</span>
      ${backToLab && html`<button class="to-lab" aria-label="Back to the lab" @click=${backToLab}>${icon("trails")}Lab</button>`}
      <button class="primary" title="Share" @click=${() => open("Share")}>${icon("share")}<span class="word">Share</span></button>
    </header>`;
}

function sweepHeading(store: Store): Heading {
  const link = store.sweep ?? "";
  const given = givenDraft(link);
  return {
    title: "Experiments",
    tagline: questionOf(link) ?? "One run is an anecdote. Vary, replicate and compare.",
    theme: given.get("theme"),
    setTheme: (theme) => store.editSweep(`${given.with({ theme })}`),
    backToLab: () => leaveSweep(store),
  };
}

/** The Tracks and Analysis views have a run in their link too, and take its theme. */
function runHeading(run: RunState, open: (dialog: DialogName) => void): Heading {
  const { store, scenario } = run;
  const { data } = store;
  const themed = {
    theme: scenario.outline.presentation.theme,
    setTheme: (theme?: string): void => run.setPairs({ theme: theme ?? null }),
  };
  const backToLab = (): void => data.edit({ view: undefined });
  const tracks = action("paw", "Tracks", () => data.edit({ view: "tracks" }));
  const analysis = (of: string): TemplateResult =>
    action("map", "Analysis", () => data.edit({ view: "analysis", "analysis.of": of }));
  if (data.view === "analysis") {
    const tagline = "The figures that papers on collective motion are made of.";
    return { ...themed, title: "Analysis", tagline, actions: tracks, backToLab };
  }
  const learn = action("learn", "Learn a rule", () => data.edit({ view: "learn" }));
  const fit = action("chart", "Fit a model", () => store.open(fitFrom(run)));
  if (data.view === "learn") {
    const tagline = "Score a rule by how well it predicts each animal's next move.";
    return { ...themed, title: "Learn", tagline, actions: [tracks, data.tracks && fit], backToLab };
  }
  if (data.view === "tracks") {
    const actions = data.tracks && [
      analysis("data"),
      action("compare", "Beside the model", () => data.edit({ view: "beside" })),
      fit,
      learn,
    ];
    return { ...themed, title: "Tracks", tagline: "Nothing is uploaded.", actions, backToLab };
  }
  if (run.task) {
    const keys = [...new URLSearchParams(run.pairs).keys()].filter((key) =>
      /^(task\.|answer$|title$|note$)/.test(key),
    );
    const leave = (): void => run.setPairs(Object.fromEntries(keys.map((key) => [key, null])));
    const tagline = "Change what you may, press Check, and hand in the link.";
    return { ...themed, title: "Task", tagline, backToLab: leave };
  }
  const compare = (): void =>
    scenario.compares
      ? run.update({ scenario: scenario.withoutComparison(), selection: null })
      : run.update({ scenario: scenario.withTwin(), side: "second" });
  const actions = [
    action("gallery", "Gallery", () => open("Gallery")),
    action("compare", "Compare", compare, scenario.compares),
    action("chart", "Experiments", () => store.leadTo(sweepFrom(run))),
    analysis(data.view === "beside" ? "both" : "model"),
    data.view === "beside" && data.learning ? learn : tracks,
  ];
  return { ...themed, tagline: presetOrModelAt(scenario, run.step).summary, actions };
}
