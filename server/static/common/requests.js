// Calling the server.

import { authorization } from "./token.js";

const PATIENCE_SECONDS = 40;
const BAD_INPUT = [400, 403, 404, 413, 422];
// Only these are sent the token, which would displace the password that a proxy may ask for.
const FOR_THE_OWNER = /^api\/(sql|schema|health)\b/;

// The input is at fault, so asking again would not help.
export class Refusal extends Error {
  isRefusal = true;

  constructor(message, field) {
    super(message);
    this.field = field;
  }
}

export function get(route, parameters, signal) {
  const pairs = Object.entries(parameters).flatMap(([name, value]) =>
    [value].flat().map((each) => [name, each]),
  );
  return call(`api/${route}?${new URLSearchParams(pairs)}`, signal);
}

export function post(route, body, signal) {
  const headers = { "content-type": "application/json" };
  return call(`api/${route}`, signal, { method: "POST", headers, body: JSON.stringify(body) });
}

export async function call(url, signal, options = {}) {
  const stopping = new AbortController();
  const stop = () => stopping.abort();
  const deadline = setTimeout(stop, 1000 * PATIENCE_SECONDS);
  signal?.throwIfAborted();
  signal?.addEventListener("abort", stop);
  const headers = { ...options.headers, ...(FOR_THE_OWNER.test(url) && authorization()) };
  let response, text;
  try {
    response = await fetch(url, { ...options, headers, signal: stopping.signal });
    text = await response.text();
  } catch {
    throw new Error("The server does not answer.");
  } finally {
    clearTimeout(deadline);
    signal?.removeEventListener("abort", stop);
  }
  return answerIn(response, text);
}

function answerIn({ ok, status }, text) {
  let answer;
  try {
    answer = JSON.parse(text);
  } catch {
    // A proxy's error is not JSON.
  }
  if (ok && answer) return answer;
  if (status === 401 && answer) throw new Refusal("That needs the server's token.");
  if (status === 413) throw new Refusal("That is too large to send.");
  const message = answer?.error ?? `The server gave no proper answer (status ${status}).`;
  // A time limit may be met once the server is less busy.
  throw BAD_INPUT.includes(status) && !/time limit/.test(message) ? new Refusal(message) : new Error(message);
}
