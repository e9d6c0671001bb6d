// Substitution ciphers: solving one, making some to hand out, or a sheet that someone else has made.

import { addressOf, useAddress, useVisited } from "../common/address.js";
import { Heading, Tabs } from "../common/parts.js";
import { html } from "../vendor/preact.js";
import { isMadeHere, MAKERS, Make } from "./make.js";
import { Sheet } from "./sheet.js";
import { Solve } from "./solve.js";

export function CipherSection() {
  const { given } = useAddress();
  if (given.sheet && !isMadeHere(given.sheet)) return html`<div class="for-pupils"><${Sheet} /></div>`;
  return html`<${Tasks} given=${given} />`;
}

function Tasks({ given }) {
  const kind = Object.hasOwn(MAKERS, given.make) ? given.make : "";
  const visited = useVisited(kind, given);
  const link = ([make, { title }]) => [
    title,
    addressOf("cipher", visited.get(make) ?? { make }),
    make === kind,
  ];
  const lead = kind
    ? `${MAKERS[kind].lead} to hand out, with the starters that leave it one solution.`
    : "Paste or open a cryptogram with or without spaces, a codeword grid, or rows of symbols.";
  return html`
    <${Heading} title="Substitution ciphers">${lead}<//>
    <${Tabs} label="Tasks" links=${[["", { title: "Solve" }], ...Object.entries(MAKERS)].map(link)} />
    ${kind ? html`<${Make} key=${kind} kind=${kind} />` : html`<${Solve} />`}`;
}
