// A section of questions, each a form whose answer is a list.
//
// A question has a `title`, a `lead`, a `noun` for a row, and `ask(parameters, signal)`, which gives a source
// with `columns`. Its `route`, `front` and `own` make its fields, as in fields.js. `Above` may draw the source.

import { html } from "../vendor/preact.js";
import { addressOf, useAddress, useVisited } from "./address.js";
import { useAnswer } from "./answers.js";
import { useDraft } from "./drafts.js";
import { fieldsOf, parametersOf, usualOf } from "./fields.js";
import { Form } from "./form.js";
import { FIRST_PAGE, List, useList } from "./list.js";
import { Failure, Heading, Tabs } from "./parts.js";

// `own` is for the fields of all its questions.
export function Search({ section, title, questions, own, children }) {
  const { given } = useAddress();
  const [first] = Object.keys(questions);
  const asked = Object.hasOwn(questions, given.ask) ? given.ask : first;
  const question = questions[asked];
  const fieldsIn = ({ route, front, own: itsOwn }) => fieldsOf(route, front, { ...own, ...itsOwn });
  const fields = fieldsIn(question);
  const visited = useVisited(asked, given);
  // Another question is as it was left, but for the fields that stand in front in both, under one label.
  const isInFront = ({ label }) => fields.some((field) => !field.rare && field.label === label);
  const link = ([name, other]) => {
    const shared = fieldsIn(other).filter((field) => !field.rare && isInFront(field));
    const carried = Object.fromEntries(shared.map((field) => [field.name, given[field.name] ?? ""]));
    const left = { ask: name, ...visited.get(name), ...carried, ...FIRST_PAGE };
    return [other.title, addressOf(section, name === asked ? given : left, { ask: first }), name === asked];
  };
  return html`
    <${Heading} title=${title}>${question.lead}<//>
    <${Tabs} label="Questions" links=${Object.entries(questions).map(link)} />
    <${Question} key=${asked} name="${section} ${asked}" fields=${fields} ...${question} />
    ${children}`;
}

export function Question({ name, fields, noun, ask, action = "Search", Above }) {
  const { values, go } = useAddress(usualOf(fields));
  const draft = useDraft(name, values);
  const parameters = parametersOf(fields, values);
  const isAsked = fields.every(({ name, required }) => !required || name in parameters);
  const answer = useAnswer(isAsked && ((signal) => ask(parameters, signal)), [JSON.stringify(parameters)]);
  const list = useList(answer);
  function onSubmit(typed) {
    go({ ...typed, ...FIRST_PAGE });
    answer.again();
  }
  const form = html`<${Form} ...${{ fields, draft, action, onSubmit }} error=${list.error} canClear />`;
  return html`
    ${fields.length ? form : html`<${Failure} error=${list.error} />`}
    <${List} list=${list} noun=${list.source?.noun ?? noun} columns=${list.source?.columns}>
      ${Above && list.source && html`<${Above} source=${list.source} />`}
    <//>`;
}
