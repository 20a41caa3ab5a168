// Sorting, searching and filtering the table of grades. They are kept while the teacher reads other pages.
"use strict";
const body = document.querySelector("tbody");
const headers = [...document.querySelectorAll("thead th")];
const [search, filter, verdict, count, more, nobody] = ["search", "filter", "verdict", "count", "more", "nobody"]
  .map((id) => document.getElementById(id));
const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });
const view = { search: "", filter: "", verdict: "", column: null, ascending: false, all: false };

// Letters that Unicode does not take apart into a plain one and an accent.
const PLAIN = { ø: "o", ł: "l", đ: "d", ð: "d", ħ: "h", ı: "i", ß: "ss", æ: "ae", œ: "oe", þ: "th" };
const fold = (text) => text.normalize("NFKD").toLowerCase()
  .replace(/[\p{M}\p{P}`ʻʼ]/gu, "").replace(/[^\0-z]/gu, (letter) => PLAIN[letter] ?? letter);
const rows = [...body.rows].map((element) => ({
  element,
  who: fold(element.dataset.who),
  verdicts: element.dataset.verdicts.split(" "),
}));

function narrow() {
  const words = fold(view.search).split(/\s+/).filter(Boolean);
  const atOnce = view.all ? Infinity : Number(more.dataset.atOnce);
  let shown = 0;
  for (const { element, who, verdicts } of rows) {
    const wanted = element.dataset.is.includes(view.filter)
      && (!view.verdict || verdicts.includes(view.verdict))
      && words.every((word) => who.includes(word));
    element.hidden = !wanted;
    shown += wanted;
    element.classList.toggle("later", shown > atOnce);
  }
  count.value = shown < rows.length ? count.dataset.template.replace("#", shown) : "";
  more.hidden = shown <= atOnce;
  nobody.hidden = shown > 0;
}

function sort() {
  const header = headers[view.column];
  const byText = "text" in header.dataset;
  for (const other of headers) other.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", view.ascending ? "ascending" : "descending");
  for (const row of rows) {
    const cell = row.element.cells[view.column];
    row.key = byText ? cell.firstChild.textContent : cell.dataset.score;
  }
  const compare = byText ? collator.compare : (a, b) => a - b;
  // Blanks go last either way.
  rows.sort((a, b) => !a.key - !b.key || (view.ascending ? 1 : -1) * compare(a.key, b.key));
  body.replaceChildren();
  narrow();
  for (const { element } of rows) body.append(element);
}

function change(changes, show = narrow) {
  Object.assign(view, changes);
  show();
  sessionStorage.setItem(location.pathname, JSON.stringify(view));
}

headers.forEach((header, column) => header.querySelector("button")?.addEventListener("click", () => {
  change({ column, ascending: column === view.column ? !view.ascending : "text" in header.dataset }, sort);
}));
for (const control of [search, filter, verdict]) {
  control.addEventListener("input", () => change({ [control.id]: control.value }));
}
more.addEventListener("click", () => change({ all: true }));
addEventListener("keydown", (event) => {
  if (event.key === "/" && !event.target.matches("input, textarea")) {
    event.preventDefault();
    search.focus();
  }
});

// Last, as a browser that is set to store nothing throws here.
narrow();
Object.assign(view, JSON.parse(sessionStorage.getItem(location.pathname)));
for (const control of [search, filter, verdict]) {
  control.value = view[control.id];
  if (control.selectedIndex < 0) control.value = view[control.id] = ""; // nobody has that verdict any more
}
if (headers[view.column]?.querySelector("button")) sort();
else narrow();
