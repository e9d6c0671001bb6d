// The fields of a puzzle to solve.

import { marked, parametersOf } from "../common/form.js";
import { LEXICON } from "../lexicons.js";
import { itemsOf, textOf } from "./givens.js";

const CODES =
  "ar bg bn ca cs da de el es fa fi fil fr he hi hu id is it ko " +
  "lt lv mk ms nb nl pl pt ro ru sh sk sl sv ta tr uk ur vi";
const languageNames = new Intl.DisplayNames("en", { type: "language" });
const LANGUAGES = CODES.split(" ")
  .map((code) => [code, code === "sh" ? "Serbo-Croatian" : languageNames.of(code)])
  .sort((a, b) => a[1].localeCompare(b[1]));

export const KINDS = new Map([
  ["auto", "Whatever fits"],
  ["text", "Text"],
  ["unspaced", "Text without spaces"],
  ["rows", "Rows of symbols"],
  ["grid", "Codeword grid"],
]);

export const FIELDS = [
  { name: "text", label: "Puzzle", type: "area", rows: 4, wide: true, required: true, isMain: true },
  { name: "givens", label: "Known letters", hint: "x=e, or ozw=the", noun: "given" },
  { name: "crib", label: "Known words", hint: "A crib: it occurs somewhere", noun: "crib" },
  { name: "language", label: "Language", type: "select", options: [["", "As the list"], ...LANGUAGES] },
  LEXICON,
  { name: "kind", label: "Read as", type: "select", options: [...KINDS], usual: "auto" },
  ...marked(
    { type: "check", rare: true },
    { name: "no_self", label: "No letter stands for itself" },
    { name: "strict", label: "No unknown words" },
  ),
];

// The body of a solve.
export function bodyOf(values) {
  const crib = values.crib
    .split(/[,;]/)
    .map((phrase) => phrase.trim())
    .filter(Boolean);
  return { ...parametersOf(FIELDS, values), givens: itemsOf(values.givens), crib };
}

// The reverse: such a body as the fields' texts.
export function valuesOf({ givens, crib, language, no_self, strict, ...texts }) {
  const flags = { no_self: no_self ? "true" : "", strict: strict ? "true" : "" };
  return {
    ...texts,
    ...flags,
    givens: textOf(Object.entries(givens)),
    crib: crib.join(", "),
    language: language ?? "",
  };
}
