// A section of questions, each a form whose answer is a list.
//
// A question has a `title`, a `lead`, `fields`, a `noun` for a row, and `ask(parameters, signal)`, which
// gives a source with `columns`. A field's `usual` value is its default. `Above` may draw the source.

import { html } from "../vendor/preact.js";
import { addressOf, useAddress, useVisited } from "./address.js";
import { useAnswer } from "./answers.js";
import { useDraft } from "./drafts.js";
import { Form, parametersOf } from "./form.js";
import { FIRST_PAGE, List, useList } from "./list.js";
import { Failure, Heading, Tabs } from "./parts.js";

export const defaultsOf = (fields) => Object.fromEntries(fields.map(({ name, usual = "" }) => [name, usual]));

export function Search({ section, title, questions, children }) {
  const { given } = useAddress();
  const [first] = Object.keys(questions);
  const asked = Object.hasOwn(questions, given.ask) ? given.ask : first;
  const visited = useVisited(asked, given);
  // Another question takes the filters that it shares with this one, and has its others as they were left.
  const has = ({ fields }, name) => fields.some((field) => field.name === name);
  const link = ([name, question]) => {
    const carried = (key) => [key, (has(questions[asked], key) ? given : visited.get(name))?.[key] ?? ""];
    const filters = Object.fromEntries(question.fields.map((field) => carried(field.name)));
    const values = name === asked ? given : { ask: name, ...filters };
    return [question.title, addressOf(section, values, { ask: first }), name === asked];
  };
  return html`
    <${Heading} title=${title}>${questions[asked].lead}<//>
    <${Tabs} label="Questions" links=${Object.entries(questions).map(link)} />
    <${Question} key=${asked} section=${section} ...${questions[asked]} />
    ${children}`;
}

function Question({ section, fields, noun, ask, action = "Search", Above }) {
  const { values, go } = useAddress(defaultsOf(fields));
  const draft = useDraft(section, values);
  const parameters = parametersOf(fields, values);
  const isAsked = fields.every(({ name, required }) => !required || name in parameters);
  const answer = useAnswer(isAsked && ((signal) => ask(parameters, signal)), [JSON.stringify(parameters)]);
  const list = useList(answer);
  const form = html`
    <${Form} fields=${fields} draft=${draft} error=${list.error} action=${action}
      onSubmit=${(typed) => go({ ...typed, ...FIRST_PAGE })} />`;
  return html`
    ${fields.length ? form : html`<${Failure} error=${list.error} />`}
    <${List} list=${list} noun=${list.source?.noun ?? noun} fields=${fields} columns=${list.source?.columns}>
      ${Above && list.source && html`<${Above} source=${list.source} />`}
    <//>`;
}
