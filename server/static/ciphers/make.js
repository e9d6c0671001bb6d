// Making puzzles to hand out. The address is what pupils may see, so whatever would solve a puzzle is kept by
// the maker's own browser tab: the form's values, and the solutions.

import { addressOf, useAddress } from "../common/address.js";
import { useAnswer } from "../common/answers.js";
import { useDraft } from "../common/drafts.js";
import { fieldsOf, parametersOf, usualOf } from "../common/fields.js";
import { Form } from "../common/form.js";
import { CopyButton, Failure, Notes, Waiting } from "../common/parts.js";
import { post } from "../common/requests.js";
import { kept } from "../common/storage.js";
import { wordList } from "../lexicons.js";
import { html, useLayoutEffect, useState } from "../vendor/preact.js";
import { textOf } from "./givens.js";
import { SaveButton, Sheet, sheetOf, useDrawing } from "./sheet.js";

// Each has the fields that stand in `front`, and lacks those that are only the others'.
export const MAKERS = {
  text: { title: "Make a cryptogram", lead: "Encipher a text", front: ["text", "each_line"] },
  rows: { title: "Make rows", lead: "Make rows of words", front: ["rows", "length"] },
  grid: { title: "Make a grid", lead: "Make a codeword grid", front: ["grid", "fill"] },
};
const OWN = {
  text: { type: "area", rows: 3, hint: "", required: true },
  grid: { usual: "11" },
  fill: { type: "area", rows: 4, rare: true },
  min_givens: { usual: "2" },
  lexicon: wordList(),
  seed: false,
};

function fieldsFor(maker) {
  const others = Object.values(MAKERS).flatMap((each) => (each === maker ? [] : each.front));
  const fields = fieldsOf("cipher/make", [...maker.front, "min_givens", "lexicon"], OWN);
  return fields.filter(({ name }) => !others.includes(name));
}

const store = kept("sessionStorage", "made");
// What each form last sent, and how each sheet was made.
const mine = store.read({ sent: {}, sheets: {} });

export const isMadeHere = (sheet) => Object.hasOwn(mine.sheets, sheet);

export function Make({ kind }) {
  const fields = fieldsFor(MAKERS[kind]);
  const { given, go, isShown } = useAddress();
  const made = mine.sheets[given.sheet];
  const values = made?.values ?? mine.sent[kind] ?? usualOf(fields);
  const draft = useDraft(`make ${kind}`, values);
  const [sent, setSent] = useState();
  const making = useAnswer(
    sent && !made && ((signal) => post("cipher/make", parametersOf(fields, sent), signal)),
    [sent],
  );
  function onSubmit(typed) {
    mine.sent[kind] = typed;
    store.write(mine);
    go({ sheet: "" });
    setSent(typed);
  }
  useLayoutEffect(() => {
    if (!making.value || !isShown) return;
    const sheet = sheetOf(making.value.rows);
    mine.sheets[sheet] = { values: sent, ...making.value };
    store.write(mine);
    setSent();
    go({ lexicon: sent.lexicon, sheet }, { replace: true });
  }, [making.value, isShown]);
  return html`
    <${Form} fields=${fields} draft=${draft} error=${making.error} onSubmit=${onSubmit}
      action=${made ? "Make another" : "Make a puzzle"} />
    <p role="status">${making.isWaiting && html`<${Waiting}>Making it…<//>`}</p>
    ${made && html`<${Made} puzzles=${made.rows} notes=${made.notes} />`}`;
}

const asText = ({ ciphertext, givens }) => `${ciphertext}\n${textOf(Object.entries(givens))}`.trim();

function Made({ puzzles, notes }) {
  const { values, go } = useAddress();
  const withAnswers = useDrawing(() => puzzles);
  const title = fieldsOf("cipher/sheet", ["title"], { puzzles: false, lexicon: false, title: { hint: "" } });
  const solution = ({ ciphertext: text, plaintext, givens }) => html`
    <pre>${plaintext}</pre>
    <a href=${addressOf("cipher", { text, givens: textOf(Object.entries(givens)), lexicon: values.lexicon ?? "" })}>
      Open in the solver
    </a>`;
  return html`
    <div class="card made">
      <${Notes} notes=${notes} />
      <${Form} fields=${title} draft=${useDraft("title", values)} action="Set the title" onSubmit=${go} />
      <details><summary>Solution</summary>${puzzles.map(solution)}</details>
      <p class="faint">
        The link and the printed page have no solution. Only this browser tab has it, so download the answers to keep them.
      </p>
      <${Failure} error=${withAnswers.error} />
    </div>
    <${Sheet}>
      <${SaveButton} text=${withAnswers.value?.rows[0].html} name="puzzle-with-answers.html">Download with answers<//>
      <${CopyButton} text=${() => location.href}>Copy pupils' link<//>
      <${CopyButton} text=${() => puzzles.map(asText).join("\n\n")}>Copy as text<//>
    <//>`;
}
