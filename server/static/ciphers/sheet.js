// A sheet of puzzles for pupils, as the server draws it. The address has the puzzles, and nothing of their solutions.

import { useAddress } from "../common/address.js";
import { useAnswer } from "../common/answers.js";
import { save } from "../common/download.js";
import { Button, Failure, Notes, Waiting } from "../common/parts.js";
import { post, Refusal } from "../common/requests.js";
import { html, useLayoutEffect, useRef } from "../vendor/preact.js";

// The security policy allows no <style>, but it allows a style sheet that a script makes.
const style = new CSSStyleSheet();
// Only the document's own style sheets can set the margins of a printed page.
document.adoptedStyleSheets = [style];

// The puzzles as the address has them, in `sheet`.
export const sheetOf = (puzzles) =>
  JSON.stringify(puzzles.map(({ kind, ciphertext, givens }) => [kind, ciphertext, givens]));

function puzzlesIn(sheet) {
  try {
    return JSON.parse(sheet).map(([kind, ciphertext, givens]) => ({ kind, ciphertext, givens }));
  } catch {
    throw new Refusal("This link is cut short or damaged. Ask for it again.");
  }
}

// The drawing of these puzzles, under the address's title and with the alphabet of its word list.
export function useDrawing(puzzlesOf) {
  const { sheet, title, lexicon } = useAddress().values;
  const draw = (signal) => post("cipher/sheet", { puzzles: puzzlesOf(sheet), title, lexicon }, signal);
  return useAnswer(draw, [sheet, title, lexicon]);
}

export function SaveButton({ text, name, type = "text/html", children }) {
  return html`<${Button} class="small" off=${!text} onClick=${() => save(new Blob([text], { type }), name)}>${children}<//>`;
}

// `children` are more buttons.
export function Sheet({ children }) {
  const drawing = useDrawing(puzzlesIn);
  const [sheet] = drawing.value?.rows ?? [];
  return html`
    <div class="actions">
      <${Button} class="small" off=${!sheet} onClick=${() => print()}>Print<//>
      <${SaveButton} text=${sheet?.html} name="puzzle.html">Download<//>
      ${sheet?.ipuz && html`<${SaveButton} text=${sheet.ipuz} name="puzzle.ipuz" type="application/json">Download ipuz<//>`}
      ${children}
    </div>
    <${Failure} error=${drawing.error} />
    <${Notes} notes=${drawing.value?.notes} />
    ${drawing.isWaiting && html`<p><${Waiting} /></p>`}
    ${sheet && html`<${Paper} sheet=${sheet} />`}`;
}

// A shadow root keeps the page's styles out. The server has escaped every text in `body`.
function Paper({ sheet: { body, css } }) {
  const paper = useRef();
  useLayoutEffect(() => {
    const root = paper.current.shadowRoot ?? paper.current.attachShadow({ mode: "open" });
    style.replaceSync(css);
    root.adoptedStyleSheets = [style];
    root.innerHTML = body;
  }, [body, css]);
  return html`<div ref=${paper} class="card paper"></div>`;
}
