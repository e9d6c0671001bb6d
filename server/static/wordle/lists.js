// The lists about a position, by their routes. `ask` is as in search.js, and is also given a way to `play` a word.

import { fieldsOf } from "../common/fields.js";
import { fixed, whole } from "../common/numbers.js";
import { Button } from "../common/parts.js";
import { get } from "../common/requests.js";
import { inMemory, pagesOf, wholeAnswer } from "../common/sources.js";
import { html } from "../vendor/preact.js";
import { turnsOf } from "./turns.js";

const RUNNERS_UP = 20;

const figure = (name, title, show, hint) => ({ name, title, show, hint, isNumber: true });
const signed = new Intl.NumberFormat("en", {
  minimumFractionDigits: 2,
  maximumFractionDigits: 2,
  signDisplay: "exceptZero",
});
const playable = (play) => (word) =>
  play ? html`<${Button} class="link" title="Use this guess" onClick=${() => play(word)}>${word}<//>` : word;

async function answers(position, signal, play) {
  const { rows, notes } = await wholeAnswer(pagesOf("wordle/answers", position), signal);
  return inMemory(rows, {
    notes,
    order: "word",
    columns: [{ name: "word", title: "Word", show: playable(play) }],
  });
}

async function rank(position, signal, play) {
  const { rows } = await get("wordle/rank", { ...position, limit: RUNNERS_UP }, signal);
  const columns = [
    { name: "guess", title: "Guess", show: playable(play) },
    figure("bits", "Bits", fixed(2), "The entropy of the clue"),
    figure("answers_left", "Answers left", fixed(2), "On average"),
    figure("worst", "At worst", whole, "The most answers that can be left"),
    { name: "possible", title: "May win", show: (possible) => (possible ? "yes" : "no") },
  ];
  return inMemory(rows, { columns });
}

async function review({ game, history }, signal) {
  // The moves share one position's steps, so that a long game stays within the time limit.
  const { implied } = fieldsOf("wordle/review").find(({ name }) => name === "steps");
  const steps = Math.floor(implied / turnsOf(history).length);
  const { rows, notes } = await get("wordle/review", { game, guesses: history, steps }, signal);
  const total = (name) => signed.format(rows.reduce((sum, row) => sum + row[name], 0));
  const best = (guess, { exact }) => guess && `${guess}${exact ? "" : " (not proved)"}`;
  const columns = [
    { name: "move", title: "#", hint: "The move" },
    { name: "guess", title: "Guess" },
    figure("luck", "Luck", signed.format),
    figure("choice", "Choice", signed.format),
    figure("answers_after", "Left", whole, "The answers that were left after it"),
    { name: "best_guess", title: "Best", show: best },
  ];
  const summary = `with luck ${total("luck")} and choice ${total("choice")} in all`;
  return inMemory(rows, { columns, notes, summary, order: "move" });
}

// `own` has the route's fields that are offered.
export const LISTS = {
  answers: { title: "Answers left", noun: "answer", own: {}, ask: answers },
  rank: {
    title: "Runners-up",
    lead: "The guesses whose clue tells most. This looks only one move ahead, so the best guess may not lead.",
    noun: "top word",
    own: { by: { hint: "", names: { bits: "Bits", answers_left: "Answers left", worst: "At worst" } } },
    ask: rank,
  },
  review: {
    title: "Review",
    lead: "Both figures are guesses saved. Luck is what the clue saved or cost, and choice what your word cost against the best one.",
    noun: "move",
    own: {},
    ask: review,
  },
};
