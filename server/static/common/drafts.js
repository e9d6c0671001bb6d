// What has been typed and not sent. An edit belongs to a field and the value that it was typed over, so it is
// there again after a reload, Back, or a visit to another tab.

import { useState } from "../vendor/preact.js";
import { kept } from "./storage.js";

const store = kept("sessionStorage", "drafts");
const edits = new Map(store.read([]));

export function useDraft(form, values) {
  const [, redraw] = useState();
  const keyOf = (name, base) => JSON.stringify([form, name, base[name] ?? ""]);
  const editsOver = (base) => [...edits].filter(([key, { name }]) => key === keyOf(name, base));
  const changed = () => redraw(store.write([...edits]));
  return {
    values,
    typed: (base = values) => ({
      ...base,
      ...Object.fromEntries(editsOver(base).map(([, { name, text }]) => [name, text])),
    }),
    isEdited: (name) => edits.has(keyOf(name, values)),
    edit(name, text) {
      edits.set(keyOf(name, values), { name, text });
      changed();
    },
    // Forget the edits of the fields with these names, or of all.
    clear(names) {
      for (const [key, { name }] of editsOver(values)) if (!names || names.includes(name)) edits.delete(key);
      changed();
    },
  };
}
