// Calling the API. A failure is an Error with the server's own message.

export function get(route, parameters = {}) {
  const filled = Object.entries(parameters).filter(([, value]) => value !== "");
  return call(`api/${route}?${new URLSearchParams(filled)}`);
}

export function post(route, body) {
  const headers = { "content-type": "application/json" };
  return call(`api/${route}`, { method: "POST", headers, body: JSON.stringify(body) });
}

export async function call(url, options) {
  const response = await fetch(url, options).catch(() => {
    throw new Error("The server does not answer. Is `letterbase serve` still running?");
  });
  const answer = await response.json().catch(() => ({}));
  if (!response.ok) throw new Error(answer.error ?? `The server answered ${response.status}.`);
  return answer;
}
