// Finding and checking words.

import { marked } from "./common/form.js";
import { fixed, whole } from "./common/numbers.js";
import { get, post } from "./common/requests.js";
import { Search } from "./common/search.js";
import { backwards, inMemory, opposite, pagesOf, wholeAnswer } from "./common/sources.js";
import { anotherLexicon, HowToAddAList, LEAST_ZIPF, LEXICON, ZIPF_HINT } from "./lexicons.js";
import { html } from "./vendor/preact.js";

const WILDCARD = { name: "wildcard", label: "Looks like", hint: "f???d, or un*ing" };
const ANAGRAM = { name: "anagram", label: "Anagram of", hint: "? is a blank" };
const RACK = { name: "subanagram", label: "Made from", hint: "Some of these letters" };
const LENGTH = { name: "length", label: "Length", type: "number", min: 1 };
const FILTERS = marked(
  { rare: true },
  { name: "has", label: "Has letters", hint: "ee wants two" },
  { name: "lacks", label: "Lacks letters" },
  { name: "disjoint_from", label: "Shares no letter with", type: "words", hint: "One word or several" },
  { name: "min_length", label: "Shortest", type: "number", min: 1 },
  { name: "max_length", label: "Longest", type: "number", min: 1 },
  { name: "pattern", label: "Repeats like", hint: "ABCDD finds still" },
  { name: "regex", label: "Regular expression", hint: "^un.*ing$" },
  LEAST_ZIPF,
  anotherLexicon("in_lexicon", "Also in", "any list"),
  anotherLexicon("not_in_lexicon", "Not in", "no list"),
  { name: "no_repeats", label: "No letter twice", type: "check" },
);

// The server's name for each order that it can give. Only in that of scores do its rows have them.
const PLAIN_ORDERS = new Map([
  ["-zipf", "common"],
  ["-length", "length"],
  ["word", "alphabet"],
]);
const SCORE_ORDERS = new Map([["-score", "score"]]);

const WORD = { name: "word", title: "Word" };
const SCORE = {
  name: "score",
  title: "Score",
  isNumber: true,
  hint: "In Scrabble: no bonus, and nothing for a blank",
};
const FACTS = [
  { name: "length", title: "Length", isNumber: true },
  { name: "zipf", title: "Commonness", isNumber: true, show: fixed(2), hint: ZIPF_HINT },
  { name: "pattern", title: "Repeats" },
  { name: "alphagram", title: "Letters" },
];

const searchIn = (orders, columns) => (filters) => {
  const [order] = orders.keys();
  const count = async (signal) => ({ total: (await get("words/count", filters, signal)).rows[0].words });
  const sorted = (by) => orders.has(by) && pagesOf("words", { ...filters, sort: orders.get(by) });
  const reversed = (by) => (orders.has(by) ? backwards(sorted(by), count) : undefined);
  return { count, reader: (wanted) => sorted(wanted || order) || reversed(opposite(wanted)), order, columns };
};

async function check(parameters, signal) {
  const words = parameters.words.split(/[\s,;]+/).filter(Boolean);
  const { rows } = await post("words/check", { ...parameters, words }, signal);
  const found = rows.filter((row) => row.found).length;
  const verdict = (isWord) =>
    html`<span class=${isWord ? "good" : "bad"}>${isWord ? "✓ yes" : "✗ no"}</span>`;
  return inMemory(rows, {
    summary: `checked: ${whole(found)} in the list, ${whole(rows.length - found)} not`,
    columns: [WORD, { name: "found", title: "In the list", show: verdict }],
  });
}

async function lexicons(_, signal) {
  const { rows } = await wholeAnswer(pagesOf("lexicons", {}), signal);
  const columns = [
    { name: "lexicon", title: "Name" },
    { name: "words", title: "Words", isNumber: true, show: whole },
    { name: "language", title: "Language" },
    { name: "alphabet", title: "Alphabet" },
    { name: "origin", title: "From", isProse: true },
  ];
  return inMemory(rows, { columns });
}

const QUESTIONS = {
  find: {
    title: "Find",
    lead: "The words that pass every filter. Choose a column's heading to sort by it.",
    noun: "word",
    fields: [WILDCARD, ANAGRAM, RACK, LENGTH, LEXICON, ...FILTERS],
    ask: searchIn(PLAIN_ORDERS, [WORD, ...FACTS]),
  },
  rack: {
    title: "Rack",
    lead: "What your tiles can spell, by Scrabble score. With no rack, any words by their score.",
    noun: "word",
    fields: [
      { ...RACK, label: "Your rack", hint: "Like quiz?es; ? is a blank" },
      ...[WILDCARD, LENGTH, LEXICON, { ...ANAGRAM, rare: true }, ...FILTERS],
    ],
    ask: searchIn(SCORE_ORDERS, [WORD, SCORE, ...FACTS]),
  },
  check: {
    title: "Check",
    lead: "Whether a word is in the list. Type one, or paste many.",
    noun: "word",
    action: "Check",
    fields: [
      { name: "words", label: "Words", type: "area", rows: 3, wide: true, required: true, isMain: true },
      LEXICON,
    ],
    ask: check,
  },
  lists: {
    title: "Word lists",
    lead: "The word lists in this file.",
    noun: "word list",
    fields: [],
    ask: lexicons,
  },
};

export function WordsSection() {
  return html`<${Search} section="words" title="Words" questions=${QUESTIONS}><${HowToAddAList} /><//>`;
}
