// Sets of words that share no letter, and the questions about them.

import { marked } from "./common/form.js";
import { counted, fixed, whole } from "./common/numbers.js";
import { get } from "./common/requests.js";
import { Search } from "./common/search.js";
import { inMemory, pagesOf, wholeAnswer } from "./common/sources.js";
import { anotherLexicon, HowToAddAList, LEAST_ZIPF, LEXICON, ZIPF_HINT } from "./lexicons.js";
import { html } from "./vendor/preact.js";

const BEST_OPENERS = 10_000;
const BARS = 26;

const SHAPE = {
  name: "shape",
  label: "Shape",
  hint: "4x6, or 5,6,6,7",
  usual: "5x5",
  required: true,
  isMain: true,
};
const WITH = { name: "with", label: "With words", type: "words" };
const SHORTEST = { name: "min_length", label: "Shortest word", type: "number", min: 1, max: 1000 };
const LEAST_LETTERS = {
  name: "min_letters",
  label: "Different letters",
  hint: "At least this many",
  type: "number",
  min: 1,
  max: 1000,
};
const SIZES = [
  ["", "Every word"],
  ["35", "Small"],
  ["50", "Medium"],
  ["70", "Large"],
];
const FILTERS = marked(
  { rare: true },
  { name: "without", label: "Without words", type: "words" },
  { name: "without_letters", label: "Without letters" },
  { name: "max_size", label: "Dictionary size", type: "select", options: SIZES },
  { name: "merge_anagrams", label: "Merge anagrams", type: "check" },
);
const SAVED = {
  name: "name",
  label: "Saved search",
  type: "select",
  options: [["", "None"]],
  from: { route: "sets/searches", column: "name", isOptional: true },
  hint: "In place of shape and list",
};
const BY = {
  name: "by",
  label: "Count by",
  type: "select",
  options: [
    ["word", "Word"],
    ["unused", "Left over"],
  ],
  usual: "word",
};
const COMMON = [WITH, LEAST_ZIPF, LEXICON, ...FILTERS];

const WORDS = { name: "words", title: "Words", isProse: true, show: (words) => words.join(" ") };
const UNUSED = { name: "unused", title: "Left over" };
const REPEATED = { name: "repeated", title: "Repeated" };
const RAREST = { name: "min_zipf", title: "Rarest word", isNumber: true, show: fixed(2), hint: ZIPF_HINT };
const OPENER = [
  WORDS,
  ...marked(
    { isNumber: true },
    { name: "letters", title: "Letters found", show: fixed(3), hint: "On average" },
    { name: "greens", title: "Greens", show: fixed(3), hint: "Letters in their place, on average" },
    {
      name: "answers_left",
      title: "Answers left",
      show: fixed(2),
      hint: "Those that fit the clues, on average",
    },
    { name: "worst", title: "At worst", hint: "The most answers that can be left" },
    { name: "bits", title: "Bits", show: fixed(2), hint: "The entropy of the clues" },
  ),
];

async function countOf(filters, signal) {
  const { rows, notes } = await get("sets/count", filters, signal);
  const [{ sets, letter_sets }] = rows;
  const summary = letter_sets > 0 && letter_sets !== sets && `(${whole(letter_sets)} if anagrams count once)`;
  return { total: sets, notes, summary };
}

function sets(filters) {
  const read = pagesOf("sets", filters);
  const leftOver = filters.shape === "pangram" ? [] : [UNUSED];
  return {
    count: (signal) => countOf(filters, signal),
    reader: (order) => (order ? undefined : read),
    columns: [WORDS, ...leftOver, ...(filters.min_letters || filters.name ? [REPEATED] : []), RAREST],
  };
}

function openers(parameters) {
  const { against, ...filters } = parameters;
  async function count(signal) {
    const { total, notes } = await countOf(filters, signal);
    return total > BEST_OPENERS
      ? { total: BEST_OPENERS, summary: `(the best of ${whole(total)})` }
      : { total, notes };
  }
  async function read(offset, limit, signal) {
    const first = Math.min(offset, BEST_OPENERS - 1);
    const answer = await pagesOf("sets/best", parameters)(
      first,
      Math.min(limit, BEST_OPENERS - first),
      signal,
    );
    return { ...answer, truncated: answer.truncated && first + answer.rows.length < BEST_OPENERS };
  }
  return { count, reader: (order) => (order ? undefined : read), columns: OPENER };
}

async function statistics(parameters, signal) {
  const { by, ...filters } = parameters;
  const { rows } = await wholeAnswer(pagesOf("sets/stats", parameters), signal);
  const { total, notes } = await countOf(filters, signal);
  const subject =
    by === "word" ? { name: "word", title: "Word" } : { name: "letter", title: "Letter left over" };
  const columns = [subject, { name: "sets", title: "Sets", isNumber: true, show: whole }];
  const noun = subject.name;
  return inMemory(rows, {
    columns,
    notes,
    noun,
    order: "-sets",
    summary: total > 0 && `in ${counted(total, "set")}`,
  });
}

function Bars({ source: { rows, noun } }) {
  const bar = (row) => html`
    <li>
      <code>${row[noun]}</code>
      <span class="track"><span style=${{ width: `${(100 * row.sets) / rows[0].sets}%` }}></span></span>
      <span class="number">${whole(row.sets)}</span>
    </li>`;
  if (!rows.length) return null;
  return html`
    <figure class="card bars">
      <figcaption>
        ${noun === "word" ? "The words that most sets have" : "The letters that most sets leave over"}
      </figcaption>
      <ol>${rows.slice(0, BARS).map(bar)}</ol>
    </figure>`;
}

const QUESTIONS = {
  list: {
    title: "Sets",
    lead: "Words that share no letter, the most familiar first. The shape 4x6 is four words of six letters.",
    noun: "set",
    fields: [SHAPE, SAVED, ...COMMON, ...marked({ rare: true }, SHORTEST, LEAST_LETTERS)],
    ask: sets,
  },
  near: {
    title: "Near misses",
    lead: "Words that may share or repeat a letter, but have many different ones between them.",
    noun: "set",
    fields: [SHAPE, { ...LEAST_LETTERS, usual: "24", required: true }, ...COMMON],
    ask: sets,
  },
  pangrams: {
    title: "Pangrams",
    lead: "Any number of words that use each letter of the alphabet exactly once.",
    noun: "pangram",
    fields: [{ ...SHORTEST, usual: "3", required: true }, ...COMMON],
    ask: (filters) => sets({ ...filters, shape: "pangram" }),
  },
  openers: {
    title: "Best openers",
    lead: "First guesses for Wordle: the sets that find the most letters of an answer, then the most greens.",
    noun: "opener",
    fields: [
      { ...SHAPE, usual: "3x5", hint: "2x5 is two guesses" },
      anotherLexicon("against", "Answers", "The same list"),
      ...COMMON,
    ],
    ask: openers,
  },
  statistics: {
    title: "Statistics",
    lead: "Which words the sets depend on, and which letters they leave over.",
    noun: "word",
    fields: [
      ...[{ ...SHAPE, usual: "4x5", hint: "4x6, 5,6,6,7 or pangram" }, BY, ...COMMON],
      ...marked({ rare: true }, SHORTEST, LEAST_LETTERS),
    ],
    ask: statistics,
    Above: Bars,
  },
};

export function SetsSection() {
  return html`<${Search} section="sets" title="Word sets" questions=${QUESTIONS}><${HowToAddAList} /><//>`;
}
