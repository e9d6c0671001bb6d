// What the page says of a position: what to do next or how the game ended, and its odds.

import { chance, counted } from "../common/numbers.js";
import { Waiting } from "../common/parts.js";
import { html } from "../vendor/preact.js";
import { worthOf, worthText } from "./judgement.js";

export function sayingOf(game, { draw, cells, skips }, judged, showsOdds) {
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
