// Building the page. Strings are only ever appended as text, never parsed as HTML.

export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export function table(rows, columns = Object.keys(rows[0] ?? {}), numeric = []) {
  if (!rows.length) return "";
  const isNumeric = (name) => numeric.includes(name) || rows.some((row) => typeof row[name] === "number");
  const classes = columns.map((name) => (isNumeric(name) ? "number" : ""));
  const line = (tag, values) =>
    element("tr", {}, ...values.map((value, place) => element(tag, { className: classes[place] }, text(value))));
  const body = rows.map((row) => line("td", columns.map((name) => row[name])));
  const whole = element("table", {}, element("thead", {}, line("th", columns)), element("tbody", {}, ...body));
  return element("div", { className: "card scroller", tabIndex: 0 }, whole);
}

export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

function text(value) {
  if (value === null) return "";
  if (Array.isArray(value)) return value.map(text).join(" ");
  if (typeof value === "number" && !Number.isInteger(value)) return String(Number(value.toPrecision(6)));
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

// One section of the page, with its form, its messages and its results.
export class Panel {
  #latest = 0;

  constructor(name) {
    this.root = document.getElementById(`${name}-panel`);
    [this.form, this.error, this.status, this.results] = ["form", ".error", ".status", ".results"].map((part) =>
      this.root.querySelector(part),
    );
    this.fields = this.form.elements;
  }

  values() {
    return Object.fromEntries(new FormData(this.form));
  }

  onSubmit(action) {
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      action();
    });
    this.form.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) this.form.requestSubmit();
    });
  }

  // Show what `ask` answers, or its error, unless a newer question has been asked meanwhile.
  async run(ask, show, { keepOnError = false } = {}) {
    const turn = ++this.#latest;
    this.root.ariaBusy = "true";
    try {
      const answer = await ask();
      if (turn !== this.#latest) return;
      this.error.textContent = "";
      show(answer);
    } catch (error) {
      if (turn !== this.#latest) return;
      this.error.textContent = error.message;
      if (!keepOnError) this.show("");
    } finally {
      if (turn === this.#latest) this.root.ariaBusy = null;
    }
  }

  show(status, ...results) {
    this.status.textContent = status;
    this.results.replaceChildren(...results);
  }
}
