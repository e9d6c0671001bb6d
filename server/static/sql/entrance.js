// How to get in, for a visitor who lacks the server's token.

import { useAnswer } from "../common/answers.js";
import { get } from "../common/requests.js";
import { keepToken } from "../common/token.js";
import { html } from "../vendor/preact.js";

// It asks the server anew whenever one of `inputs` changes.
export function Entrance({ token, inputs }) {
  const health = useAnswer((signal) => get("health", {}, signal), [token, ...inputs]).value?.rows[0];
  if (!health?.sql || health.owner) return null;
  function onSubmit(event) {
    event.preventDefault();
    keepToken(event.target.elements.token.value);
    event.target.reset();
  }
  return html`
    <form class="note entrance" onSubmit=${onSubmit}>
      <p>
        SQL needs this server's token. Open the link that <code>letterbase serve</code> printed when it started,
        or paste it here. ${token && "The token that this browser has is not the server's present one."}
      </p>
      <input name="token" type="password" aria-label="Link or token" autocomplete="off" required />
      <button>Use it</button>
    </form>`;
}
