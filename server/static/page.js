// Showing the section that the address names. Each is set up when it is first seen.

import { startBlind } from "./blind.js";
import { startCipher } from "./cipher.js";
import { Panel } from "./dom.js";
import { startSets, startWords } from "./search.js";
import { startSql } from "./sql.js";

const starters = { blind: startBlind, words: startWords, sets: startSets, cipher: startCipher, sql: startSql };
const started = new Set();

function showSection() {
  const wanted = location.hash.slice(1);
  const shown = Object.hasOwn(starters, wanted) ? wanted : "blind";
  for (const name of Object.keys(starters)) {
    document.getElementById(`${name}-panel`).hidden = name !== shown;
    document.querySelector(`nav a[href="#${name}"]`).ariaCurrent = name === shown ? "page" : null;
  }
  if (!started.has(shown)) {
    started.add(shown);
    const panel = new Panel(shown);
    starters[shown](panel).catch((error) => (panel.error.textContent = error.message));
  }
}

addEventListener("hashchange", showSection);
showSection();
