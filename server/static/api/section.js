// The HTTP API as a page to read, made from its OpenAPI document.

import { useAddress } from "../common/address.js";
import { useAnswer } from "../common/answers.js";
import { CopyButton, Failure, Heading, Waiting } from "../common/parts.js";
import { call } from "../common/requests.js";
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
  'An error is `{"error": "…"}`: 400 or 422 for bad input, 404 for what the file lacks, 503 when busy.',
  "SQL needs the token that `letterbase serve` prints, as `Authorization: Bearer TOKEN`.",
  "A POST takes its parameters as a JSON body.",
];

const withCode = (text = "") =>
  text.split("`").map((part, place) => (place % 2 ? html`<code>${part}</code>` : part));
const inShell = (text) => `'${text.replaceAll("'", "'\\''")}'`;

export function ApiSection() {
  const asked = useAnswer((signal) => call("openapi.json", signal), []);
  const routes = asked.value ? routesOf(asked.value) : [];
  const subject = (tag) => html`
    <h3>${SUBJECTS[tag] ?? tag}</h3>
    <div class="card">
      ${routes.filter(({ tags }) => tags[0] === tag).map((route) => html`<${Route} ...${route} />`)}
    </div>`;
  return html`
    <${Heading} title="The HTTP API">
      All that this page shows comes from these routes.
      For a client generator there is <a href="openapi.json">openapi.json</a>.
    <//>
    <ul class="manners">${MANNERS.map((manner) => html`<li>${withCode(manner)}</li>`)}</ul>
    <${Failure} error=${asked.error} />
    ${asked.isWaiting && html`<p><${Waiting} /></p>`}
    ${[...new Set(routes.map(({ tags }) => tags[0]))].map(subject)}`;
}

function routesOf({ paths, components }) {
  const resolved = (schema) => (schema.$ref ? components.schemas[schema.$ref.split("/").at(-1)] : schema);
  const fieldsOf = ({ properties = {}, required = [] }) =>
    Object.entries(properties).map(([name, schema]) => ({ name, schema, required: required.includes(name) }));
  const jsonOf = (message) => resolved(message.content["application/json"].schema);
  return Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({
      ...operation,
      path,
      isPosted: method === "post",
      parameters: operation.requestBody ? fieldsOf(jsonOf(operation.requestBody)) : operation.parameters,
      columns: fieldsOf(resolved(jsonOf(operation.responses[200]).properties.rows.items)),
    })),
  );
}

function typeOf(schema) {
  if (schema.anyOf) return [...new Set(schema.anyOf.map(typeOf))].join(" or ");
  if (schema.enum) return schema.enum.join(" | ");
  return schema.type === "array" ? `list of ${typeOf(schema.items)}` : (schema.type ?? "object");
}

const typeIfGiven = (schema) => typeOf(schema).replace(" or null", "");

function Route({ operationId, path, isPosted, description, parameters, columns, security }) {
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
        <code><b>${isPosted ? "POST" : "GET"}</b> ${path}</code>
        <span class="faint"> ${withCode(summary)}</span>
      </summary>
      <p>${withCode(description.slice(summary.length))}</p>
      <${Request} path=${path} isPosted=${isPosted} parameters=${parameters} needsToken=${Boolean(security)} />
      ${columns.length > 0 && html`<h4>Each row has</h4><ul class="columns">${columns.map(column)}</ul>`}
    </details>`;
}

// The parameters, each with a box to fill, and the request that they make.
function Request({ path, isPosted, parameters, needsToken }) {
  const [typed, setTyped] = useState({});
  const filled = parameters.filter(({ name }) => typed[name]);
  const inUrl = isPosted
    ? []
    : filled.filter((each) => each.in !== "path").map(({ name }) => [name, typed[name]]);
  const url = new URL(
    path.slice(1).replace(/\{(\w+)\}/, (_, name) => encodeURIComponent(typed[name] ?? "")),
    location.href,
  );
  url.search = new URLSearchParams(inUrl);
  const body = Object.fromEntries(filled.map(({ name, schema }) => [name, jsonValue(typed[name], schema)]));
  const command = [
    `curl ${inShell(url.href)}`,
    needsToken && '-H "Authorization: Bearer $LETTERBASE_TOKEN"',
    isPosted && `--json ${inShell(JSON.stringify(body))}`,
  ]
    .filter(Boolean)
    .join(" ");
  const canOpen = !isPosted && !needsToken;
  const line = ({ name, schema, required, description = schema.description }) => html`
    <label class="parameter">
      <span><code>${name}</code> <small>${typeIfGiven(schema)}${required && ", required"}</small></span>
      <span class="faint">${withCode(description)}</span>
      <input placeholder=${typeof schema.default === "object" ? "" : schema.default} autocapitalize="off"
        spellcheck=${false} onInput=${({ target }) => setTyped({ ...typed, [name]: target.value })} />
    </label>`;
  return html`
    ${parameters.map(line)}
    <pre class="command">${command}</pre>
    <div class="actions">
      <${CopyButton} text=${() => command}>Copy<//>
      ${canOpen && html`<a class="button small" href=${url.href} target="_blank">Open the answer</a>`}
    </div>`;
}

function jsonValue(text, schema) {
  try {
    return typeIfGiven(schema) === "string" ? text : JSON.parse(text);
  } catch {
    return text;
  }
}
