// One game: its draw and board, what the player can do, and its review.

import { addressOf, useAddress } from "../common/address.js";
import { useAnswer } from "../common/answers.js";
import { Button, Failure, Waiting } from "../common/parts.js";
import { get } from "../common/requests.js";
import { html, useLayoutEffect, useRef } from "../vendor/preact.js";
import { Board } from "./board.js";
import { BoardEntry, DrawEntry, Keypad } from "./entry.js";
import { judge } from "./judgement.js";
import { useKeys } from "./keys.js";
import { endingAfter, isFollowing, positionOf } from "./position.js";
import { Review } from "./review.js";
import { twinThatGoesOn } from "./rules.js";
import { sayingOf } from "./saying.js";
import { useSteps } from "./steps.js";

export function Game({ game, games, onRestart }) {
  const { values } = useAddress();
  const seed = isFollowing(values) ? undefined : values.seed;
  const deal = useAnswer(seed && ((signal) => get("blind/deal", { game: game.game, seed }, signal)), [
    game,
    seed,
  ]);
  let position;
  try {
    // Until its deal has come, a dealt game shows an empty board.
    position = positionOf(game, seed && !deal.value ? {} : values, deal.value?.rows ?? []);
  } catch (error) {
    if (!error.isRefusal) throw error;
    return html`<${Failure} error=${error} />`;
  }
  return html`<${Table} ...${{ game, games, position, deal, onRestart }} />`;
}

function Table({ game, games, position, deal, onRestart }) {
  const { values, go, isShown } = useAddress();
  const following = isFollowing(values);
  const isDealt = following || Boolean(deal.value);
  const asked = useAnswer(isDealt && ((signal) => judge(game, position, signal)), [
    game,
    JSON.stringify(position),
  ]);
  const wentOnTooLong = position.played.length > asked.value?.movesThatCount;
  useLayoutEffect(() => {
    if (wentOnTooLong) go((now) => endingAfter(now, asked.value.movesThatCount), { replace: true });
  }, [wentOnTooLong, isShown]);
  const judged = wentOnTooLong ? undefined : asked.value;
  const ending = judged?.ending;
  const showsOdds = following || values.odds === "shown";

  const [board, entry] = [useRef(), useRef()];
  const play = useSteps({ game, position, judged, hasFailed: Boolean(asked.error), board, entry });
  const keyHelp = useKeys({ game, following, isShown, board, entry }, play);

  const shown = { ...position, draw: ending === "move" ? undefined : position.draw };
  const { draw, cells } = shown;
  // A draw that loses may have been mistyped, and can be corrected like any other.
  const wantsDraw = following && ending !== "move" && cells.includes(null);
  const drawEntry = html`
    <${DrawEntry} game=${game} input=${entry} refusal=${play.refusal} onDraw=${play.type}
      onEmpty=${play.placeBest} />`;
  const tile = html`<span class="tile ${draw ? "" : "blank"}" aria-hidden="true">${draw ?? "?"}</span>`;
  const oddsButton = html`<${Button} onClick=${play.toggleOdds}>${showsOdds ? "Hide" : "Show"} odds<//>`;
  const saying = isDealt
    ? sayingOf(game, shown, judged, showsOdds)
    : deal.isWaiting && html`<${Waiting}>Dealing…<//>`;
  const follow = (start) => onRestart({ mode: "follow", seed: "", odds: "", ...start });
  return html`
    <div class="card table-top ${ending ? `ended-by-${ending}` : ""}"
      aria-busy=${asked.isWaiting || deal.isWaiting}>
      <div class="drawn">
        ${(draw || !ending) && tile}
        <p role="status">${saying}</p>
        ${wantsDraw && drawEntry}
      </div>
      <${Board} game=${game} position=${position} canPlace=${Boolean(draw) && !ending} box=${board}
        ranking=${showsOdds && !ending ? judged?.ranking : undefined} onPlace=${play.place} />
      <${Failure} error=${deal.error ?? asked.error} />
      ${wantsDraw && html`<${Keypad} game=${game} cells=${cells} onDraw=${play.pick} />`}
      <div class="actions">
        <${Button} off=${!position.canUndo} onClick=${play.undo}>Undo<//>
        <${Button} off=${!position.canRedo} onClick=${play.redo}>Redo<//>
        ${!following && !ending && oddsButton}
        ${ending && html`<${Button} class="primary" onClick=${() => onRestart()}>Play again<//>`}
        ${ending && ending !== "win" && html`<${PlayOn} game=${game} games=${games} position=${shown} />`}
        ${keyHelp}
      </div>
    </div>
    ${judged?.review.length > 0 && (ending || showsOdds) && html`<${Review} game=${game} judged=${judged} />`}
    <${BoardEntry} game=${game} onBoard=${follow} />`;
}

function PlayOn({ game, games, position }) {
  const { values } = useAddress();
  const twin = twinThatGoesOn(game, games);
  const judged = useAnswer(twin && ((signal) => judge(twin, position, signal)), [
    twin,
    JSON.stringify(position),
  ]);
  if (!judged.value || judged.value.ending) return null;
  const address = addressOf("blind", { ...values, game: twin.game });
  return html`<a class="button" href=${address}>Play on, for as many as you can</a>`;
}
