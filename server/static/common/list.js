// A list of any length: its total, a page of its rows, sorting, and downloads. See sources.js for its rows.
//
// A column has a `name` and a `title`, and may `show` a value in its own way. One that `isNumber` sorts
// downwards first.

import { html, useLayoutEffect, useMemo, useRef, useState } from "../vendor/preact.js";
import { useAddress, wholeNumber } from "./address.js";
import { useAnswer } from "./answers.js";
import { DownloadButtons } from "./download.js";
import { counted, whole } from "./numbers.js";
import { Button, classes, Failure, Notes, Waiting } from "./parts.js";
import { columnOf, inMemory, isDescending, opposite, wholeAnswer } from "./sources.js";

const ROWS_A_PAGE = 50;
const MOST_ROWS_TO_SORT_HERE = 100_000;

export const FIRST_PAGE = { page: "" };
export const UNSORTED = { ...FIRST_PAGE, sort: "" };

// The state of a list whose source is the value of the answer `asked`. The address has its page and order.
export function useList(asked) {
  const source = asked.value;
  const { values, go, isShown } = useAddress({ page: "1" });
  const count = useAnswer(source?.count, [source]);
  const { total } = count.value ?? {};
  const pages = total === undefined ? undefined : Math.max(1, Math.ceil(Number(total) / ROWS_A_PAGE));
  const page = wholeNumber(values.page, 1, pages);
  const fitsHere = total <= MOST_ROWS_TO_SORT_HERE;

  const wanted = values.sort ?? "";
  const own = useMemo(() => source?.reader(wanted), [source, wanted]);
  const isTooLong = source && !own && !count.isWaiting && !fitsHere;
  const all = useAnswer(!own && fitsHere && ((signal) => wholeAnswer(source.reader(""), signal)), [source]);
  const read = useMemo(
    () => own ?? (isTooLong ? source.reader("") : all.value && inMemory(all.value.rows).reader(wanted)),
    [source, own, isTooLong, all.value, wanted],
  );
  const offset = (page - 1) * ROWS_A_PAGE;
  const shown = useAnswer(read && ((signal) => read(offset, ROWS_A_PAGE, signal)), [read, offset]);

  // A sort that fails leaves the address, and the list goes back to its own order.
  const [failedSort, setFailedSort] = useState();
  useLayoutEffect(() => {
    if (!all.error || !isShown) return;
    setFailedSort({
      source,
      sort: wanted,
      error: new Error(`The list could not be sorted. ${all.error.message}`),
    });
    go(UNSORTED, { replace: true });
  }, [all.error, isShown]);
  const sortBy = (sort) => {
    setFailedSort();
    go({ ...FIRST_PAGE, sort });
  };

  const error = asked.error ?? shown.error;
  const order = (!isTooLong && wanted) || (source?.order ?? "");
  return {
    ...{ source, read, total, page, pages, offset, order },
    ...shown.value,
    summary: count.value?.summary ?? source?.summary,
    notes: [...new Set([source, count.value, shown.value].flatMap((answer) => answer?.notes ?? []))],
    error: error ?? (shown.value && count.error),
    isWaiting: !error && (asked.isWaiting || (Boolean(source) && !shown.value)),
    isCounting: count.isWaiting,
    sortsBy: (name) => fitsHere || Boolean(source?.reader(name)),
    sortBy: ({ name, isNumber }) =>
      sortBy(columnOf(order) === name ? opposite(order) : isNumber ? `-${name}` : name),
    sortFailure: shown.value &&
      failedSort?.source === source && { error: failedSort.error, onRetry: () => sortBy(failedSort.sort) },
    turn: (to) => go((now) => ({ page: wholeNumber(to(wholeNumber(now.page, 1, pages)), 1, pages) })),
  };
}

// `children` go above the rows.
export function List({ list, columns, noun, isChosen, children }) {
  const { source, rows, total, isWaiting } = list;
  // Bad input has no list at all, but a page that failed keeps the way to the others.
  const isUp = isWaiting || rows || (total > 0 && (list.page > 1 || !list.error?.isRefusal));
  // A page that was turned to is read from its top.
  const [box, hasTurned] = [useRef(), useRef(false)];
  useLayoutEffect(() => {
    if (!rows) return;
    if (hasTurned.current && box.current.getBoundingClientRect().top < 0) box.current.scrollIntoView();
    hasTurned.current = false;
  }, [rows]);
  function turn(to) {
    hasTurned.current = true;
    list.turn(to);
  }
  return html`
    <div ref=${box} class="list" hidden=${!isUp} aria-busy=${isWaiting}>
      <div class="list-bar">
        <p role="status">${isUp && statusOf(list, noun)}</p>
        <${DownloadButtons} read=${list.read} total=${total} columns=${columns}
          name="${noun.replaceAll(" ", "-")}s" />
      </div>
      <${Failure} ...${list.sortFailure} />
      <${Notes} notes=${list.notes} />
      ${children}
      ${source && total !== 0 && html`<${Table} ...${{ list, columns, noun, isChosen }} />`}
      ${(list.pages > 1 || list.truncated || list.page > 1) && html`<${Pager} ...${list} turn=${turn} />`}
    </div>`;
}

function statusOf({ rows, total, offset, pages, summary, isCounting }, noun) {
  const range = rows?.length ? `${whole(offset + 1)}–${whole(offset + rows.length)}` : "";
  if (total === undefined)
    return range ? `${range}${isCounting ? ", counting the rest…" : ""}` : html`<${Waiting} />`;
  const all = total === 0 ? `No ${noun}s` : counted(total, noun);
  return html`${pages > 1 && range && `${range} of `}<b>${all}</b>${summary && ` ${summary}`}`;
}

function Table({ list, columns, noun, isChosen }) {
  // While rows are awaited the table keeps its height, so that the pager stays under the pointer.
  const [box, height] = [useRef(), useRef(0)];
  useLayoutEffect(() => {
    box.current.style.minHeight = list.isWaiting ? `${height.current}px` : "";
    height.current = box.current.offsetHeight;
  });
  const heading = (column) => {
    const title = column.title ?? column.name;
    const sort =
      columnOf(list.order) === column.name ? (isDescending(list.order) ? "descending" : "ascending") : null;
    const canSort = list.sortsBy(column.name);
    const why = canSort ? null : `Only a list of up to ${whole(MOST_ROWS_TO_SORT_HERE)} rows sorts by this.`;
    return html`
      <th key=${column.name} scope="col" class=${classes({ number: column.isNumber })} aria-sort=${sort}>
        <${Button} off=${!canSort} title=${why ?? column.hint} onClick=${() => list.sortBy(column)}>
          ${title}
        <//>
      </th>`;
  };
  const line = (row) => html`
    <tr class=${classes({ chosen: isChosen?.(row) })}>
      ${columns.map(
        ({ name, isNumber, isProse, show = String }) => html`
        <td class=${classes({ number: isNumber, prose: isProse })}>${shownValue(row, name, show)}</td>`,
      )}
    </tr>`;
  return html`
    <div ref=${box} class="card scroller" tabindex="0" role="group" aria-label="The ${noun}s">
      <table>
        <thead><tr>${columns.map(heading)}</tr></thead>
        <tbody>${list.rows?.map(line)}</tbody>
      </table>
      ${list.isWaiting && html`<p class="waiting"><${Waiting} /></p>`}
    </div>`;
}

function shownValue(row, name, show) {
  return show === String && (row[name] ?? null) === null ? "" : show(row[name], row);
}

function Pager({ page, pages, truncated, turn }) {
  const isLast = pages ? page === pages : !truncated;
  const onChange = ({ target }) => {
    turn(() => target.value.replaceAll(",", ""));
    target.value = page;
  };
  const step = (label, sign, off, to) => html`
    <${Button} repeats off=${off} aria-label="${label} page" onClick=${() => turn(to)}>${sign}<//>`;
  return html`
    <div class="pager" role="group" aria-label="Pages">
      ${step("First", "«", page === 1, () => 1)}
      ${step("Previous", "‹", page === 1, (now) => now - 1)}
      <input key=${page} aria-label="Page" inputmode="numeric" defaultValue=${page} onChange=${onChange} />
      ${pages && html`<span class="faint">of ${whole(pages)}</span>`}
      ${step("Next", "›", isLast, (now) => now + 1)}
      ${step("Last", "»", isLast || !pages, () => pages)}
    </div>`;
}
