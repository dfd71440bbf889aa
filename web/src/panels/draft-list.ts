// Lists the rules that were typed in this browser, to open or delete. With none it shows nothing.

import { html, nothing, type TemplateResult } from "lit";
import { withPairs } from "../base/core.ts";
import { dateAndTime } from "../base/format.ts";
import type { RuleDraft } from "../state/rule-drafts.ts";
import { Component, define, input, reactive } from "../widgets/component.ts";
import { iconButton } from "../widgets/icons.ts";

export class DraftList extends Component {
  /** The id of the draft that is in the editor, and so needs no listing. */
  @input shown?: string;
  @reactive private deleted?: () => void;

  connectedCallback(): void {
    super.connectedCallback();
    this.store.ruleDrafts.refresh();
  }

  protected render(): unknown {
    const { ruleDrafts } = this.store;
    const drafts = ruleDrafts.list.filter(({ id }) => id !== this.shown);
    if (!drafts.length && !this.deleted) return nothing;
    const row = (draft: RuleDraft): TemplateResult => html`
      <li>
        <button class="quiet" title=${draft.doc} @click=${() => this.open(draft)}><code>${draft.label || "(empty)"}</code><small>${dateAndTime(draft.time)}</small></button>
        ${iconButton("close", `Delete the draft ${draft.label}`, () => Object.assign(this, { deleted: ruleDrafts.delete(draft) }))}
      </li>`;
    const restore = (): void => {
      this.deleted?.();
      this.deleted = undefined;
    };
    return html`
      <details>
        <summary>Your drafts (${drafts.length})</summary>
        <ul>${drafts.map(row)}</ul>
        ${this.deleted ? html`<p class="fields"><span role="status">The draft is deleted.</span><button @click=${restore}>Bring it back</button></p>` : nothing}
      </details>`;
  }

  private open(draft: RuleDraft): void {
    const { store } = this;
    const editor = store.run?.ui === "full" ? null : "edit";
    store.ruleDrafts.bringUp(draft);
    store.drafts.sideTab = "rule";
    this.closest("dialog")?.close();
    store.openInPlace(withPairs(draft.link, { editor }));
    if (draft.flock) store.run?.update({ side: "second" });
  }
}

define("flock-drafts", DraftList);
