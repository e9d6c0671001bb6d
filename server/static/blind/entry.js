// Typing in a game that goes on elsewhere: each draw, or a whole board.

import { useDraft } from "../common/drafts.js";
import { Form } from "../common/form.js";
import { arrowsAmong, Button, Failure } from "../common/parts.js";
import { html } from "../vendor/preact.js";
import { boardText, canCome, rangeOf, readBoard, valuesOf } from "./rules.js";

const MOST_KEYS = 40;

export function DrawEntry({ game, input, refusal, onDraw, onEmpty }) {
  function onSubmit(event) {
    event.preventDefault();
    const text = input.current.value.trim();
    input.current.value = "";
    (text ? onDraw : onEmpty)(text);
  }
  return html`
    <form class="draw-entry" autocomplete="off" onSubmit=${onSubmit}>
      <label class="inline">Draw
        <input ref=${input} name="draw" size="9" autocapitalize="off" placeholder=${rangeOf(game)}
          inputmode=${game.first_value !== null && game.first_value >= 0 ? "numeric" : "text"}
          aria-invalid=${Boolean(refusal)} aria-describedby=${refusal && "draw-error"} />
      </label>
      <${Button} type="submit">Enter<//>
      <${Failure} error=${refusal} id="draw-error" />
    </form>`;
}

export function Keypad({ game, cells, onDraw }) {
  if (game.value_count > MOST_KEYS) return null;
  const key = (value, index) => html`
    <${Button} key=${value} off=${!canCome(game, index, cells)} tabindex=${index ? -1 : 0}
      onClick=${() => onDraw(value)}>${value}<//>`;
  return html`
    <div class="keypad" role="group" aria-label="Values" onKeyDown=${arrowsAmong("button")}>
      ${valuesOf(game).map(key)}
    </div>`;
}

export function BoardEntry({ game, onBoard }) {
  const draft = useDraft("board", {});
  const oneFilled = (_, place) => (place === 1 ? valuesOf(game)[game.value_count >> 2] : null);
  const example = boardText(game, Array.from({ length: game.slots }, oneFilled));
  const fields = [
    {
      name: "board",
      label: "Slots, left to right",
      type: "area",
      rows: 2,
      required: true,
      hint: `Like ${example}, or a slot on each line`,
    },
    ...(game.skips
      ? [{ name: "skips_left", label: "Skips left", type: "number", min: 0, max: game.skips }]
      : []),
  ];
  const onSubmit = ({ board, skips_left = "" }) =>
    onBoard({ board: boardText(game, readBoard(game, board)), skips_left });
  return html`
    <details class="how-to">
      <summary>Start from a board</summary>
      <${Form} fields=${fields} draft=${draft} action="Follow from here" onSubmit=${onSubmit} />
    </details>`;
}
