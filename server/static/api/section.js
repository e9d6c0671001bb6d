// The HTTP API as a page to read, made from its OpenAPI document.

import { useAddress } from "../common/address.js";
import { useAnswer } from "../common/answers.js";
import { operations } from "../common/fields.js";
import { Button, CopyButton, Failure, Heading, inShell, Waiting } from "../common/parts.js";
import { exchange } from "../common/requests.js";
import { html, useLayoutEffect, useRef, useState } from "../vendor/preact.js";

const SUBJECTS = {
  blind: "The blind game",
  lexicons: "Words",
  sets: "Word sets",
  ciphers: "Ciphers",
  file: "SQL and the file",
};
const MANNERS = [
  'An answer is `{"rows": […], "truncated": false}`, and may have `notes`.',
  "With `format=csv` it is the rows alone. `limit` and `offset` page through them.",
  "An error has `error`, `code` and `field`: 400 or 422 for bad input, 404 for what the file lacks, 503 if busy.",
  "SQL needs the token that `letterbase serve` prints, as `Authorization: Bearer TOKEN`.",
  "A POST takes its parameters as a JSON body.",
];

const withCode = (text = "") =>
  text.split("`").map((part, place) => (place % 2 ? html`<code>${part}</code>` : part));

export function ApiSection() {
  const subject = (tag) => html`
    <h3>${SUBJECTS[tag] ?? tag}</h3>
    <div class="card">
      ${operations.filter(({ tags }) => tags[0] === tag).map((route) => html`<${Route} ...${route} />`)}
    </div>`;
  return html`
    <${Heading} title="The HTTP API">
      All that this page shows comes from these routes.
      For a client generator there is <a href="openapi.json">openapi.json</a>.
    <//>
    <ul class="manners">${MANNERS.map((manner) => html`<li>${withCode(manner)}</li>`)}</ul>
    ${[...new Set(operations.map(({ tags }) => tags[0]))].map(subject)}`;
}

function typeOf(schema) {
  if (schema.anyOf) return [...new Set(schema.anyOf.map(typeOf))].join(" or ");
  if (schema.enum) return schema.enum.join(" | ");
  const named = (type) => (type === "array" ? `list of ${typeOf(schema.items ?? {})}` : type);
  return [schema.type ?? "object"].flat().map(named).join(" or ");
}

function Route({ operationId, route, isPosted, description, parameters, columns, security }) {
  const { values, go } = useAddress();
  const details = useRef();
  const isNamed = values.route === operationId;
  useLayoutEffect(() => {
    if (isNamed && !details.current.open) Object.assign(details.current, { open: true }).scrollIntoView();
  }, [isNamed]);
  const onToggle = ({ target }) =>
    (target.open || isNamed) && go({ route: target.open ? operationId : "" }, { replace: true });
  const [summary] = description.split(/(?<=\.)\s/);
  const column = ({ name, schema }) => html`<li><code>${name}</code> <small>${typeOf(schema)}</small></li>`;
  return html`
    <details ref=${details} class="route" onToggle=${onToggle}>
      <summary>
        <code><b>${isPosted ? "POST" : "GET"}</b> /api/${route}</code>
        <span class="faint"> ${withCode(summary)}</span>
      </summary>
      <p>${withCode(description.slice(summary.length))}</p>
      <${Request} route=${route} isPosted=${isPosted} parameters=${parameters} needsToken=${Boolean(security)} />
      ${columns.length > 0 && html`<h4>Each row has</h4><ul class="columns">${columns.map(column)}</ul>`}
    </details>`;
}

// The parameters, each with a box to fill, the request that they make, and its reply.
function Request({ route, isPosted, parameters, needsToken }) {
  const [typed, setTyped] = useState({});
  const [sent, setSent] = useState();
  const filled = parameters.filter(({ name }) => typed[name]);
  const query = filled.filter((each) => each.in === "query").map(({ name }) => [name, typed[name]]);
  const path = route.replace(/\{(\w+)\}/, (_, name) => encodeURIComponent(typed[name] ?? ""));
  const url = `api/${path}${query.length ? "?" : ""}${new URLSearchParams(query)}`;
  const members = filled.map(({ name, schema }) => [name, jsonValue(typed[name], schema)]);
  const body = isPosted ? Object.fromEntries(members) : undefined;
  const command = [
    `curl ${inShell(new URL(url, location.href).href)}`,
    needsToken && '-H "Authorization: Bearer $LETTERBASE_TOKEN"',
    body && `--json ${inShell(JSON.stringify(body))}`,
  ]
    .filter(Boolean)
    .join(" ");
  const reply = useAnswer(sent === command && ((signal) => exchange(url, signal, body)), [command]);
  function send() {
    setSent(command);
    reply.again();
  }
  const line = ({ name, schema, required }) => html`
    <label class="parameter">
      <span>
        <code>${name}</code> <small>${typeOf(schema).replace(" or null", "")}${required && ", required"}</small>
      </span>
      <span class="faint">${withCode(schema.description)}</span>
      <${isPosted ? "textarea" : "input"} rows="1" placeholder=${schema.default} autocapitalize="off"
        spellcheck=${false} onInput=${({ target }) => setTyped({ ...typed, [name]: target.value })} />
    </label>`;
  const { status, text } = reply.value ?? {};
  return html`
    ${parameters.map(line)}
    <pre class="command">${command}</pre>
    <div class="actions">
      <${Button} class="small" onClick=${send}>Send<//>
      <${CopyButton} text=${() => command}>Copy<//>
      <span role="status">${reply.isWaiting ? html`<${Waiting} />` : status && `Status ${status}`}</span>
    </div>
    <${Failure} error=${reply.error} />
    ${text && html`<pre class="command reply" tabindex="0">${text}</pre>`}`;
}

// Where a text will do, only a list or a mapping is taken for JSON.
function jsonValue(text, { type }) {
  const types = [type].flat();
  const mayBeJson = !types.includes("string") || (types.includes("array") && /^\s*[[{]/.test(text));
  try {
    return mayBeJson ? JSON.parse(text) : text;
  } catch {
    return text;
  }
}
