// The rows of a game, whose tiles change colour at a tap, and the box that fills or corrects one.

import { useDraft } from "../common/drafts.js";
import { Form } from "../common/form.js";
import { arrowsAmong, Button } from "../common/parts.js";
import { html, useLayoutEffect, useRef, useState } from "../vendor/preact.js";
import { openRow, wins, withEntry } from "./turns.js";

const COLOURS = {
  b: { name: "grey", mark: "✕", meaning: "not in the word", next: "y" },
  y: { name: "yellow", mark: "↔", meaning: "elsewhere", next: "g" },
  g: { name: "green", mark: "✓", meaning: "in its place", next: "b" },
};

// `onChange` is given a function from the turns to the new ones.
export function Board({ game, turns, onChange }) {
  const [chosen, setChosen] = useState();
  const corrected = chosen < turns.length ? chosen : undefined;
  const isCorrecting = corrected !== undefined;
  const draft = useDraft(`wordle ${game.game}`, { guess: turns[corrected]?.guess ?? "" });
  const box = useRef();
  useLayoutEffect(() => {
    if (isCorrecting) box.current.querySelector("input").focus();
  }, [corrected]);

  function onSubmit({ guess }) {
    onChange((now) => withEntry(now, guess, game, corrected));
    setChosen();
  }
  function remove(row) {
    onChange((now) => now.toSpliced(row, 1));
    setChosen();
  }
  const line = (turn, row) => html`
    <li class=${row === corrected ? "chosen" : ""}>
      <${Tiles} turn=${turn} row=${row} length=${game.length} onChange=${onChange} />
      <${Button} class="small" aria-label="Edit guess ${row + 1}" onClick=${() => setChosen(row)}>Edit<//>
    </li>`;
  const field = {
    name: "guess",
    label: `Guess ${Math.min(game.max_guesses, (corrected ?? openRow(turns)) + 1)}`,
    hint: "Type a word, or paste a shared result.",
    required: true,
  };
  const key = ({ name, mark, meaning }) => html`<span><b class=${name}>${mark}</b> ${meaning}</span>`;
  const form = html`
    <${Form} fields=${[field]} draft=${draft} action=${isCorrecting ? "Correct" : "Add"} onSubmit=${onSubmit}>
      ${isCorrecting && html`<${Button} onClick=${() => remove(corrected)}>Remove row<//>`}
      ${isCorrecting && html`<${Button} onClick=${() => setChosen()}>Cancel<//>`}
    <//>`;
  const isWon = turns.some(wins) && turns.every(({ guess }) => guess);
  return html`
    <div ref=${box} class="card wordle-board">
      <ol hidden=${!turns.length}>${turns.map(line)}</ol>
      <p class="marks" hidden=${!turns.length}>Tap a tile to change it: ${Object.values(COLOURS).map(key)}</p>
      ${(isCorrecting || !isWon) && form}
    </div>`;
}

function Tiles({ turn, row, length, onChange }) {
  const letters = [...turn.guess];
  const coloursOf = ({ clue }) =>
    Array.from({ length }, (_, place) => (COLOURS[clue[place]] ? clue[place] : "b"));
  const tapped = (place) => (now) => {
    const colours = coloursOf(now[row]);
    return now.with(row, { ...now[row], clue: colours.with(place, COLOURS[colours[place]].next).join("") });
  };
  const tile = (colour, place) => {
    const { name, mark, meaning } = COLOURS[colour];
    return html`
      <${Button} repeats class=${name} onClick=${() => onChange(tapped(place))}
        aria-label="Letter ${place + 1}, ${letters[place] ?? "not typed"}: ${name}, ${meaning}">
        <b>${letters[place] ?? "?"}</b><small>${mark}</small>
      <//>`;
  };
  return html`
    <div class="tiles" role="group" aria-label="Row ${row + 1}" onKeyDown=${arrowsAmong("button")}>
      ${coloursOf(turn).map(tile)}
    </div>`;
}
