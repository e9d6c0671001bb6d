// Advice on a game of Wordle that is played elsewhere. The address has its turns, as `history`.

import { addressOf, useAddress, useVisited } from "../common/address.js";
import { useAnswer } from "../common/answers.js";
import { fieldsOf } from "../common/fields.js";
import { UNSORTED } from "../common/list.js";
import { counted } from "../common/numbers.js";
import { Button, Failure, GameMenu, Heading, HowTo, Notes, Tabs, Waiting } from "../common/parts.js";
import { get, Refusal } from "../common/requests.js";
import { Question } from "../common/search.js";
import { html } from "../vendor/preact.js";
import { Board } from "./board.js";
import { LISTS } from "./lists.js";
import { historyOf, openRow, turnsOf, wins, withEntry } from "./turns.js";

// Colouring a row takes several taps, and each would start a search.
const PAUSE_MILLISECONDS = 350;

export function WordleSection() {
  const { values, go } = useAddress();
  const games = useAnswer(async (signal) => (await get("wordle/games", { limit: 0 }, signal)).rows, []);
  const names = games.value?.map((each) => each.game) ?? [];
  const name = values.game || (names.includes("wordle") ? "wordle" : names[0]);
  const game = games.value?.find((each) => each.game === name);
  const visited = useVisited(name, values);
  const choose = (game) => location.assign(addressOf("wordle", visited.get(game) ?? { game }));
  const hasNone = games.value?.length === 0;
  const missing =
    names.length > 0 && !game && new Refusal(`This file has no game '${name}'. Choose another.`);
  return html`
    <${Heading} title="Wordle">Enter your guesses and their colours, and get the best next one. ${game && rulesOf(game)}<//>
    <div class="game-bar" hidden=${!names.length}>
      <${GameMenu} names=${names} chosen=${name} onChoose=${choose} />
      <${Button} off=${!values.history} onClick=${() => go({ history: "", ask: "", ...UNSORTED })}>New game<//>
    </div>
    <${Failure} error=${games.error ?? missing} />
    ${games.isWaiting && html`<p><${Waiting} /></p>`}
    ${game && html`<${Game} key=${name} game=${game} />`}
    <${HowTo} key=${hasNone} startsOpen=${hasNone}
      title=${hasNone ? "This file has no game of Wordle yet" : "Add hard mode, another length or your own words"}
      command="letterbase wordle add ${hasNone ? "mine" : "hard --hard"}">
      Run this on the server's machine, and reload the page. It also takes --length, and word lists as --guesses and --answers.
    <//>`;
}

const rulesOf = ({ length, max_guesses, answer_count, hard }) =>
  `This game has ${length} letters, ${max_guesses} tries and ${counted(answer_count, "answer")}.` +
  (hard ? " In its hard mode, a guess must use every letter that was found." : "");

function Game({ game }) {
  const { values, go, link } = useAddress({ history: "" });
  const turns = turnsOf(values.history);
  const change = (edit) => go((now) => ({ history: historyOf(edit(turnsOf(now.history))), page: "" }));
  const play = (word) => change((now) => withEntry(now, word, game));

  const position = { game: game.game, history: historyOf(turns) };
  const lacksWords = openRow(turns) < turns.length;
  const isOver = turns.some(wins) || turns.length >= game.max_guesses;
  const pause = () => new Promise((resolve) => setTimeout(resolve, PAUSE_MILLISECONDS));
  const paused = useAnswer(!lacksWords && pause, [position.history]);
  const isSettled = !lacksWords && !paused.isWaiting;
  const next = useAnswer(isSettled && !isOver && ((signal) => get("wordle/next", position, signal)), [
    position.history,
  ]);

  const offered = [isOver && "review", "answers", !isOver && "rank", !isOver && turns.length > 0 && "review"];
  const shown = values.ask && offered.includes(values.ask) ? values.ask : offered.find(Boolean);
  const tab = (ask) => [LISTS[ask].title, link({ ask, ...UNSORTED }), ask === shown];
  const { ask, noun, lead, own } = LISTS[shown];
  const fields = fieldsOf(`wordle/${shown}`, Object.keys(own), own).filter((field) => !field.rare);
  const lists = () => html`
    <${Tabs} label="Lists" links=${offered.filter(Boolean).map(tab)} />
    ${lead && html`<p class="lead">${lead}</p>`}
    <${Question} key="${shown} ${position.history}" name="wordle ${shown}" action="Rank" ...${{ fields, noun }}
      ask=${(more, signal) => ask({ ...position, ...more }, signal, !isOver && play)} />`;
  return html`
    <div class="wordle" aria-busy=${paused.isWaiting || next.isWaiting}>
      <${Board} game=${game} turns=${turns} onChange=${change} />
      <div>
        <div class="card advice">
          <div role="status">${standingOf(turns, lacksWords, isOver) || adviceOf(next, play)}</div>
          <${Failure} error=${next.error} />
        </div>
        ${isSettled && !next.error?.isRefusal && lists()}
      </div>
    </div>`;
}

function standingOf(turns, lacksWords, isOver) {
  if (lacksWords) return html`<b>Type guess ${openRow(turns) + 1}.</b> A shared result has no words.`;
  if (turns.some(wins)) return html`<b>Won in ${turns.findIndex(wins) + 1}.</b>`;
  return isOver && html`<b>No guess is left.</b>`;
}

function adviceOf({ value, error }, play) {
  if (!value) return error ? html`<b>No advice.</b>` : html`<${Waiting}>Looking for the best guess…<//>`;
  const [{ guess, answers, mean_guesses, exact }] = value.rows;
  return html`
    <b>Guess <span class="guess">${guess}</span></b>
    <p>
      ${exact && "Proved the best. "}${counted(answers, "word")} left,${" "}
      found in ${mean_guesses.toFixed(2)} more guesses on average.
    </p>
    <${Button} onClick=${() => play(guess)}>Use this guess<//>
    <${Notes} notes=${value.notes} />`;
}
