// A puzzle's solutions: the chosen one letter by letter, and all of them as a list.

import { useAddress, wholeNumber } from "../common/address.js";
import { List, useList } from "../common/list.js";
import { fixed } from "../common/numbers.js";
import { Button, CopyButton, Notes, Waiting } from "../common/parts.js";
import { inMemory } from "../common/sources.js";
import { html, useMemo, useRef } from "../vendor/preact.js";
import { KINDS } from "./fields.js";
import { pairsOf, withGiven } from "./givens.js";
import { Letters } from "./letters.js";

const LONGEST_IN_A_LIST = 300;
const RULES = {
  caesar: "a Caesar shift",
  atbash: "Atbash",
  affine: "an affine cipher",
  k1: "a K1 alphabet",
  k2: "a K2 alphabet",
  k3: "a K3 alphabet",
};

export function Solutions({ solved, givens, onGivens }) {
  const { values, go } = useAddress({ rank: "1" });
  const { rows, kind, notes } = solved.value ?? {};
  const chosen = rows?.[wholeNumber(values.rank, 1, rows.length) - 1];
  const source = useMemo(() => rows && inMemory(rows, { order: "rank", summary: summaryOf(rows) }), [rows]);
  const list = useList({ value: source });
  const choice = (text, { rank }) => html`
    <${Button} class="link" aria-pressed=${rank === chosen.rank} onClick=${() => go({ rank })}>
      ${differences(text.slice(0, LONGEST_IN_A_LIST), rows[0].plaintext)}
      ${text.length > LONGEST_IN_A_LIST && "…"}
    <//>`;
  const columns = [
    { name: "rank", title: "Rank" },
    { name: "plaintext", title: "Plaintext", isProse: true, show: choice },
    {
      name: "score",
      title: "Score",
      isNumber: true,
      show: fixed(1),
      hint: "Each point is ten times as likely",
    },
  ];
  return html`
    <${Solution} ...${{ kind, chosen, givens, onGivens }} isWaiting=${solved.isWaiting} error=${solved.error} />
    <${Notes} notes=${notes} />
    <${List} list=${list} columns=${columns} noun="solution" isChosen=${(row) => row === chosen} />`;
}

function Solution({ kind, chosen, givens, isWaiting, error, onGivens }) {
  // While the puzzle is solved again, its cells stay, so that the next letter can be typed.
  const layout = useRef();
  if (chosen) layout.current = { kind, solution: chosen };
  if (!layout.current && !isWaiting) return null;

  const otherwise = isWaiting ? html`<${Waiting}>Solving…<//>` : !error && "No solution.";
  const onClear = () => onGivens(() => "");
  const onGive = (symbol, letter) => onGivens((known) => withGiven(known, symbol, letter));
  const letters = html`
    <${Letters} ...${layout.current} isCurrent=${Boolean(chosen)} givens=${pairsOf(givens)}
      onGive=${onGive} />
    <p class="legend faint">
      Type over a letter to fix it and solve again, or delete it to set it free.
      <span class="given">Known</span> <span class="guess">A guess</span>
    </p>`;
  return html`
    <div class="card solution" aria-busy=${isWaiting}>
      <div class="list-bar">
        <p role="status">${chosen ? captionOf(kind, chosen) : otherwise}</p>
        ${givens && html`<${Button} class="small" onClick=${onClear}>Clear known letters<//>`}
        ${chosen && html`<${CopyButton} text=${() => chosen.plaintext}>Copy plaintext<//>`}
      </div>
      ${layout.current && letters}
    </div>`;
}

const summaryOf = (rows) =>
  rows.length > 0 && (rows[0].exhaustive ? "and no other key fits" : "(other keys may fit)");

function captionOf(kind, { rank, alphabet, keyword, unknown_words }) {
  const rule =
    alphabet &&
    `The key is ${RULES[alphabet] ?? alphabet}${keyword ? `, with the keyword “${keyword}”` : ""}.`;
  const unknown = unknown_words.length > 0 && `Unknown words: ${unknown_words.slice(0, 20).join(", ")}.`;
  const facts = [`Read as: ${(KINDS[kind] ?? kind).toLowerCase()}.`, rule, unknown].filter(Boolean).join(" ");
  return html`<b>${rank === 1 ? "Best solution." : `Solution ${rank}.`}</b> ${facts}`;
}

// The text, with the words that the best solution lacks marked.
function differences(text, best) {
  const words = new Set(best.split(/\s+/));
  return text
    .split(/(\s+)/)
    .map((word) => (!word.trim() || words.has(word) ? word : html`<mark>${word}</mark>`));
}
