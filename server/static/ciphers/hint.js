// Whether a puzzle's solution is the only one, and the letters that would make it so.

import { useAnswer } from "../common/answers.js";
import { takenBy } from "../common/fields.js";
import { counted } from "../common/numbers.js";
import { Button, Failure, Waiting } from "../common/parts.js";
import { post } from "../common/requests.js";
import { html } from "../vendor/preact.js";
import { textOf, withGiven } from "./givens.js";

export function Hint({ parameters, onGivens }) {
  const body = takenBy("cipher/hint", parameters);
  const asked = useAnswer((signal) => post("cipher/hint", body, signal), [JSON.stringify(body)]);
  const [hint] = asked.value?.rows ?? [];
  const pairs = Object.entries(hint?.givens ?? {});
  const use = () => onGivens((known) => pairs.reduce((text, pair) => withGiven(text, ...pair), known));
  const waiting = asked.isWaiting && html`<${Waiting}>Looking for a hint…<//>`;
  return html`
    <div class="note hint">
      <p role="status">${hint ? wordsOf(hint, pairs) : waiting}</p>
      ${pairs.length > 0 && html`<${Button} class="small" onClick=${use}>Use the hint<//>`}
      <${Failure} error=${asked.error} />
    </div>`;
}

function wordsOf({ unique, solutions, plaintext, fewest }, pairs) {
  if (unique) return "No hint is needed: only one key makes every word a known one.";
  if (plaintext === null) return "There is no hint, since no key makes known words of this.";
  const keys = solutions === null ? "Very many keys" : solutions ? counted(solutions, "key") : "No keys";
  const found = `${keys} ${solutions === 1 ? "makes" : "make"} every word a known one.`;
  if (!pairs.length) return found;
  const enough = `${counted(pairs.length, "letter")} ${fewest ? "must be given" : "will do"}`;
  return html`${found} To settle the best solution, ${enough}: <code>${textOf(pairs)}</code>`;
}
