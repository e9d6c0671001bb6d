// A game's turns, each a `guess` and its `clue`, in the address and as people type or paste them.
//
// A clue has a letter for each tile: g is green, y yellow and b grey. A pasted clue may still lack its guess.

import { counted } from "../common/numbers.js";
import { Refusal } from "../common/requests.js";

const SPELLINGS = { g: /[2🟩🟧]/gu, y: /[1🟨🟦]/gu, b: /[0x_.⬛⬜-]/gu };
// What a shared result has around its squares: a line like "Wordle 1,234 4/6*", links and hashtags.
const SCORE_LINE = /\S+\s[#\d,.\s🎉]*[\dX]\/\d+\*?/iu;
const TRIMMINGS = /https?:\S+|#\S+|\uFE0F/gu;

const clueOf = (text) =>
  Object.entries(SPELLINGS).reduce(
    (clue, [colour, signs]) => clue.replace(signs, colour),
    text.toLowerCase(),
  );

function turnOf(text) {
  const [guess, ...clue] = text.split(":");
  return { guess, clue: clueOf(clue.join(":")) };
}

export const turnsOf = (history) => history.split(",").filter(Boolean).map(turnOf);
export const historyOf = (turns) => turns.map(({ guess, clue }) => `${guess}:${clue}`).join();
export const wins = ({ clue }) => /^g+$/.test(clue);

// The row that the next word goes to.
export const openRow = (turns) => [...turns, {}].findIndex(({ guess }) => !guess);

// Words and rows of squares pair up in their order, whichever come first.
function turnsIn(text, game) {
  const bare = text.normalize().replace(SCORE_LINE, "").replace(TRIMMINGS, "");
  // A box of one line may have run the rows together.
  const squares = new RegExp(`[🟩🟧🟨🟦⬛⬜]{1,${game.length}}`, "gu");
  const pieces = bare.replace(squares, " :$& ").match(/[^\s,;|]+/gu) ?? [];
  const turns = [];
  for (const piece of pieces) {
    const { guess, clue } = turnOf(/^[^:]*[\d_]/.test(piece) ? `:${piece}` : piece);
    if (guess && [...guess].length !== game.length)
      throw new Refusal(`'${guess}' is not a word of ${game.length} letters.`, "guess");
    if (clue && (clue.length !== game.length || /[^gyb]/.test(clue)))
      throw new Refusal(`'${piece.replace(/^:/, "")}' does not have ${game.length} colours.`, "guess");
    const half = turns.find((turn) => !(guess && turn.guess) && !(clue && turn.clue));
    if (half) Object.assign(half, { guess: guess || half.guess, clue: clue || half.clue });
    else turns.push({ guess, clue });
  }
  if (!turns.length) throw new Refusal("That has no word and no colours.", "guess");
  return turns;
}

// The turns with what `text` has. It goes to the row `corrected`, if any, and all other rows stay.
export function withEntry(turns, text, game, corrected) {
  const entered = turnsIn(text, game);
  const hasWords = entered.some(({ guess }) => guess);
  const isWholeGame = SCORE_LINE.test(text) || (!hasWords && entered.length > 1);
  const first = isWholeGame ? 0 : (corrected ?? (hasWords ? openRow(turns) : Math.max(0, turns.length - 1)));
  const all = [...turns];
  for (const [step, { guess, clue }] of entered.entries()) {
    const before = all[first + step];
    all[first + step] = {
      guess: guess || (before?.guess ?? ""),
      clue: clue || before?.clue || greens(guess, all),
    };
  }
  if (all.length > game.max_guesses)
    throw new Refusal(
      `That makes ${counted(all.length, "row")}, and this game has ${game.max_guesses}.`,
      "guess",
    );
  return all;
}

// A new guess is grey, but for the letters that are known to be green.
function greens(word, turns) {
  const isGreen = (letter, place) =>
    turns.some(({ guess, clue }) => clue[place] === "g" && [...guess.toLowerCase()][place] === letter);
  return [...word].map((letter, place) => (isGreen(letter.toLowerCase(), place) ? "g" : "b")).join("");
}
