// Waiting for an answer, such that none is ever shown beside another question than its own.

import { useLayoutEffect, useMemo, useState } from "../vendor/preact.js";

const failed = new Set();

// Ask again whatever has failed. Any change of address does, so nothing stays broken.
export function retryAll() {
  for (const retry of [...failed]) retry();
}
addEventListener("online", retryAll);

// What `ask(signal)` gives for these `inputs`: a `value`, an `error`, or `isWaiting`. Without `ask`, none.
// `again` asks anew, as the file may have changed.
export function useAnswer(ask, inputs) {
  const [attempt, setAttempt] = useState(0);
  const [settled, setSettled] = useState({});
  const again = () => setAttempt((count) => count + 1);
  const question = useMemo(() => ({}), [Boolean(ask), attempt, ...inputs]);
  useLayoutEffect(() => {
    if (!ask) return;
    const asking = new AbortController();
    const settle = (outcome) => {
      if (asking.signal.aborted) return;
      if (outcome.error && !outcome.error.isRefusal) failed.add(again);
      setSettled({ question, ...outcome });
    };
    new Promise((resolve) => resolve(ask(asking.signal))).then(
      (value) => settle({ value }),
      (error) => settle({ error }),
    );
    return () => {
      asking.abort();
      failed.delete(again);
    };
  }, [question]);
  return { ...(settled.question === question ? settled : { isWaiting: Boolean(ask) }), again };
}
