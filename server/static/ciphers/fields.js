// The fields of a puzzle to solve.

import { fieldsOf } from "../common/fields.js";
import { wordList } from "../lexicons.js";
import { itemsOf, textOf } from "./givens.js";

const CODES =
  "ar bg bn ca cs da de el es fa fi fil fr he hi hu id is it ko " +
  "lt lv mk ms nb nl pl pt ro ru sh sk sl sv ta tr uk ur vi";
const languageNames = new Intl.DisplayNames("en", { type: "language" });
const LANGUAGES = CODES.split(" ")
  .map((code) => [code, code === "sh" ? "Serbo-Croatian" : languageNames.of(code)])
  .sort((a, b) => a[1].localeCompare(b[1]));

export const KINDS = {
  auto: "Whatever fits",
  text: "Text",
  unspaced: "Text without spaces",
  rows: "Rows of symbols",
  grid: "Codeword grid",
};

export const solvingFields = () =>
  fieldsOf("cipher/solve", ["text", "givens", "crib", "language", "lexicon", "kind"], {
    text: { type: "area", rows: 4, hint: "" },
    givens: { read: itemsOf },
    crib: { read: (text) => text.match(/[^,;\s][^,;]*/g) ?? [] },
    language: {
      type: "select",
      choices: LANGUAGES.map(([code]) => code),
      names: { "": "As the list", ...Object.fromEntries(LANGUAGES) },
      hint: "",
    },
    lexicon: wordList(),
    kind: { names: KINDS, hint: "" },
  });

// The body of a solve, as the fields' texts.
export function valuesOf({ givens, ...others }) {
  const texts = Object.entries(others).map(([name, value]) => [name, [value || ""].flat().join(", ")]);
  return { ...Object.fromEntries(texts), givens: textOf(Object.entries(givens)) };
}
