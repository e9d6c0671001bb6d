// The queries that were run or set aside, newest first. This browser keeps them.

import { addressOf } from "../common/address.js";
import { Button } from "../common/parts.js";
import { kept } from "../common/storage.js";
import { html, useState } from "../vendor/preact.js";

const MOST_KEPT = 100;
const store = kept("localStorage", "history");

// An entry is a query's values in the address. `remember` reads the store anew, since other tabs add to it.
export function useHistory() {
  const [entries, setEntries] = useState(() => store.read([]));
  const remember = (entry) =>
    setEntries((known) => {
      const others = store.read(known).filter((other) => JSON.stringify(other) !== JSON.stringify(entry));
      return store.write([entry, ...others].slice(0, MOST_KEPT));
    });
  return { entries, remember, clear: () => setEntries(store.write([])) };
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
