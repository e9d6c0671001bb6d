// Solving a puzzle that is typed, opened from a file, or saved.

import { addressOf, useAddress } from "../common/address.js";
import { useAnswer } from "../common/answers.js";
import { useDraft } from "../common/drafts.js";
import { parametersOf, usualOf } from "../common/fields.js";
import { Form } from "../common/form.js";
import { UNSORTED } from "../common/list.js";
import { Button, Failure, Notes } from "../common/parts.js";
import { get, post, Refusal } from "../common/requests.js";
import { pagesOf, wholeAnswer } from "../common/sources.js";
import { html, useLayoutEffect, useRef, useState } from "../vendor/preact.js";
import { solvingFields, valuesOf } from "./fields.js";
import { Hint } from "./hint.js";
import { Solutions } from "./solutions.js";

const MOST_FILE_BYTES = 700_000;
const EXAMPLE = "Ozwmw tu ah vrxlw rtjw zhqw, xak ah otqw rtjw ozw vmwuwao.";

export function Solve() {
  const fields = solvingFields();
  const { values: inAddress, go } = useAddress(usualOf(fields));
  const { saved } = inAddress;
  const posed = useAnswer(saved && ((signal) => get("cipher/read", { puzzle: saved }, signal)), [saved]);
  const stored = posed.value && valuesOf(posed.value.rows[0]);
  const values = { ...inAddress, ...stored };
  const { text, givens } = values;
  const draft = useDraft("solve", values);
  // Any change to a saved puzzle makes it one of the user's own. `changes` may be a function of the values.
  const solve = (changes) =>
    go((now) => {
      const base = { ...now, ...(now.saved && stored) };
      return {
        ...base,
        ...(typeof changes === "function" ? changes(base) : changes),
        ...UNSORTED,
        saved: "",
        rank: "",
      };
    });

  const body = text.trim() ? parametersOf(fields, values) : undefined;
  const read = saved
    ? pagesOf("cipher/show", { puzzle: saved })
    : (offset, limit, signal) => post("cipher/solve", { ...body, offset, limit }, signal);
  const solved = useAnswer(
    body && (async (signal) => ({ kind: body.kind, ...(await wholeAnswer(read, signal)) })),
    [saved, JSON.stringify(body)],
  );
  // Letters and words that were known of one puzzle say nothing of the next.
  function onSubmit(typed, hint = "") {
    const isNew = text && !isCorrection(typed.text, text);
    const untouched = ["givens", "crib", "kind"].filter((name) => isNew && typed[name] === values[name]);
    solve({ ...typed, ...Object.fromEntries(untouched.map((name) => [name, ""])), hint });
  }
  function askForHint() {
    onSubmit(draft.typed(), "shown");
    draft.clear();
  }
  const onRead = ({ text, kind, givens }) => solve({ text, kind, givens, crib: "", hint: "" });
  // `change` is a function of the known letters, those that were typed and not sent among them.
  function onGivens(change) {
    solve((now) => ({ givens: change(draft.typed(now).givens) }));
    draft.clear(["givens"]);
  }
  return html`
    <${Examples} chosen=${saved} />
    <${Form} fields=${fields} draft=${draft} error=${posed.error ?? solved.error} action="Solve"
      onSubmit=${onSubmit}>
      <${Button} off=${!draft.typed().text.trim()} onClick=${askForHint}>Hint<//>
      <${OpenFile} text=${text} onRead=${onRead} />
    <//>
    ${body && values.hint && html`<${Hint} parameters=${body} onGivens=${onGivens} />`}
    ${body && html`<${Solutions} key=${text} solved=${solved} givens=${givens} onGivens=${onGivens} />`}`;
}

// A text that starts or ends as the last one did is taken for a correction of it.
function isCorrection(text, last) {
  const ends = (each) => [each.trim().slice(0, 12), each.trim().slice(-12)];
  return ends(text).some((end, place) => end === ends(last)[place]);
}

function Examples({ chosen }) {
  const saved = useAnswer((signal) => wholeAnswer(pagesOf("cipher/list", {}), signal), []);
  const link = ({ puzzle }) => html`
    <a href=${addressOf("cipher", { saved: puzzle })} aria-current=${puzzle === chosen || null}>
      ${puzzle}
    </a>`;
  return html`
    <nav class="chips" aria-label="Saved puzzles">
      <span class="faint">Saved puzzles</span>
      ${saved.value?.rows.map(link)}
      <a href=${addressOf("cipher", { text: EXAMPLE })}>an example cryptogram</a>
    </nav>
    <${Failure} error=${saved.error} />`;
}

// What is said about a file stays until the puzzle's `text` changes to another.
function OpenFile({ text, onRead }) {
  const [job, setJob] = useState();
  const input = useRef();
  const opened = useAnswer(job && ((signal) => readFile(job.file, signal)), [job]);
  const posed = opened.value && valuesOf(opened.value.rows[0]);
  useLayoutEffect(() => {
    if (posed) onRead(posed);
  }, [opened.value]);
  useLayoutEffect(() => {
    if (text !== posed?.text) setJob();
  }, [text]);
  function onChange({ target }) {
    if (target.files.length) setJob({ file: target.files[0] });
    target.value = "";
  }
  return html`
    <${Button} onClick=${() => input.current.click()}>
      ${opened.isWaiting ? "Opening…" : "Open a file…"}
    <//>
    <input ref=${input} type="file" hidden aria-label="A puzzle's file" onChange=${onChange} />
    <${Failure} error=${opened.error} />
    <${Notes} notes=${opened.value?.notes} />`;
}

async function readFile(file, signal) {
  if (file.size > MOST_FILE_BYTES)
    throw new Refusal(`'${file.name}' is larger than the limit of ${MOST_FILE_BYTES / 1000} KB.`);
  const bytes = Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte));
  return post("cipher/read", { file: btoa(bytes.join("")), name: file.name }, signal);
}
