// The blind game: play a dealt one, or follow one that is dealt elsewhere.

import { addressOf, useAddress, useVisited } from "../common/address.js";
import { useAnswer } from "../common/answers.js";
import { Button, Failure, Heading, HowTo, Tabs, Waiting } from "../common/parts.js";
import { get, Refusal } from "../common/requests.js";
import { html, useLayoutEffect } from "../vendor/preact.js";
import { Game } from "./game.js";
import { isFollowing } from "./position.js";
import { rangeOf } from "./rules.js";

const USUAL = { game: "letters" };
const ANEW = { moves: "", undone: "", board: "", skips: "", page: "", sort: "" };
const HOUSE_RULES =
  "A game may have skips, repeats, weighted draws, a bag of tiles, or the goal of placing many.";

const randomSeed = () => Math.random().toString(36).slice(2, 10);

// The player's own date, so that the daily game changes at their midnight.
function today() {
  const now = new Date();
  return new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

export function BlindSection() {
  const { values, go, isShown } = useAddress(USUAL);
  const games = useAnswer(async (signal) => (await get("blind/games", { limit: 0 }, signal)).rows, []);
  const game = games.value?.find((each) => each.game === values.game);
  const following = isFollowing(values);
  const needsSeed = !following && !values.seed;
  useLayoutEffect(() => {
    if (needsSeed) go({ seed: randomSeed() }, { replace: true });
  }, [needsSeed, isShown]);

  const restart = (changes) => go({ ...ANEW, seed: following ? "" : randomSeed(), ...changes });
  const visited = useVisited(`${following} ${values.game}`, values);
  const modeLink = (title, follows) => {
    const left = visited.get(`${follows} ${values.game}`);
    const wanted = left ?? { game: values.game, mode: follows ? "follow" : "" };
    return [title, addressOf("blind", wanted, USUAL), follows === following];
  };
  const playDaily = () => values.seed === today() || restart({ mode: "", seed: today(), odds: "" });
  const isDaily = !following && /^\d{4}-\d\d-\d\d$/.test(values.seed);
  const choose = ({ target }) => restart({ game: target.value, ...(isDaily && { seed: values.seed }) });
  const names = new Set([...(games.value ?? []).map((each) => each.game), values.game]);
  const missing =
    games.value && !game && new Refusal(`This file has no game '${values.game}'. Choose another.`);
  return html`
    <${Heading} title=${isDaily ? html`The daily game <time>${values.seed}</time>` : "The blind game"}>
      ${game ? rulesOf(game) : "Place each draw without seeing the next, and keep the row in order."}
    <//>
    <div class="game-bar">
      <${Tabs} label="Mode" links=${[modeLink("Play", false), modeLink("Follow a game", true)]} />
      <label class="inline">Game
        <select value=${values.game} onChange=${choose}>
          ${[...names].map((name) => html`<option key=${name} value=${name}>${name}</option>`)}
        </select>
      </label>
      <${Button} onClick=${() => restart()}>New game<//>
      <${Button} onClick=${playDaily}>Daily game<//>
    </div>
    <${Failure} error=${games.error ?? missing} />
    ${games.isWaiting && html`<p><${Waiting} /></p>`}
    ${game && !needsSeed && html`<${Game} game=${game} games=${games.value} onRestart=${restart} />`}
    <${HowTo} title="Play by your own house rules"
      command="letterbase blind add reroll --values a-z --slots 5 --skips 1">
      ${HOUSE_RULES} Add one on the server's machine, and reload the page.
    <//>`;
}

function rulesOf(game) {
  const goal = game.goal === "placed" ? "Place as many as you can" : `Fill all ${game.slots} slots`;
  const house = game.house_rules ? ` House rules: ${game.house_rules}.` : "";
  return `Draws from ${rangeOf(game)} come one at a time. ${goal} in order, without seeing the next.${house}`;
}
