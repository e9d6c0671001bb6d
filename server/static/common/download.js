// Saving a whole list as a file.

import { html, useEffect, useState } from "../vendor/preact.js";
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

// For a spreadsheet, a column's list is a text, and each item is a cell too: `spread: "word"` gives word_1, …
function flattened(row, columns) {
  const cells = ({ name, spread }) => [
    [name, row[name].join(" ")],
    ...row[name].map((item, place) => [`${spread}_${place + 1}`, item]),
  ];
  return { ...row, ...Object.fromEntries(columns.flatMap(cells)) };
}

async function fileOf({ read, suffix, columns }, signal, onProgress) {
  const format = FORMATS[suffix];
  const spread = columns.filter((column) => column.spread && suffix === "csv");
  const [names, parts] = [new Set(), []];
  let done = 0;
  for await (const batch of batchesOf(read, signal)) {
    const rows = spread.length ? batch.rows.map((row) => flattened(row, spread)) : batch.rows;
    // An object would put a name such as "1" first, so the list's own columns lead.
    for (const { name } of columns) if (!rows[0] || name in rows[0]) names.add(name);
    for (const row of rows) for (const name in row) names.add(name);
    const inOrder = [...names];
    // As a Blob, a batch need not stay in the page's memory.
    parts.push(new Blob(rows.map((row) => format.row(row, inOrder, !done++))));
    onProgress(done);
  }
  return new Blob([format.start([...names]), ...parts, format.end], { type: format.type });
}

export function save(file, name) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function DownloadButtons({ read, total, columns, name }) {
  const start = (suffix) =>
    dispatchEvent(new CustomEvent("download", { detail: { read, total, columns, name, suffix } }));
  const button = (suffix) => html`
    <${Button} class="small" off=${!read || !total || total > MOST_ROWS}
      aria-label="Download ${suffix.toUpperCase()}" onClick=${() => start(suffix)}>
      ↓ ${suffix.toUpperCase()}
    <//>`;
  return html`
    <div class="download">
      ${total > MOST_ROWS && html`<small class="faint">Narrow it to ${whole(MOST_ROWS)} to download.</small>`}
      ${Object.keys(FORMATS).map(button)}
    </div>`;
}

// Downloads belong to the page, so they go on and stay in sight wherever the user goes.
export function Downloads() {
  const [jobs, setJobs] = useState([]);
  useEffect(() => addEventListener("download", ({ detail }) => setJobs((all) => [...all, detail])), []);
  const end = (job) => setJobs((all) => all.filter((each) => each !== job));
  return html`
    <div class="downloads">${jobs.map((job) => html`<${Job} key=${job} job=${job} onEnd=${() => end(job)} />`)}</div>`;
}

// Unlike an answer, one that fails starts again only by its own button.
function Job({ job, onEnd }) {
  const [done, setDone] = useState(0);
  const [error, setError] = useState();
  const name = `${job.name}.${job.suffix}`;
  useEffect(() => {
    if (error) return;
    const stopping = new AbortController();
    setDone(0);
    fileOf(job, stopping.signal, setDone)
      .then((file) => save(file, name))
      .then(onEnd, setError);
    return () => stopping.abort();
  }, [error]);
  return html`
    <div class="download card late">
      <span><b>${name}</b>: ${whole(done)} of ${whole(job.total)} rows fetched</span>
      <${Button} class="small" onClick=${onEnd}>Cancel<//>
      <${Failure} error=${error} onRetry=${() => setError()} />
    </div>`;
}
