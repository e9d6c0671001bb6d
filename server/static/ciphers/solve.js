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
import { itemsOf } from "./givens.js";
import { Hint } from "./hint.js";
import { Solutions } from "./solutions.js";

const MOST_FILE_BYTES = 700_000;
const EXAMPLE = "Ozwmw tu ah vrxlw rtjw zhqw, xak ah otqw rtjw ozw vmwuwao.";

export function Solve() {
  const fields = solvingFields();
  const { values: inAddress, go, isShown } = useAddress(usualOf(fields));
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

  // Givens that came with the text move to their field, where they show and can be changed.
  const pasted = useAnswer(
    !saved && text.trim() && ((signal) => readFile(new File([text], "The puzzle"), signal, values.kind)),
    [text],
  );
  const bare = pasted.value && valuesOf(pasted.value.rows[0]);
  const hasGivens = Boolean(bare?.givens) && bare.text !== text;
  useLayoutEffect(() => {
    if (!hasGivens) return;
    const both = new Set([...itemsOf(bare.givens), ...itemsOf(givens)]);
    go({ text: bare.text, kind: bare.kind, givens: [...both].join(", ") }, { replace: true });
  }, [hasGivens, isShown]);

  const body = text.trim() && !pasted.isWaiting && !hasGivens ? parametersOf(fields, values) : undefined;
  const read = saved
    ? pagesOf("cipher/show", { puzzle: saved })
    : (offset, limit, signal) => post("cipher/solve", { ...body, offset, limit }, signal);
  const solved = useAnswer(
    body && (async (signal) => ({ kind: body.kind, ...(await wholeAnswer(read, signal)) })),
    [saved, JSON.stringify(body)],
  );
  // What was known of one puzzle says nothing of the next, unless it was typed again. It can be brought back.
  const [setAside, setSetAside] = useState();
  function onSubmit(typed, hint = "") {
    const isNew = text && typed.text && !isCorrection(typed.text, text);
    const stale = ["givens", "crib", "kind"].filter((name) => isNew && typed[name] && !draft.isEdited(name));
    solve({ ...typed, ...Object.fromEntries(stale.map((name) => [name, ""])), hint });
    solved.again();
    setSetAside({
      text: typed.text,
      known: stale.filter((name) => name !== "kind").map((name) => [name, typed[name]]),
    });
  }
  function bringBack() {
    solve(Object.fromEntries(setAside.known));
    setSetAside();
  }
  const wayBack = () => html`
    <p class="note" role="status">
      This looks like another puzzle, so what was known of the last is left out:${" "}
      <code>${setAside.known.map(([, known]) => known).join("; ")}</code>${" "}
      <${Button} class="link" onClick=${bringBack}>Bring it back<//>
    </p>`;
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
  const solutions = html`
    <${Solutions} key=${text} solved=${body ? solved : { isWaiting: true }} givens=${givens} onGivens=${onGivens} />`;
  return html`
    <${Examples} chosen=${saved} />
    <${Form} fields=${fields} draft=${draft} error=${posed.error ?? solved.error} action="Solve"
      canClear onSubmit=${onSubmit}>
      <${Button} off=${!draft.typed().text.trim()} onClick=${askForHint}>Hint<//>
      <${OpenFile} text=${text} onRead=${onRead} />
    <//>
    ${setAside?.text === text && setAside.known.length > 0 && wayBack()}
    ${body && values.hint && html`<${Hint} parameters=${body} onGivens=${onGivens} />`}
    ${text.trim() && solutions}`;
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

async function readFile(file, signal, kind) {
  if (file.size > MOST_FILE_BYTES)
    throw new Refusal(`'${file.name}' is larger than the limit of ${MOST_FILE_BYTES / 1000} KB.`);
  const bytes = Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte));
  return post("cipher/read", { file: btoa(bytes.join("")), name: file.name, ...(kind && { kind }) }, signal);
}
