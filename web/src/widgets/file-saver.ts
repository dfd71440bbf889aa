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

interface FileOptions {
  isReady?: boolean;
  /** Gives what must be said after the name of a saved file, once that is out of date. */
  caveat?(): string;
}

/** A saver makes one file at a time for an element, and stops when the element leaves the page. */
export class FileSaver {
  private name = "";
  private caveat?: FileOptions["caveat"];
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

  button(name: string, help: string, make: FileMaker, options: FileOptions = {}): TemplateResult {
    return html`
      <div class="file">
        <button ?disabled=${options.isReady === false} @click=${() => this.save(name, make, options)}>${icon("download")}${name}</button>
        <span class="help">${help}</span>
        ${this.name === name ? this.outcome() : nothing}
      </div>`;
  }

  /** Renders how the last file is getting on. A `button` does that for its own file. */
  outcome(): TemplateResult {
    const text = this.saving?.result;
    return html`
      ${progressOf(this.saving, "Writing")}
      ${text ? html`<p class="help">If no file arrived, downloads are blocked here. This is ${this.name}${this.caveat?.()}:</p><div class="unwrapped">${copyBox(this.name, text, 4)}</div>` : nothing}`;
  }

  /** A name with no extension gets that of the file's type. */
  save(name: string, make: FileMaker, { caveat }: FileOptions = {}): void {
    this.saving?.stop();
    [this.name, this.caveat] = [name, caveat];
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
