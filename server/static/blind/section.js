// The blind game: play a dealt one, or follow one that is dealt elsewhere.

import { addressOf, useAddress, useVisited } from "../common/address.js";
import { useAnswer } from "../common/answers.js";
import { Button, Failure, GameMenu, Heading, Tabs, Waiting } from "../common/parts.js";
import { get } from "../common/requests.js";
import { html, useLayoutEffect } from "../vendor/preact.js";
import { isDaily, today } from "./daily.js";
import { Game } from "./game.js";
import { choiceOf, gameOf, HomeRules, keyOf } from "./home.js";
import { isFollowing } from "./position.js";

const USUAL = { game: "letters" };
const ANEW = { moves: "", undone: "", board: "", skips_left: "", page: "", sort: "" };

const randomSeed = () => Math.random().toString(36).slice(2, 10);

export function BlindSection() {
  const { values, go, isShown } = useAddress(USUAL);
  const games = useAnswer(async (signal) => (await get("blind/games", { limit: 0 }, signal)).rows, []);
  const choice = choiceOf(values);
  const chosen = useAnswer((signal) => gameOf(choice, signal), [keyOf(choice)]);
  const game = chosen.value;
  const following = isFollowing(values);
  const needsSeed = !following && !values.seed;
  useLayoutEffect(() => {
    if (needsSeed) go({ seed: randomSeed() }, { replace: true });
  }, [needsSeed, isShown]);

  const restart = (changes) => go({ ...ANEW, seed: following ? "" : randomSeed(), ...changes });
  // Each game in each mode is as it was left.
  const visited = useVisited(`${following} ${keyOf(choice)}`, values);
  const asLeft = (follows, choice) =>
    addressOf(
      "blind",
      visited.get(`${follows} ${keyOf(choice)}`) ?? { ...choice, mode: follows ? "follow" : "" },
      USUAL,
    );
  const modeLink = (title, follows) => [title, asLeft(follows, choice), follows === following];
  const addressFor = (other) =>
    isDaily(values) ? addressOf("blind", { ...other, seed: values.seed }, USUAL) : asLeft(following, other);
  const playDaily = () => restart({ mode: "", seed: today(), odds: "" });
  const refusalOfRules = !choice.game && chosen.error?.isRefusal ? chosen.error : undefined;
  return html`
    <${Heading} title=${isDaily(values) ? html`The daily game <time>${values.seed}</time>` : "The blind game"}>
      Place each draw without seeing the next, and keep the row in order. ${game && `Rules: ${game.description}.`}
    <//>
    <div class="game-bar">
      <${Tabs} label="Mode" links=${[modeLink("Play", false), modeLink("Follow a game", true)]} />
      <${GameMenu} names=${games.value?.map((each) => each.game) ?? []} chosen=${choice.game ?? "home rules"}
        onChoose=${(name) => location.assign(addressFor({ game: name }))} />
      <${Button} onClick=${() => restart()}>New game<//>
      <${Button} aria-pressed=${!following && values.seed === today()} onClick=${playDaily}>Daily game<//>
    </div>
    <${HomeRules} choice=${choice} game=${game} error=${refusalOfRules} addressFor=${addressFor} />
    <${Failure} error=${games.error ?? (!refusalOfRules && chosen.error)} />
    ${chosen.isWaiting && html`<p><${Waiting} /></p>`}
    ${game && !needsSeed && html`<${Game} game=${game} games=${games.value ?? []} onRestart=${restart} />`}`;
}
