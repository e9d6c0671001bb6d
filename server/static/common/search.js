// A section of questions, each a form whose answer is a list.
//
// A question has a `title`, a `lead`, `fields`, a `noun` for a row, and `ask(parameters, signal)`, which
// gives a source with `columns`. A field's `usual` value is its default. `Above` may draw the source.

import { html } from "../vendor/preact.js";
import { addressOf, useAddress } from "./address.js";
import { useAnswer } from "./answers.js";
import { Form, parametersOf, useDraft } from "./form.js";
import { FIRST_PAGE, List, useList } from "./list.js";
import { Failure, Heading, Tabs } from "./parts.js";

export const defaultsOf = (fields) => Object.fromEntries(fields.map(({ name, usual = "" }) => [name, usual]));

export function Search({ section, title, questions, children }) {
  const { given } = useAddress();
  const [first] = Object.keys(questions);
  const asked = Object.hasOwn(questions, given.ask) ? given.ask : first;
  // Another question keeps the filters that it shares with this one.
  const link = ([name, question]) => {
    const shared = Object.entries(given).filter(([key]) =>
      question.fields.some((field) => field.name === key),
    );
    const values = name === asked ? given : { ask: name, ...Object.fromEntries(shared) };
    return [question.title, addressOf(section, values, { ask: first }), name === asked];
  };
  return html`
    <${Heading} title=${title}>${questions[asked].lead}<//>
    <${Tabs} label="Questions" links=${Object.entries(questions).map(link)} />
    <${Question} key=${asked} ...${questions[asked]} />
    ${children}`;
}

function Question({ fields, noun, ask, action = "Search", Above }) {
  const { values, go } = useAddress(defaultsOf(fields));
  const draft = useDraft(values);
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
