// Shows what was recognized in the files, with the controls that correct it. The core's messages
// name these controls by their labels.

import { html, nothing, type TemplateResult } from "lit";
import type { Range, Survey } from "../base/types.ts";
import type { DataState } from "../state/data-state.ts";
import { type Choice, select } from "../widgets/choices.ts";
import { textOf } from "../widgets/component.ts";
import { type NumberBox, settingBox, wholeFrom } from "../widgets/number-box.ts";

const ROLES: Record<string, string> = {
  id: "Animal",
  step: "Frame",
  x: "x",
  y: "y",
  z: "z",
  time: "Time",
  vx: "vx",
  vy: "vy",
  vz: "vz",
  score: "Score",
  lon: "Longitude",
  lat: "Latitude",
};

/** The roles after these are under "More". */
const COMMON_ROLES = 4;

const POSITIVE: Range = { min: 1e-6, max: 1e12, whole: false };
const FROM_ZERO: Range = { ...POSITIVE, min: 0 };

const choices = (names: string[]): Choice[] =>
  [...new Set(names)].filter(Boolean).map((name) => ({ key: name, label: name }));

type Report = NumberBox["report"];

/** Each method makes the control of one setting, with what it means when it is left open. */
interface Fields {
  set(key: string, value?: string): void;
  list(key: string, label: string, automatic: string, own: Choice[]): TemplateResult;
  number(key: string, label: string, means: string, range: Range, step?: number): TemplateResult;
}

function fieldsOf(data: DataState, report: Report): Fields {
  const { settings } = data;
  const set: Fields["set"] = (key, value) => data.edit({ [`tracks.${key}`]: value || undefined });
  const list: Fields["list"] = (key, label, automatic, own) => {
    const given = settings[key] ?? "";
    const all = [{ key: "", label: automatic }, ...own];
    if (!all.some((choice) => choice.key === given)) all.push({ key: given, label: given });
    return html`<label class="field">${label}${select(label, all, given, (value) => set(key, value))}</label>`;
  };
  const number: Fields["number"] = (key, label, means, range, step) =>
    settingBox({ label, range, step, report }, settings[key], (text) => set(key, text), means);
  return { set, list, number };
}

/** Renders the settings that an analysis most depends on. */
export function cleaning(data: DataState, report: Report): TemplateResult {
  const { settings, survey } = data;
  const { set, number } = fieldsOf(data, report);
  return html`
    <h3>Cleaning</h3>
    <div class="columns">
      ${number("fill", "Fill gaps", "none", wholeFrom(0, 1_000_000))}
      ${number("smooth", "Smooth", "none", { ...FROM_ZERO, max: 100 }, 0.5)}
    </div>
    <p class="help">In frames: the longest gap that a straight line fills, and the sigma of a Gaussian.</p>
    <h3>Units</h3>
    <div class="columns thirds">
      ${number("scale", "Scale", "1", POSITIVE)}
      <label class="field">Unit<input autocomplete="off" autocapitalize="off" spellcheck="false" maxlength="20"
        placeholder=${(!settings.scale && survey?.unit) || "units"} .value=${settings.unit ?? ""} @change=${(event: Event) => set("unit", textOf(event).trim())}></label>
      ${number("fps", "Frame rate", "none", POSITIVE)}
    </div>
    <p class="help">Lengths are multiplied by the scale. With frames per second, speeds are per second.</p>`;
}

/** A file with no header is read only once the user has confirmed or chosen its columns. */
function proposalButton(data: DataState, proposal: Survey["proposal"]): TemplateResult {
  const pairs = proposal.map(([role, at]) => [`tracks.column.${role}`, `${at + 1}`]);
  const hasTime = proposal.some(([role]) => role === "time");
  const edits = {
    "tracks.column.step": hasTime ? undefined : "none",
    ...Object.fromEntries(pairs),
  };
  const roles = proposal.map(([role, at]) => `${ROLES[role]} in column ${at + 1}`);
  return html`
    <p class="help">Proposed: ${roles.join(", ")}.</p>
    <button class="primary" @click=${() => data.edit(edits)}>Take these columns</button>`;
}

export function corrections(data: DataState, report: Report): TemplateResult {
  const { settings, survey, loaded } = data;
  const { list, number } = fieldsOf(data, report);
  const taken = (role: string): string[] =>
    survey?.roles.filter(([other]) => other === role).map(([, at]) => survey.columns[at]) ?? [];
  const columns = [{ key: "none", label: "None" }, ...choices(survey?.columns ?? [])];
  const roles = Object.entries(ROLES).map(([role, label]) => {
    const [first, ...more] = taken(role);
    const byTime = role === "step" && taken("time").length ? "by time" : undefined;
    const own = more.length ? `${more.length + 1} columns` : (first ?? byTime);
    const found = settings[`column.${role}`] ? undefined : own;
    return list(`column.${role}`, label, found ? `Auto: ${found}` : "Auto", columns);
  });
  const [group, isolate] = loaded?.outline?.radii.map(String) ?? ["5", "5"];
  const parts = html`
    ${list("part", "Body part", "Auto", choices(survey?.parts ?? []))}
    ${number("min-score", "Least score", survey?.parts.length ? "0.5" : "any", FROM_ZERO, 0.1)}`;
  const hasParts = survey?.parts.length || settings.part;
  const ways = [
    { key: "down", label: "Down, as in a video" },
    { key: "up", label: "Up" },
  ];
  const way = settings.y || !survey ? "Auto" : `Auto: ${survey.y_down ? "down" : "up"}`;
  const trials = [...columns, ...choices((data.loader?.files.length ?? 0) > 1 ? ["file"] : [])];
  return html`
    <h3>Columns</h3>
    ${survey?.proposal.length ? proposalButton(data, survey.proposal) : nothing}
    <div class="columns">
      ${roles.slice(0, COMMON_ROLES)}
      ${hasParts ? parts : nothing}
      ${list("by", "Separate by", "Auto", trials)}
      ${list("y", "Y points", way, ways)}
    </div>
    ${cleaning(data, report)}
    <details>
      <summary>More</summary>
      <div class="columns">
        ${number("group-radius", "Group radius", group, { ...FROM_ZERO, max: 100_000 })}
        ${number("isolate-radius", "Isolate radius", isolate, { ...FROM_ZERO, max: 100_000 })}
        ${number("interval", "Interval", "auto", POSITIVE)}
        ${number("max-move", "Longest move", "auto", POSITIVE)}
        ${number("size", "Torus side", "open space", POSITIVE)}
        ${list("decimal", "Decimal mark", "Auto", choices(["point", "comma"]))}
        ${hasParts ? nothing : number("min-score", "Least score", "any", FROM_ZERO, 0.1)}
        ${roles.slice(COMMON_ROLES)}
      </div>
    </details>`;
}

/** A header of DeepLabCut's may have thousands of columns. */
const MOST_PREVIEWED = 60;

/** Renders the file's first rows, with the role that each column was given. */
export function preview({ columns, roles, proposal, rows }: Survey): unknown {
  if (!columns.length) return nothing;
  const shown = columns.slice(0, MOST_PREVIEWED).map((name, at) => {
    const [role] = [...roles, ...proposal].find(([, taken]) => taken === at) ?? [];
    return { name, role: role && ROLES[role] };
  });
  return html`
    <div class="preview-table" role="group" aria-label="The first rows of the file" tabindex="0">
      <table>
        <tr>${shown.map(({ name, role }) => html`<th scope="col" class=${role ? "taken" : ""}><b>${role}</b>${name || "(no name)"}</th>`)}</tr>
        ${rows.map((row) => html`<tr>${shown.map(({ role }, at) => html`<td class=${role ? "taken" : ""}>${row[at]}</td>`)}</tr>`)}
      </table>
    </div>`;
}
