// Renders a box for a number. It shows the value in force at all times, except while the user is
// typing. A native number input cannot: it drops the comma of "0,7", and keeps a number that was
// refused.

import { html, nothing, type TemplateResult } from "lit";
import { Directive, directive, type ElementPart } from "lit/directive.js";
import { styleMap } from "lit/directives/style-map.js";
import { messageOf } from "../base/core.ts";
import type { Range } from "../base/types.ts";
import { errorNote } from "./notes.ts";

export interface NumberBox {
  /** The box's name, for screen readers and in messages. */
  label: string;
  /** An undefined value shows an empty box. */
  value: number | undefined;
  range: Range;
  /** The arrow keys add this much, or 1 by default. */
  step?: number;
  /** Takes a number that is in range. It may throw a message for the user. */
  set(value: number): void;
  /** Whether a typed number is taken even if it is out of range, to be judged with its whole form. */
  takesAny?: boolean;
  /** If an empty box has a meaning, this says what it is and sets it. */
  blank?: { means: string; set(): void };
  /** Gets the message after a refusal, and nothing after a number that was taken. */
  report(message?: string): void;
  id?: string;
  describedBy?: string;
}

/** Reads a typed number, with a point or a comma for its decimal mark. Throws a message for the user. */
export function readNumber(label: string, typed: string, { min, max, whole }: Range): number {
  const text = typed.trim().replace("−", "-");
  const [, mark, more] = text.match(/^[+-]?[1-9]\d{0,2}([,.\s])\d{3}((?:\1\d{3})*)$/) ?? [];
  const isGrouped = Boolean(mark && (more || mark.trim() === "" || (mark === "," && whole)));
  if (!isGrouped && (mark === "," || (mark === "." && whole))) {
    const [large, small] = ["", "."].map((decimal) => Number(text.replace(mark, decimal)));
    throw new Error(`"${text}" could be ${large} or ${small}. Type ${label} as one of those.`);
  }
  const plain = isGrouped ? text.replaceAll(mark, "") : text.replace(",", ".");
  const number = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(plain) ? Number(plain) : Number.NaN;
  if (number >= min && number <= max && (!whole || Number.isInteger(number))) return number;
  const refused = text ? `"${text.slice(0, 30)}" was not taken` : "it cannot be empty";
  throw new Error(
    `${label} must be a ${whole ? "whole " : ""}number from ${min} to ${max}, so ${refused}.`,
  );
}

/** Reads a number that may be out of its range. Throws the same message for what is no number. */
function readAnyNumber(label: string, typed: string, range: Range): number {
  try {
    return readNumber(label, typed, range);
  } catch (refusal) {
    try {
      const most = Number.MAX_VALUE;
      // "1.000" is as doubtful for a whole number as it was in range.
      const whole = range.whole && /[.,]\d{3}$/.test(typed.trim());
      return readNumber(label, typed, { min: -most, max: most, whole });
    } catch {
      throw refusal;
    }
  }
}

/** Tells whether a box holds typing that has not been entered yet. */
export function isTyping(box: Element): boolean {
  return box.hasAttribute("data-typing");
}

const shows = directive(
  class extends Directive {
    render(_text: string): void {}

    update({ element }: ElementPart, [text]: [string]): void {
      const box = element as HTMLInputElement;
      if (isTyping(box) || box.value === text) return;
      // A playing run changes its step under the cursor, and typing must still replace it.
      const isSelected = box.matches(":focus") && box.selectionStart !== box.selectionEnd;
      box.value = text;
      if (isSelected) box.select();
    }
  },
);

export function numberBox(options: NumberBox): TemplateResult {
  const { label, value, range, step = 1, blank } = options;
  const text = `${value ?? ""}`;
  const giveUp = (box: HTMLInputElement): void => {
    box.removeAttribute("data-typing");
    box.value = text;
  };
  const enter = (box: HTMLInputElement, steps = 0): void => {
    const typed = box.value;
    giveUp(box);
    try {
      if (!typed.trim() && blank && !steps) blank.set();
      else if (options.takesAny && !steps) options.set(readAnyNumber(label, typed, range));
      else {
        const number = readNumber(
          label,
          steps ? typed || `${Math.max(0, range.min)}` : typed,
          range,
        );
        const moved = steps ? Number((number + steps * step).toPrecision(12)) : number;
        options.set(Math.max(range.min, Math.min(moved, range.max)));
      }
      options.report();
    } catch (error) {
      options.report(messageOf(error));
    }
  };
  const onKey = (event: KeyboardEvent): void => {
    const box = event.target as HTMLInputElement;
    if (event.key === "ArrowUp" || event.key === "ArrowDown")
      enter(box, event.key === "ArrowUp" ? 1 : -1);
    else if (event.key === "Enter" && isTyping(box)) enter(box);
    else if (event.key === "Escape" && isTyping(box)) giveUp(box);
    else return;
    event.preventDefault();
  };
  const onLeave = ({ target }: Event): void => {
    if (isTyping(target as Element)) enter(target as HTMLInputElement);
  };
  // A phone's decimal keypad has no minus.
  return html`<input class="number" role="spinbutton" id=${options.id ?? nothing} aria-label=${label} aria-describedby=${options.describedBy ?? nothing}
    aria-valuenow=${value ?? nothing} aria-valuemin=${range.min} aria-valuemax=${range.max}
    inputmode=${range.min < 0 ? "text" : range.whole ? "numeric" : "decimal"} autocomplete="off" spellcheck="false" enterkeyhint="done"
    placeholder=${blank?.means ?? nothing} style=${styleMap({ "--digits": `${text.length}` })} ${shows(text)}
    @input=${({ target }: Event) => (target as Element).setAttribute("data-typing", "")} @keydown=${onKey} @change=${onLeave} @blur=${onLeave} />`;
}

/** Renders a labeled box for a link's setting, which is text. An empty box has a meaning, and unsets it. */
export function settingBox(
  box: Omit<NumberBox, "value" | "set" | "blank">,
  text: string | undefined,
  set: (text?: string) => void,
  means: string,
): TemplateResult {
  const value = Number.isFinite(Number(text)) ? Number(text) : undefined;
  return html`<label class="field">${box.label}${numberBox({ ...box, value, set: (number) => set(`${number}`), blank: { means, set } })}</label>`;
}

export function wholeFrom(min: number, max: number): Range {
  return { min, max, whole: true };
}

/** Stands in for what would be made from a number, until the user has seen that it was refused. */
export function refusal(message: string, report: NumberBox["report"]): TemplateResult {
  return html`<div class="fields">${errorNote(message)}<button @click=${() => report()}>Keep the number shown</button></div>`;
}
