// Where a list's rows come from.
//
// A source has `count(signal)`, which gives `{ total }`, and `reader(order)`, which gives a function
// `read(offset, limit, signal)`, or nothing if it cannot sort by that order. `read` gives `rows` and
// `truncated`. An order is a column's name, with a minus for descending; the empty one is the source's own.

import { get } from "./requests.js";

const ROWS_A_REQUEST = 10_000;
const collator = new Intl.Collator("en", { numeric: true });

export const isDescending = (order) => order.startsWith("-");
export const columnOf = (order) => order.replace(/^-/, "");
export const opposite = (order) => (isDescending(order) ? columnOf(order) : `-${order}`);

export const pagesOf = (route, parameters) => (offset, limit, signal) =>
  get(route, { ...parameters, offset, limit }, signal);

// A source of rows that are at hand. `more` is whatever else the list should know.
export function inMemory(rows, more = {}) {
  function reader(order) {
    const sorted = order ? sortedBy(rows, order) : rows;
    return (offset, limit) => ({
      rows: sorted.slice(offset, offset + limit),
      truncated: offset + limit < rows.length,
    });
  }
  return { rows, count: () => ({ total: rows.length }), reader, ...more };
}

// A reader of the same rows from the last to the first.
export const backwards = (read, count) => async (offset, limit, signal) => {
  const end = (await count(signal)).total - offset;
  const start = Math.max(0, end - limit);
  const { rows } = end > 0 ? await read(start, end - start, signal) : { rows: [] };
  return { rows: rows.reverse(), truncated: start > 0 };
};

export async function* batchesOf(read, signal) {
  for (let offset = 0, answer = { truncated: true }; answer.truncated; offset += answer.rows.length) {
    answer = await read(offset, ROWS_A_REQUEST, signal);
    if (answer.truncated && !answer.rows.length) throw new Error("A row is too large to send.");
    yield answer;
  }
}

// The first answer, with the rows of all.
export async function wholeAnswer(read, signal) {
  const answers = [];
  for await (const answer of batchesOf(read, signal)) answers.push(answer);
  return { ...answers[0], rows: answers.flatMap(({ rows }) => rows) };
}

function sortedBy(rows, order) {
  const [column, sign] = [columnOf(order), isDescending(order) ? -1 : 1];
  const compare = (a, b) => (a === null || b === null ? (a === null) - (b === null) : sign * compared(a, b));
  return [...rows].sort((a, b) => compare(a[column] ?? null, b[column] ?? null));
}

// Huge integers and exact decimals arrive as text, among plain numbers.
function compared(a, b) {
  const difference = Number(a) - Number(b);
  if (difference && a !== "" && b !== "") return difference;
  return collator.compare(
    ...[a, b].map((value) => (typeof value === "string" ? value : JSON.stringify(value))),
  );
}
