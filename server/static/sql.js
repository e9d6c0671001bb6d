// The SQL box, with the cookbook's examples and the schema.

import { call, get, post } from "./api.js";
import { counted, element, table } from "./dom.js";

export async function startSql(panel) {
  panel.onSubmit(() =>
    panel.run(
      () => post("sql", { q: panel.fields.q.value }),
      ({ rows, columns, truncated }) =>
        panel.show((truncated ? "The first " : "") + counted(rows.length, "row"), table(rows, columns)),
    ),
  );
  const [examples, schema, columns] = await Promise.all([call("static/cookbook.json"), get("schema"), get("schema/columns")]);
  panel.fields.example.append(...examples.map(({ question, sql }) => new Option(question, sql)));
  panel.fields.example.addEventListener("change", () => (panel.fields.q.value = panel.fields.example.value));
  panel.fields.q.value ||= panel.fields.example.value;
  const groups = Map.groupBy(schema.rows, (definition) => definition.kind);
  for (const [kind, definitions] of groups) {
    const entries = definitions.map((definition) => entry(definition, columns.rows));
    panel.root.querySelector(".schema").append(element("h3", {}, `${kind}s`), ...entries);
  }
}

function entry({ name, kind, parameters, comment }, columns) {
  const title = kind.endsWith("macro") ? `${name}(${parameters.join(", ")})` : name;
  const lines = columns
    .filter((column) => column.relation === name)
    .map((column) => element("p", { title: column.type }, element("code", {}, column.name), ` ${column.comment ?? ""}`));
  return element("details", {}, element("summary", {}, title), element("p", {}, comment ?? ""), ...lines);
}
