// Where a game stands. That follows from the address alone, so a move never waits for the server.
//
// The address has the game's steps as `moves`, of which the last few may be `undone`. In a dealt game a step
// is a slot, as in 2,4,0, where 0 is a skip. In one that is followed, draws are steps too, as in e:2,t:4,a.

import { wholeNumber } from "../common/address.js";
import { Refusal } from "../common/requests.js";
import { readBoard, readValue } from "./rules.js";

export const SKIP = 0;

export const isFollowing = (values) => values.mode === "follow";

// The board's `cells`, the `skips` left, the `draw` in hand if any, and the moves `played` since the `start`.
// Of all its `steps`, so many are `taken`. Play stops before one that does not fit, and `misfit` says why.
export function positionOf(game, values, deal) {
  const following = isFollowing(values);
  const steps = (values.moves ?? "").split(/[,:]/).filter(Boolean);
  const start = {
    cells: readBoard(game, following ? (values.board ?? "") : ""),
    skips: values.skips_left ? wholeNumber(values.skips_left, 0, game.skips) : game.skips,
  };
  const [cells, played, tilesPlaced] = [[...start.cells], [], new Set()];
  const stream = [...deal];
  let { skips } = start;
  let drawn = following ? undefined : stream.shift();

  function take(step) {
    if (!cells.includes(null)) throw new Refusal("The board is full.");
    if (!drawn) {
      drawn = { draw: readValue(game, step, cells) };
      return;
    }
    const slot = Number(step);
    if (!isOpen({ cells, skips }, slot))
      throw new Refusal(slot === SKIP ? "No skip is left." : `Slot ${step} is not free.`);
    played.push({ draw: drawn.draw, slot });
    if (slot === SKIP) skips -= 1;
    else {
      cells[slot - 1] = drawn.draw;
      tilesPlaced.add(drawn.tile);
    }
    while (stream.length && tilesPlaced.has(stream[0].tile)) stream.shift();
    drawn = cells.includes(null) ? stream.shift() : undefined;
  }
  let [taken, misfit] = [0];
  try {
    for (; taken < steps.length - wholeNumber(values.undone, 0); taken++) take(steps[taken]);
  } catch (error) {
    if (!error.isRefusal) throw error;
    misfit = `Move ${played.length + 1} does not fit. ${error.message} The game stands just before it.`;
  }
  return { start, cells, skips, played, draw: drawn?.draw, following, steps, taken, misfit };
}

export const isOpen = ({ cells, skips }, slot) => (slot === SKIP ? skips > 0 : cells[slot - 1] === null);

// The draws of a followed game that Redo would bring back.
export const laterDraws = ({ following, steps, taken }) =>
  steps.filter((_, place) => following && place >= taken && place % 2 === 0);

// Each of these gives the changes to the address.

// The game after so many of its steps.
export const after = ({ steps }, taken) => ({
  undone: steps.length - wholeNumber(taken, 0, steps.length) || "",
});

// A followed game's later steps are facts, and outlast a correction. A dealt game's were only choices.
function withStep({ following, steps }, place, step) {
  const later = following || steps[place] === step ? steps.slice(place + 1) : [];
  const joint = (place) => (!place ? "" : following && place % 2 ? ":" : ",");
  const moves = [...steps.slice(0, place), step, ...later].map((each, place) => joint(place) + each);
  return { moves: moves.join(""), undone: later.length || "" };
}

export const placing = (position, slot) => withStep(position, position.taken, `${slot}`);

// A draw that is entered takes the place of the one in hand, or else of the next that was undone.
export const placeOfDraw = ({ taken }) => taken - (taken % 2);
export const drawing = (position, draw) => withStep(position, placeOfDraw(position), draw);
