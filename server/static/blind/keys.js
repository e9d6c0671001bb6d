// Playing by keyboard. In a followed game, a key that a draw can start with always types one.

import { html, useLayoutEffect, useMemo, useRef } from "../vendor/preact.js";
import { SKIP } from "./position.js";
import { valuesOf } from "./rules.js";

const MOST_SLOTS_BY_KEY = 9;
const ARROWS = ["arrowleft", "arrowright"];

// Returns the help for the keys. `board` and `entry` are refs to the board and to the box for a draw.
export function useKeys({ game, following, isShown, board, entry }, { place, undo, redo, toggleOdds }) {
  const initials = useMemo(
    () => new Set(following ? valuesOf(game).map(([initial]) => initial) : []),
    [game, following],
  );
  const slots = Array.from({ length: game.slots }, (_, index) => `${index + 1}`);
  const placesByKey = game.slots <= MOST_SLOTS_BY_KEY && !slots.some((key) => initials.has(key));
  const named = [
    game.skips > 0 && ["skip", "s0", () => place(SKIP)],
    ["undo", "u,", undo],
    ["redo", "r.", redo],
    !following && ["odds", "o", toggleOdds],
  ]
    .filter(Boolean)
    .map(([name, keys, action]) => ({ name, key: [...keys].find((key) => !initials.has(key)), action }))
    .filter(({ key }) => key);
  const actions = new Map([
    ...(placesByKey ? slots : []).map((key) => [key, () => place(Number(key))]),
    ...named.map(({ key, action }) => [key, action]),
    ...ARROWS.map((key) => [key, () => focusOnSlot(board.current)]),
  ]);

  useKeyDown((event) => {
    const key = event.key?.toLowerCase();
    const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented);
    const isTyping =
      event.target.closest("input, textarea") && (event.target !== entry.current || event.target.value);
    if (!isShown || !isPlain || isTyping) return;
    // A key that is held down would play draws that nobody has seen.
    if (event.repeat && (key === "enter" || actions.has(key))) return event.preventDefault();
    if (initials.has(key)) entry.current?.focus();
    // On the menu of games, a letter would choose one.
    const isOnMenu = document.activeElement.matches("select") && /^\S$/u.test(key);
    if (actions.has(key) || isOnMenu) event.preventDefault();
    actions.get(key)?.();
  });
  const toPlace = placesByKey
    ? html`<kbd>1</kbd>–<kbd>${game.slots}</kbd> place`
    : html`<kbd>←</kbd><kbd>→</kbd> choose`;
  return html`
    <small class="keys">
      ${following && html`<kbd>Enter</kbd> play best${" "}`}${toPlace}
      ${named.map(({ name, key }) => html`${" "}<kbd>${key.toUpperCase()}</kbd> ${name}`)}
    </small>`;
}

function focusOnSlot(board) {
  (board.querySelector(".best") ?? board.querySelector('.slot[aria-disabled="false"]'))?.focus();
}

function useKeyDown(handle) {
  const latest = useRef();
  latest.current = handle;
  useLayoutEffect(() => {
    const onKeyDown = (event) => latest.current(event);
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);
}
