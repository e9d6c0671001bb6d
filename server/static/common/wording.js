// The server's messages in the page's words, and the field that each is about.

// What the server quotes is the user's own text, and is never reworded.
const QUOTED = /(?<!\w)'(.*?)'(?!\w)/g;
const OPTION = /`([a-z_]+)(?:=([^`]*))?`/g;
const QUOTED_OR_OPTION = new RegExp(`${QUOTED.source}|${OPTION.source}`, "g");
const PARAMETER_AT_FAULT = /^([a-z_]+)[\w.[\]]*: (?:Input|String|List|Data) (.*?)(?:, unable .*|; .*)?$/;
const REWORDINGS = [
  [/`letterbase schema` lists the (.*)/, "The schema lists the $1"],
  [/\s`letterbase [^\n]*/, ""],
  [/Name it with `encoding`/, "Save it as UTF-8"],
  [/, or name its encoding with `encoding`/, ""],
  [
    /Write SYMBOL=LETTER, or CIPHERWORD=word/,
    "Write a symbol and its letter, like x=e, or a word, like ozw=the",
  ],
  [/The regex (.*) is not valid RE2/, "The regular expression $1 is not valid"],
  [/ upper_bound /, " upper bound "],
  [/\b(the|The) lexicon\b/g, "$1 word list"],
  [/\bno lexicon\b/, "no word list"],
];

// `message` with options named by their fields' labels. Advice to set one that has no field is left out.
export function inOwnWords(message, fields) {
  const labelOf = (name) => fields.find((field) => field.name === name)?.label;
  const [, parameter, complaint] = message.match(PARAMETER_AT_FAULT) ?? [];
  if (parameter) return `${labelOf(parameter) ?? "This"} ${complaint}.`;

  const quotations = [];
  let text = message.replace(QUOTED_OR_OPTION, (whole, quoted) =>
    quoted === undefined ? whole : `\0${quotations.push(whole) - 1}\0`,
  );
  // An older file's owner must be told the command that mends it.
  if (!/earlier release|older file|cannot be read/.test(text)) {
    for (const [pattern, words] of REWORDINGS) text = text.replace(pattern, words);
  }
  const canBeFollowed = (sentence) => [...sentence.matchAll(OPTION)].every(([, name]) => labelOf(name));
  const sentences = text.split(/(?<=\.)(?=\s)/);
  return sentences
    .filter((sentence, place) => !place || canBeFollowed(sentence))
    .join("")
    .replace(OPTION, (_, name, value) => spelled(fields, name, value))
    .replaceAll("`", "")
    .replace(/\0(\d+)\0/g, (_, place) => quotations[place]);
}

function spelled(fields, name, value) {
  const { label = name.replaceAll("_", " "), options = [] } =
    fields.find((field) => field.name === name) ?? {};
  const choice = options.find(([option]) => option === value)?.[1] ?? value;
  return value && value !== "true" ? `“${label}: ${choice}”` : `“${label}”`;
}

// The name of the field at fault: one that the error names outright, or whose text it quotes, or that it
// advises to change; else the one that is marked `isMain`.
export function fieldAtFault(error, fields, values) {
  if (!error.isRefusal) return undefined;
  const typed = (field) => (values[field.name] ?? "").trim().toLowerCase();
  const filled = fields.filter((field) => typed(field) && field.type !== "number");
  const quotes = [...error.message.matchAll(QUOTED)].map(([, text]) => text.toLowerCase());
  const isWhole = (field, quote) =>
    typed(field) === quote || (quote.endsWith("…") && typed(field).startsWith(quote.slice(0, -1)));
  const isPart = (field, quote) =>
    !field.isMain &&
    typed(field)
      .split(/[\s,;=]+/)
      .includes(quote);
  const quoting = (candidates) =>
    quotes.flatMap((quote) => candidates.filter((field) => isWhole(field, quote) || isPart(field, quote)));
  const advised = [...error.message.matchAll(OPTION)].map(([, name]) => name);
  const suspects = [
    ...fields.filter(({ name }) => name === (error.field ?? error.message.match(PARAMETER_AT_FAULT)?.[1])),
    ...quoting(filled.filter((field) => field.type !== "select")),
    ...(/^The file has no/.test(error.message) ? quoting(filled) : []),
    ...filled.filter(({ noun }) => noun && error.message.includes(noun)),
    ...fields.filter((field) => advised.length === 1 && advised[0] === field.name && typed(field)),
    ...fields.filter((field) => field.isMain && typed(field)),
    ...fields.filter(({ name }) => advised.includes(name)),
  ];
  return suspects[0]?.name;
}
