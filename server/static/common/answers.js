// Waiting for an answer, such that none is ever shown beside another question than its own.

import { useLayoutEffect, useMemo, useState } from "../vendor/preact.js";

const failed = new Set();

// Ask again whatever has failed. Any change of address does, so nothing stays broken.
export function retryAll() {
  for (const retry of [...failed]) retry();
}
addEventListener("online", retryAll);

// What `ask(signal)` gives for these `inputs`: a `value`, an `error`, or `isWaiting`. Without `ask`, none.
export function useAnswer(ask, inputs) {
  const [attempt, setAttempt] = useState(0);
  const [settled, setSettled] = useState({});
  const question = useMemo(() => ({}), [Boolean(ask), attempt, ...inputs]);
  useLayoutEffect(() => {
    if (!ask) return;
    const asking = new AbortController();
    const retry = () => setAttempt((count) => count + 1);
    const settle = (outcome) => {
      if (asking.signal.aborted) return;
      if (outcome.error && !outcome.error.isRefusal) failed.add(retry);
      setSettled({ question, ...outcome });
    };
    new Promise((resolve) => resolve(ask(asking.signal))).then(
      (value) => settle({ value }),
      (error) => settle({ error }),
    );
    return () => {
      asking.abort();
      failed.delete(retry);
    };
  }, [question]);
  return settled.question === question ? settled : { isWaiting: Boolean(ask) };
}
