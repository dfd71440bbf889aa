// Finds which of the core's words fit at a place in a rule, and which one is meant there.

import { html, type TemplateResult } from "lit";
import { core } from "../../base/core.ts";
import { once } from "../../base/once.ts";
import type { Review, Word } from "../../base/types.ts";
import { withCode } from "../../widgets/code-text.ts";

const LINE_WORDS = ["param", "start", "next", "remove", "measure", "draw"];
const OF_AGENTS = ["pos", "vel"];

/** The part of a name that a text ends with. */
export const NAME_AT_END = /[\p{L}_][\p{L}\d_₀-₉]*$/u;

const keyword = (word: string, help: string): Word => ({ word, kind: "keyword", form: word, help });

const PICTURES = [
  keyword("color", "`draw color = …` takes a number, or a vector for the heading wheel."),
  keyword("size", "`draw size = …` is how many times the usual length an agent is drawn."),
  keyword(
    "ground",
    "`draw ground = …` paints the floor from fields, `pos` and `time`, in up to three layers.",
  ),
  keyword("line", "`draw line = NAME` joins each agent to the one that it has chosen."),
];

/** Gives the words that the language itself has. */
export const givenWords = once((): Word[] => core.wasm.ruleWords());

export function helpFor({ form, help, kind }: Word): TemplateResult {
  return html`<code class="is-${kind}">${form}</code> ${withCode(help)}`;
}

/** Gives the words that may follow `before`, which is a line up to where a word starts. */
export function fitting(before: string, own: Word[]): Word[] {
  const given = givenWords();
  const names = own.filter(({ kind }) => kind === "name");
  const among = (words: string[]): Word[] => given.filter(({ word }) => words.includes(word));
  const opening = before.split(";").at(-1)?.trim().toLowerCase();
  if (/\bother\.$/i.test(before)) return [...names, ...among([...OF_AGENTS, "id"])];
  if (/[.\d]$/.test(before)) return [];
  switch (opening) {
    case "":
      return among(LINE_WORDS);
    case "draw":
      return PICTURES;
    case "remove":
      return [keyword("when", "`remove when TEST` has the agent leave at the end of this step.")];
    case "start":
      return among(OF_AGENTS);
    case "next":
      return [...among(OF_AGENTS), ...names.filter(({ help }) => /`start /i.test(help))];
  }
  if (/^(param\b|measure$)/.test(opening ?? "")) return [];
  const isHidden = ({ word }: Word): boolean =>
    LINE_WORDS.includes(word) || own.some((other) => other.word === word);
  return [...own, ...given.filter((word) => !isHidden(word))];
}

/** Tells whether a place is in a comment or a label. */
export function isInProse({ marks }: Review, at: number): boolean {
  return marks.some(
    ([from, to, kind]) => (kind === "comment" || kind === "label") && from < at && at <= to,
  );
}

/** Gives the word that touches a place, with where it starts. */
export function wordAt(
  text: string,
  { marks, words }: Review,
  at: number,
): (Word & { from: number }) | undefined {
  const mark = marks.find(([from, to]) => from <= at && at <= to);
  if (!mark) return undefined;
  const [from, to, kind] = mark;
  const written = text.slice(from, to).toLowerCase();
  const isIt = (word: Word): boolean => word.kind === kind && word.word.toLowerCase() === written;
  const found = [...words, ...givenWords()].find(isIt);
  return found && { ...found, from };
}

/** Gives the innermost function whose brackets hold a place. */
export function functionAround(text: string, review: Review, at: number): Word | undefined {
  for (let depth = 0, place = at - 1; place > 0 && text[place] !== "\n"; place--) {
    if (text[place] === ")") depth++;
    if (text[place] !== "(" || depth-- > 0) continue;
    const word = wordAt(text, review, place);
    if (word?.kind === "function") return word;
    depth = 0;
  }
  return undefined;
}
