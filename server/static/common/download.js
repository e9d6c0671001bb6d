// Saving a whole list as a file.

import { html, useEffect, useState } from "../vendor/preact.js";
import { useAnswer } from "./answers.js";
import { whole } from "./numbers.js";
import { Button, Failure } from "./parts.js";
import { batchesOf } from "./sources.js";

const MOST_ROWS = 5_000_000;
const OPENS_AS_A_FORMULA = /^(?:\s*[=+@-]|[\t\r])/;
const PLAIN_NUMBER = /^-\d+(\.\d+)?$/;

const FORMATS = {
  csv: {
    type: "text/csv",
    start: (names) => csvLine(names),
    row: (row, names) => csvLine(names.map((name) => row[name])),
    end: "",
  },
  json: {
    type: "application/json",
    start: () => "[",
    row: (row, _, isFirst) => `${isFirst ? "" : ","}\n${asJson(row)}`,
    end: "\n]\n",
  },
};

// JSON with a space after each comma and colon.
export function asJson(value) {
  if (Array.isArray(value)) return `[${value.map(asJson).join(", ")}]`;
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  return `{${Object.entries(value)
    .map(([name, each]) => `${asJson(name)}: ${asJson(each)}`)
    .join(", ")}}`;
}

const quotedIfNeeded = (cell) => (/[",\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);

function csvLine(values) {
  const cells = values.map((value) => {
    if (typeof value !== "string") return value === null || value === undefined ? "" : asJson(value);
    return OPENS_AS_A_FORMULA.test(value) && !PLAIN_NUMBER.test(value) ? `'${value}` : value;
  });
  // A line with nothing on it would be no row.
  return `${cells.map(quotedIfNeeded).join() || '""'}\n`;
}

async function fileOf({ read, suffix, columns }, signal, onProgress) {
  const format = FORMATS[suffix];
  let names = columns.map(({ name }) => name);
  const parts = [];
  let done = 0;
  for await (const { rows } of batchesOf(read, signal)) {
    // An object would put a name such as "1" first, so the list's own columns lead.
    names = [...new Set([...names, ...Object.keys(rows[0] ?? {})])].filter(
      (name) => !rows[0] || name in rows[0],
    );
    // As a Blob, a batch need not stay in the page's memory.
    parts.push(new Blob(rows.map((row) => format.row(row, names, !done++))));
    onProgress(done);
  }
  return new Blob([format.start(names), ...parts, format.end], { type: format.type });
}

function save(file, name) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// A download goes on while the list is paged, sorted or asked anew.
export function Download({ read, total, columns, name }) {
  const [job, setJob] = useState();
  const [done, setDone] = useState(0);
  const file = useAnswer(job && ((signal) => fileOf(job, signal, setDone)), [job]);
  useEffect(() => {
    if (file.value) save(file.value, `${job.name}.${job.suffix}`);
  }, [file.value]);

  const start = (suffix) => {
    setDone(0);
    setJob({ read, total, columns, name, suffix });
  };
  const isOff = !read || !total || total > MOST_ROWS || file.isWaiting;
  const button = (suffix) => html`
    <${Button} class="small" off=${isOff} aria-label="Download ${suffix.toUpperCase()}"
      onClick=${() => start(suffix)}>
      ↓ ${suffix.toUpperCase()}
    <//>`;
  const progress = () => html`
    <span class="late faint">${whole(done)} of ${whole(job.total)} fetched</span>
    <${Button} class="small late" onClick=${() => setJob()}>Cancel<//>`;
  return html`
    <div class="download">
      ${file.isWaiting && progress()}
      ${total > MOST_ROWS && html`<small class="faint">Narrow it to ${whole(MOST_ROWS)} to download.</small>`}
      ${Object.keys(FORMATS).map(button)}
    </div>
    <${Failure} error=${file.error} />`;
}
