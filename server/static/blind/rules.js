// A game's values, and reading them as people type them. A game is as `gameOf` in home.js gives it.

import { counted } from "../common/numbers.js";
import { Refusal } from "../common/requests.js";

const EMPTY = /^(_+|[-.?*–—]|)$/;
const LINE_NUMBER = /^\s*\d+\s*[.):](\s+|$)/;

const VALUES = new WeakMap();

export function valuesOf(game) {
  const numbers = () => Array.from({ length: game.value_count }, (_, index) => `${game.first_value + index}`);
  if (!VALUES.has(game)) VALUES.set(game, game.names ?? (game.alphabet ? [...game.alphabet] : numbers()));
  return VALUES.get(game);
}

export function rangeOf(game) {
  const values = valuesOf(game);
  return `${values[0].toUpperCase()} to ${values.at(-1).toUpperCase()}`;
}

// Whether the value with this index can be drawn while the board has these cells.
export function canCome(game, index, cells) {
  const copies = game.repeats === "redraw" ? 1 : game.bag ? game.weights[index] : Infinity;
  return cells.filter((cell) => cell === valuesOf(game)[index]).length < copies;
}

// The value that `text` names, if it can join these cells. `field` is where it was typed.
export function readValue(game, text, cells, field) {
  const values = valuesOf(game);
  const folded = text.trim().normalize().toLowerCase().replace("−", "-");
  const value = !values.includes(folded) && /^-?\d+$/.test(folded) ? `${Number(folded)}` : folded;
  const index = values.indexOf(value);
  if (index < 0)
    throw new Refusal(`'${text.trim()}' is not in this game, which draws from ${rangeOf(game)}.`, field);
  if (!canCome(game, index, cells))
    throw new Refusal(`'${value.toUpperCase()}' is on the board, and cannot come again.`, field);
  return value;
}

// A board's cells, null where empty. Its slots may run together, or stand between spaces, commas or tabs,
// or on lines that may be numbered.
export function readBoard(game, text) {
  const cells = [];
  for (const piece of text.trim() ? piecesOf(game, text) : Array(game.slots).fill("")) {
    cells.push(EMPTY.test(piece.trim()) ? null : readValue(game, piece, cells, "board"));
  }
  if (cells.length !== game.slots) {
    throw new Refusal(
      `That has ${counted(cells.length, "slot")}, and this game has ${game.slots}. Write _ for an empty one.`,
      "board",
    );
  }
  return cells;
}

function piecesOf(game, text) {
  // A spreadsheet's column may start or end with empty cells, and the last may have a line end.
  const asColumn = [text, text.replace(/\n$/, "")].find((each) => each.split("\n").length === game.slots);
  const lines = (asColumn ?? text.replace(/^\n+|\n+$/g, "")).split("\n");
  if (lines.length > 1) {
    const isNumbered = lines.every((line) => !line.trim() || LINE_NUMBER.test(line));
    return isNumbered
      ? lines.filter((line) => line.trim()).map((line) => line.replace(LINE_NUMBER, ""))
      : lines;
  }
  const line = lines[0].replace(/^ *[[|]|[\]|] *$/g, "");
  if (/[,;|\t]/.test(line)) return line.split(/[,;|\t]/);
  return game.alphabet ? [...line.normalize().replace(/\s/g, "")] : line.trim().split(/\s+/);
}

export const boardText = (game, cells) => cells.map((cell) => cell ?? "_").join(game.alphabet ? "" : ",");

// The same game with the goal of placing as many as can be, if there is one.
export function twinThatGoesOn(game, games) {
  const rules = (each) =>
    JSON.stringify([valuesOf(each), each.slots, each.repeats, each.weights, each.bag, each.skips]);
  if (game.goal !== "win") return;
  if (!game.choice.game) return { ...game, goal: "placed", choice: { ...game.choice, goal: "placed" } };
  const twin = games.find((each) => each.goal === "placed" && rules(each) === rules(game));
  return twin && { ...twin, choice: { game: twin.game } };
}
