// Small parts that every section uses.

import { html, useEffect, useState } from "../vendor/preact.js";
import { retryAll } from "./answers.js";

export const classes = (flags) =>
  Object.keys(flags)
    .filter((name) => flags[name])
    .join(" ");

// Unlike a disabled button, one that is `off` keeps the keyboard's focus.
export function Button({ off = false, onClick, ...attributes }) {
  return html`<button type="button" aria-disabled=${off} onClick=${off ? null : onClick} ...${attributes} />`;
}

// Browsers offer the clipboard only on localhost and over HTTPS.
export function CopyButton({ text, children }) {
  const [outcome, setOutcome] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => setOutcome(""), 2000);
    return () => clearTimeout(timer);
  }, [outcome]);
  const copy = () =>
    navigator.clipboard.writeText(text()).then(
      () => setOutcome("Copied"),
      () => setOutcome("Not copied"),
    );
  if (!navigator.clipboard) return null;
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

// What only the owner of the file can do, in a terminal.
export function HowTo({ title, command, children }) {
  return html`
    <details class="how-to">
      <summary>${title}</summary>
      <p>${children}</p>
      <pre tabindex="0">${command}</pre>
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
