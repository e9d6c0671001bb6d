// What a player can do. Steps are taken in order, also where one has to wait for the odds.

import { useAddress } from "../common/address.js";
import { useLayoutEffect, useRef, useState } from "../vendor/preact.js";
import { drawing, isFollowing, isOpen, placing, undoing } from "./position.js";
import { readValue } from "./rules.js";

const WAIT = Symbol("try this step again after the next change");
const STOP = Symbol("drop the steps after this one");

// The steps, and the `refusal` of the last draw that was typed.
export function useSteps({ game, position, judged, hasFailed, board, entry }) {
  const { values, go } = useAddress();
  const [refusal, setRefusal] = useState();
  useLayoutEffect(() => setRefusal(), [game, values.moves, values.undone, values.board]);
  const wasTyped = useRef(false);

  function place(slot) {
    if (position.draw && !judged?.ending && isOpen(position, slot)) go((now) => placing(now, slot));
    if (wasTyped.current) entry.current?.focus();
  }
  function placeBest() {
    if (hasFailed || judged?.ending) return STOP;
    if (position.draw) return judged ? place(judged.ranking[0].slot) : WAIT;
  }
  function type(text) {
    wasTyped.current = true;
    try {
      go((now) => drawing(now, readValue(game, text, position.cells)));
      setRefusal();
    } catch (error) {
      if (!error.isRefusal) throw error;
      setRefusal(error);
      return STOP;
    }
  }
  function pick(value) {
    const outcome = type(value);
    wasTyped.current = false;
    board.current.focus({ preventScroll: true });
    return outcome;
  }
  const steps = useTurns({
    ...{ place, placeBest, type, pick },
    undo: () => go((now) => undoing(now, 1)),
    redo: () => go((now) => undoing(now, -1)),
    toggleOdds: () => go((now) => !isFollowing(now) && { odds: now.odds ? "" : "shown" }, { replace: true }),
  });
  return { ...steps, refusal };
}

// Functions with the names of `steps`. Each runs once the one before it is drawn, and so sees its outcome.
function useTurns(steps) {
  const { isLatest } = useAddress();
  const waiting = useRef([]).current;
  function goOn() {
    while (waiting.length && isLatest()) {
      const [name, value] = waiting[0];
      const outcome = steps[name](value);
      if (outcome === WAIT) return;
      waiting.splice(0, outcome === STOP ? waiting.length : 1);
    }
  }
  useLayoutEffect(goOn);
  const inTurn = (name) => (value) => {
    waiting.push([name, value]);
    goOn();
  };
  return Object.fromEntries(Object.keys(steps).map((name) => [name, inTurn(name)]));
}
