// Playing by keyboard.

import { html, useLayoutEffect, useRef } from "../vendor/preact.js";

const MOST_SLOTS_BY_KEY = 9;

export function slotKeys({ slots }) {
  return slots > MOST_SLOTS_BY_KEY ? [] : Array.from({ length: slots }, (_, index) => index + 1);
}

export function useKeys(isShown, actions) {
  const current = useRef();
  current.current = isShown ? actions : {};
  useLayoutEffect(() => {
    function onKeyDown(event) {
      const action = current.current[event.key?.toLowerCase()];
      const isPlain = !(event.ctrlKey || event.metaKey || event.altKey);
      if (!action || !isPlain || event.target.closest("input, select, textarea")) return;
      event.preventDefault();
      action();
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);
}

export function KeyHelp({ game, following }) {
  const toPlace = slotKeys(game).length
    ? html`<kbd>1</kbd>–<kbd>${game.slots}</kbd> place`
    : html`<kbd>←</kbd><kbd>→</kbd> choose`;
  return html`
    <small class="keys">
      ${toPlace}${game.skips > 0 && html` <kbd>S</kbd> skip`} <kbd>U</kbd> undo <kbd>R</kbd> redo
      ${!following && html` <kbd>O</kbd> odds`}
    </small>`;
}
