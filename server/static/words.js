// Finding and checking words.

import { wordsIn } from "./common/fields.js";
import { fixed, whole } from "./common/numbers.js";
import { get, post } from "./common/requests.js";
import { Search } from "./common/search.js";
import { backwards, inMemory, opposite, pagesOf, wholeAnswer } from "./common/sources.js";
import { HowToAddAList, RAREST, WORDS, wordList, ZIPF_HINT } from "./lexicons.js";
import { html } from "./vendor/preact.js";

const OWN = { lexicon: wordList(), in_lexicon: wordList("any list"), not_in_lexicon: wordList("no list") };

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

const BLANK = /[?_.]/;
const BLANKS = { name: "blanks", title: "Blank", hint: "The letters that the rack's blanks stand for" };

// The row with the letters of its word that the rack lacks.
function withBlanks(row, rack) {
  const tiles = [...rack.normalize().toLowerCase()];
  const takeTile = (letter) => tiles.includes(letter) && tiles.splice(tiles.indexOf(letter), 1);
  return { ...row, blanks: [...row.word].filter((letter) => !takeTile(letter)).join(" ") };
}

const searchIn = (orders, facts) => (filters) => {
  const [order] = orders.keys();
  const rack = filters.anagram ?? filters.subanagram ?? "";
  const hasBlank = BLANK.test(rack);
  const count = async (signal) => ({ total: (await get("words/count", filters, signal)).rows[0].words });
  const sorted =
    (by) =>
    async (...page) => {
      const answer = await pagesOf("words", { ...filters, sort: orders.get(by) })(...page);
      return hasBlank ? { ...answer, rows: answer.rows.map((row) => withBlanks(row, rack)) } : answer;
    };
  function reader(wanted) {
    if (orders.has(wanted || order)) return sorted(wanted || order);
    if (orders.has(opposite(wanted))) return backwards(sorted(opposite(wanted)), count);
  }
  return { count, reader, order, columns: [WORD, ...(hasBlank ? [BLANKS] : []), ...facts] };
};

function phrases(parameters) {
  // A count has to search all, so it can be refused where the first pages are not.
  async function count(signal) {
    try {
      return { total: (await get("anagrams/count", parameters, signal)).rows[0].phrases };
    } catch (error) {
      if (error.code !== "past_limit") throw error;
      return { notes: [`These are too many to count, sort or download. ${error.message}`] };
    }
  }
  const read = pagesOf("anagrams", parameters);
  return { count, reader: (order) => (order ? undefined : read), columns: [WORDS, RAREST] };
}

// A pasted sentence has punctuation around its words.
const bareWordsIn = (text) => wordsIn(text.replace(/(^|[\s,;])\p{P}+|\p{P}+(?=[\s,;]|$)/gu, " "));

async function check(parameters, signal) {
  const { rows } = await post("words/check", parameters, signal);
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
    route: "words",
    front: ["wildcard", "anagram", "subanagram", "length", "lexicon"],
    ask: searchIn(PLAIN_ORDERS, FACTS),
  },
  rack: {
    title: "Rack",
    lead: "What your tiles can spell, by Scrabble score. With no rack, any words by their score.",
    noun: "word",
    route: "words",
    front: ["subanagram", "wildcard", "length", "lexicon"],
    ask: searchIn(SCORE_ORDERS, [SCORE, ...FACTS]),
  },
  anagrams: {
    title: "Anagrams",
    lead: "Phrases that use all the letters of a word, a name or a phrase, the most familiar first.",
    noun: "phrase",
    route: "anagrams",
    front: ["text", "max_words", "min_length", "with", "lexicon"],
    own: { text: { wide: true }, min_length: { usual: "3" } },
    ask: phrases,
  },
  check: {
    title: "Check",
    lead: "Whether a word is in the list. Type one, or paste many.",
    noun: "word",
    action: "Check",
    route: "words/check",
    front: ["words", "lexicon"],
    own: { words: { type: "area", rows: 3, hint: "", read: bareWordsIn } },
    ask: check,
  },
  lists: {
    title: "Word lists",
    lead: "The word lists in this file.",
    noun: "word list",
    route: "lexicons",
    ask: lexicons,
  },
};

export function WordsSection() {
  return html`
    <${Search} section="words" title="Words" questions=${QUESTIONS} own=${OWN}><${HowToAddAList} /><//>`;
}
