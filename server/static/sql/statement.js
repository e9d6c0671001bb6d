// Reading a statement just enough to find its parameters and its end, and running it as a list's source.

import { asJson } from "../common/download.js";
import { post } from "../common/requests.js";
import { columnOf, inMemory, isDescending } from "../common/sources.js";
import { html } from "../vendor/preact.js";

// In comments and quoted text, a $ or a ; means nothing.
const TOKENS = [
  /--[^\r\n]*|\/\*.*?\*\//,
  /\b[eE]'(?:\\.|[^'\\])*'|'[^']*'|"[^"]*"/,
  /\$(?<tag>[a-zA-Z_]\w*|)\$.*?\$\k<tag>\$/,
  /(?<![\w$])\$(?<parameter>[\p{L}\p{N}_]+)/u,
  /;/,
];
const TOKEN = new RegExp(TOKENS.map(({ source }) => source).join("|"), "gsu");

export function parameterNames(sql) {
  return [...new Set([...sql.matchAll(TOKEN)].map((token) => token.groups.parameter).filter(Boolean))];
}

// A number if it plainly is one, as on the command line. In single quotes, anything is text.
export function typedValue(text) {
  const isNumber = /^-?(0|[1-9]\d*)(\.\d+)?$/.test(text) && Math.abs(text) <= Number.MAX_SAFE_INTEGER;
  return isNumber ? Number(text) : text.replace(/^'(.*)'$/s, "$1");
}

export async function run(q, parameters, signal) {
  const first = await post("sql", { q, parameters }, signal);
  const columns = first.columns.map((name) => {
    return { name, show: shown, isNumber: first.rows.some((row) => typeof row[name] === "number") };
  });
  if (!first.truncated) return inMemory(first.rows, { columns });

  // A longer result is counted, sorted and paged by queries around this one.
  const inner = `(\n${q.replace(TOKEN, (token) => (token === ";" ? "" : token))}\n)`;
  const around = (sql, limit, signal) => post("sql", { q: sql, parameters, limit }, signal);
  const count = async (signal) => ({
    total: (await around(`SELECT count(*) AS n FROM ${inner}`, 1, signal)).rows[0].n,
  });
  function reader(order) {
    const place = first.columns.indexOf(columnOf(order)) + 1;
    // Equal values stay in their order, or pages would overlap.
    const by = place
      ? `ORDER BY #${place} ${isDescending(order) ? "DESC" : "ASC"}, row_number() OVER ()`
      : "";
    return async (offset, limit, signal) => {
      if (!by && offset + limit <= first.rows.length)
        return { rows: first.rows.slice(offset, offset + limit), truncated: true };
      const answer = await around(`FROM ${inner} ${by} LIMIT ${limit + 1} OFFSET ${offset}`, limit, signal);
      const named = (row) =>
        Object.fromEntries(first.columns.map((name, at) => [name, row[answer.columns[at]]]));
      return { rows: answer.rows.map(named), truncated: answer.truncated };
    };
  }
  return { count, reader, columns };
}

function shown(value) {
  if (value === null) return html`<i class="null">NULL</i>`;
  if (value === "") return html`<span class="empty" title="The empty text"></span>`;
  return typeof value === "string" ? value : asJson(value);
}
