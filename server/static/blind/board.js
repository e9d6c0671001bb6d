// The row of slots, with the odds of each if there is a ranking.

import { arrowsAmong, Button, classes } from "../common/parts.js";
import { html, useLayoutEffect } from "../vendor/preact.js";
import { worthOf, worthText } from "./judgement.js";
import { isOpen, SKIP } from "./position.js";

const MOST_LARGE_SLOTS = 6;

export function Board({ game, position, ranking, canPlace, box, onPlace }) {
  // A draw from the keypad leaves the focus on the board, so that Enter then plays it best.
  useLayoutEffect(() => {
    if (document.activeElement === box.current)
      box.current.querySelector(".best")?.focus({ preventScroll: true });
  });

  function slotButton(slot) {
    const cell = position.cells[slot - 1];
    const odds = ranking?.find((row) => row.slot === slot);
    const worth = odds && worthText(game, worthOf(odds));
    const name = slot === SKIP ? `Skip, ${position.skips} left` : `Slot ${slot}`;
    const said = [cell?.toUpperCase() ?? worth ?? (slot !== SKIP && "empty"), odds?.best && "best"].filter(
      Boolean,
    );
    const text = cell ?? worth?.replace(/^1 in /, "1 in\n") ?? "";
    const longestWord = Math.max(1, ...text.split(/\s/).map((word) => word.length));
    const isLatest = slot !== SKIP && position.played.at(-1)?.slot === slot;
    const look = { slot: true, skip: slot === SKIP, filled: cell, latest: isLatest, best: odds?.best };
    return html`
      <${Button} key=${slot} class=${classes({ ...look, lost: odds && !worthOf(odds) })}
        off=${!canPlace || !isOpen(position, slot)} onClick=${() => onPlace(slot)}
        aria-label=${said.length ? `${name}: ${said.join(", ")}` : name}>
        <small>${slot === SKIP ? name : slot} </small>
        <b style=${{ "--characters": `${longestWord}` }}>${text}</b>
        <small> ${odds?.best && "best"}</small>
      <//>`;
  }
  const isLong = game.slots > MOST_LARGE_SLOTS;
  return html`
    <div ref=${box} class=${classes({ board: true, long: isLong, spelled: game.alphabet })} role="group"
      aria-label="Board" tabindex="-1" style=${{ "--slots": `${game.slots}` }}
      onKeyDown=${arrowsAmong('.slot[aria-disabled="false"], .slot:focus')}>
      ${position.cells.map((_, index) => slotButton(index + 1))}
      ${game.skips > 0 && slotButton(SKIP)}
    </div>`;
}
