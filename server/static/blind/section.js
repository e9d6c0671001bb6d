// The blind game: play a dealt one, or follow one that is dealt elsewhere.

import { addressOf, useAddress, useVisited } from "../common/address.js";
import { useAnswer } from "../common/answers.js";
import { Button, Failure, Heading, HowTo, Tabs, Waiting } from "../common/parts.js";
import { get, Refusal } from "../common/requests.js";
import { html, useLayoutEffect } from "../vendor/preact.js";
import { isDaily, today } from "./daily.js";
import { Game } from "./game.js";
import { isFollowing } from "./position.js";
import { rangeOf } from "./rules.js";

const USUAL = { game: "letters" };
const ANEW = { moves: "", undone: "", board: "", skips: "", page: "", sort: "" };
const HOUSE_RULES =
  "A game may have skips, repeats, weighted draws, a bag of tiles, or the goal of placing many.";

const randomSeed = () => Math.random().toString(36).slice(2, 10);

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
  // Each game in each mode is as it was left.
  const visited = useVisited(`${following} ${values.game}`, values);
  const addressFor = (follows, game) =>
    addressOf("blind", visited.get(`${follows} ${game}`) ?? { game, mode: follows ? "follow" : "" }, USUAL);
  const modeLink = (title, follows) => [title, addressFor(follows, values.game), follows === following];
  const choose = ({ target }) =>
    isDaily(values)
      ? restart({ game: target.value, seed: values.seed })
      : location.assign(addressFor(following, target.value));
  const playDaily = () => restart({ mode: "", seed: today(), odds: "" });
  const names = new Set([...(games.value ?? []).map((each) => each.game), values.game]);
  const missing =
    games.value && !game && new Refusal(`This file has no game '${values.game}'. Choose another.`);
  return html`
    <${Heading} title=${isDaily(values) ? html`The daily game <time>${values.seed}</time>` : "The blind game"}>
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
      <${Button} aria-pressed=${!following && values.seed === today()} onClick=${playDaily}>Daily game<//>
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
