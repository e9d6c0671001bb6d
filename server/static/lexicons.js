// Choosing a word list, and how to add one.

import { HowTo } from "./common/parts.js";
import { html } from "./vendor/preact.js";

const LEXICONS = { route: "lexicons", column: "lexicon" };

export const LEXICON = {
  name: "lexicon",
  label: "Word list",
  type: "select",
  from: LEXICONS,
  usual: "english",
};
export const LEAST_ZIPF = {
  name: "min_zipf",
  label: "Least commonness",
  type: "number",
  step: "any",
  hint: "3 is familiar, 5 everyday",
};
export const ZIPF_HINT = "The Zipf scale: 3 is once in a million words, and each step is ten times as often.";

export function anotherLexicon(name, label, none) {
  return { name, label, type: "select", options: [["", none]], from: LEXICONS };
}

export function HowToAddAList() {
  return html`
    <${HowTo} title="Add a word list of your own" command="letterbase lexicon add words.txt --name mine">
      It may be plain text, CSV, JSON, a spreadsheet or a Hunspell dictionary, in any language.
      Run this on the server's machine, and reload the page. The list is then among the choices here.
    <//>`;
}
