// Puts the features together: the view that the link asks for, under its header, and any dialog.

import { html, type TemplateResult } from "lit";
import { changesMade } from "../panels/changes.ts";
import type { PlayerEvent } from "../playback/player.ts";
import type { DialogName } from "../state/store.ts";
import { Component, define } from "../widgets/component.ts";
import { iconButton } from "../widgets/icons.ts";
import { header } from "./header.ts";
import "../features/analysis/view.ts";
import "../features/editor/editor.ts";
import "../features/experiments/view.ts";
import "../features/help/help.ts";
import "../features/lab/gallery.ts";
import "../features/lab/view.ts";
import "../features/learn/view.ts";
import "../features/share/share.ts";
import "../features/tasks/maker.ts";
import "../features/tasks/marker.ts";
import "../features/tasks/panel.ts";
import "../features/tracks/view.ts";

/** Each view gets a new screen, so leaving a view closes its dialog. A sweep's has no player. */
export class Screen extends Component {
  protected follows: PlayerEvent[] = ["progress"];
  /** The dialog that was opened last. It closes itself a moment before the store hears of that. */
  private shown?: HTMLDialogElement | null;

  disconnectedCallback(): void {
    super.disconnectedCallback();
    this.store.showDialog();
  }

  /** The header's sentence is about the settings in force. */
  protected shownProgress(): number {
    return changesMade(this.state);
  }

  /** The store may have moved on to another view, which takes this screen off the page. */
  protected shouldUpdate(): boolean {
    return this.player === this.players.run && !this.store.error;
  }

  protected render(): TemplateResult {
    const { dialog } = this.store;
    return html`${this.view()}${dialog && this.modal(dialog)}`;
  }

  protected updated(): void {
    const { dialogElement } = this;
    if (dialogElement && dialogElement !== this.shown) dialogElement.showModal();
    this.shown = dialogElement;
  }

  private get dialogElement(): HTMLDialogElement | null {
    return this.querySelector(":scope > dialog");
  }

  private view(): TemplateResult {
    const { store, player, theme, layout } = this;
    const bar = !player || player.state.ui === "full" ? header(store) : undefined;
    const { view } = store.data;
    if (!player)
      return html`<flock-experiments .link=${store.sweep} .theme=${theme} .layout=${layout} .header=${bar}></flock-experiments>`;
    if (view === "tracks" || (view === "learn" && !store.data.id))
      return html`<flock-tracks .player=${player} .theme=${theme} .layout=${layout} .header=${bar}></flock-tracks>`;
    if (view === "analysis")
      return html`<flock-analysis .player=${player} .theme=${theme} .layout=${layout} .header=${bar}></flock-analysis>`;
    const editor =
      player.state.editor === "hide"
        ? undefined
        : html`<flock-editor .player=${player}></flock-editor>`;
    const tracks =
      view &&
      html`<flock-tracks-stage class="stage" role="region" aria-label="Tracks" .player=${player} .theme=${theme}></flock-tracks-stage>`;
    if (view === "learn")
      return html`<flock-learn .player=${player} .theme=${theme} .layout=${layout} .header=${bar} .editor=${editor} .tracks=${tracks}></flock-learn>`;
    const task = player.state.task && html`<flock-task .player=${player}></flock-task>`;
    return html`<flock-lab .player=${player} .theme=${theme} .layout=${layout} .header=${bar} .editor=${editor} .tracks=${tracks} .task=${task}></flock-lab>`;
  }

  private modal(title: DialogName): TemplateResult {
    const { theme } = this;
    const player = this.store.data.showsRun ? this.player : undefined;
    const close = (): void => this.dialogElement?.close();
    const closeIfOutside = (event: Event): void =>
      void (event.target === event.currentTarget && close());
    const taskTabs = {
      task: (address: string) =>
        html`<flock-task-maker .player=${player} .address=${address}></flock-task-maker>`,
      mark: () => html`<flock-task-marker .player=${player}></flock-task-marker>`,
    };
    const content = {
      Share: html`<flock-share .player=${player} .theme=${theme} .taskTabs=${taskTabs} .arena=${this.querySelector("section.stage > flock-arena")}></flock-share>`,
      Gallery: html`<flock-gallery .theme=${theme}></flock-gallery>`,
      Help: html`<flock-help></flock-help>`,
    }[title];
    return html`
      <dialog aria-label=${title} @close=${() => this.store.showDialog()} @pointerdown=${closeIfOutside}>
        <div class="sheet">
          <div class="sheet-head"><h2>${title}</h2>${iconButton("close", "Close", close)}</div>
          ${content}
        </div>
      </dialog>`;
  }
}

define("flock-screen", Screen);
