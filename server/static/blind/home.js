// Home rules, which the address has in place of a stored game's name.
//
// A `choice` is the values of the address that pick a game: its name, or its rules.

import { useAnswer } from "../common/answers.js";
import { useDraft } from "../common/drafts.js";
import { fieldsOf } from "../common/fields.js";
import { Form } from "../common/form.js";
import { Failure, Tabs } from "../common/parts.js";
import { get } from "../common/requests.js";
import { html, useLayoutEffect, useRef } from "../vendor/preact.js";
import { worthOf, worthText } from "./judgement.js";

const FRONT = ["values", "slots", "repeats", "skips", "goal", "weights", "bag"];
const OWN = {
  game: false,
  values: { required: true },
  slots: { required: true },
  repeats: {
    names: { redraw: "Never", lose: "Fit nowhere", allow: "Allowed" },
  },
  goal: { names: { win: "Fill all", placed: "Place most" } },
};
const FIVE_WITH_REPEATS = { slots: "5", repeats: "allow" };
const PRESETS = {
  "A die": { values: "1-6", ...FIVE_WITH_REPEATS },
  "Two dice": { values: "2-12", ...FIVE_WITH_REPEATS, weights: "1,2,3,4,5,6,5,4,3,2,1" },
  Cards: { values: "A,2-10,J,Q,K", ...FIVE_WITH_REPEATS, weights: Array(13).fill(4).join(), bag: "true" },
};

const ruleFields = () => fieldsOf("blind/game", FRONT, OWN);

export function choiceOf(values) {
  const isSet = ({ name, implied }) => values[name]?.trim() && values[name] !== `${implied}`;
  const rules = ruleFields().filter(isSet);
  return rules.length
    ? Object.fromEntries(rules.map(({ name }) => [name, values[name].trim()]))
    : { game: values.game };
}

export const keyOf = (choice) => `${new URLSearchParams(Object.entries(choice).sort())}`;

// A row of blind/games, with the `choice` that picks it and its rules in words.
export async function gameOf(choice, signal) {
  const { rows, description } = await get("blind/game", choice, signal);
  return { ...rows[0], choice, description };
}

export function HomeRules({ choice, game, error, addressFor }) {
  const isHome = !choice.game;
  const draft = useDraft("rules", choice);
  const details = useRef();
  useLayoutEffect(() => {
    details.current.open ||= Boolean(error);
  }, [error]);
  const preset = ([name, rules]) => [name, addressFor(rules), keyOf(rules) === keyOf(choice)];
  return html`
    <details ref=${details} class="home-rules">
      <summary>Home rules: dice, cards or your own</summary>
      <${Tabs} label="Presets" links=${Object.entries(PRESETS).map(preset)} />
      <${Form} fields=${ruleFields()} draft=${draft} error=${error} action="Play by these rules"
        onSubmit=${(typed) => location.assign(addressFor(choiceOf(typed)))} />
    </details>
    ${isHome && game && html`<${Prospect} game=${game} />`}`;
}

function Prospect({ game }) {
  const asked = useAnswer((signal) => get("blind/odds", game.choice, signal), [game]);
  const [odds] = asked.value?.rows ?? [];
  const verb = game.goal === "placed" ? "places an average of" : game.exact ? "wins" : "wins at least";
  return html`
    <p class="prospect" role="status">
      ${odds ? html`By these rules, best play ${verb} <b>${worthText(game, worthOf(odds))}</b>.` : asked.isWaiting && "Solving…"}
    </p>
    <${Failure} error=${asked.error} />`;
}
