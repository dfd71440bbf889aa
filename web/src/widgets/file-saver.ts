// Renders buttons that make a file and save it, each with its progress and its outcome.

import {
  html,
  nothing,
  type ReactiveController,
  type ReactiveControllerHost,
  type TemplateResult,
} from "lit";
import { messageOf } from "../base/core.ts";
import { Stopped } from "../engine/worker-client.ts";
import { copyBox } from "./copy-box.ts";
import { download } from "./files.ts";
import { icon } from "./icons.ts";
import { errorNote, progressBox } from "./notes.ts";

/** A text box slows to a crawl with more bytes than this. */
const MOST_SHOWN = 1_000_000;

export type FileMaker = (
  signal: AbortSignal,
  report: (progress: number, doing?: string) => void,
) => Promise<Blob> | Blob;

interface Saving {
  name: string;
  progress?: number;
  doing?: string;
  problem?: string;
  /** A sandboxed frame drops downloads, so a table or a drawing is offered as text too. */
  text?: string;
}

/** A saver makes one file at a time for an element, and stops when the element leaves the page. */
export class FileSaver implements ReactiveController {
  private saving?: Saving;
  private stopper?: AbortController;

  constructor(private readonly host: ReactiveControllerHost) {
    host.addController(this);
  }

  hostDisconnected(): void {
    this.stop();
  }

  /** Drops the outcome of the last file, which is out of date. */
  forget(): void {
    this.saving = undefined;
  }

  get isBusy(): boolean {
    return this.saving?.progress !== undefined;
  }

  button(name: string, help: string, make: FileMaker, isReady = true): TemplateResult {
    return html`
      <div class="file">
        <button ?disabled=${!isReady} @click=${() => this.save(name, make)}>${icon("download")}${name}</button>
        <span class="help">${help}</span>
        ${this.saving?.name === name ? this.outcome() : nothing}
      </div>`;
  }

  /** Renders how the last file is getting on. A `button` does that for its own file. */
  outcome(): TemplateResult {
    const { name = "", progress, doing = "Writing", problem, text } = this.saving ?? {};
    return html`
      ${progress === undefined ? nothing : progressBox(doing, progress, () => this.stop())}
      ${errorNote(problem)}
      ${text ? html`<p class="help">If no file arrived, downloads are blocked here. This is what it held:</p><div class="unwrapped">${copyBox(name, text, 4)}</div>` : nothing}`;
  }

  private stop(): void {
    this.stopper?.abort(new Stopped());
  }

  async save(name: string, make: FileMaker): Promise<void> {
    this.stop();
    const stopper = new AbortController();
    this.stopper = stopper;
    const show = (outcome: Omit<Saving, "name">): void => {
      if (this.stopper === stopper) this.saving = { name, ...outcome };
      this.host.requestUpdate();
    };
    try {
      show({ progress: 0 });
      const file = await make(stopper.signal, (progress, doing) => show({ progress, doing }));
      stopper.signal.throwIfAborted();
      // Which kind of video a browser makes is known only now.
      download(name.includes(".") ? name : `${name}.${file.type.split("/")[1]}`, file);
      show(/csv|svg/.test(file.type) && file.size <= MOST_SHOWN ? { text: await file.text() } : {});
    } catch (error) {
      show(error instanceof Stopped ? {} : { problem: messageOf(error) });
    }
  }
}
