// The server's token. It arrives as #token=…, a part of the address that no server or proxy is sent.

import { useEffect, useState } from "../vendor/preact.js";
import { kept } from "./storage.js";

const store = kept("localStorage", "token");
let token = store.read("");

export const authorization = () => (token ? { authorization: `Bearer ${token}` } : {});

// `text` is the token, or a link that has it.
export function keepToken(text) {
  token = store.write(text.replace(/^.*#token=/, "").replace(/[^!-~]/g, ""));
  dispatchEvent(new Event("token"));
}

// For an answer that depends on the token.
export function useToken() {
  const [now, setNow] = useState(token);
  useEffect(() => {
    const follow = () => setNow(token);
    addEventListener("token", follow);
    return () => removeEventListener("token", follow);
  }, []);
  return now;
}

// The token leaves the address at once, so that no link that is copied has it.
function takeFromAddress(addressBefore) {
  if (!location.hash.startsWith("#token=")) return;
  keepToken(location.hash);
  history.replaceState(null, "", addressBefore);
}

takeFromAddress(location.href.split("#")[0]);
addEventListener("hashchange", ({ oldURL }) => takeFromAddress(oldURL));
// The link may be opened in another tab.
addEventListener("storage", () => store.read(token) !== token && keepToken(store.read(token)));
