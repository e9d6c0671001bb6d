// Small parts that every section uses.

import { html, useEffect, useState } from "../vendor/preact.js";
import { retryAll, useAnswer } from "./answers.js";
import { get } from "./requests.js";
import { useToken } from "./token.js";

export const classes = (flags) =>
  Object.keys(flags)
    .filter((name) => flags[name])
    .join(" ");

// Unlike a disabled button, one that is `off` keeps the keyboard's focus. A double click counts once, since
// its second half would act on what nobody has seen yet, unless the button `repeats`.
export function Button({ off = false, repeats, onClick, ...attributes }) {
  const click = (event) =>
    off || (event.detail > 1 && !repeats) ? event.preventDefault() : onClick?.(event);
  return html`<button type="button" aria-disabled=${off} onClick=${click} ...${attributes} />`;
}

// Browsers offer `navigator.clipboard` only on localhost and over HTTPS.
async function copyToClipboard(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  const focused = document.activeElement;
  const box = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  focused.after(box);
  box.select();
  const isCopied = document.execCommand("copy");
  box.remove();
  focused.focus();
  if (!isCopied) throw new Error("The browser refused to copy.");
}

export function CopyButton({ text, children }) {
  const [outcome, setOutcome] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => setOutcome(""), 2000);
    return () => clearTimeout(timer);
  }, [outcome]);
  const copy = () =>
    copyToClipboard(text()).then(
      () => setOutcome("Copied"),
      () => setOutcome("Not copied"),
    );
  return html`
    <${Button} class="small" aria-live="polite" onClick=${copy}>${outcome || children}<//>`;
}

export function Heading({ title, children }) {
  return html`<h2>${title}</h2><p class="lead">${children}</p>`;
}

// Links to the views of a section, each as [title, address, whether it is the current one].
export function Tabs({ label, links }) {
  const link = ([title, href, isCurrent]) =>
    html`<a href=${href} aria-current=${isCurrent || null}>${title}</a>`;
  return html`<nav class="tabs" aria-label=${label}>${links.map(link)}</nav>`;
}

export function GameMenu({ names, chosen, onChoose }) {
  const option = (name) => html`<option key=${name} value=${name}>${name}</option>`;
  return html`
    <label class="inline">Game
      <select value=${chosen} onChange=${({ target }) => onChoose(target.value)}>
        ${[...new Set([...names, chosen])].map(option)}
      </select>
    </label>`;
}

export function Failure({ error, id, onRetry = retryAll }) {
  if (!error) return null;
  return html`
    <p class="error" role="alert" id=${id}>
      <span>${error.message}</span>
      ${!error.isRefusal && html`<${Button} class="small" onClick=${onRetry}>Try again<//>`}
    </p>`;
}

export function Notes({ notes = [] }) {
  return notes.map((note) => html`<p class="note">${note}</p>`);
}

// It shows only after a moment, so that a quick answer does not flicker.
export function Waiting({ children = "Loading…" }) {
  return html`<span class="late faint">${children}</span>`;
}

export const inShell = (text) => `'${text.replaceAll("'", "'\\''")}'`;

// What only the owner of the file can do, in a terminal. The server tells the file's path to nobody else.
export function HowTo({ title, command, startsOpen = false, children }) {
  const [isOpen, setOpen] = useState(startsOpen);
  const info = useAnswer(isOpen && ((signal) => get("info", {}, signal)), [useToken()]);
  const path = info.value?.rows.find(({ kind }) => kind === "file")?.name;
  const isOnWindows = path && !path.startsWith("/");
  return html`
    <details class="how-to" open=${isOpen} onToggle=${({ target }) => setOpen(target.open)}>
      <summary>${title}</summary>
      <p>${children} ${!path && !info.isWaiting && "FILE is the file that the server was started with."}</p>
      <pre tabindex="0">${command} --db ${isOnWindows ? `"${path}"` : path ? inShell(path) : "FILE"}</pre>
    </details>`;
}

// A key handler by which the left and right arrows move among the elements that `selector` finds.
export const arrowsAmong = (selector) => (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step || event.altKey || event.metaKey) return;
  const elements = [...event.currentTarget.querySelectorAll(selector)];
  elements[Math.max(0, elements.indexOf(event.target) + step)]?.focus();
  event.preventDefault();
};
