// Where a game stands. That follows from the address alone, so a move never waits for the server.
//
// The address has the game's steps as `moves`, of which the last few may be `undone`. In a dealt game a step
// is a slot, as in 2,4,0, where 0 is a skip. In one that is followed, draws are steps too, as in e:2,t:4,a.

import { wholeNumber } from "../common/address.js";
import { Refusal } from "../common/requests.js";
import { readBoard, readValue } from "./rules.js";

export const SKIP = 0;

export const isFollowing = (values) => values.mode === "follow";

function stepsOf({ moves = "", undone }) {
  const all = moves.split(/[,:]/).filter(Boolean);
  return { all, taken: all.slice(0, all.length - wholeNumber(undone, 0, all.length)) };
}

function withSteps(values, steps) {
  const joint = (place) => (!place ? "" : isFollowing(values) && place % 2 ? ":" : ",");
  return { moves: steps.map((step, place) => joint(place) + step).join(""), undone: "" };
}

// The board's `cells`, the `skips` left, the `draw` in hand if any, and the moves `played` since the `start`.
export function positionOf(game, values, deal) {
  const { all, taken } = stepsOf(values);
  const start = {
    cells: readBoard(game, isFollowing(values) ? (values.board ?? "") : ""),
    skips: values.skips ? wholeNumber(values.skips, 0, game.skips) : game.skips,
  };
  const [cells, steps, played, tilesPlaced] = [[...start.cells], [...taken], [], new Set()];
  const stream = [...deal];
  let { skips } = start;

  function nextDraw() {
    if (!cells.includes(null)) return undefined;
    if (isFollowing(values))
      return steps.length ? { draw: readValue(game, steps.shift(), cells) } : undefined;
    while (tilesPlaced.has(stream[0]?.tile)) stream.shift();
    return stream.shift();
  }
  let drawn = nextDraw();
  for (; steps.length; drawn = nextDraw()) {
    const slot = Number(steps.shift());
    if (!drawn || !isOpen({ cells, skips }, slot))
      throw new Refusal("The moves in this link do not fit its game.");
    played.push({ draw: drawn.draw, slot });
    if (slot === SKIP) skips -= 1;
    else {
      cells[slot - 1] = drawn.draw;
      tilesPlaced.add(drawn.tile);
    }
  }
  return {
    start,
    cells,
    skips,
    played,
    draw: drawn?.draw,
    canUndo: taken.length > 0,
    canRedo: taken.length < all.length,
  };
}

export const isOpen = ({ cells, skips }, slot) => (slot === SKIP ? skips > 0 : cells[slot - 1] === null);

// Each of these gives the changes to the address.

export function placing(values, slot) {
  const { all, taken } = stepsOf(values);
  // The move that was undone keeps those after it.
  return all[taken.length] === `${slot}` ? undoing(values, -1) : withSteps(values, [...taken, slot]);
}

// A draw that is entered takes the place of one in hand.
export function drawing(values, draw) {
  const { taken } = stepsOf(values);
  return withSteps(values, [...taken.slice(0, taken.length - (taken.length % 2)), draw]);
}

export function undoing(values, steps) {
  const { all, taken } = stepsOf(values);
  return { undone: wholeNumber(all.length - taken.length + steps, 0, all.length) || "" };
}

export function endingAfter(values, moves) {
  return withSteps(values, stepsOf(values).all.slice(0, moves * (isFollowing(values) ? 2 : 1)));
}
