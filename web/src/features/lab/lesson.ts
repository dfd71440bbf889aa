// Renders the model's lesson, as the model declares it.

import { html, nothing, type TemplateResult } from "lit";
import { appAddress } from "../../base/app-address.ts";
import type { Lesson as Content } from "../../base/types.ts";
import type { Scenario } from "../../state/scenario.ts";
import { withCode } from "../../widgets/code-text.ts";
import { Component, define } from "../../widgets/component.ts";
import "./search-timing.ts";

/** A library rule's lesson is shown while at least this share of the rule is as it was. */
const LEAST_KEPT = 0.5;

export class Lesson extends Component {
  protected render(): TemplateResult {
    const { scenario } = this.state;
    const { language, parameters } = scenario.model;
    const kept = keptShare(scenario);
    const own = language?.lessons.find(
      ({ preset }) => preset === scenario.preset()?.key && kept >= LEAST_KEPT,
    );
    const lesson = { ...scenario.model.lesson, ...own };
    const scaling = html`<h3>N² against N</h3><flock-search-timing .player=${this.player} .theme=${this.theme}></flock-search-timing>`;
    const list = (items: string[]): TemplateResult =>
      html`<ul>${items.map((item) => html`<li>${item}</li>`)}</ul>`;
    const rule = ({ name, equation, meaning }: Content["rules"][number]): TemplateResult =>
      html`<h4>${name}</h4><p class="equation ${language ? "typed" : ""}">${equation}</p><p>${withCode(meaning)}</p>`;
    const rules = html`
      <h3>${language ? "How rules are written" : "The rules"}</h3>
      ${lesson.rules.map(rule)}
      <h3>Things to notice</h3>
      ${list(lesson.notice)}`;
    const experiments = html`
      <h3>Things to try</h3>
      ${lesson.experiments.map((experiment) => this.experiment(experiment))}`;
    const sources = lesson.cite.length ? html`<h3>Whom to cite</h3>${list(lesson.cite)}` : nothing;
    return html`
      ${own && kept < 1 ? html`<p class="hint">The rule has been edited. This lesson is about the library's text.</p>` : nothing}
      <p>${lesson.introduction}</p>
      ${own ? [experiments, sources, rules] : [rules, experiments]}
      ${parameters.some(({ key }) => key === "search") ? scaling : nothing}
      <h3>What we chose</h3>
      ${list(lesson.choices)}
      ${own ? nothing : sources}`;
  }

  private experiment({ title, question, link }: Content["experiments"][number]): TemplateResult {
    const { store } = this;
    const open = (event: MouseEvent): void => {
      this.linkHandler(link)(event);
      if (!event.defaultPrevented) return;
      // The charts answer the question, and share this panel with it.
      store.drafts.sideTab = "charts";
      store.run?.tell(question);
    };
    return html`<a class="try" href="${appAddress()}#${link}" @click=${open}><b>${title}</b>${question}</a>`;
  }
}

/** Gives the share of lines that the first flock's rule and its preset's have in common. Comments do not count. */
function keptShare(scenario: Scenario): number {
  const linesOf = (rule: unknown): string[] =>
    `${rule ?? ""}`.split("\n").flatMap((line) => line.replace(/#.*/, "").trim() || []);
  const written = linesOf(scenario.outline.flocks[0].rule);
  const original = linesOf(scenario.preset()?.values.rule);
  const kept = original.filter((line) => written.includes(line));
  return kept.length / Math.max(original.length, written.length, 1);
}

define("flock-lesson", Lesson);
