// Numbers as people read them.

const inWords = new Intl.NumberFormat("en", { notation: "compact", compactDisplay: "long" });
const roughly = new Intl.NumberFormat("en", { maximumSignificantDigits: 2 });
const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

// The server sends a count past 2^53 as text.
export const whole = (count) => BigInt(count).toLocaleString("en");
export const counted = (count, noun) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;
export const fixed = (digits) => (number) => number.toFixed(digits);

// 37.4%, or below one percent 1 in 7,700. Only a certainty reads as 0% or 100%.
export function chance(probability) {
  if (probability <= 0) return "0%";
  if (probability < 0.00995) return `1 in ${magnitude(1 / probability)}`;
  if (probability > 1 - 1e-12) return "100%";
  return probability > 0.9995 ? ">99.9%" : `${(100 * probability).toFixed(1)}%`;
}

// What something did to the odds, as in ×1.4, ×0.83 or ÷120.
export function factor(ratio) {
  if (ratio === 0) return "×0";
  if (ratio < 0.095) return `÷${magnitude(1 / ratio)}`;
  return `×${ratio < 9.95 ? ratio.toFixed(2) : magnitude(ratio)}`;
}

function magnitude(number) {
  if (number < 995_000) return roughly.format(number);
  if (number < 9.95e14) return inWords.format(Number(number.toPrecision(2)));
  const [digits, power] = number.toExponential(0).split("e+");
  return `${digits}×10${power.replace(/\d/g, (digit) => SUPERSCRIPTS[digit])}`;
}
