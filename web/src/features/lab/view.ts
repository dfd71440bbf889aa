// Lays out a run at its UI level: its controls, arena, transport and side panel.

import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { knownAppAddress } from "../../base/app-address.ts";
import { linkAt } from "../../base/pairs.ts";
import { sides } from "../../panels/controls.ts";
import { sidePanel } from "../../panels/side-panel.ts";
import { authorWords } from "../../panels/words.ts";
import type { PlayerEvent } from "../../playback/player.ts";
import { tabbed } from "../../widgets/choices.ts";
import { Component, define, input } from "../../widgets/component.ts";
import { icon, iconButton } from "../../widgets/icons.ts";
import "../../views/arena/arena.ts";
import "../../panels/remark.ts";
import "../../panels/changes.ts";
import "../../panels/charts.ts";
import "./lesson.ts";
import "./things.ts";
import "../../panels/transport.ts";

export class Lab extends Component {
  /** The shell hands in the header, any editor, any tracks beside the run, and any task's panel. */
  @input header?: TemplateResult;
  @input editor?: TemplateResult;
  @input tracks?: TemplateResult;
  @input task?: TemplateResult;
  protected follows: PlayerEvent[] = ["progress"];

  protected shownProgress(): unknown {
    return this.warning;
  }

  protected render(): TemplateResult {
    const { state, layout } = this;
    const ui = this.task ? "task" : state.ui;
    const isRuled = state.editor !== "hide";
    const hasPanel =
      ui === "full" ||
      ui === "task" ||
      isRuled ||
      (ui === "compact" && this.compactPanelHasContent);
    return html`
      <div class="lab ${ui} ${layout} ${hasPanel ? "" : "alone"} ${isRuled ? "ruled" : ""}">
        ${this.header}
        ${
          ui === "full" && layout === "wide"
            ? html`<section class="panel settings" aria-label="Controls">${this.controls(this.editor)}</section>`
            : nothing
        }
        ${authorWords(state, this.notices())}
        ${this.stages()}
        ${ui === "full" ? this.tabbedPanel() : hasPanel ? this.compactPanel() : nothing}
      </div>`;
  }

  /** Gives why the run on screen can no longer be trusted, if that is so. */
  private get warning(): string | undefined {
    return (
      this.player.source.frame.map(({ anatomy }) => anatomy.warning).find(Boolean) ?? undefined
    );
  }

  private get compactPanelHasContent(): boolean {
    return this.state.hasCharts || this.state.scenario.outline.presentation.controls?.length !== 0;
  }

  private stages(): TemplateResult {
    const { player, state, theme, tracks } = this;
    // A page may have many embeds, and its landmarks must differ.
    const run = html`
      <section class="stage" role=${state.ui === "full" ? nothing : "group"} aria-label="Simulation">
        ${tracks ? html`<p class="source"><span>Model: ${state.scenario.model.label}</span></p>` : nothing}
        ${keyed(player, html`<flock-arena .player=${player} .theme=${theme}></flock-arena>`)}
        <flock-remark .player=${player}></flock-remark>
        <flock-transport .player=${player}></flock-transport>
      </section>`;
    return tracks ? html`<div class="stages">${tracks}${run}</div>` : run;
  }

  private notices(): TemplateResult {
    const { state } = this;
    const notice = state.linkNotice;
    const dismiss = (): void => state.update({ linkNotice: null }, { refresh: false });
    return html`
      ${notice ? html`<div class="notice"><p role="status">${notice}</p>${iconButton("close", "Dismiss", dismiss)}</div>` : nothing}
      ${this.warning ? html`<div class="notice"><p role="alert">${this.warning}</p></div>` : nothing}`;
  }

  private controls(editor?: TemplateResult): TemplateResult {
    return html`<flock-controls .player=${this.player} .theme=${this.theme} .editor=${editor}></flock-controls>`;
  }

  private charts(): TemplateResult {
    return html`<flock-charts .player=${this.player} .theme=${this.theme}></flock-charts>`;
  }

  private tabbedPanel(): TemplateResult {
    const { player, state } = this;
    const isWide = this.layout === "wide";
    const hasWorld = state.scenario.model.things.length > 0;
    const { key, label, row, content } = tabbed(
      {
        rule: !isWide && state.editor !== "hide" && ["Rule", () => [sides(state), this.editor]],
        controls: !isWide && ["Controls", () => this.controls()],
        charts: ["Charts", () => this.charts()],
        world: hasWorld && ["World", () => html`<flock-things .player=${player}></flock-things>`],
        lesson: [
          "Lesson",
          () => html`<flock-lesson .player=${player} .theme=${this.theme}></flock-lesson>`,
        ],
        changes: ["Changes", () => html`<flock-changes .player=${player}></flock-changes>`],
      },
      state.store.drafts.sideTab,
      (sideTab) => this.keep({ sideTab }),
    );
    const section = html`<section class="scroll" aria-label=${label} tabindex=${key === "lesson" ? 0 : nothing}>${content}</section>`;
    return sidePanel(this.layout, this.players, row, section);
  }

  private compactPanel(): TemplateResult {
    const [app, { ui, task, scenario }] = [knownAppAddress(), this.state];
    const hasThings = scenario.model.things.some((kind) => task?.includes(kind.class));
    const things = hasThings ? html`<flock-things .player=${this.player}></flock-things>` : nothing;
    const openLab = (event: Event): void => {
      const { scenario, moment } = this.state;
      const { pairs } = scenario.withPairs({ ui: null, controls: null, editor: null }).outline;
      const link = linkAt(pairs, { ...moment, paused: false });
      (event.currentTarget as HTMLAnchorElement).href = `${app}#${link}`;
    };
    const credit = html`
      <a class="credit" target="_blank" rel="noopener" href=${app} @focus=${openLab} @pointerdown=${openLab} @click=${openLab}>
        Open in Flockwork${icon("open")}
      </a>`;
    const section = html`
      <section class="scroll" role="group" aria-label="Controls and charts">
        ${this.editor}
        ${ui === "bare" && !this.task ? nothing : html`${this.controls()}${things}${this.task}${this.charts()}${app && ui !== "full" ? credit : nothing}`}
      </section>`;
    return sidePanel(this.layout, this.players, section);
  }
}

define("flock-lab", Lab);
