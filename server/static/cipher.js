// Solving a pasted cipher.

import { post } from "./api.js";
import { counted, element } from "./dom.js";
import { offerLexicons } from "./search.js";

const SHOWN = 10;

export async function startCipher(panel) {
  panel.onSubmit(() => {
    const { text, kind, lexicon, givens, no_self } = panel.values();
    const body = { text, kind, lexicon, givens: givens.trim() ? [givens] : [], no_self: Boolean(no_self), limit: SHOWN };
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

function card({ rank, plaintext, key, score, unknown_words, grid }) {
  const unknown = unknown_words.length ? ` · unknown words: ${unknown_words.join(", ")}` : "";
  const pairs = Object.entries(key).map(([symbol, letter]) => `${symbol}=${letter}`);
  const heading = element("summary", {}, `Rank ${rank} · score ${score.toFixed(1)}${unknown} · key`);
  const details = element("details", {}, heading, element("code", {}, pairs.join(" ")));
  return element("li", { className: "card" }, grid ? element("pre", {}, grid) : "", element("p", {}, plaintext), details);
}
