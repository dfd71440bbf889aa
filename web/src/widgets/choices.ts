// Renders the plain ways of choosing among several things.

import { html, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { textOf } from "./component.ts";

export interface Choice<Key extends string = string> {
  key: Key;
  label: string;
}

/** Choices are a list, in which a plain word is its own label, or their labels by their keys. */
export type Choices<Key extends string = string> = (Choice<Key> | Key)[] | Record<Key, string>;

function listOf<Key extends string>(choices: Choices<Key>): Choice<Key>[] {
  return Array.isArray(choices)
    ? choices.map((it) => (typeof it === "string" ? { key: it, label: it } : it))
    : Object.entries<string>(choices).map(([key, label]) => ({ key: key as Key, label }));
}

export function select<Key extends string>(
  label: string,
  choices: Choices<Key>,
  chosen: Key,
  choose: (key: Key) => void,
): TemplateResult {
  const option = ({ key, label }: Choice): TemplateResult =>
    html`<option value=${key} .selected=${live(key === chosen)}>${label}</option>`;
  return html`<select aria-label=${label} @change=${(event: Event) => choose(textOf(event) as Key)}>${listOf(choices).map(option)}</select>`;
}

/** Renders a row of buttons, one of them pressed. */
export function buttonRow<Key extends string>(
  look: "tabs" | "segments",
  label: string,
  choices: Choices<Key>,
  chosen: Key,
  choose: (key: Key) => void,
): TemplateResult {
  const button = ({ key, label }: Choice<Key>): TemplateResult =>
    html`<button aria-pressed=${key === chosen} @click=${() => choose(key)}>${label}</button>`;
  return html`<div class=${look} role="group" aria-label=${label}>${listOf(choices).map(button)}</div>`;
}

/** Each tab has a label and something to show. One that is `false` is not offered. */
export type Tabs<Key extends string> = Record<Key, [label: string, content: () => unknown] | false>;

/** Gives the row of tabs and the open one. If the chosen tab is not on offer, the first is open. */
export function tabbed<Key extends string>(
  tabs: Tabs<Key>,
  chosen: Key,
  choose: (key: Key) => void,
  name = "Panel",
): Choice<Key> & { row: TemplateResult; content: unknown } {
  const offered = Object.entries<Tabs<Key>[Key]>(tabs).flatMap(([key, tab]) =>
    tab ? { key: key as Key, label: tab[0], show: tab[1] } : [],
  );
  const { key, label, show } = offered.find(({ key }) => key === chosen) ?? offered[0];
  return { key, label, row: buttonRow("tabs", name, offered, key, choose), content: show() };
}

/** Renders a tick box for each choice. With `needsOne`, the last tick cannot be taken away. */
export function tickBoxes(
  choices: Choices,
  ticked: string[],
  set: (keys: string[]) => void,
  needsOne = false,
): TemplateResult[] {
  return listOf(choices).map(({ key, label }) => {
    const [isOn, others] = [ticked.includes(key), ticked.filter((other) => other !== key)];
    return html`<label><input type="checkbox" .checked=${isOn} ?disabled=${needsOne && isOn && !others.length} @change=${() => set(isOn ? others : [...others, key])} />${label}</label>`;
  });
}

export function checklist(legend: string, ...boxes: Parameters<typeof tickBoxes>): TemplateResult {
  return html`<fieldset><legend>${legend}</legend><div class="checklist">${tickBoxes(...boxes)}</div></fieldset>`;
}

export const THEME_LABELS = {
  auto: "Auto theme",
  light: "Light",
  dark: "Dark",
  projector: "Projector",
};
