// A question's fields, made of its parameters in the server's OpenAPI document.
//
// A field has a `name`, a `label`, a `hint`, and a `type`: text by default, or number, check, area or select.
// An empty one is not sent, and `implied` is what the server then takes. `usual` is a text that the page
// itself starts with. `read` makes a parameter of the text. A select has `choices`, or takes them `from` a
// route's column, and may have `names` for them. One that is `rare` is folded away until it is needed,
// and one that is `wide` has a line to itself.

import { call } from "./requests.js";

// A list does these itself.
const PAGING = ["limit", "offset", "sort", "format"];

// Every operation, with its `route`, `parameters` and `columns`. No section is drawn before they are here.
export let operations;

export async function loadOperations(signal) {
  const { paths, components } = await call("openapi.json", signal);
  const resolved = (schema) => (schema.$ref ? components.schemas[schema.$ref.split("/").at(-1)] : schema);
  const membersOf = ({ properties = {}, required = [] }) =>
    Object.entries(properties).map(([name, schema]) => ({ name, schema, required: required.includes(name) }));
  const jsonOf = (message) => resolved(message.content["application/json"].schema);
  operations = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({
      ...operation,
      route: path.replace("/api/", ""),
      isPosted: method === "post",
      parameters: operation.requestBody ? membersOf(jsonOf(operation.requestBody)) : operation.parameters,
      columns: membersOf(resolved(jsonOf(operation.responses[200]).properties.rows.items)),
    })),
  );
  return operations;
}

// The fields of a route, as it is posted if it can be. Those in `front` come first, and the others are rare.
// `own` has, by name, what the page adds to a field, or `false` to leave it out.
export function fieldsOf(route, front = [], own = {}) {
  const { parameters } = operations.findLast((each) => each.route === route);
  const fields = parameters
    .filter(({ name }) => !PAGING.includes(name) && own[name] !== false)
    .map((each) => ({ ...declared(each), rare: !front.includes(each.name), ...own[each.name] }));
  const place = ({ name }) => (front.includes(name) ? front.indexOf(name) : front.length);
  return fields.sort((a, b) => place(a) - place(b));
}

function declared({ name, required, schema }) {
  const { title: label, description: hint, default: implied, enum: choices } = schema;
  const field = { name, required, label, hint, implied };
  const [type] = [schema.type].flat();
  if (choices) return { ...field, type: "select", choices };
  if (type === "array") return { ...field, read: wordsIn };
  if (type === "boolean") return { ...field, type: "check", read: (text) => text === "true" };
  if (type !== "integer" && type !== "number") return field;
  // What is no number goes as it is, for the server to refuse.
  const read = (text) => (Number.isFinite(Number(text)) ? Number(text) : text);
  const step = type === "number" ? "any" : undefined;
  return { ...field, type: "number", min: schema.minimum, max: schema.maximum, step, read };
}

export const wordsIn = (text) => text.split(/[\s,;]+/).filter(Boolean);
export const usualOf = (fields) => Object.fromEntries(fields.map(({ name, usual = "" }) => [name, usual]));

// The fields that are filled, as a request takes them.
export function parametersOf(fields, values) {
  const parameter = ({ name, type, read = (text) => (type === "area" ? text : text.trim()) }) => [
    name,
    read(values[name]),
  ];
  return Object.fromEntries(fields.filter(({ name }) => values[name]?.trim()).map(parameter));
}

// Those of the `parameters` that another route takes too.
export function takenBy(route, parameters) {
  const names = fieldsOf(route).map(({ name }) => name);
  return Object.fromEntries(Object.entries(parameters).filter(([name]) => names.includes(name)));
}
