// Asking in SQL, with examples, a history and the schema.

import { useAddress } from "../common/address.js";
import { useAnswer } from "../common/answers.js";
import { useDraft } from "../common/drafts.js";
import { Form } from "../common/form.js";
import { List, useList } from "../common/list.js";
import { Button, Failure, Heading } from "../common/parts.js";
import { call, Refusal } from "../common/requests.js";
import { useToken } from "../common/token.js";
import { html, useEffect, useRef, useState } from "../vendor/preact.js";
import { Entrance } from "./entrance.js";
import { History, useHistory } from "./history.js";
import { Schema } from "./schema.js";
import { parameterNames, run, typedValue } from "./statement.js";

const QUERY = { name: "q", label: "Query", type: "area", rows: 8, required: true };
const CHARACTERS_AROUND = 60;
const PLACE_OF_ERROR = / \(line (\d+), column (\d+)\)(?=[.\n]|$)/;

const parameterField = (name) => ({
  name: `$${name}`,
  label: `$${name}`,
  required: true,
  hint: "A number or a text; '7' is a text",
});
const fieldsOf = (sql) => [QUERY, ...parameterNames(sql).map(parameterField)];
const queryIn = (values) =>
  Object.fromEntries(fieldsOf(values.q).map(({ name }) => [name, values[name] ?? ""]));

export function SqlSection() {
  const { values, go } = useAddress({ q: "" });
  const draft = useDraft("sql", values);
  const history = useHistory();
  const token = useToken();
  const [setAside, setSetAside] = useState();

  const query = queryIn(values);
  const isWhole = Object.values(query).every((text) => text.trim());
  const parameters = Object.fromEntries(
    parameterNames(values.q).map((name) => [name, typedValue(query[`$${name}`])]),
  );
  const answer = useAnswer(isWhole && ((signal) => run(values.q, parameters, signal)), [
    JSON.stringify(query),
    token,
  ]);
  const list = useList(answer);
  useEffect(() => {
    if (isWhole) history.remember(query);
  }, [JSON.stringify(query)]);

  const open = (wanted) =>
    go((now) => ({ ...Object.fromEntries(Object.keys(now).map((name) => [name, ""])), ...wanted }));
  function onSubmit(typed) {
    open(typed);
    answer.again();
    setSetAside();
  }
  // Whatever would replace a query that was never run puts it in the history first.
  function keepWhatWasTyped() {
    const typed = queryIn(draft.typed());
    if (typed.q.trim() && JSON.stringify(typed) !== JSON.stringify(query)) history.remember(typed);
    if (typed.q.trim() && typed.q !== values.q) setSetAside(typed);
    draft.clear();
  }
  function bringBack() {
    for (const [name, text] of Object.entries(setAside)) draft.edit(name, text);
    setSetAside();
  }
  function onExample(q) {
    keepWhatWasTyped();
    open({ q });
  }
  const wayBack = html`
    <p class="note">
      What you typed is in the history. <${Button} class="link" onClick=${bringBack}>Bring it back<//>
    </p>`;
  const fields = fieldsOf(draft.typed().q);
  const error = list.error?.isRefusal ? new Refusal(list.error.message, "q") : list.error;
  return html`
    <${Heading} title="Ask in SQL">
      One read-only DuckDB statement. Each <code>$name</code> in it gets a field.
    <//>
    <${Entrance} token=${token} inputs=${[answer.error]} />
    <div class="beside">
      <div>
        <${Examples} typed=${draft.typed().q} onChoose=${onExample} />
        ${setAside && wayBack}
        <${Form} fields=${fields} draft=${draft} error=${error} action="Run" onSubmit=${onSubmit}
          pointer=${answer.error && html`<${Pointer} sql=${values.q} error=${answer.error} />`}>
          <small class="keys"><kbd>Ctrl</kbd><kbd>Enter</kbd> runs it</small>
        <//>
        <${List} list=${list} columns=${list.source?.columns} noun="row" />
      </div>
      <div><${History} history=${history} onLeave=${keepWhatWasTyped} /><${Schema} token=${token} /></div>
    </div>`;
}

function Examples({ typed, onChoose }) {
  const examples = useAnswer((signal) => call("static/cookbook.json", signal), []);
  const chosen = examples.value?.some(({ sql }) => sql === typed) ? typed : "";
  return html`
    <select class="examples" aria-label="Examples" value=${chosen}
      onChange=${({ target }) => onChoose(target.value)}>
      <option value="" disabled>Choose an example…</option>
      ${examples.value?.map(({ question, sql }) => html`<option value=${sql}>${question}</option>`)}
    </select>
    <${Failure} error=${examples.error} />`;
}

// The line that an error is about, with its place marked, and selected in the query if that has the focus.
function Pointer({ sql, error }) {
  const [, line, column] = error.message.match(PLACE_OF_ERROR) ?? [];
  const lines = sql.split(/\r\n?|\n/);
  const characters = [...(lines[line - 1] ?? "")];
  const before = characters.slice(0, column - 1).join("");
  const [, fault, after] = characters
    .slice(column - 1)
    .join("")
    .match(/^([\p{L}\p{N}_$]+|.?)(.*)/su);
  const excerpt = useRef();
  useEffect(() => {
    const input = excerpt.current?.closest("form").elements.q;
    const start = [...lines.slice(0, line - 1), before].join("\n").length;
    if (input?.value === sql) input.setSelectionRange(start, start + fault.length);
  }, [error]);
  if (!line) return null;
  return html`
    <pre ref=${excerpt} class="pointer">
      <span class="faint">${line} │ </span>
      ${before.slice(-CHARACTERS_AROUND)}<mark>${fault || " "}</mark>${after.slice(0, CHARACTERS_AROUND)}
    </pre>`;
}
