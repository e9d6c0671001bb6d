// One game: its draw and board, what the player can do, and its review.

import { addressOf, useAddress } from "../common/address.js";
import { useAnswer } from "../common/answers.js";
import { chance, counted } from "../common/numbers.js";
import { Button, Failure, Waiting } from "../common/parts.js";
import { get } from "../common/requests.js";
import { html, useEffect, useLayoutEffect, useRef } from "../vendor/preact.js";
import { Board } from "./board.js";
import { BoardEntry, DrawEntry } from "./entry.js";
import { judge, worthOf, worthText } from "./judgement.js";
import { SKIP, drawing, endingAfter, isFollowing, isOpen, placing, positionOf, undoing } from "./position.js";
import { Review } from "./review.js";
import { twinThatGoesOn } from "./rules.js";

const MOST_SLOTS_BY_KEY = 9;

export function Game({ game, games, onRestart }) {
  const { values } = useAddress();
  const seed = isFollowing(values) ? undefined : values.seed;
  const deal = useAnswer(seed && ((signal) => get("blind/deal", { game: game.game, seed }, signal)), [game, seed]);
  const at = (now) => positionOf(game, now, deal.value?.rows ?? []);
  let position;
  try {
    // Until its deal has come, a dealt game shows an empty board.
    position = at(seed && !deal.value ? {} : values);
  } catch (error) {
    if (!error.isRefusal) throw error;
    return html`<${Failure} error=${error} />`;
  }
  return html`<${Table} ...${{ game, games, position, at, deal, onRestart }} />`;
}

function Table({ game, games, position, at, deal, onRestart }) {
  const { values, go, isShown } = useAddress();
  const following = isFollowing(values);
  const isDealt = following || Boolean(deal.value);
  const asked = useAnswer(isDealt && ((signal) => judge(game, position, signal)), [game, JSON.stringify(position)]);
  const wentOnTooLong = position.played.length > asked.value?.movesThatCount;
  useLayoutEffect(() => {
    if (wentOnTooLong) go((now) => endingAfter(now, asked.value.movesThatCount), { replace: true });
  }, [wentOnTooLong, isShown]);
  const judged = wentOnTooLong ? undefined : asked.value;
  const ending = judged?.ending;
  const showsOdds = following || values.odds === "shown";

  const [board, entry, wasTyped] = [useRef(), useRef(), useRef(false)];
  function place(slot) {
    go((now) => !ending && at(now).draw && isOpen(at(now), slot) && placing(now, slot));
    if (following && wasTyped.current) entry.current?.focus();
  }
  function enter(draw, isTyped) {
    go((now) => drawing(now, draw));
    wasTyped.current = isTyped;
    board.current.focus({ preventScroll: true });
  }
  const undo = () => go((now) => undoing(now, 1));
  const redo = () => go((now) => undoing(now, -1));
  const toggleOdds = () => go((now) => !following && { odds: now.odds ? "" : "shown" }, { replace: true });
  const slotKeys = game.slots > MOST_SLOTS_BY_KEY ? [] : position.cells.map((_, index) => index + 1);
  useKeys(isShown, {
    ...Object.fromEntries(slotKeys.map((slot) => [slot, () => place(slot)])),
    ...{ s: () => place(SKIP), u: undo, r: redo, o: toggleOdds },
  });

  const draw = ending === "move" ? undefined : position.draw;
  const wantsDraw = following && !ending && position.cells.includes(null);
  return html`
    <div class="card table-top ${ending ? `ended-by-${ending}` : ""}" aria-busy=${asked.isWaiting || deal.isWaiting}>
      <div class="drawn">
        ${(draw || !ending) && html`<span class="tile ${draw ? "" : "blank"}" aria-hidden="true">${draw ?? "?"}</span>`}
        <p role="status">
          ${isDealt ? sayingOf(game, { ...position, draw }, judged, showsOdds) : deal.isWaiting && html`<${Waiting}>Dealing…<//>`}
        </p>
      </div>
      <${Board} game=${game} position=${position} canPlace=${Boolean(draw) && !ending} box=${board}
        ranking=${showsOdds && !ending ? judged?.ranking : undefined} onPlace=${place} />
      <${Failure} error=${deal.error ?? asked.error} />
      ${wantsDraw && html`<${DrawEntry} game=${game} cells=${position.cells} input=${entry} onDraw=${enter} />`}
      <div class="actions">
        <${Button} off=${!position.canUndo} onClick=${undo}>Undo<//>
        <${Button} off=${!position.canRedo} onClick=${redo}>Redo<//>
        ${!following && !ending && html`<${Button} onClick=${toggleOdds}>${showsOdds ? "Hide" : "Show"} odds<//>`}
        ${ending && html`<${Button} class="primary" onClick=${() => onRestart()}>Play again<//>`}
        ${ending && ending !== "win" && html`<${PlayOn} game=${game} games=${games} position=${{ ...position, draw }} />`}
        <small class="keys">
          ${slotKeys.length ? html`<kbd>1</kbd>–<kbd>${game.slots}</kbd> place` : html`<kbd>←</kbd><kbd>→</kbd> choose`}
          ${game.skips > 0 && html` <kbd>S</kbd> skip`} <kbd>U</kbd> undo <kbd>R</kbd> redo
          ${!following && html` <kbd>O</kbd> odds`}
        </small>
      </div>
    </div>
    ${judged?.review.length > 0 && (ending || showsOdds) && html`<${Review} game=${game} judged=${judged} />`}
    <${BoardEntry} game=${game} onBoard=${(start) => onRestart({ mode: "follow", seed: "", odds: "", ...start })} />`;
}

function useKeys(isShown, actions) {
  const current = useRef();
  current.current = isShown ? actions : {};
  useEffect(() => {
    function onKeyDown(event) {
      const action = current.current[event.key?.toLowerCase()];
      const isPlain = !(event.ctrlKey || event.metaKey || event.altKey);
      if (!action || !isPlain || event.target.closest("input, select, textarea")) return;
      event.preventDefault();
      action();
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);
}

function PlayOn({ game, games, position }) {
  const { values } = useAddress();
  const twin = twinThatGoesOn(game, games);
  const judged = useAnswer(twin && ((signal) => judge(twin, position, signal)), [twin, JSON.stringify(position)]);
  return judged.value && !judged.value.ending && html`
    <a class="button" href=${addressOf("blind", { ...values, game: twin.game })}>Play on, for as many as you can</a>`;
}

function sayingOf(game, { draw, cells, skips }, judged, showsOdds) {
  const named = draw?.toUpperCase();
  const score = judged && (game.goal === "placed" ? `You placed ${judged.placed} of ${game.slots}.` : "");
  const say = (headline, more) => html`<b>${headline}</b> <span>${more}</span>`;
  if (judged?.ending === "win") return say("You win!", `All ${game.slots} are in order.`);
  if (judged?.ending === "move") return say("Game over.", `This board cannot be filled in order. ${score}`);
  if (judged?.ending === "draw") return say("Game over.", `No slot saves the game with ${named}. ${score}`);
  if (!cells.includes(null)) return html`<${Waiting}>Checking…<//>`;

  const headline = draw ? `Place ${named}${skips ? ", or skip it" : ""}.` : "Enter the next draw.";
  if (!showsOdds) return say(headline, game.skips ? `${counted(skips, "skip")} left.` : "Choose a slot.");
  if (!judged) return say(headline, html`<${Waiting}>The odds are on their way…<//>`);
  const worth = worthText(game, draw ? worthOf(judged.ranking[0]) : judged.worth);
  const player = draw ? "The best choice" : "From here, best play";
  if (game.goal === "placed") return say(headline, `${player} places ${worth} on average.`);
  if (game.exact) return say(headline, `${player} wins ${worth}.`);
  const bound = draw ? "" : `, and at most ${chance(judged.upperBound)}`;
  return say(headline, `${player} wins at least ${worth}${bound}. This game is too large to solve exactly.`);
}
