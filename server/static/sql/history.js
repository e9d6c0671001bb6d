// The queries that were run or set aside, newest first. This browser keeps them.

import { addressOf } from "../common/address.js";
import { Button } from "../common/parts.js";
import { html, useState } from "../vendor/preact.js";

const KEY = "letterbase.history";
const MOST_KEPT = 100;

// Storage may be off or full, and then the history lasts as long as the page.
function stored(fallback) {
  try {
    return JSON.parse(localStorage.getItem(KEY)) ?? fallback;
  } catch {
    return fallback;
  }
}

function store(entries) {
  try {
    localStorage.setItem(KEY, JSON.stringify(entries));
  } catch {}
  return entries;
}

// An entry is a query's values in the address. `remember` reads the store anew, since other tabs add to it.
export function useHistory() {
  const [entries, setEntries] = useState(() => stored([]));
  const remember = (entry) =>
    setEntries((known) => {
      const others = stored(known).filter((other) => JSON.stringify(other) !== JSON.stringify(entry));
      return store([entry, ...others].slice(0, MOST_KEPT));
    });
  return { entries, remember, clear: () => setEntries(store([])) };
}

export function History({ history: { entries, clear }, onLeave }) {
  const line = ({ q, ...parameters }) => html`
    <li>
      <a href=${addressOf("sql", { q, ...parameters })} title=${q} onClick=${onLeave}>
        ${[q, ...Object.entries(parameters).map((pair) => pair.join(" = "))].join(" · ")}
      </a>
    </li>`;
  const clearing = html`<${Button} class="link" aria-label="Clear the history" onClick=${clear}>Clear<//>`;
  return html`
    <aside class="card side history" aria-label="History">
      <h3>History ${entries.length > 0 && clearing}</h3>
      ${entries.length ? html`<ol>${entries.map(line)}</ol>` : html`<p>Your queries are kept here.</p>`}
    </aside>`;
}
