// A solution letter by letter, each under its symbol and open to change.

import { arrowsAmong, classes } from "../common/parts.js";
import { html, useState } from "../vendor/preact.js";

const BLOCK = ".";

// `solution` gives the layout. Unless it `isCurrent`, only the `givens` are filled in.
export function Letters({ kind, solution, isCurrent, givens, onGive }) {
  const [lit, setLit] = useState();
  const symbolOf = symbolsByLetter(solution.key);

  function cell(symbol, isInKey = false) {
    const isGiven = givens.has(symbol);
    const isGuess = isCurrent && !isGiven && solution.guessed.includes(symbol);
    const letter = givens.get(symbol) ?? (isCurrent ? solution.key[symbol] : "");
    function onInput({ target, data, isComposing }) {
      if (isComposing && !/\p{L}/u.test(data)) return;
      const typed = data
        ?.match(/\p{L}\p{M}*/gu)
        ?.at(-1)
        ?.toLowerCase();
      if (typed || !target.value) onGive(symbol, typed);
      target.value = typed ?? letter;
      const inputs = [...target.closest("[role=group]").querySelectorAll("input")];
      const next = (typed && inputs[inputs.indexOf(target) + 1]) || target;
      next.focus();
      next.select();
    }
    function onEnter({ target }) {
      setLit(symbol);
      target.select();
    }
    // The key has each symbol once, so the Tab key visits only that.
    return html`
      <label class=${classes({ cell: true, given: isGiven, guess: isGuess, lit: symbol === lit })}>
        <span>${symbol}</span>
        <input value=${letter} tabindex=${isInKey ? 0 : -1} autocapitalize="off" autocomplete="off"
          aria-label="Letter for ${symbol}${isGiven ? ", given" : isGuess ? ", a guess" : ""}"
          onInput=${onInput} onFocus=${onEnter} onClick=${onEnter} onBlur=${() => setLit()} />
      </label>`;
  }
  const cellOf = (character) =>
    symbolOf(character) === undefined
      ? html`<span class="mark">${character}</span>`
      : cell(symbolOf(character));
  const word = (text) => html`<span class="word">${[...text].map(cellOf)}</span>`;
  const line = (text) => html`<div class="line">${text.split(/\s+/).filter(Boolean).map(word)}</div>`;
  const square = (letter) => (letter === BLOCK ? html`<span class="block"></span>` : cellOf(letter));
  function grid(text) {
    const rows = text.split("\n").map((row) => row.split(" "));
    return html`
      <div class="squares" style=${{ "--columns": `${rows[0].length}` }}>${rows.flat().map(square)}</div>`;
  }

  const lines = solution.plaintext.split(kind === "rows" ? " " : "\n");
  const symbols = Object.keys(solution.key).sort(new Intl.Collator("en", { numeric: true }).compare);
  const width = Math.max(...symbols.map((symbol) => [...symbol].length));
  return html`
    <div class="letters ${kind}" style=${{ "--symbol": `${Math.min(width, 12)}` }}
      onKeyDown=${arrowsAmong("input")}>
      <div class="puzzle" role="group" aria-label="The solution, letter by letter" tabindex="0">
        ${solution.grid ? grid(solution.grid) : lines.map(line)}
      </div>
      <div class="key" role="group" aria-label="Key">
        <h4>Key</h4>${symbols.map((symbol) => cell(symbol, true))}
      </div>
    </div>`;
}

// A key is one to one, so a plaintext's letter tells its symbol.
function symbolsByLetter(key) {
  const symbols = new Map(Object.entries(key).map(([symbol, letter]) => [letter, symbol]));
  return (character) =>
    symbols.get(character.toLocaleLowerCase(symbols.has("ı") || character === "İ" ? "tr" : "en"));
}
