// One game: its draw and board, what the player can do, and its review.

import { useAnswer } from "../common/answers.js";
import { Button, Failure, Waiting } from "../common/parts.js";
import { get } from "../common/requests.js";
import { html, useLayoutEffect, useMemo, useRef } from "../vendor/preact.js";
import { Board } from "./board.js";
import { isDaily, Result, useProgress } from "./daily.js";
import { BoardEntry, DrawEntry, Keypad } from "./entry.js";
import { judge } from "./judgement.js";
import { useKeys } from "./keys.js";
import { after, isFollowing, laterDraws, positionOf } from "./position.js";
import { Review } from "./review.js";
import { twinThatGoesOn } from "./rules.js";
import { sayingOf } from "./saying.js";
import { useSteps } from "./steps.js";

export function Game({ game, games, onRestart }) {
  const progress = useProgress(game);
  const { values } = progress;
  const seed = isFollowing(values) ? undefined : values.seed;
  const deal = useAnswer(seed && ((signal) => get("blind/deal", { ...game.choice, seed }, signal)), [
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
  return html`<${Table} ...${{ game, games, position, deal, progress, onRestart }} />`;
}

function Table({ game, games, position, deal, progress, onRestart }) {
  const { values, go, isShown } = progress;
  const following = isFollowing(values);
  const isDealt = following || Boolean(deal.value);
  const asked = useAnswer(isDealt && ((signal) => judge(game, position, signal)), [
    game,
    JSON.stringify([position.start, position.played, position.draw]),
  ]);
  const wentOnTooLong = position.played.length > asked.value?.movesThatCount;
  useLayoutEffect(() => {
    if (wentOnTooLong)
      go(after(position, asked.value.movesThatCount * (following ? 2 : 1)), { replace: true });
  }, [wentOnTooLong, isShown]);
  const judged = wentOnTooLong ? undefined : asked.value;
  const ending = judged?.ending;
  const showsOdds = following || values.odds === "shown";

  const [board, entry] = [useRef(), useRef()];
  const play = useSteps({ game, position, judged, hasFailed: Boolean(asked.error), board, entry, progress });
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
      <${Corrections} position=${position} play=${play} />
      ${ending && isDaily(values) && html`<${Result} game=${game} values=${values} judged=${judged} />`}
      ${wantsDraw && html`<${Keypad} game=${game} cells=${cells} onDraw=${play.pick} />`}
      <div class="actions">
        <${Button} repeats off=${!position.taken} onClick=${play.undo}>Undo<//>
        <${Button} repeats off=${!play.canRedo} onClick=${play.redo}>Redo<//>
        ${!following && !ending && oddsButton}
        ${ending && html`<${Button} class="primary" onClick=${() => onRestart()}>Play again<//>`}
        ${ending && ending !== "win" && html`<${PlayOn} game=${game} games=${games} position=${shown} onPlay=${progress.playOn} />`}
        ${keyHelp}
      </div>
    </div>
    ${judged?.review.length > 0 && (ending || showsOdds) && html`<${Review} game=${game} judged=${judged} />`}
    <${BoardEntry} game=${game} onBoard=${follow} />`;
}

// Whatever was entered and is not on the board is told.
function Corrections({ position, play: { replaced, type } }) {
  const later = laterDraws(position).join(", ").toUpperCase();
  const replacement = () => html`
    <p class="note">
      ${position.draw?.toUpperCase()} took the place of ${replaced.toUpperCase()}.${" "}
      <${Button} class="link" onClick=${() => type(replaced)}>Put ${replaced.toUpperCase()} back<//>
    </p>`;
  return html`
    <div class="corrections" aria-live="polite">
      ${position.misfit && html`<p class="note">${position.misfit}</p>`}
      ${replaced && replacement()}
      ${later && html`<p class="note">Later draws are kept for Redo: ${later}.</p>`}
    </div>`;
}

function PlayOn({ game, games, position, onPlay }) {
  const twin = useMemo(() => twinThatGoesOn(game, games), [game, games]);
  const judged = useAnswer(twin && ((signal) => judge(twin, position, signal)), [
    twin,
    JSON.stringify(position),
  ]);
  if (!judged.value || judged.value.ending) return null;
  return html`<${Button} onClick=${() => onPlay(twin.choice)}>Play on, for as many as you can<//>`;
}
