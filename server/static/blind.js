// The blind game, with the odds on each slot.

import { get } from "./api.js";
import { element, table } from "./dom.js";

const signed = (chance) => (chance > 0 ? "+" : chance < 0 ? "−" : "") + percent(Math.abs(chance));

function percent(chance) {
  if (chance > 0 && chance < 1e-6) return `${(100 * chance).toExponential(0)}%`;
  return `${Number((100 * chance).toPrecision(chance < 0.001 ? 2 : 3))}%`;
}

const slotName = (slot) => slot || "skip";
const worth = (odds) => odds.expected_placed?.toFixed(2) ?? percent(odds.win_probability);
const isLost = (move) => move?.out_of_order || (move?.odds_after === 0 && move.expected_placed === null);

export async function startBlind(panel) {
  const [tile, board] = [".tile", ".board"].map((part) => panel.root.querySelector(part));
  let game, moves;

  function cellsAfter(played) {
    const cells = Array(game.slots).fill(null);
    for (const { draw, slot } of played) if (slot) cells[slot - 1] = draw;
    return cells;
  }

  // A draw by the weight that each value has left.
  function deal(cells) {
    const spelledOut = game.names ?? (game.alphabet && [...game.alphabet]);
    const values = spelledOut ?? Array.from({ length: game.value_count }, (_, index) => String(game.first_value + index));
    const weights = values.map((value, index) => {
      const [weight, placed] = [game.weights?.[index] ?? 1, cells.filter((cell) => cell === value).length];
      return game.repeats === "redraw" && placed ? 0 : game.bag ? weight - placed : weight;
    });
    let ticket = Math.floor(Math.random() * weights.reduce((sum, weight) => sum + weight));
    return values[weights.findIndex((weight) => (ticket -= weight) < 0)];
  }

  // Move on to the position after `played`, with the given draw or a dealt one.
  function turn(played, typedDraw) {
    const cells = cellsAfter(played);
    async function ask() {
      const written = played.map(({ draw, slot }) => `${draw}:${slot}`).join(" ");
      const review = played.length ? (await get("blind/review", { moves: written, game: game.game })).rows : [];
      if (!cells.includes(null) || isLost(review.at(-1))) return { review, ranking: [] };
      const draw = typedDraw ?? deal(cells);
      const position = { board: cells.map((cell) => cell ?? "_").join(","), draw, game: game.game };
      if (game.skips) position.skips_left = game.skips - played.filter(({ slot }) => !slot).length;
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
    if (odds(0)) board.append(slotButton(0, null, odds(0), draw, canWin));
    panel.show(verdict(game, review, ranking), reviewTable(review));
    if (hadFocus) (board.querySelector(".best") ?? panel.fields.deal).focus();
  }

  function slotButton(slot, cell, odds, draw, canWin) {
    const state = cell ? "filled" : odds?.best ? "best" : odds?.win_probability || odds?.expected_placed % 1 ? "" : "lost";
    const shown = cell ?? (odds ? worth(odds) : "");
    const onclick = () => turn([...moves, { draw, slot }]);
    const ariaLabel = `${slot ? `Slot ${slot}` : "Skip"}: ${shown || "empty"}${odds?.best ? ", best" : ""}`;
    const parts = [element("small", {}, `${slotName(slot)}`), element("b", {}, shown), element("small", {}, odds?.best ? "best" : "")];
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
    if (!panel.root.hidden && !isTyping && game.slots < 10) board.children[event.key === "0" ? game.slots : Number(event.key) - 1]?.click();
  });
  await restart();
}

function verdict(game, review, ranking) {
  const placed = review.filter((move) => move.slot && !move.out_of_order).length;
  const score = game.goal === "placed" ? ` You placed ${placed}.` : "";
  if (!ranking.length) return review.at(-1).odds_after ? "You win!" : `That board can no longer be filled in order.${score}`;
  if (!ranking[0].best) return `Every slot loses with this draw.${score} Start a new game.`;
  const keys = game.slots < 10 ? ", or press its number" : "";
  const best = game.goal === "placed" ? `places ${worth(ranking[0])} on average` : `wins ${game.exact ? "" : "at least "}${worth(ranking[0])}`;
  const rules = game.house_rules ? ` House rules: ${game.house_rules}.` : "";
  const bound = game.exact ? "" : " This game is too large to solve exactly, so these are the odds of a strategy that you can play.";
  return `Choose a slot${keys}. The best ${best}.${rules}${bound}`;
}

function reviewTable(review) {
  const rows = review.map((move) => ({
    move: move.move,
    draw: move.draw,
    slot: slotName(move.slot),
    "best slot": move.best_slots.map(slotName),
    "odds before": percent(move.odds_before),
    "odds after": percent(move.odds_after),
    luck: signed(move.luck),
    choice: move.best_slots.includes(move.slot) ? "best" : signed(move.choice),
    kept: move.out_of_order ? "out of order" : move.kept === null ? "" : percent(move.kept),
  }));
  return table(rows, undefined, Object.keys(rows[0] ?? {}));
}
