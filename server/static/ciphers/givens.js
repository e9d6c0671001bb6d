// The known letters of a key, as the field has them: x=e, ozw=the.

// A symbol may have a space in it, so a space parts givens only where there are several.
export function itemsOf(text = "") {
  const parts = text.replace(/\s*=\s*/g, "=").split(/[,;\n]/);
  return parts
    .flatMap((part) => (part.split("=").length > 2 ? part.split(/\s+/) : part.trim()))
    .filter(Boolean);
}

export const textOf = (pairs) => [...pairs].map(([symbol, letter]) => `${symbol}=${letter}`).join(", ");

// A map from symbol to letter, with given words spelled out.
export function pairsOf(text) {
  return new Map(
    itemsOf(text).flatMap((item) => {
      const [, cipher = "", plain = ""] = item.toLowerCase().match(/(.*)=(.*)/) ?? [];
      const letters = plain.match(/\p{L}\p{M}*/gu) ?? [];
      const bare = cipher.replace(/['’]/g, "");
      const symbols = letters.length === 1 ? [cipher] : /[\s-]/.test(bare) ? bare.split(/[\s-]+/) : [...bare];
      return letters.length === symbols.length
        ? symbols.map((symbol, place) => [symbol, letters[place]])
        : [];
    }),
  );
}

// The text with `symbol` standing for `letter`, which no other symbol then does; or with no letter, set free.
export function withGiven(text, symbol, letter) {
  const others = [...pairsOf(text)].filter((pair) => pair[0] !== symbol && pair[1] !== letter);
  return textOf(letter ? [...others, [symbol, letter]] : others);
}
