// Substitution ciphers: solving one, or making one.

import { addressOf, useAddress, useVisited } from "../common/address.js";
import { Heading, Tabs } from "../common/parts.js";
import { html } from "../vendor/preact.js";
import { Make } from "./make.js";
import { Solve } from "./solve.js";

export function CipherSection() {
  const { given } = useAddress();
  const isMaking = given.ask === "make";
  const visited = useVisited(isMaking, given);
  const link = (title, makes) => {
    const values = visited.get(makes) ?? { ask: makes ? "make" : "" };
    return [title, addressOf("cipher", values), makes === isMaking];
  };
  const links = [link("Solve", false), link("Make a puzzle", true)];
  const lead = isMaking
    ? "Encipher a text, or make rows of numbers that have exactly one solution."
    : "Paste or open a cryptogram with or without spaces, a codeword grid, or rows of symbols.";
  return html`
    <${Heading} title="Substitution ciphers">${lead}<//>
    <${Tabs} label="Tasks" links=${links} />
    <${isMaking ? Make : Solve} />`;
}
