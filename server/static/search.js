// Searching words and sets, a page at a time.

import { get } from "./api.js";
import { counted, element, table } from "./dom.js";

const PAGE = 50;

export const startWords = (panel) => startSearch(panel, "words", "word");
export const startSets = (panel) => startSearch(panel, "sets", "set");

export async function offerLexicons(panel) {
  const { rows } = await get("lexicons");
  panel.fields.lexicon.append(...rows.map(({ lexicon }) => new Option(lexicon, lexicon, false, lexicon === "english")));
}

async function startSearch(panel, route, noun) {
  function search(filters, earlier) {
    return panel.run(
      () => get(route, { ...filters, limit: PAGE, offset: earlier.length }),
      ({ rows, truncated }) => {
        const all = [...earlier, ...rows];
        const more = element("button", { className: "plain", onclick: () => search(filters, all) }, "Show more");
        const status = truncated ? `The first ${counted(all.length, noun)}` : counted(all.length, noun);
        panel.show(status, table(all), truncated ? more : "");
        if (earlier.length) panel.results.lastElementChild.focus({ preventScroll: true });
      },
    );
  }

  panel.onSubmit(() => search(panel.values(), []));
  await offerLexicons(panel);
  await search(panel.values(), []);
}
