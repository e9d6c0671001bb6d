// The page: a header, and the section that the address names.

import { ApiSection } from "./api/section.js";
import { BlindSection } from "./blind/section.js";
import { CipherSection } from "./ciphers/section.js";
import { addressOf, Place, usePlace, useVisited } from "./common/address.js";
import { useAnswer } from "./common/answers.js";
import { Downloads } from "./common/download.js";
import { loadOperations } from "./common/fields.js";
import { CopyButton, Failure, Waiting } from "./common/parts.js";
import { SetsSection } from "./sets.js";
import { SqlSection } from "./sql/section.js";
import { html, render, useEffect, useErrorBoundary, useLayoutEffect } from "./vendor/preact.js";
import { WordleSection } from "./wordle/section.js";
import { WordsSection } from "./words.js";

const SECTIONS = new Map([
  ["blind", { title: "Blind game", Section: BlindSection }],
  ["wordle", { title: "Wordle", Section: WordleSection }],
  ["words", { title: "Words", Section: WordsSection }],
  ["sets", { title: "Sets", Section: SetsSection }],
  ["cipher", { title: "Ciphers", Section: CipherSection }],
  ["sql", { title: "SQL", Section: SqlSection }],
  ["api", { title: "API", Section: ApiSection }],
]);

function Page() {
  const place = usePlace();
  const declared = useAnswer(loadOperations, []);
  const shown = SECTIONS.has(place.section) ? place.section : "blind";
  // A section that is left is only hidden, and keeps its answers.
  const visited = useVisited(shown, place.given);
  useEffect(() => {
    document.title = `${SECTIONS.get(shown).title} · letterbase`;
  }, [shown]);

  const link = ([name, { title }]) => html`
    <a href=${addressOf(name, visited.get(name))} aria-current=${name === shown ? "page" : null}>
      ${title}
    </a>`;
  const section = ([name, given]) => html`
    <section key=${name} id="${name}-panel" hidden=${name !== shown}>
      <${Place.Provider} value=${{ section: name, given, isShown: name === shown }}>
        <${Guard} given=${given}><${SECTIONS.get(name).Section} /><//>
      <//>
    </section>`;
  return html`
    <header>
      <h1><img src="static/icon.svg" alt="" width="28" height="28" />letterbase</h1>
      <nav aria-label="Sections">${[...SECTIONS].map(link)}</nav>
      <${CopyButton} text=${() => location.href}>Copy link<//>
    </header>
    <main>
      <${Downloads} />
      <${Failure} error=${declared.error} />
      ${declared.isWaiting && html`<${Waiting} />`}
      ${declared.value && [...visited].map(section)}
    </main>`;
}

// An answer that cannot be drawn takes down its section only until the address changes.
function Guard({ given, children }) {
  const [error, reset] = useErrorBoundary((caught) => reportError(caught));
  useLayoutEffect(() => {
    if (error) reset();
  }, [given]);
  if (!error) return children;
  return html`<${Failure} error=${new Error("The page could not show this answer.")} onRetry=${reset} />`;
}

document.getElementById("starting").remove();
render(html`<${Page} />`, document.body);
