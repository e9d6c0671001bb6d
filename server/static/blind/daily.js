// The daily game. Everyone has the same deal, so its moves are kept by the browser, and no link has them.

import { addressOf, useAddress } from "../common/address.js";
import { CopyButton } from "../common/parts.js";
import { kept } from "../common/storage.js";
import { html, useState } from "../vendor/preact.js";
import { keyOf } from "./home.js";
import { isFollowing } from "./position.js";

const store = kept("localStorage", "daily");
const NOT_BEGUN = { moves: "", undone: "", odds: "", skips_left: "" };
const HELPS = { usedUndo: "undo", usedOdds: "the odds" };
let days = {};

export const isDaily = (values) => !isFollowing(values) && /^\d{4}-\d\d-\d\d$/.test(values.seed);

// The player's own date, so that the daily game changes at their midnight.
export function today() {
  const now = new Date();
  return new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

// Like `useAddress`, with a daily game's progress among the values. `go` notes the `help` that a step took,
// and `playOn` takes the moves to another game.
export function useProgress(game) {
  const address = useAddress();
  const [, redraw] = useState();
  const { seed } = address.values;
  if (!isDaily(address.values)) return { ...address, playOn: address.go };

  days = store.read(days);
  const dayOf = (choice) => `${seed} ${keyOf(choice)}`;
  const progress = days[dayOf(game.choice)];
  function keep(choice, kept) {
    days = store.write({ ...store.read(days), [dayOf(choice)]: kept });
    redraw({});
  }
  const go = (changes, { help } = {}) =>
    keep(game.choice, { ...progress, ...changes, ...(help && { [help]: true }) });
  // Another game takes these moves only if it has none of its own.
  function playOn(choice) {
    keep(choice, days[dayOf(choice)] ?? progress);
    address.go(choice);
  }
  const isLatest = () => address.isLatest() && days[dayOf(game.choice)] === progress;
  return { ...address, values: { ...address.values, ...NOT_BEGUN, ...progress }, go, playOn, isLatest };
}

// A square for each move, which tells how well it was chosen, and neither its draw nor its slot.
export function Result({ game, values, judged: { ending, placed, review } }) {
  const square = ({ slot, best_slots }) => (slot === null ? "⬛" : best_slots.includes(slot) ? "🟩" : "🟨");
  const helps = Object.keys(HELPS).filter((help) => values[help]);
  const outcome = ending === "win" ? "won" : `placed ${placed} of ${game.slots}`;
  const text = [
    `letterbase ${values.seed}, ${game.choice.game ?? game.description}: ${outcome}${helps.length ? `, with ${helps.map((help) => HELPS[help]).join(" and ")}` : ""}`,
    review.map(square).join(""),
    new URL(addressOf("blind", { ...game.choice, seed: values.seed }), location.href),
  ].join("\n");
  return html`
    <div class="note result">
      <pre>${text}</pre>
      <${CopyButton} text=${() => text}>Copy result<//>${" "}
      <small>🟩 the best choice, 🟨 another, ⬛ no slot saved the game</small>
    </div>`;
}
