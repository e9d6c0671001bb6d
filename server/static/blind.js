// The blind game, with the odds on each slot.

import { get } from "./api.js";
import { element, table } from "./dom.js";

const signed = (chance) => (chance > 0 ? "+" : chance < 0 ? "−" : "") + percent(Math.abs(chance));

function percent(chance) {
  if (chance > 0 && chance < 1e-6) return `${(100 * chance).toExponential(0)}%`;
  return `${Number((100 * chance).toPrecision(chance < 0.001 ? 2 : 3))}%`;
}

export async function startBlind(panel) {
  const [tile, board] = [".tile", ".board"].map((part) => panel.root.querySelector(part));
  let game, moves;

  function cellsAfter(played) {
    const cells = Array(game.slots).fill(null);
    for (const { draw, slot } of played) cells[slot - 1] = draw;
    return cells;
  }

  function deal(cells) {
    const index = Math.floor(Math.random() * game.value_count);
    const draw = game.alphabet ? [...game.alphabet][index] : String(game.first_value + index);
    return game.repeats === "redraw" && cells.includes(draw) ? deal(cells) : draw;
  }

  // Move on to the position after `played`, with the given draw or a dealt one.
  function turn(played, typedDraw) {
    const cells = cellsAfter(played);
    async function ask() {
      const written = played.map(({ draw, slot }) => `${draw}:${slot}`).join(" ");
      const review = played.length ? (await get("blind/review", { moves: written, game: game.game })).rows : [];
      if (!cells.includes(null) || review.at(-1)?.odds_after === 0) return { review, ranking: [] };
      const draw = typedDraw ?? deal(cells);
      const position = { board: cells.map((cell) => cell ?? "_").join(","), draw, game: game.game };
      return { review, draw, ranking: (await get("blind/rank", position)).rows };
    }
    return panel.run(ask, (answer) => show(played, cells, answer), { keepOnError: true });
  }

  function show(played, cells, { review, draw, ranking }) {
    const hadFocus = board.contains(document.activeElement);
    moves = played;
    tile.textContent = draw ?? "";
    board.classList.toggle("long", game.slots > 5);
    const canWin = ranking[0]?.best;
    const odds = (slot) => ranking.find((row) => row.slot === slot);
    board.replaceChildren(...cells.map((cell, place) => slotButton(place + 1, cell, odds(place + 1), draw, canWin)));
    panel.show(verdict(review, ranking), reviewTable(review));
    if (hadFocus) (board.querySelector(".best") ?? panel.fields.deal).focus();
  }

  function slotButton(slot, cell, odds, draw, canWin) {
    const state = cell ? "filled" : odds?.best ? "best" : odds?.win_probability ? "" : "lost";
    const shown = cell ?? (odds ? percent(odds.win_probability) : "");
    const onclick = () => turn([...moves, { draw, slot }]);
    const ariaLabel = `Slot ${slot}: ${shown || "empty"}${odds?.best ? ", best" : ""}`;
    const parts = [element("small", {}, `${slot}`), element("b", {}, shown), element("small", {}, odds?.best ? "best" : "")];
    return element("button", { className: `slot ${state}`, disabled: !odds || !canWin, onclick, ariaLabel }, ...parts);
  }

  function restart() {
    game = games.find((row) => row.game === panel.fields.game.value);
    return turn([]);
  }

  panel.onSubmit(() => {
    const draw = panel.fields.draw.value.trim().toLowerCase();
    panel.fields.draw.value = "";
    if (draw && moves) turn(moves, draw);
  });
  const games = (await get("blind/games")).rows;
  if (!games.length) throw new Error("The file has no games. Run `letterbase build`.");
  panel.fields.game.append(...games.map((row) => new Option(row.game, row.game, false, row.game === "letters")));
  panel.fields.game.addEventListener("change", restart);
  panel.fields.deal.addEventListener("click", restart);
  addEventListener("keydown", (event) => {
    const isTyping = event.target.matches("input, select, textarea") || event.ctrlKey || event.metaKey || event.altKey;
    if (!panel.root.hidden && !isTyping && game.slots < 10) board.children[Number(event.key) - 1]?.click();
  });
  await restart();
}

function verdict(review, ranking) {
  if (!ranking.length) return review.at(-1).odds_after ? "You win!" : "That board can no longer be filled in order.";
  if (!ranking[0].best) return "Every slot loses with this draw. Start a new game.";
  const keys = ranking.length + review.length < 10 ? ", or press its number" : "";
  return `Choose a slot${keys}. The best wins ${percent(ranking[0].win_probability)}.`;
}

function reviewTable(review) {
  const rows = review.map((move) => ({
    move: move.move,
    draw: move.draw,
    slot: move.slot,
    "best slot": move.best_slots,
    "odds before": percent(move.odds_before),
    "odds after": percent(move.odds_after),
    luck: signed(move.luck),
    choice: move.choice ? signed(move.choice) : "best",
  }));
  return table(rows, undefined, Object.keys(rows[0] ?? {}));
}
