// Builds an embed, with a live preview.

import { html, nothing, type TemplateResult } from "lit";
import { styleMap } from "lit/directives/style-map.js";
import { withPairs } from "../../base/core.ts";
import type { Host, EmbedOptions as Options } from "../../state/drafts.ts";
import { COMPACT_CONTROLS } from "../../state/run-state.ts";
import { buttonRow, type Choice, checklist, select, THEME_LABELS } from "../../widgets/choices.ts";
import { Component, define, input, reactive, textOf } from "../../widgets/component.ts";
import { copyBox } from "../../widgets/copy-box.ts";
import { snippet } from "./snippets.ts";

const LEVELS = { bare: "Bare", compact: "Compact", full: "Full" };

const EDITORS = { hide: "Hide the rule", show: "Show it", edit: "Let it be edited" };

const HOSTS: Record<Host, string> = {
  iframe: "iframe",
  element: "Element",
  reveal: "reveal.js",
  quarto: "Quarto",
  jupyter: "Jupyter",
  python: "Python",
};

const SIZES = ["600 × 400", "800 × 500", "960 × 540", "1200 × 680"];

/** The preview waits this long (ms) after a keystroke before it starts afresh. */
const TYPING_PAUSE = 300;

export class EmbedBuilder extends Component {
  @input address!: string;
  @input pairs!: string;
  /** The width that the preview has to fit, in CSS pixels. */
  @reactive private room = 0;
  private timer = 0;
  // The preview's height follows, and a resize within the callback is an error on the host's page.
  private readonly resizes = new ResizeObserver(([entry]) =>
    requestAnimationFrame(() => Object.assign(this, { room: entry.contentRect.width })),
  );

  disconnectedCallback(): void {
    super.disconnectedCallback();
    this.resizes.disconnect();
  }

  /** Gives what the author has chosen, and for the rest what the link has. */
  private get options(): Options {
    const { scenario, store } = this.state;
    const { usual, model } = scenario;
    const { theme, editor, title, note, controls, charts } = scenario.outline.presentation;
    const chosen = store.drafts.embedLists[model.key] ?? {};
    const among = (all: Choice[], keys?: string[]): string[] | undefined =>
      keys?.filter((key) => all.some((known) => known.key === key));
    return {
      ui: "compact",
      theme: theme ?? "auto",
      editor: editor ?? "hide",
      // A rule's lines need the width.
      size: SIZES[(store.drafts.embed.editor ?? editor ?? "hide") === "hide" ? 0 : 2],
      host: "iframe",
      title: title ?? "",
      note: note ?? "",
      ...store.drafts.embed,
      controls:
        among(model.parameters, chosen.controls) ??
        controls ??
        usual.controls.slice(0, COMPACT_CONTROLS),
      charts: among(model.metrics, chosen.charts) ?? charts ?? usual.charts.slice(0, 1),
    };
  }

  private get embedded(): string {
    const { ui, theme, editor, title, note, controls, charts } = this.options;
    const list = (keys: string[]): string | null => (ui === "bare" ? null : keys.join() || "none");
    return withPairs(this.pairs, {
      ui,
      title,
      note,
      theme: theme === "auto" ? null : theme,
      editor: this.state.scenario.model.language ? editor : null,
      controls: list(controls),
      charts: list(charts),
    });
  }

  protected firstUpdated(): void {
    this.resizes.observe(this.querySelector(".preview") as Element);
  }

  protected updated(): void {
    const preview = this.querySelector("flock-sim");
    if (!preview || preview.scenario === this.embedded) return;
    clearTimeout(this.timer);
    const show = (): void => void Object.assign(preview, { scenario: this.embedded });
    if (preview.scenario) this.timer = setTimeout(show, TYPING_PAUSE);
    else show();
  }

  protected render(): TemplateResult {
    const { options, address } = this;
    const { model } = this.state.scenario;
    const set =
      <Key extends keyof Options>(key: Key) =>
      (value: Options[Key]): void => {
        const { embed, embedLists } = this.store.drafts;
        if (Array.isArray(value)) {
          this.keep({
            embedLists: { ...embedLists, [model.key]: { ...embedLists[model.key], [key]: value } },
          });
        } else this.keep({ embed: { ...embed, [key]: value } });
      };
    const [width, height] = options.size.split("×").map(Number);
    const scale = Math.min(1, this.room / width);
    const text = snippet(options.host, {
      address,
      pairs: this.embedded,
      title: options.title || `Flockwork: ${model.label}`,
      width,
      height,
    });
    const chartable = model.metrics.filter(({ numeric }) => numeric);
    const lists = [
      checklist("Controls", model.parameters, options.controls, set("controls")),
      checklist("Charts", chartable, options.charts, set("charts")),
    ];
    return html`
      <div class="options">
        ${buttonRow("segments", "UI level", LEVELS, options.ui, set("ui"))}
        ${model.language ? buttonRow("segments", "Rule", EDITORS, options.editor, set("editor")) : nothing}
        <div class="fields">${select("Theme", THEME_LABELS, options.theme, set("theme"))}${select("Size", SIZES, options.size, set("size"))}</div>
        <label class="field">Title<input maxlength="200" .value=${options.title} @input=${(event: Event) => set("title")(textOf(event))} /></label>
        <label class="field">Question<textarea rows="2" maxlength="2000" .value=${options.note} @input=${(event: Event) => set("note")(textOf(event))}></textarea></label>
        ${options.ui === "bare" ? nothing : lists}
      </div>
      <div class="result">
        <div class="preview" role="group" aria-label="Preview" style=${styleMap({ height: `${height * scale}px` })}>
          <flock-sim style=${styleMap({ width: `${width}px`, height: `${height}px`, scale: `${scale}` })}></flock-sim>
        </div>
        ${buttonRow("segments", "Embed in", HOSTS, options.host, set("host"))}
        ${copyBox("Snippet", text, 3)}
      </div>`;
  }
}

define("flock-embed-builder", EmbedBuilder);
