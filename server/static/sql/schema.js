// The file's tables, views and macros.

import { useAnswer } from "../common/answers.js";
import { Failure } from "../common/parts.js";
import { get } from "../common/requests.js";
import { html } from "../vendor/preact.js";

export function Schema({ token }) {
  const asked = useAnswer(
    (signal) =>
      Promise.all(
        ["schema", "schema/columns"].map(async (route) => (await get(route, { limit: 0 }, signal)).rows),
      ),
    [token],
  );
  const [definitions = [], columns] = asked.value ?? [];
  const column = ({ name, type, comment }) =>
    html`<p><code>${name}</code> <small>${type}</small> ${comment}</p>`;
  const entry = ({ name, kind, parameters, comment }) => html`
    <details>
      <summary>${kind.endsWith("macro") ? `${name}(${parameters.join(", ")})` : name}</summary>
      <p>${comment}</p>
      ${columns.filter(({ relation }) => relation === name).map(column)}
    </details>`;
  const group = (kind) =>
    html`<h3>${kind}s</h3>${definitions.filter((each) => each.kind === kind).map(entry)}`;
  return html`
    <aside class="card side schema" aria-label="Schema" hidden=${asked.isWaiting}>
      <${Failure} error=${asked.error} />
      ${[...new Set(definitions.map(({ kind }) => kind))].map(group)}
    </aside>`;
}
