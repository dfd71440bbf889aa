// Renders the Fit panel: which tracks are fitted, what came out best, and how well it matches.

import { html, nothing, type TemplateResult } from "lit";
import { namesOf } from "../../base/format.ts";
import type { Match, Place, Verdict } from "../../base/types.ts";
import type { Store } from "../../state/store.ts";
import { PRIVACY, pickButton } from "../../widgets/file-button.ts";
import { icon } from "../../widgets/icons.ts";
import { progressBox } from "../../widgets/notes.ts";
import type { Fitting } from "./fitting.ts";
import type { SweepRunner } from "./runner.ts";
import type { SweepDraft } from "./sweep-draft.ts";

export interface Fitted {
  draft: SweepDraft;
  store: Store;
  fitting?: Fitting;
  runner?: SweepRunner;
  /** Opens a run beside the tracks. */
  open(link: string): void;
  showTracks(): void;
}

const STOPPED = "The tracks were not measured to the end.";

const rounded = (distance: number): number => Number(distance.toPrecision(2));

export function fitPanel(fitted: Fitted): TemplateResult {
  const { store, fitting, runner, showTracks } = fitted;
  const { data } = store;
  if (!fitting) {
    return html`
      <p>A fit ranks the sweep's combinations by how much they move like your tracks. None are open yet.</p>
      ${pickButton(store, "Choose files", "primary")}
      <p class="privacy">${icon("lock")}${PRIVACY}</p>`;
  }
  const { trials = [], trial = 0 } = data.loader?.outline ?? {};
  const name = [namesOf(data.loader?.files.map(({ name }) => name) ?? []), trials[trial]];
  const verdict = runner && fitting.verdict(runner);
  const waiting = fitting.result
    ? html`<p class="hint">Choose what to vary and compare under Set up, and press Run. A fit compares whole groups. To find what single animals respond to, use Learn a rule, in the Tracks view.</p>`
    : fitting.problem
      ? (data.awaitsFiles && pickButton(data, "Choose the files", "primary")) || nothing
      : progressBox("Measuring the tracks", fitting.progress ?? 0, () => fitting.stop(STOPPED));
  return html`
    <div class="row"><b class="fitted">${name.filter(Boolean).join(", ") || "No files"}</b><button class="quiet" @click=${showTracks}>${icon("paw")}Tracks</button></div>
    ${verdict ? findings(verdict, runner, fitted) : waiting}`;
}

function findings(
  verdict: Verdict,
  runner: SweepRunner,
  { draft, open, store }: Fitted,
): TemplateResult {
  const { findings, warnings, places, matches } = verdict;
  const labelOf = (key: string): string =>
    draft.model.metrics.find((it) => it.key === key)?.label ?? key;
  const match = ({ key, data, model, distance }: Match): TemplateResult =>
    html`<tr><th scope="row">${labelOf(key)}</th><td>${data}</td><td>${model}</td><td>${rounded(distance)}</td></tr>`;
  const place = ({ values, distance, fits, link }: Place): TemplateResult => html`
    <tr class=${fits ? "fits" : ""}>
      ${values.map((value) => html`<td>${value}</td>`)}
      <td><button class="quiet" aria-label="Open ${values.join(", ")} beside the tracks, at a distance of ${rounded(distance)}" @click=${() => open(link)}>${rounded(distance)}${icon("play")}</button></td>
      <td>${fits ? "Yes" : "No"}</td>
    </tr>`;
  const distributions = (): void => {
    open(places[0].link);
    store.data.edit({ view: "analysis", analysis: "distribution", "analysis.of": "both" });
  };
  const tables = (): TemplateResult => html`
    <button class="primary" @click=${() => open(places[0].link)}>${icon("compare")}Open the ${places[0].fits ? "best" : "nearest"} beside the tracks</button>
    <button @click=${distributions}>${icon("map")}Compare their distributions</button>
    <h3>How the best matches</h3>
    <table class="ranking" aria-label="How the best matches">
      <tr><th>Mean ± sd</th><th>Tracks</th><th>Model</th><th>Distance</th></tr>
      ${matches.map(match)}
    </table>
    <h3>The nearest</h3>
    <table class="ranking" aria-label="The nearest">
      <tr>${draft.varied.map((key) => html`<th>${draft.labelOf(key)}</th>`)}<th>Distance</th><th>Fits</th></tr>
      ${places.map(place)}
    </table>
    <p class="help">A distance is how far a metric's values in the runs lie from those in the tracks, in the tracks' standard deviations. A combination fits if the tracks could be one more of its runs.</p>`;
  return html`
    <div class="verdict" role="status" aria-live=${runner.isRunning ? "off" : "polite"}>
      ${runner.isFinished ? nothing : html`<p class="hint">From the runs that are done so far:</p>`}
      ${findings.map((finding) => html`<p>${finding}</p>`)}
      ${runner.isRunning ? nothing : warnings.map((warning) => html`<p class="notice">${warning}</p>`)}
    </div>
    ${places.length ? tables() : nothing}`;
}
