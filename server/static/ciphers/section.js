// Substitution ciphers: solving one, or making one.

import { addressOf, useAddress } from "../common/address.js";
import { Heading, Tabs } from "../common/parts.js";
import { html } from "../vendor/preact.js";
import { Make } from "./make.js";
import { Solve } from "./solve.js";

export function CipherSection() {
  const { given } = useAddress();
  const isMaking = given.ask === "make";
  const link = (title, values, isCurrent) => [
    title,
    addressOf("cipher", isCurrent ? given : values),
    isCurrent,
  ];
  const links = [link("Solve", {}, !isMaking), link("Make a puzzle", { ask: "make" }, isMaking)];
  const lead = isMaking
    ? "Encipher a text, or make rows of numbers that have exactly one solution."
    : "Paste or open a cryptogram with or without spaces, a codeword grid, or rows of symbols.";
  return html`
    <${Heading} title="Substitution ciphers">${lead}<//>
    <${Tabs} label="Tasks" links=${links} />
    <${isMaking ? Make : Solve} />`;
}
