// Shows the remark on the last edit, for a while.

import { html, nothing, type TemplateResult } from "lit";
import type { PlayState } from "../state/play-state.ts";
import type { Remark } from "../state/remarks.ts";
import { Component, define } from "../widgets/component.ts";
import { iconButton } from "../widgets/icons.ts";

/** A remark shows for this long (ms), and longer while the pointer or the focus is on it. */
const SHOWN_FOR = 12_000;

export class RemarkBar extends Component<PlayState> {
  private shown?: Remark;
  private timer = 0;

  protected render(): TemplateResult {
    const { remark } = this.state;
    const { offer } = remark ?? {};
    const bar = html`
      <div class="remark">
        <p>${remark?.text}</p>
        ${offer ? html`<button class="quiet" @click=${offer.accept}>${offer.label}</button>` : nothing}
        ${iconButton("close", "Dismiss", () => this.state.tell())}
      </div>`;
    return html`<div aria-live="polite">${remark ? bar : nothing}</div>`;
  }

  protected updated(): void {
    if (this.shown === this.state.remark) return;
    this.shown = this.state.remark;
    clearTimeout(this.timer);
    if (this.shown) this.wait();
  }

  private wait(): void {
    const isInUse = (): boolean => this.matches(":hover, :focus-within");
    this.timer = setTimeout(() => (isInUse() ? this.wait() : this.state.tell()), SHOWN_FOR);
  }
}

define("flock-remark", RemarkBar);
