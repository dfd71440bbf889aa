// Renders buttons that make a file and save it, each with its progress and its outcome.

import { html, nothing, type ReactiveControllerHost, type TemplateResult } from "lit";
import { type Doer, Work } from "../engine/work.ts";
import { copyBox } from "./copy-box.ts";
import { download } from "./files.ts";
import { icon } from "./icons.ts";
import { progressOf } from "./notes.ts";

/** A text box slows to a crawl with more bytes than this. */
const MOST_SHOWN = 2_000_000;

export type FileMaker = Doer<Blob>;

/** A saver makes one file at a time for an element, and stops when the element leaves the page. */
export class FileSaver {
  private name = "";
  /** A sandboxed frame drops downloads, so a table or a drawing ends in its text too. */
  private saving?: Work<string>;

  constructor(private readonly host: ReactiveControllerHost) {
    host.addController({ hostDisconnected: () => this.saving?.stop() });
  }

  get isBusy(): boolean {
    return this.saving?.progress !== undefined;
  }

  /** Drops the outcome of the last file, which is out of date. */
  forget(): void {
    if (!this.isBusy) this.saving = undefined;
  }

  button(name: string, help: string, make: FileMaker, isReady = true): TemplateResult {
    return html`
      <div class="file">
        <button ?disabled=${!isReady} @click=${() => this.save(name, make)}>${icon("download")}${name}</button>
        <span class="help">${help}</span>
        ${this.name === name ? this.outcome() : nothing}
      </div>`;
  }

  /** Renders how the last file is getting on. A `button` does that for its own file. */
  outcome(): TemplateResult {
    const text = this.saving?.result;
    return html`
      ${progressOf(this.saving, "Writing")}
      ${text ? html`<p class="help">If no file arrived, downloads are blocked here. This is what it held:</p><div class="unwrapped">${copyBox(this.name, text, 4)}</div>` : nothing}`;
  }

  /** A name with no extension gets that of the file's type. */
  save(name: string, make: FileMaker): void {
    this.saving?.stop();
    this.name = name;
    this.saving = new Work(async (signal, report) => {
      const file = await make(signal, report);
      signal.throwIfAborted();
      download(name.includes(".") ? name : `${name}.${file.type.split("/")[1]}`, file);
      return /csv|svg/.test(file.type) && file.size <= MOST_SHOWN ? file.text() : "";
    });
    this.saving.addEventListener("change", () => this.host.requestUpdate());
    this.host.requestUpdate();
  }
}
