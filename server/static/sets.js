// Sets of words that share no letter, and the questions about them.

import { fieldsOf, takenBy } from "./common/fields.js";
import { counted, fixed, whole } from "./common/numbers.js";
import { get } from "./common/requests.js";
import { Search } from "./common/search.js";
import { inMemory, pagesOf, wholeAnswer } from "./common/sources.js";
import { HowToAddAList, RAREST, WORDS, wordList } from "./lexicons.js";
import { html } from "./vendor/preact.js";

const BEST_OPENERS = 10_000;
const OPENERS_A_REQUEST = 2000;
const BARS = 26;

const SEARCHES = { route: "sets/searches", column: "name", isOptional: true };
const OWN = {
  lexicon: wordList(),
  against: wordList("The same list"),
  name: { type: "select", from: SEARCHES, names: { "": "None" } },
};
const FRONT = ["with", "min_zipf", "lexicon"];

const UNUSED = { name: "unused", title: "Left over" };
const REPEATED = { name: "repeated", title: "Repeated" };
const figure = (name, title, digits, hint) => ({ name, title, hint, isNumber: true, show: fixed(digits) });
const RANKINGS = { bits: "Bits", answers_left: "Answers left", worst: "At worst", letters: "Letters found" };
const OPENER = [
  WORDS,
  figure("letters", "Letters found", 3, "On average"),
  figure("greens", "Greens", 3, "Letters in their place, on average"),
  figure("answers_left", "Answers left", 2, "Those that fit the clues, on average"),
  figure("worst", "At worst", 0, "The most answers that can be left"),
  figure("bits", "Bits", 2, "The entropy of the clues"),
];

async function countOf(parameters, signal) {
  const { rows, notes } = await get("sets/count", takenBy("sets/count", parameters), signal);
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
  // The count has another default.
  const shape = fieldsOf("sets/best").find(({ name }) => name === "shape").implied;
  async function count(signal) {
    const { total, notes } = await countOf({ shape, ...parameters }, signal);
    return total > BEST_OPENERS
      ? { total: BEST_OPENERS, summary: `(the best of ${whole(total)})` }
      : { total, notes };
  }
  // Ranking by letters costs by the row, so a request stays well within the time limit. The other rankings
  // weigh a whole shortlist, however few rows are asked for.
  const most = (parameters.by ?? "letters") === "letters" ? OPENERS_A_REQUEST : BEST_OPENERS;
  async function read(offset, limit, signal) {
    const first = Math.min(offset, BEST_OPENERS - 1);
    const answer = await pagesOf("sets/best", parameters)(
      first,
      Math.min(limit, most, BEST_OPENERS - first),
      signal,
    );
    return { ...answer, truncated: answer.truncated && first + answer.rows.length < BEST_OPENERS };
  }
  return { count, reader: (order) => (order ? undefined : read), columns: OPENER };
}

async function statistics(parameters, signal) {
  const { rows } = await wholeAnswer(pagesOf("sets/stats", parameters), signal);
  const { total, notes } = await countOf(parameters, signal);
  const subject =
    parameters.by === "unused"
      ? { name: "letter", title: "Letter left over" }
      : { name: "word", title: "Word" };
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
    route: "sets",
    front: ["shape", "name", ...FRONT],
    ask: sets,
  },
  near: {
    title: "Near misses",
    lead: "Words that may share or repeat a letter, but have many different ones between them.",
    noun: "set",
    route: "sets",
    front: ["shape", "min_letters", ...FRONT],
    own: { min_letters: { usual: "24", required: true }, name: false },
    ask: sets,
  },
  pangrams: {
    title: "Pangrams",
    lead: "Any number of words that use each letter of the alphabet exactly once.",
    noun: "pangram",
    route: "sets",
    front: ["min_length", ...FRONT],
    own: { min_length: { usual: "3" }, shape: false, min_letters: false, name: false },
    ask: (filters) => sets({ ...filters, shape: "pangram" }),
  },
  openers: {
    title: "Best openers",
    lead: "First guesses for Wordle that share no letter, ranked as you choose under Rank by: by the letters found, the bits in their clues, or the answers left.",
    noun: "opener",
    route: "sets/best",
    front: ["shape", "by", "against", ...FRONT],
    own: { by: { names: RANKINGS }, min_letters: false },
    ask: openers,
  },
  statistics: {
    title: "Statistics",
    lead: "Which words the sets depend on, and which letters they leave over.",
    noun: "word",
    route: "sets/stats",
    front: ["shape", "by", ...FRONT],
    own: { shape: { usual: "4x5" }, by: { names: { word: "Word", unused: "Left over" } }, name: false },
    ask: statistics,
    Above: Bars,
  },
};

export function SetsSection() {
  return html`
    <${Search} section="sets" title="Word sets" questions=${QUESTIONS} own=${OWN}><${HowToAddAList} /><//>`;
}
