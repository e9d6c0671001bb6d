// The address holds the state, as in #words?wildcard=f*d&page=2. Sections read it, and change it to change.

import { createContext, useContext, useLayoutEffect, useRef, useState } from "../vendor/preact.js";
import { retryAll } from "./answers.js";

// A link in a chat may take these with it. The page's own links never end in one.
const END_OF_A_SENTENCE = /[.,!]+$/;

export const Place = createContext();

// Where the address is now: a section's name, and the values that it is given.
function placeNow() {
  const [, section, query] = location.hash.replace(END_OF_A_SENTENCE, "").match(/^#?([^?]*)\??(.*)/);
  return { section: section || "blind", given: Object.fromEntries(new URLSearchParams(query)) };
}

export function addressOf(section, values = {}, defaults = {}) {
  const told = Object.entries(values).filter(([name, value]) => `${value}` !== `${defaults[name] ?? ""}`);
  const query = `${new URLSearchParams(told)}`.replace(/%2C|%3A|%24/g, decodeURIComponent);
  return `#${section}${query && "?"}${query.replace(/\.$/, "%2E").replace(/,$/, "%2C")}`;
}

export function usePlace() {
  const [place, setPlace] = useState(placeNow);
  useLayoutEffect(() => {
    addEventListener("hashchange", () => {
      setPlace(placeNow());
      retryAll();
    });
    // A section's effects come before this one, and may have changed the address.
    setPlace(placeNow());
  }, []);
  return place;
}

// The section's values, all texts, and the ways to change some of them. An empty value is left out.
export function useAddress(defaults = {}) {
  const { section, given, isShown } = useContext(Place);
  const values = { ...defaults, ...given };
  const link = (changes, from = given) => addressOf(section, { ...from, ...changes }, defaults);

  // `changes` may be a function of the values. Those are read anew, so a quick second click sees the first.
  function go(changes, { replace = false } = {}) {
    const now = placeNow().given;
    const wanted = typeof changes === "function" ? changes({ ...defaults, ...now }) : changes;
    if (!isShown || !wanted) return;
    const address = new URL(link(wanted, now), location.href).href;
    history[replace || address === location.href ? "replaceState" : "pushState"](null, "", address);
    dispatchEvent(new Event("hashchange"));
  }
  const isLatest = () => JSON.stringify(given) === JSON.stringify(placeNow().given);
  return { values, given, isShown, isLatest, link, go };
}

// The values that each view had when it was last shown, so that its link can lead back to them.
export const useVisited = (view, given) => useRef(new Map()).current.set(view, given);

export function wholeNumber(text, least, most = Number.MAX_SAFE_INTEGER) {
  return Math.max(least, Math.min(most, Number.parseInt(text, 10) || least));
}
