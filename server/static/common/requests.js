// Calling the server.

import { authorization } from "./token.js";

const PATIENCE_SECONDS = 40;
const BAD_INPUT = [400, 403, 404, 413, 422];
// Only these are sent the token, which would displace the password that a proxy may ask for.
const FOR_THE_OWNER = /^api\/(sql|schema|health|info)\b/;

// The input is at fault, so asking again would not help.
export class Refusal extends Error {
  isRefusal = true;

  constructor(message, field, code) {
    super(message);
    this.field = field;
    this.code = code;
  }
}

export function get(route, parameters, signal) {
  const pairs = Object.entries(parameters).flatMap(([name, value]) =>
    [value].flat().map((each) => [name, each]),
  );
  return call(`api/${route}?${new URLSearchParams(pairs)}`, signal);
}

export const post = (route, body, signal) => call(`api/${route}`, signal, body);

// The answer in JSON. Its messages name options by the labels of their fields.
export async function call(url, signal, body) {
  const { status, text } = await exchange(url, signal, body, { "letterbase-wording": "labels" });
  let answer;
  try {
    answer = JSON.parse(text);
  } catch {
    // A proxy's error is not JSON.
  }
  if (status === 200 && answer) return answer;
  if (answer?.code === "token_needed") throw new Refusal("That needs the server's token.");
  if (status === 413) throw new Refusal("That is too large to send.");
  const message = answer?.error ?? `The server gave no proper answer (status ${status}).`;
  // A time limit may be met once the server is less busy.
  const isBadInput = BAD_INPUT.includes(status) && answer?.code !== "time_limit";
  throw isBadInput ? new Refusal(message, answer?.field, answer?.code) : new Error(message);
}

// The `status` and `text` of any reply. With a `body`, the request is a POST.
export async function exchange(url, signal, body, moreHeaders) {
  const stopping = new AbortController();
  const stop = () => stopping.abort();
  const deadline = setTimeout(stop, 1000 * PATIENCE_SECONDS);
  signal?.throwIfAborted();
  signal?.addEventListener("abort", stop);
  const headers = {
    ...moreHeaders,
    ...(body && { "content-type": "application/json" }),
    ...(FOR_THE_OWNER.test(url) && authorization()),
  };
  const posting = body && { method: "POST", body: JSON.stringify(body) };
  try {
    const response = await fetch(url, { ...posting, headers, signal: stopping.signal });
    return { status: response.status, text: await response.text() };
  } catch {
    throw new Error("The server does not answer.");
  } finally {
    clearTimeout(deadline);
    signal?.removeEventListener("abort", stop);
  }
}
