// A form of the fields of fields.js. It marks what is not sent yet, and shows an error by the field at fault.

import { html, useLayoutEffect, useRef, useState } from "../vendor/preact.js";
import { useAnswer } from "./answers.js";
import { usualOf } from "./fields.js";
import { Button, classes, Failure } from "./parts.js";
import { get, Refusal } from "./requests.js";

// A phone's keyboard would make a common word of a rare one, or of a cipher. Spelt with a capital,
// `autoCorrect` is set as an attribute, and not as the boolean that only some browsers have.
const AS_TYPED = { spellcheck: false, autoCorrect: "off", autocapitalize: "off" };

let forms = 0;

// `onSubmit` is given the text of every field, and may throw a Refusal. `pointer` goes under the `error`.
export function Form({ fields, draft, error, pointer, action, canClear, onSubmit, children }) {
  const [id] = useState(() => `form${++forms}`);
  const [refusal, setRefusal] = useState();
  const form = useRef();
  const [typed, usual] = [draft.typed(), usualOf(fields)];
  useLayoutEffect(() => setRefusal(), [JSON.stringify(draft.values)]);

  function send(texts) {
    onSubmit(texts);
    draft.clear(Object.keys(texts));
    setRefusal();
  }
  function submit(event) {
    event?.preventDefault();
    try {
      for (const field of fields) check(field, form.current.elements.namedItem(field.name));
      send(Object.fromEntries(fields.map(({ name }) => [name, draft.typed()[name] ?? ""])));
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
  const atFault = fields.find(({ name }) => name === problem?.field);
  const failure = html`<${Failure} error=${problem} id="${id}-error" />${!refusal && pointer}`;
  const differs = (name, from) => (typed[name] ?? "") !== (from[name] ?? "");
  const isSet = ({ name }) => differs(name, usual) || differs(name, draft.values);
  const shown = (field) => html`
    <${Field} key=${field.name} field=${field} form=${id} value=${typed[field.name] ?? ""}
      isUnsent=${differs(field.name, draft.values)} failure=${field === atFault && failure}
      onEdit=${(text) => edit(field, text)} />`;
  const rare = fields.filter((field) => field.rare);
  const needed = rare.filter((field) => field === atFault || isSet(field));
  const look = { "one-line": fields.length === 1 && fields[0].type !== "area" };
  return html`
    <form ref=${form} class=${classes(look)} novalidate autocomplete="off" onSubmit=${submit} onKeyDown=${onKeyDown}>
      <div class="fields">${fields.filter((field) => !field.rare).map(shown)}</div>
      ${rare.length > 0 && html`<${MoreFields} needed=${needed} typed=${typed}>${rare.map(shown)}<//>`}
      <div class="actions">
        <${Button} type="submit" class="primary">${action}<//>
        ${canClear && html`<${Button} off=${!fields.some(isSet)} onClick=${() => send(usual)}>Clear<//>`}
        ${children}
      </div>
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

// It opens when one of its fields is `needed`. If the user closes it, its summary still tells those.
function MoreFields({ needed, typed, children }) {
  const details = useRef();
  useLayoutEffect(() => {
    details.current.open ||= needed.length > 0;
  }, [needed.map(({ name }) => name).join()]);
  const told = ({ name, label }) =>
    html` <mark>${label}${typed[name] !== "true" && `: ${typed[name] || "none"}`}</mark>`;
  return html`
    <details ref=${details}>
      <summary>More options${needed.map(told)}</summary><div class="fields">${children}</div>
    </details>`;
}

function Field({ field, form, value, isUnsent, failure, onEdit }) {
  const { name, label, hint, type, implied, from, required, min, max, step, rows } = field;
  const loaded = useAnswer(from && ((signal) => get(from.route, {}, signal)), [from]);
  if (from?.isOptional && !value && !loaded.value?.rows.length)
    return html`<${Failure} error=${loaded.error} />`;

  const id = `${form}-${name}`;
  const hasHint = hint && hint !== `${label}.` && !failure;
  const describedBy = failure ? `${form}-error` : hasHint ? `${id}-hint` : null;
  const common = { id, name, required, "aria-invalid": Boolean(failure), "aria-describedby": describedBy };
  const onInput = ({ target }) => onEdit(target.value);
  const text = { ...common, value, placeholder: implied, onInput, ...AS_TYPED };
  const choices = field.choices ?? loaded.value?.rows.map((row) => row[from.column]) ?? [];
  const inputs = {
    area: () => html`<textarea rows=${rows} ...${text} />`,
    number: () => html`<input ...${{ type, min, max, step }} ...${text} />`,
    check: () => html`
      <input type="checkbox" checked=${value ? value === "true" : Boolean(implied)} ...${common}
        onChange=${({ target }) => onEdit(target.checked === Boolean(implied) ? "" : `${target.checked}`)} />`,
    select: () => html`<${Select} ...${{ field, choices, value }} onChange=${onInput} ...${common} />`,
  };
  const look = {
    check: type === "check",
    wide: field.wide || type === "area",
    faulty: failure || loaded.error,
  };
  return html`
    <div class=${classes({ field: true, ...look })}>
      <label for=${id}>${label}</label>
      ${isUnsent && html`<small class="unsent">not sent</small>`}
      ${inputs[type]?.() ?? html`<input type="text" ...${text} />`}
      ${failure || html`<${Failure} error=${loaded.error} />`}
      ${hasHint && html`<small id="${id}-hint">${hint}</small>`}
    </div>`;
}

function Select({ field: { implied, names = {} }, choices, value, ...attributes }) {
  // A file that lacks the declared word list or game answers from its only one.
  const unsaid = implied === undefined ? "" : choices.length === 1 ? choices[0] : implied;
  const nameOf = (choice) => (Object.hasOwn(names, choice) ? names[choice] : choice);
  const all = new Set([...(unsaid ? [] : [""]), ...choices, value || unsaid]);
  return html`
    <select value=${value || unsaid} ...${attributes}>
      ${[...all].map((choice) => html`<option key=${choice} value=${choice}>${nameOf(choice)}</option>`)}
    </select>`;
}
