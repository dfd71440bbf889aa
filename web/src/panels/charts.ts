// Renders the live charts.

import { html, nothing, type TemplateResult } from "lit";
import { styleMap } from "lit/directives/style-map.js";
import { core } from "../base/core.ts";
import { short } from "../base/format.ts";
import { css, rgb } from "../base/theme.ts";
import type { Metric } from "../base/types.ts";
import type { PlayerEvent } from "../playback/player.ts";
import { type Level, levelBeside, radiusOf } from "../playback/track-percentiles.ts";
import type { PlayState } from "../state/play-state.ts";
import { fitFigure } from "../widgets/canvas.ts";
import { select } from "../widgets/choices.ts";
import { Component, define } from "../widgets/component.ts";
import { helpButton, icon, iconButton } from "../widgets/icons.ts";
import { chartData } from "./chart-data.ts";
import { type RuleChart, ruleCharts } from "./rule-charts.ts";

export class Charts extends Component<PlayState> {
  protected follows: PlayerEvent[] = ["progress"];
  protected followsSize = true;

  protected shownProgress(): unknown {
    const { source } = this.player;
    return this.state.ruleCharts.histograms.length ? source.frame : source.history.latest;
  }

  protected render(): TemplateResult {
    const { charts, subject, ui } = this.state;
    const unused = subject.metrics.filter((metric) => metric.numeric && !charts.includes(metric));
    const add = html`<button class="quiet" @click=${() => this.show([...charts, unused[0]])}>${icon("plus")}Add a chart</button>`;
    return html`${ruleCharts(this.player, this.theme).map(ruleFigure)}${charts.map((metric) => this.figure(metric, unused))}${ui === "full" && unused.length ? add : nothing}`;
  }

  protected updated(): void {
    const { player, state, theme } = this;
    // Empty axes would only delay the run's first picture.
    if (!player.source.frame.length) return;
    const own = ruleCharts(player, theme);
    this.querySelectorAll("canvas").forEach((canvas, at) => {
      if (!fitFigure(canvas)) return;
      const metric = state.charts[at - own.length];
      const chart = own[at]?.chart ?? chartData(player, metric, theme);
      const level = metric && this.levelOf(metric);
      if (level) chart.level = [level, rgb(theme.colors.muted)];
      core.wasm.drawChart(canvas, chart, canvas.width / canvas.clientWidth);
    });
  }

  private levelOf({ key }: Metric): Level | undefined {
    return levelBeside(this.player, key, () => this.requestUpdate());
  }

  private show(metrics: Metric[]): void {
    this.state.chooseCharts(metrics.map(({ key }) => key).join() || "none");
  }

  private figure(metric: Metric, unused: Metric[]): TemplateResult {
    const { charts, subject, ui } = this.state;
    const { source } = this.player;
    const readings = source.history.latest?.readings ?? [];
    const values = ({ key }: Metric): TemplateResult[] =>
      readings.map((flock, at) => html`<b class="value flock-${at}">${short(flock[key])}</b>`);
    const named = (key: string): Metric =>
      subject.metrics.find((other) => other.key === key) as Metric;
    const choices = subject.metrics.filter((other) => other === metric || unused.includes(other));
    const replace = (key: string): void =>
      this.show(charts.map((old) => (old === metric ? named(key) : old)));
    const remove = (): void => this.show(charts.filter((old) => old !== metric));
    const list = html`<span class="metric-list"><span aria-hidden="true">${metric.label}</span>${select("Metric", choices, metric.key, replace)}</span>`;
    const companions = metric.companions.map(named);
    const level = this.levelOf(metric)?.map(short);
    const radius = radiusOf(this.player, metric.key);
    const byRadius = radius === undefined ? "" : `, both by a radius of ${short(radius)}`;
    return html`
      <figure>
        <figcaption>
          ${ui === "full" ? list : html`<span class="name">${metric.label}</span>`}
          ${helpButton(metric.label)}
          <span class="values">${values(metric)}</span>
          ${ui === "full" ? iconButton("close", `Remove the chart of ${metric.label}`, remove) : nothing}
        </figcaption>
        <p class="help folded">${metric.help}</p>
        ${companions.length ? html`<p class="help realized">${companions.map((other) => html`<span>${other.label} ${values(other)}</span>`)}</p>` : nothing}
        ${level ? html`<p class="help realized level"><span>Tracks <b>${level[1]}</b>, mostly ${level[0]} to ${level[2]}${byRadius}</span></p>` : nothing}
        <div class="plot"><canvas role="img" aria-label="${metric.label} against the step. ${metric.help}"></canvas></div>
      </figure>`;
  }
}

function ruleFigure({ title, legend }: RuleChart): TemplateResult {
  const entry = ({ label, color, value }: RuleChart["legend"][number]): TemplateResult =>
    html`<span><i class="dot" style=${styleMap({ background: css(color) })}></i> ${label} <b>${value}</b></span>`;
  return html`
    <figure>
      <figcaption><span class="name">${title}</span></figcaption>
      <p class="help realized">${legend.map(entry)}</p>
      <div class="plot"><canvas role="img" aria-label="A chart of ${title}, from the rule"></canvas></div>
    </figure>`;
}

define("flock-charts", Charts);
