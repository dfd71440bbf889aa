// Renders the form in Share that marks a class's answers to the task on view.

import { html, nothing, type TemplateResult } from "lit";
import { core } from "../../base/core.ts";
import { counted, quoted } from "../../base/format.ts";
import type { Mark } from "../../base/types.ts";
import { Work } from "../../engine/work.ts";
import { Component, define, textOf } from "../../widgets/component.ts";
import { copyBox } from "../../widgets/copy-box.ts";
import { PRIVACY, pickButton } from "../../widgets/file-button.ts";
import { FileSaver } from "../../widgets/file-saver.ts";
import { csvFile } from "../../widgets/files.ts";
import { icon } from "../../widgets/icons.ts";
import { errorNote, progressOf } from "../../widgets/notes.ts";
import { markAll } from "./marking.ts";

/** A text box slows to a crawl with more letters than this, and a table with more rows. */
const [MOST_SHOWN_LETTERS, MOST_SHOWN_ROWS] = [300_000, 300];

/** The core refuses a longer table, and a file is refused before it is read. */
const MOST_BYTES = 50_000_000;

interface Marked {
  task: string;
  names: string[];
  marks: Mark[];
  csv: string;
}

/** Students' answers are not written to the browser's storage, but they outlast the dialog. */
const kept = new WeakMap<object, { table: string; seedsFrom: string; marking?: Work<Marked> }>();

export class TaskMarker extends Component {
  private readonly saver = new FileSaver(this);

  connectedCallback(): void {
    super.connectedCallback();
    if (!kept.has(this.store)) kept.set(this.store, { table: "", seedsFrom: "" });
    this.ondrop = (event) => {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      this.openFiles([...event.dataTransfer.files]);
    };
  }

  disconnectedCallback(): void {
    super.disconnectedCallback();
    this.form.marking?.stop();
  }

  private get form(): NonNullable<ReturnType<typeof kept.get>> {
    return kept.get(this.store) ?? { table: "", seedsFrom: "" };
  }

  /** Reads a table as the command does: as UTF-8, or UTF-16 with its mark, or else Windows-1252. */
  async openFiles([file]: File[]): Promise<void> {
    if (file.size > MOST_BYTES) {
      this.refused = `The table is over the limit of ${MOST_BYTES} bytes.`;
      return;
    }
    const bytes = new Uint8Array(await file.arrayBuffer());
    const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2).join()];
    const text = new TextDecoder(encoding).decode(bytes);
    this.change({
      table: text.includes("\ufffd") ? new TextDecoder("windows-1252").decode(bytes) : text,
    });
    this.mark();
  }

  private change(changes: Partial<TaskMarker["form"]>): void {
    this.form.marking?.stop();
    Object.assign(this.form, { ...changes, marking: undefined });
    this.refused = undefined;
    this.requestUpdate();
  }

  private mark(): void {
    this.change({});
    const [{ table, seedsFrom }, task] = [this.form, this.state.pairs];
    const sheet = { task, table, seedsFrom: seedsFrom.trim() || undefined };
    this.form.marking = new Work(async (signal, report) => {
      const answers = new core.wasm.Answers(task, table, sheet.seedsFrom);
      const names = answers.names();
      const marks = await markAll(sheet, names.length, signal, report);
      const csv = answers.marked(marks);
      answers.free();
      return { task, names, marks, csv };
    });
    this.watch(this.form.marking);
  }

  protected render(): TemplateResult {
    const { table, seedsFrom, marking } = this.form;
    const marked = marking?.result;
    const isLong = table.length > MOST_SHOWN_LETTERS;
    const command = `flockwork mark ${quoted(this.state.pairs)} answers.csv${seedsFrom.trim() && ` --seeds-from ${quoted(seedsFrom.trim())}`}`;
    return html`
      <p class="hint">Only the free settings are taken from an answer. All else comes from the task on view, so open it from your own link. ${PRIVACY}</p>
      <label class="field unwrapped">Answers: a table that has a column of links, or one link to a line
        <textarea rows="4" spellcheck="false" ?readonly=${isLong} .value=${table.slice(0, MOST_SHOWN_LETTERS)} @input=${(event: Event) => this.change({ table: textOf(event) })}></textarea>
      </label>
      <div class="fields">
        <button class="primary" ?disabled=${!table.trim()} @click=${() => this.mark()}>${icon("check")}Mark them</button>
        ${pickButton(this, "Open a table")}
        <label class="field inline">Seeds from<input placeholder="a class set's column" .value=${seedsFrom} @input=${(event: Event) => this.change({ seedsFrom: textOf(event) })} /></label>
      </div>
      ${this.refused ? errorNote(this.refused) : progressOf(marking, "Marking")}
      ${marked?.task === this.state.pairs ? this.results(marked) : nothing}
      <details><summary>The same on the command line</summary>${copyBox("Command", command, 3)}</details>`;
  }

  private results({ names, marks, csv, task }: Marked): TemplateResult {
    const [goals] = core.wasm.describeTask(task);
    const row = (
      { passed, goals: values, remark, answer }: Mark,
      at: number,
    ): TemplateResult => html`
      <tr>
        <th scope="row" dir="auto">${names[at]}</th>
        <td class=${passed ? "met" : "unmet"}>${passed ? "Yes" : "No"}</td>
        ${goals.map((_, goal) => html`<td>${values[goal] && Number(values[goal][0].toPrecision(4))}</td>`)}
        <td dir="auto">${remark}${answer && html` <q>${answer}</q>`}</td>
      </tr>`;
    return html`
      <p role="status"><b>Passed: ${marks.filter(({ passed }) => passed).length} of ${counted(marks.length, "answer")}.</b></p>
      ${this.saver.button("marks.csv", "Your table, with the marks added.", () => csvFile(csv))}
      <div class="marks" role="group" aria-label="Marks" tabindex="0">
        <table class="ranking">
          <tr><th>Student</th><th>Passed</th>${goals.map((goal) => html`<th>${goal}</th>`)}<th>Remark, and their words</th></tr>
          ${marks.slice(0, MOST_SHOWN_ROWS).map(row)}
        </table>
      </div>
      ${marks.length > MOST_SHOWN_ROWS ? html`<p class="help">The rest are in marks.csv.</p>` : nothing}`;
  }
}

define("flock-task-marker", TaskMarker);
