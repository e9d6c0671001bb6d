// Making a puzzle: rows of numbers with one solution, or a cryptogram of a text.

import { addressOf, useAddress } from "../common/address.js";
import { useAnswer } from "../common/answers.js";
import { useDraft } from "../common/drafts.js";
import { fieldsOf, parametersOf, usualOf } from "../common/fields.js";
import { Form } from "../common/form.js";
import { CopyButton, Waiting } from "../common/parts.js";
import { post } from "../common/requests.js";
import { wordList } from "../lexicons.js";
import { html } from "../vendor/preact.js";
import { textOf } from "./givens.js";

const FRONT = ["text", "rows", "length", "min_zipf", "lexicon"];
const OWN = {
  text: { type: "area", rows: 2, hint: "A text to encipher. Leave it empty for rows of words." },
  lexicon: wordList(),
  seed: false,
};

export function Make() {
  const fields = fieldsOf("cipher/make", FRONT, OWN);
  const { values, go } = useAddress(usualOf(fields));
  const draft = useDraft("make", values);
  // The seed is in the address, so that a link gives the same puzzle.
  const body = { ...parametersOf(fields, values), seed: values.seed };
  const made = useAnswer(values.seed && ((signal) => post("cipher/make", body, signal)), [
    JSON.stringify(body),
  ]);
  const [puzzle] = made.value?.rows ?? [];
  return html`
    <${Form} fields=${fields} draft=${draft} error=${made.error}
      action=${values.seed ? "Make another" : "Make a puzzle"}
      onSubmit=${(typed) => go({ ...typed, seed: 1 + Math.floor(Math.random() * 1e9) })} />
    <p role="status">${made.isWaiting && html`<${Waiting}>Making it…<//>`}</p>
    ${puzzle && html`<${Made} puzzle=${puzzle} asked=${body} />`}`;
}

function Made({ puzzle, asked }) {
  return html`
    <div class="card made">
      <pre>${asked.text ? puzzle.ciphertext : aligned(puzzle.ciphertext)}</pre>
      <div class="actions">
        <${CopyButton} text=${() => puzzle.ciphertext}>Copy puzzle<//>
        <a class="button small" href=${solverFor(puzzle.ciphertext, asked.lexicon)}>Open in the solver</a>
      </div>
      <details>
        <summary>Solution</summary>
        <p>${puzzle.plaintext}</p>
        <code>${textOf(Object.entries(puzzle.key))}</code>
      </details>
    </div>`;
}

const aligned = (rows) => rows.replace(/\d+/g, (number) => number.padStart(2));
const solverFor = (text, lexicon = "") => addressOf("cipher", { text, lexicon });
