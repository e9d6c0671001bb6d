// What the server makes of a position: each slot's odds, whether the game is over, and the review so far.

import { chance } from "../common/numbers.js";
import { get } from "../common/requests.js";
import { SKIP } from "./position.js";
import { boardText, valuesOf } from "./rules.js";

// What the game's goal asks for: the chance of a win, or the draws that are placed on average.
export const worthOf = (row) => row.expected_placed ?? row.win_probability;
export const worthText = (game, worth) => (game.goal === "placed" ? worth.toFixed(2) : chance(worth));

export async function judge(game, { start, cells, skips, played, draw }, signal) {
  const ask = async (route, parameters) =>
    (await get(`blind/${route}`, { ...game.choice, ...parameters }, signal)).rows;
  const at = (position) => ({
    board: boardText(game, position.cells),
    ...(game.skips && { skips_left: position.skips }),
  });
  // A review starts from the empty board, and needs a slot even for the draw that loses.
  const setUp = [
    ...Array(game.skips - start.skips).fill({ draw: valuesOf(game)[0], slot: SKIP }),
    ...start.cells.flatMap((cell, place) => (cell === null ? [] : { draw: cell, slot: place + 1 })),
  ];
  const all = [...setUp, ...played, ...(draw ? [{ draw, slot: cells.indexOf(null) + 1 }] : [])];
  const [[first], [now], ranking, reviewed] = await Promise.all([
    ask("odds", at(start)),
    ask("odds", at({ cells, skips })),
    draw ? ask("rank", { ...at({ cells, skips }), draw }) : [],
    all.length ? ask("review", { moves: all.map((move) => `${move.draw}:${move.slot}`).join() }) : [],
  ]);

  const isStuck = !(now.expected_placed || now.upper_bound);
  const losingDraw = !isStuck && draw && !ranking[0].best;
  const rows = reviewed.slice(setUp.length, setUp.length + played.length + (losingDraw ? 1 : 0));
  const lost = rows.findIndex((row) => row.out_of_order || !(row.expected_placed ?? row.odds_after));
  const broken = reviewed.slice(0, setUp.length + played.length).findIndex((row) => row.out_of_order);
  return {
    start: worthOf(first),
    worth: worthOf(now),
    upperBound: now.upper_bound,
    ranking: isStuck ? [] : ranking,
    ending: isStuck ? "move" : losingDraw ? "draw" : cells.includes(null) ? undefined : "win",
    // Quick clicks may have gone on after the move that lost.
    movesThatCount: !worthOf(first) ? 0 : lost < 0 ? Infinity : lost + 1,
    placed: all
      .slice(0, broken < 0 ? setUp.length + played.length : broken)
      .filter(({ slot }) => slot !== SKIP).length,
    review: withFactors(rows, worthOf(first), played.length),
  };
}

// `luck` and `choice` as what they multiplied the odds by, which reads alike in small games and large.
function withFactors(rows, start, movesPlayed) {
  let before = start;
  return rows.map((row, place) => {
    const after = row.expected_placed ?? row.odds_after;
    const atBest = row.kept ? after / row.kept : (row.expected_placed ?? -row.choice);
    const move = {
      move: place + 1,
      draw: row.draw,
      slot: place < movesPlayed ? row.slot : null,
      best_slots: row.best_slots,
      before,
      after,
      luck: atBest / before,
      choice: place < movesPlayed && atBest ? after / atBest : null,
    };
    before = after;
    return move;
  });
}
