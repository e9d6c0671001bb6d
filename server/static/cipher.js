// Solving a pasted cipher.

import { post } from "./api.js";
import { counted, element } from "./dom.js";
import { offerLexicons } from "./search.js";

const SHOWN = 10;

export async function startCipher(panel) {
  panel.onSubmit(() => {
    const { text, kind, lexicon, givens, crib, language, no_self } = panel.values();
    const listed = (typed) => (typed.trim() ? [typed] : []);
    const known = { givens: listed(givens), crib: listed(crib), no_self: Boolean(no_self) };
    const body = { text, kind, lexicon, language: language.trim() || null, ...known, limit: SHOWN };
    panel.run(
      () => post("cipher/solve", body),
      (answer) => panel.show([summary(answer), ...answer.notes].join("\n"), ...answer.rows.map(card)),
    );
  });
  await offerLexicons(panel);
}

function summary({ rows, kind, truncated }) {
  const isAll = rows[0]?.exhaustive && !truncated;
  const found = isAll ? `${counted(rows.length, "solution")}, and no other key fits` : `The ${rows.length} likeliest`;
  return `Read as ${kind}. ${rows.length ? found : "No solution"}.`;
}

function card({ rank, plaintext, key, score, unknown_words, grid, alphabet, keyword, guessed }) {
  const rule = alphabet ? ` · ${alphabet} ${keyword ?? ""}`.trimEnd() : "";
  const unknown = unknown_words.length ? ` · unknown words: ${unknown_words.join(", ")}` : "";
  const pairs = Object.entries(key).map(([symbol, letter]) => `${symbol}=${letter}${guessed.includes(symbol) ? "?" : ""}`);
  const heading = element("summary", {}, `Rank ${rank} · score ${score.toFixed(1)}${rule}${unknown} · key`);
  const details = element("details", {}, heading, element("code", {}, pairs.join(" ")));
  return element("li", { className: "card" }, grid ? element("pre", {}, grid) : "", marked(plaintext, guessed.map((symbol) => key[symbol])), details);
}

function marked(plaintext, guesses) {
  const mark = (letter) => (guesses.includes(letter.toLowerCase()) ? element("u", { title: "A guess" }, letter) : letter);
  return element("p", {}, ...Array.from(plaintext, mark));
}
