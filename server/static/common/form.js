// A form that is made from a list of fields, and shows an error beside the one at fault.
//
// A field has a `name`, a `label`, and a `type`: text by default, or number, check, words, area or select.
// A select has `options` as [value, label], or takes them `from` a route's column. `hint` goes under a field.
// One that is `rare` is folded away until it is needed. Anything else is an attribute of its input.

import { html, useLayoutEffect, useRef, useState } from "../vendor/preact.js";
import { useAnswer } from "./answers.js";
import { classes, Failure } from "./parts.js";
import { get, Refusal } from "./requests.js";
import { fieldAtFault } from "./wording.js";

const AS_PARAMETER = {
  number: Number,
  check: (text) => text === "true",
  words: (text) => text.split(/[\s,;]+/).filter(Boolean),
  area: (text) => text,
};
let forms = 0;

export const marked = (more, ...fields) => fields.map((field) => ({ ...field, ...more }));

// The fields that are filled, as a request takes them.
export function parametersOf(fields, values) {
  const filled = fields.filter(({ name }) => values[name]?.trim());
  const read = ({ name, type }) => [name, AS_PARAMETER[type]?.(values[name]) ?? values[name].trim()];
  return Object.fromEntries(filled.map(read));
}

// `onSubmit` is given the text of every field, and may throw a Refusal. `pointer` goes under the `error`.
export function Form({ fields, draft, error, pointer, action, onSubmit, children }) {
  const [id] = useState(() => `form${++forms}`);
  const [refusal, setRefusal] = useState();
  const form = useRef();
  const typed = draft.typed();
  useLayoutEffect(() => setRefusal(), [JSON.stringify(draft.values)]);

  function submit(event) {
    event?.preventDefault();
    try {
      for (const field of fields) check(field, form.current.elements.namedItem(field.name));
      onSubmit(Object.fromEntries(fields.map(({ name }) => [name, draft.typed()[name] ?? ""])));
      draft.clear(fields.map(({ name }) => name));
      setRefusal();
    } catch (problem) {
      if (!problem.isRefusal) throw problem;
      setRefusal(problem);
    }
  }
  function edit({ name, type }, text) {
    draft.edit(name, text);
    const isComplete = fields.every((field) => !field.required || draft.typed()[field.name]?.trim());
    if (isComplete && (type === "select" || type === "check")) submit();
  }
  const onKeyDown = (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && submit(event);

  const problem = refusal ?? error;
  const atFault = problem && fieldAtFault(problem, fields, draft.values);
  const failure = html`
    <${Failure} error=${problem} fields=${fields} id="${id}-error" />
    ${!refusal && pointer}`;
  const shown = (field) => html`
    <${Field} key=${field.name} field=${field} form=${id} value=${typed[field.name] ?? ""}
      failure=${field.name === atFault && failure} onEdit=${(text) => edit(field, text)} />`;
  const rare = fields.filter((field) => field.rare);
  const needed = rare.filter(
    ({ name, usual = "" }) => name === atFault || (draft.values[name] ?? "") !== usual,
  );
  return html`
    <form ref=${form} novalidate autocomplete="off" onSubmit=${submit} onKeyDown=${onKeyDown}>
      <div class="fields">${fields.filter((field) => !field.rare).map(shown)}</div>
      ${rare.length > 0 && html`<${MoreFields} needed=${needed}>${rare.map(shown)}<//>`}
      <div class="actions"><button class="primary">${action}</button>${children}</div>
      ${!atFault && failure}
    </form>`;
}

function check({ name, label, required, min, max, step }, input) {
  if (required && !input.value.trim()) throw new Refusal(`${label} is needed.`, name);
  if (input && !input.validity.valid) {
    const range = min === undefined ? "" : ` from ${min} ${max ? `to ${max}` : "up"}`;
    throw new Refusal(`${label} should be a ${step ? "" : "whole "}number${range}.`, name);
  }
}

// It opens when one of its fields is `needed`, and only the user closes it.
function MoreFields({ needed, children }) {
  const details = useRef();
  useLayoutEffect(() => {
    details.current.open ||= needed.length > 0;
  }, [needed.map(({ name }) => name).join()]);
  return html`
    <details ref=${details}><summary>More options</summary><div class="fields">${children}</div></details>`;
}

function Field({ field, form, value, failure, onEdit }) {
  const { label, type, hint, options = [], from, wide, rare, usual, noun, isMain, ...attributes } = field;
  const loaded = useAnswer(from && ((signal) => get(from.route, {}, signal)), [from]);
  if (from?.isOptional && !value && !loaded.value?.rows.length)
    return html`<${Failure} error=${loaded.error} />`;

  const id = `${form}-${field.name}`;
  const describedBy = failure ? `${form}-error` : hint ? `${id}-hint` : null;
  const common = { id, "aria-invalid": Boolean(failure), "aria-describedby": describedBy, ...attributes };
  const text = {
    value,
    onInput: ({ target }) => onEdit(target.value),
    spellcheck: false,
    autocapitalize: "off",
  };
  const choices = new Map([
    ...options,
    ...(loaded.value?.rows ?? []).map((row) => Array(2).fill(row[from.column])),
  ]);
  if (!choices.has(value)) choices.set(value, value);
  const inputs = {
    area: () => html`<textarea ...${text} ...${common} />`,
    check: () => html`
      <input type="checkbox" checked=${value === "true"} ...${common}
        onChange=${({ target }) => onEdit(target.checked ? "true" : "")} />`,
    select: () => html`
      <select value=${value} onChange=${({ target }) => onEdit(target.value)} ...${common}>
        ${[...choices].map(([choice, name]) => html`<option key=${choice} value=${choice}>${name}</option>`)}
      </select>`,
  };
  return html`
    <div class=${classes({ field: true, check: type === "check", wide, faulty: failure || loaded.error })}>
      <label for=${id}>${label}</label>
      ${inputs[type]?.() ?? html`<input type=${type === "number" ? type : "text"} ...${text} ...${common} />`}
      ${failure || html`<${Failure} error=${loaded.error} />`}
      ${hint && !failure && html`<small id="${id}-hint">${hint}</small>`}
    </div>`;
}
