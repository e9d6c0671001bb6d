// Reading a statement just enough to find its parameters, and running it as a list's source.

import { asJson } from "../common/download.js";
import { whole } from "../common/numbers.js";
import { post } from "../common/requests.js";
import { inMemory } from "../common/sources.js";
import { html } from "../vendor/preact.js";

// In comments and quoted text, a $ means nothing.
const TOKENS = [
  /--[^\r\n]*|\/\*.*?\*\//,
  /\b[eE]'(?:\\.|[^'\\])*'|'[^']*'|"[^"]*"/,
  /\$(?<tag>[a-zA-Z_]\w*|)\$.*?\$\k<tag>\$/,
  /(?<![\w$])\$(?<parameter>[\p{L}\p{N}_]+)/u,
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

// Two runs may differ in their rows and their order, so all that is shown comes from one.
export async function run(q, parameters, signal) {
  // Most results are short, and that route has the shorter queue and time limit.
  const short = await post("sql", { q, parameters, limit: 0 }, signal);
  const answer = short.truncated ? await post("sql/whole", { q, parameters }, signal) : short;
  const { rows, truncated } = answer;
  const columns = answer.columns.map((name) => {
    return { name, show: shown, isNumber: rows.some((row) => typeof row[name] === "number") };
  });
  const cut = `The page holds only the first ${whole(rows.length)} rows, and sorts and downloads only those.`;
  const notes = truncated ? [`${cut} Narrow the query, or run it on the command line.`] : [];
  return inMemory(rows, { columns, notes, summary: truncated && "of a longer result" });
}

function shown(value) {
  if (value === null) return html`<i class="null">NULL</i>`;
  if (value === "") return html`<span class="empty" title="The empty text"></span>`;
  return typeof value === "string" ? value : asJson(value);
}
