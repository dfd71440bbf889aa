// Renders the Export tab, with whatever is done so far: tables, the figure and the command.

import { html, nothing, type TemplateResult } from "lit";
import { appAddress, fullLink } from "../../base/app-address.ts";
import { counted, escapeHtml, whole } from "../../base/format.ts";
import { figurePalette, THEMES } from "../../base/theme.ts";
import { blankCanvas } from "../../widgets/canvas.ts";
import { copyBox } from "../../widgets/copy-box.ts";
import type { FileMaker, FileSaver } from "../../widgets/file-saver.ts";
import { csvFile, pngFile, svgFile } from "../../widgets/files.ts";
import type { SweepRunner } from "./runner.ts";
import { figureOf, type Results, type Sweep } from "./sweep.ts";

/** The size is in CSS pixels, each of so many real ones. A figure with many panels grows taller. */
const [PICTURE_WIDTH, PICTURE_HEIGHT, PICTURE_SCALE] = [900, 560, 2];

const PICTURE_HELP = "The figure on show, as a picture with its link inside.";

export interface Exportable {
  sweep: Sweep;
  runner?: SweepRunner;
  results: Results;
  figure?: string;
  /** The files and flags of any tracks that the sweep is fitted to. */
  tracks?: string;
  /** Adds to a fit's link its tracks, with how they were read and cleaned. */
  withTracks(link: string): string;
}

function svgOf({ results, withTracks }: Exportable, name: string): Blob {
  const figure = figureOf(results, name);
  const link = results.sweep.outline.spelled_out;
  const text = figure.svg().replace(escapeHtml(link), () => escapeHtml(withTracks(link)));
  figure.free();
  return svgFile(text);
}

function pngOf({ results, withTracks }: Exportable, name: string): Promise<Blob> {
  const figure = figureOf(results, name);
  const height = figure.layOut(figurePalette(THEMES.light, 15), PICTURE_WIDTH, PICTURE_HEIGHT);
  const canvas = blankCanvas(PICTURE_SCALE * PICTURE_WIDTH, PICTURE_SCALE * height);
  figure.draw(canvas, PICTURE_SCALE);
  figure.free();
  return pngFile(canvas, fullLink(appAddress(), withTracks(results.sweep.outline.with_check)));
}

export function exportPanel(what: Exportable, saver: FileSaver): TemplateResult {
  const { sweep, runner, results, figure, tracks } = what;
  const { observed } = results;
  const done = runner?.done ?? 0;
  const share = `${whole(done)} of ${counted(sweep.outline.runs, "run")}`;
  const caveat = (): string => (runner && runner.done > done ? `, as it was at ${share}` : "");
  const file = (name: string, help: string, make: FileMaker, isReady = done > 0): TemplateResult =>
    saver.button(name, help, make, { isReady, caveat });
  const table = (name: string, help: string): TemplateResult =>
    file(name, help, () => csvFile(runner?.records.table(name) ?? ""));
  const ranking = (): Blob => csvFile((runner && observed?.table(runner.records)) ?? "");
  const command = sweep.outline.command.replace(/tracks\.csv$/, (standIn) => tracks || standIn);
  const isDrawn = Boolean(results.stored || (done && (observed || figure !== "fit")));
  const pictures = (name: string): TemplateResult[] => [
    file(`${name}.png`, PICTURE_HELP, () => pngOf(what, name), isDrawn),
    file(`${name}.svg`, "The same, sharp at any size.", () => svgOf(what, name), isDrawn),
  ];
  return html`
    <h3>Files</h3>
    ${figure ? pictures(figure) : nothing}
    ${observed ? file("fit.csv", "A row for each combination, best first.", ranking) : nothing}
    ${table("runs.csv", "A row for each run, with the link that replays it.")}
    ${table("summary.csv", "A row for each combination, with 95% intervals.")}
    ${runner?.sweep.outline.keeps_samples ? table("samples.csv", "A row for each sample of each run.") : nothing}
    <p class="help">The tables hold what this browser has done: ${share}.${runner && !runner.isBegun && !done ? " Run the sweep to fill them." : ""}</p>
    <h3>The same rows on the command line</h3>
    ${copyBox("Command", command, 3)}`;
}
