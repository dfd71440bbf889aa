// Renders the form that sets a sweep up. Every control edits the link, and shows what the link
// says.

import { html, nothing, type TemplateResult } from "lit";
import { core } from "../../base/core.ts";
import { counted } from "../../base/format.ts";
import type { Metric, Range } from "../../base/types.ts";
import { MAX_STEP } from "../../state/play-state.ts";
import { type Choice, type Choices, select, tickBoxes } from "../../widgets/choices.ts";
import { textOf } from "../../widgets/component.ts";
import { iconButton } from "../../widgets/icons.ts";
import { wholeFrom } from "../../widgets/number-box.ts";
import { type Field, listField, numberField } from "./fields.ts";
import { ROLES, type SweepDraft } from "./sweep-draft.ts";

type Edit = (draft: SweepDraft) => void;

/** What the form can do. */
export interface Editor {
  edit: Edit;
  chooseModel(key: string): void;
  report: Field["report"];
  /** What parameters were set to before they were varied, which they go back to. */
  held: Record<string, string | undefined>;
  /** Makes the sweep a fit. */
  fit(): void;
}

const STEPS = wholeFrom(1, MAX_STEP);

const SAMPLING: [key: string, label: string, usual: string, Range, help: string][] = [
  [
    "replicates",
    "Replicates",
    "1",
    wholeFrom(1, 10_000_000),
    "Runs at each combination, each from its own seed.",
  ],
  [
    "seed",
    "Seed",
    "1",
    wholeFrom(0, 2 ** 32 - 1),
    "All combinations are compared on the same seeds, which come from this.",
  ],
  ["steps", "Steps", "1000", STEPS, "The length of each run."],
  ["burn_in", "Burn-in", "0", { ...STEPS, min: 0 }, "Steps before the first sample."],
  ["every", "Sample every", "1", STEPS, "Steps between samples."],
];

const STATISTICS: Choice[] = [
  { key: "", label: "Mean" },
  { key: ".time", label: "Over time" },
  { key: ".sd", label: "Standard deviation" },
  { key: ".drift", label: "Drift" },
  { key: ".binder", label: "Binder's cumulant" },
  { key: ".susceptibility", label: "Susceptibility" },
];

const LOGARITHMS = {
  "": "Scales as fit",
  x: "Logarithmic x",
  y: "Logarithmic values",
  "x,y": "Both logarithmic",
  none: "Linear values",
};

const KINDS = { "": "Lines or map, as fits", lines: "Lines", map: "Heat map" };

const ROLE_LABELS = [
  "On the x axis",
  "On a map's y axis",
  "As color",
  "As dashes",
  "In rows",
  "In columns",
];

export function form(draft: SweepDraft, editor: Editor): TemplateResult {
  const { edit, chooseModel, report, held } = editor;
  const { model, varied, settings, things, changes } = draft;
  const set = (key: string) => (value?: string) => edit(draft.with({ [key]: value }));
  const unvaried = draft.parameters.filter(({ key }) => !varied.includes(key));
  const variable = varied.includes("preset")
    ? unvaried
    : [...unvaried, { key: "preset", label: "Preset" }];
  const unset = unvaried.filter(({ key }) => !settings.includes(key));
  const fix = (key: string): void => {
    const parameter = draft.parameter(key);
    edit(draft.readyFor(key).with({ [key]: parameter && draft.baseline(parameter) }));
  };
  const vary = (key: string): void => {
    held[`${model.key}.${key}`] = draft.get(key);
    edit(draft.varying(key));
  };
  const presets = [{ key: "", label: "Defaults" }, ...model.presets];
  const lot = (keys: string[], noun: string): unknown => {
    const drop = (): void => edit(draft.only((key) => !keys.includes(key)));
    return keys.length
      ? html`<div class="row"><span>${counted(keys.length, noun)}</span>${iconButton("close", `Remove the ${noun}s`, drop)}</div>`
      : nothing;
  };
  return html`
    <div class="columns">
      ${select("Model", core.models, model.key, chooseModel)}
      ${varied.includes("preset") ? nothing : select("Preset", presets, draft.get("preset") ?? "", set("preset"))}
    </div>
    ${ruleText("The rule", draft.get("rule"))}
    ${ruleText("The rule of flock B", draft.get("b.rule"))}
    <h3>Vary</h3>
    ${varied.map((key) => axis(draft, key, editor))}
    ${adder("Vary a parameter…", variable, vary)}
    <h3>Hold fixed</h3>
    ${settings.map((key) => setting(draft, key, editor))}
    ${lot(things, "placed thing")}
    ${lot(changes, "mid-run change")}
    ${adder("Set a parameter…", unset, fix)}
    <h3>Runs</h3>
    <div class="columns thirds">
      ${SAMPLING.map(([key, label, usual, range, help]) => numberField({ label, text: draft.get(key) ?? usual, range, set: set(key), report, help }))}
    </div>
    <p class="help">Each replicate has its own seed. A run's value is the mean of its samples, which begin after the burn-in.</p>
    ${measures(draft, editor)}
    <div class="columns">
      ${select("Kind of figure", KINDS, draft.get("plot") ?? "", set("plot"))}
      ${select("Scales", LOGARITHMS, draft.get("plot.log") ?? "", set("plot.log"))}
    </div>
    <input aria-label="Title" placeholder="Title" maxlength="200" .value=${draft.get("title") ?? ""} @change=${(event: Event) => set("title")(textOf(event))}>`;
}

function ruleText(name: string, text?: string): unknown {
  return (
    text &&
    html`<details class="swept-rule" open><summary>${name}</summary><pre tabindex="0" role="group" aria-label=${name}><code>${text}</code></pre></details>`
  );
}

/** Renders a list that acts on a choice, and goes back to its prompt. */
function adder(prompt: string, choices: Choice[], add: (key: string) => void): TemplateResult {
  return select(prompt, [{ key: "", label: prompt }, ...choices], "", add);
}

function checklist(
  label: string,
  choices: Choices,
  ticked: string[],
  set: (keys: string[]) => void,
): TemplateResult {
  return html`<div class="ticks" role="group" aria-label=${label}>${tickBoxes(choices, ticked, set, true)}</div>`;
}

function setting(draft: SweepDraft, key: string, { edit, report }: Editor): TemplateResult {
  const set = (value?: string): void => edit(draft.with({ [key]: value }));
  const [label, value, parameter] = [
    draft.labelOf(key),
    draft.get(key) ?? "",
    draft.parameter(key),
  ];
  return html`
    <div class="row" title=${parameter?.help ?? nothing}>
      ${parameter?.range ? numberField({ label, text: value, range: parameter.range, step: parameter.slider?.step ?? undefined, set, report }) : html`<span>${label}</span>${select(label, parameter?.words ?? [], value, set)}`}
      ${iconButton("close", `Stop setting ${label}`, () => set())}
    </div>`;
}

function axis(draft: SweepDraft, key: string, { edit, report, held }: Editor): TemplateResult {
  const [name, label, parameter] = [`vary.${key}`, draft.labelOf(key), draft.parameter(key)];
  const text = draft.get(name) ?? "";
  const set = (value: string): void => edit(draft.with({ [name]: value }));
  const stop = (): void => {
    const before = held[`${draft.model.key}.${key}`];
    edit(draft.unplaced(key).with({ [name]: undefined, [key]: before }));
  };
  const ends = text.split(":");
  const isRange = ends.length === 3;
  const end = (range: Range, label: string, at: number): TemplateResult => {
    const strides = { ...range, min: range.whole ? 1 : 0.000_001, max: range.max - range.min };
    const setEnd = (value: string): void => set(ends.with(at, value).join(":"));
    const step = at < 2 ? Number(ends[2]) : (parameter?.slider?.step ?? undefined);
    return numberField({
      label,
      text: ends[at],
      range: at < 2 ? range : strides,
      step,
      set: setEnd,
      report,
    });
  };
  const range = parameter?.range;
  const words = parameter?.words ?? draft.model.presets;
  const values = !range
    ? checklist("Values", words, draft.list(name), (keys) => set(keys.join()))
    : isRange
      ? html`<div class="columns thirds">${["From", "To", "Step"].map((label, at) => end(range, label, at))}</div>`
      : listField({ label: "Values, with commas between", text, range, set, report });
  const asRange = (): string => {
    const numbers = text.split(",").map(Number).filter(Number.isFinite);
    const [from, to] = numbers.length > 1 ? [Math.min(...numbers), Math.max(...numbers)] : [0, 1];
    const step = Number(((to - from) / 5).toPrecision(6));
    return `${from}:${to}:${parameter?.range?.whole ? Math.ceil(step) : step}`;
  };
  const switchForm = (): void => set(isRange ? `${ends[0]},${ends[1]}` : asRange());

  const roles = ROLES.map((role, at) => ({ key: `plot.${role}`, label: ROLE_LABELS[at] }));
  const role = roles.findLast((role) => draft.get(role.key) === key)?.key ?? "";
  const place = (role: string): void => edit(draft.unplaced(key).with(role ? { [role]: key } : {}));
  return html`
    <div class="axis" role="group" aria-label=${label}>
      <div class="row"><b title=${parameter?.help ?? nothing}>${label}</b>${iconButton("close", `Stop varying ${label}`, stop)}</div>
      ${values}
      <div class="row">
        ${select("Place in the figure", [{ key: "", label: "Placed as fits" }, ...roles], role, place)}
        ${parameter?.range ? html`<button class="quiet" @click=${switchForm}>Use a ${isRange ? "list" : "range"}</button>` : nothing}
      </div>
    </div>`;
}

function measures(draft: SweepDraft, { edit, fit }: Editor): TemplateResult {
  const { metrics: all, isFit } = draft;
  const named = (keys: string[]): Metric[] =>
    keys.flatMap((key) => all.filter((metric) => metric.key === key));
  const chosen = draft.get("metrics") ? named(draft.list("metrics")) : all;
  const suffixOf = (figure: string): string =>
    figure.match(/\.(time|sd|drift|loop|binder|susceptibility)$/)?.[0] ?? "";
  const listed = draft
    .list("figures")
    .filter((figure) => figure !== "state")
    .map(suffixOf);
  const suffixes = [...new Set(listed.length ? listed : [draft.varied.length ? "" : ".time"])];
  const statistics =
    draft.changes.length || suffixes.includes(".loop")
      ? [...STATISTICS, { key: ".loop", label: "Up and down" }]
      : STATISTICS;
  const measure = (keys: string[]): void => {
    const added = named(keys).filter((metric) => !chosen.includes(metric));
    const companions = added.flatMap((metric) => metric.companions ?? []);
    edit(draft.measuring(named([...new Set([...keys, ...companions])]), suffixes));
  };
  const compare = (keys: string[]): void =>
    edit(draft.with({ metrics: keys.join(), figures: "fit" }));
  const keys = chosen.map(({ key }) => key);
  const toggleFit = (): void => (isFit ? edit(draft.measuring(chosen, [""])) : fit());
  return html`
    <h3>${isFit ? "Compare" : "Measure"}</h3>
    ${checklist("Metrics", all, keys, isFit ? compare : measure)}
    <h3>Draw</h3>
    ${isFit ? nothing : checklist("Figures", statistics, suffixes, (keys) => edit(draft.measuring(chosen, keys)))}
    <div class="ticks"><label><input type="checkbox" .checked=${isFit} @change=${toggleFit}>Fit to tracks</label></div>`;
}
