// Choosing a word list, showing its words, and how to add one.

import { fixed } from "./common/numbers.js";
import { HowTo } from "./common/parts.js";
import { html } from "./vendor/preact.js";

const LEXICONS = { route: "lexicons", column: "lexicon" };

// What makes a field a choice among the file's word lists. `none` names the choice of none.
export const wordList = (none) => ({ type: "select", from: LEXICONS, names: { "": none }, hint: "" });
export const ZIPF_HINT = "The Zipf scale: 3 is once in a million words, and each step is ten times as often.";

// The columns of a row of several words.
export const WORDS = {
  name: "words",
  title: "Words",
  isProse: true,
  spread: "word",
  show: (words) => words.join(" "),
};
export const RAREST = {
  name: "min_zipf",
  title: "Rarest word",
  isNumber: true,
  show: fixed(2),
  hint: ZIPF_HINT,
};

export function HowToAddAList() {
  return html`
    <${HowTo} title="Add a word list of your own" command="letterbase lexicon add words.txt --name mine">
      It may be plain text, CSV, JSON, a spreadsheet or a Hunspell dictionary, in any language.
      Run this on the server's machine, and reload the page. The list is then among the choices here.
    <//>`;
}
