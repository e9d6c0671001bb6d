// A game's review: what each draw and each choice did to the odds, as a chart and as a list.

import { List, useList } from "../common/list.js";
import { chance, counted, factor } from "../common/numbers.js";
import { inMemory } from "../common/sources.js";
import { html, useMemo } from "../vendor/preact.js";
import { worthText } from "./judgement.js";
import { SKIP } from "./position.js";

const slotName = (slot) => (slot === SKIP ? "skip" : (slot ?? "none"));
const isBest = (move) => move.best_slots.includes(move.slot);
const choiceText = (kept, move) => (isBest(move) ? "best" : kept === null ? "" : factor(kept));
const productOf = (factors) => factors.reduce((product, each) => product * (each ?? 1), 1);

export function Review({ game, judged: { review, start, ending } }) {
  const list = useList({ value: useMemo(() => inMemory(review, { order: "move" }), [review]) });
  const worth = (value) => worthText(game, value);
  const columns = [
    { name: "move", title: "#", hint: "The move" },
    { name: "draw", title: "Draw", show: (draw) => draw.toUpperCase() },
    { name: "slot", title: "Slot", show: slotName },
    { name: "best_slots", title: "Best", show: (slots) => slots.map(slotName).join(", ") || "none" },
    { name: "luck", title: "Luck", isNumber: true, show: factor },
    { name: "choice", title: "Choice", isNumber: true, show: choiceText },
    { name: "after", title: game.goal === "placed" ? "Expected" : "Odds", isNumber: true, show: worth },
  ];
  return html`
    <h3>${ending ? "Review" : "So far"}</h3>
    <p class="lead">${summaryOf(game, review, worth(start))}</p>
    <${Chart} review=${review} />
    <p class="faint">
      <b>Luck</b> is what a draw multiplied your odds by, had you played it best. <b>Choice</b> is what your slot${" "}
      then multiplied them by: the best one keeps them, and any other lowers them.
    </p>
    <${List} list=${list} columns=${columns} noun="draw" />`;
}

function summaryOf(game, review, start) {
  const chosen = review.filter((move) => move.choice !== null);
  const kept = productOf(chosen.map((move) => move.choice));
  const slips = chosen.filter((move) => !isBest(move));
  const best = `You chose best in ${chosen.length - slips.length} of ${counted(chosen.length, "move")}`;
  const [worst] = slips.sort((a, b) => a.choice - b.choice);
  const last = review.at(-1);
  return [
    game.goal === "placed"
      ? `Best play places ${start} from the start.`
      : `Best play wins ${start} from the start.`,
    chosen.length && !worst && "Every choice was the best.",
    worst && (kept ? `${best}, and kept ${chance(kept)} of what best play would have.` : `${best}.`),
    worst && `Move ${worst.move} ${worst.choice ? "cost the most" : "lost the game"}.`,
    last.slot === null && `Then the draw of ${last.draw.toUpperCase()} ended it.`,
  ]
    .filter(Boolean)
    .join(" ");
}

// Bars on a scale of doublings, so that halving the odds is as long as doubling them.
function Chart({ review }) {
  const sizes = review
    .flatMap(({ luck, choice }) => [luck, choice])
    .filter(Boolean)
    .map(Math.log2);
  const reach = Math.max(1, Math.ceil(Math.max(0, ...sizes.map(Math.abs))));
  function bar(kind, ratio) {
    const size = ratio === 0 ? -1 : Math.log2(ratio ?? 1) / reach;
    const place = { height: `${50 * Math.abs(size)}%`, [size > 0 ? "bottom" : "top"]: "50%" };
    return html`<span class="bar ${kind} ${ratio === 0 ? "fatal" : ""}" style=${place}></span>`;
  }
  const column = ({ draw, luck, choice }) => html`
    <div class="move" title="Luck ${factor(luck)}${choice === null ? "" : `, choice ${factor(choice)}`}">
      <div class="pair">${bar("luck", luck)}${bar("choice", choice)}</div>
      <span class="draw">${draw}</span>
    </div>`;
  return html`
    <figure class="card chart">
      <figcaption>
        What multiplied your odds:${" "}
        <span class="luck key">luck of the draw</span> <span class="choice key">your choice</span>
      </figcaption>
      <div class="plot" role="img" aria-label="Luck against choice for each move, as in the list below">
        <div class="axis"><span>×${2 ** reach}</span><span>×1</span><span>÷${2 ** reach}</span></div>
        ${review.map(column)}
      </div>
    </figure>`;
}
