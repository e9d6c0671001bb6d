// What a player can do. Steps are taken in order, also where one has to wait for the odds.

import { useLayoutEffect, useRef, useState } from "../vendor/preact.js";
import { after, drawing, isOpen, placeOfDraw, placing } from "./position.js";
import { readValue } from "./rules.js";

const WAIT = Symbol("try this step again after the next change");
const STOP = Symbol("drop the steps after this one");

// The steps, the `refusal` of the last draw that was typed, and the draw that it `replaced`.
export function useSteps({ game, position, judged, hasFailed, board, entry, progress }) {
  const { values, go, isLatest } = progress;
  const [refusal, setRefusal] = useState();
  const [replacement, setReplacement] = useState({});
  useLayoutEffect(() => setRefusal(), [game, values.moves, values.undone, values.board]);
  const wasTyped = useRef(false);

  function place(slot) {
    if (position.draw && !judged?.ending && isOpen(position, slot)) go(placing(position, slot));
    if (wasTyped.current) entry.current?.focus();
  }
  function placeBest() {
    if (hasFailed || judged?.ending) return STOP;
    if (position.draw) return judged ? place(judged.ranking[0].slot) : WAIT;
  }
  function type(text) {
    wasTyped.current = true;
    try {
      const [draw, before] = [readValue(game, text, position.cells), position.steps[placeOfDraw(position)]];
      go(drawing(position, draw));
      setReplacement({ ...drawing(position, draw), before: before !== draw && before });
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
  const { taken, misfit } = position;
  const canRedo = taken < position.steps.length && !misfit && judged?.ending !== "move";
  const steps = useTurns(isLatest, {
    ...{ place, placeBest, type, pick },
    undo: () => taken > 0 && go(after(position, taken - 1), { help: "usedUndo" }),
    redo: () => canRedo && go(after(position, taken + 1)),
    toggleOdds: () =>
      go({ odds: values.odds ? "" : "shown" }, { replace: true, help: !judged?.ending && "usedOdds" }),
  });
  const isAsLeft = replacement.moves === values.moves && `${replacement.undone}` === (values.undone ?? "");
  return { ...steps, canRedo, refusal, replaced: isAsLeft && replacement.before };
}

// Functions with the names of `steps`. Each runs once the one before it is drawn, and so sees its outcome.
function useTurns(isLatest, steps) {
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
