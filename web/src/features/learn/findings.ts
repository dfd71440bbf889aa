// Renders the sliders as they settle, and then all that was learned.

import { html, nothing, type TemplateResult } from "lit";
import { styleMap } from "lit/directives/style-map.js";
import { quoted, short } from "../../base/format.ts";
import { entriesOf } from "../../base/pairs.ts";
import type { LearnedRule, LearnedSlider, LearningProgress } from "../../base/types.ts";
import { FLOCK_NAMES } from "../../state/descriptions.ts";
import type { LearningResult } from "../../state/learning.ts";
import type { Scenario } from "../../state/scenario.ts";
import type { Store } from "../../state/store.ts";
import { copyBox } from "../../widgets/copy-box.ts";
import type { FileSaver } from "../../widgets/file-saver.ts";
import { csvFile } from "../../widgets/files.ts";
import { icon } from "../../widgets/icons.ts";

const STATUSES = {
  learned: "",
  edge: "at the edge of its range",
  unsettled: "not settled",
  fixed: "not learned",
  unused: "not used",
};

/** Renders a slider's range, with a dot at its value and a bar over a part of it. */
function gauge([min, max]: number[], value: number, span?: number[] | null): TemplateResult {
  const at = (it: number): string => `${100 * Math.max(0, Math.min(1, (it - min) / (max - min)))}%`;
  const [from, to] = (span ?? [value, value]).map(at);
  const places = { "--at": at(value), "--from": from, "--to": to, "--zero": at(0) };
  return html`<div class="gauge ${min < 0 && max > 0 ? "signed" : ""}" style=${styleMap(places)}><i></i></div>`;
}

export function settling({ sliders }: LearningProgress, { model }: Scenario): unknown {
  return sliders.map(([key, [best, ...tried]]) => {
    const isSecond = key.startsWith("b.");
    const slider = model.parameters.find((it) => it.key === key.slice(isSecond ? 2 : 0));
    return (
      slider?.range &&
      html`
        <div class="learned flock-${+isSecond}">
          <b>${isSecond ? "B: " : ""}${slider.label}</b><span>${short(best)}</span>
          ${gauge([slider.range.min, slider.range.max], best, tried)}
        </div>`
    );
  });
}

function sliderRow(slider: LearnedSlider, flock: number): TemplateResult {
  const { label, range, value, interval, status, gain, matters } = slider;
  const worth =
    gain &&
    `${matters ? "Matters" : "Not shown to matter"}: gain ${Number((100 * gain.value).toPrecision(2))}%`;
  return html`
    <div class="learned flock-${flock} ${matters ? "" : "idle"}">
      <b>${label}</b><span>${short(value)}</span>
      ${gauge(range, value, interval)}
      <small>${worth}</small><small>${interval?.map(short).join(" to ") ?? STATUSES[status]}</small>
    </div>`;
}

export function findings(
  { learned, table, summary, asked }: LearningResult,
  store: Store,
  saver: FileSaver,
  notes: unknown,
): TemplateResult {
  const { rules, matches, findings, warnings, link } = learned;
  const names = rules.length > 1 ? FLOCK_NAMES.map((name) => `Rule ${name}`) : ["The rule"];
  const ofRule = ({ sliders }: LearnedRule, flock: number): TemplateResult =>
    html`<h3>${names[flock]}'s sliders</h3>${sliders.map((slider) => sliderRow(slider, flock))}`;
  const flags = entriesOf(store.data.learnSettings).map(
    ([key, value]) => ` --${key} ${quoted(value)}`,
  );
  const [headline, ...rest] = findings;
  return html`
    <p class="headline" role="status">${headline}</p>
    <button class="primary" @click=${() => store.open(store.data.beside(link))}>${icon("compare")}Open the learned run beside the tracks</button>
    ${rules.map(ofRule)}
    <p class="help">A bar is a 95% interval. A gain is the skill that is lost when the slider is held at zero and the others are learned again.</p>
    <h3>One animal's next move</h3>
    <p class="help">Pause, and pick an animal. The dots are where the rule would send it, the arrow is where it went, and the dashes carry on as before. All are enlarged.</p>
    <h3>The whole group, with the rule left to run</h3>
    <table class="ranking" aria-label="The whole group">
      <tr><th>Mean ± sd</th><th>Tracks</th>${names.map((name) => html`<th>${name}</th>`)}</tr>
      ${matches.map(([label, cells]) => html`<tr><th scope="row">${label}</th>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`)}
    </table>
    <h3>In words</h3>
    <div class="verdict">
      ${rest.map((finding) => html`<p>${finding}</p>`)}
      ${warnings.length ? warnings.map((warning) => html`<p class="notice">${warning}</p>`) : nothing}
    </div>
    ${notes}
    <h3>Export</h3>
    ${saver.button("learned.csv", "A row for each slider.", () => csvFile(table))}
    ${saver.button("skill.csv", "The skill, the jitter and the learned run's link.", () => csvFile(summary))}
    ${copyBox("Command", `flockwork learn ${quoted(asked)} ${store.data.command}${flags.join("")}`, 3)}`;
}
