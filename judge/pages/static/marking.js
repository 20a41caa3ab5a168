// Turns what the teacher enters into overrides.csv. It is kept in the browser until a grading has applied it.
"use strict";
{
  const COLUMNS = ["student", "problem", "file", "score", "reason", "due", "days_late", "adjust", "comment", "accept", "encoding", "withdraw", "excuse"];
  const ABOUT_THE_WORK = { file: "", score: "", days_late: "", adjust: "", accept: "", encoding: "" };
  const bar = document.getElementById("changes");
  const page = JSON.parse(bar.dataset.page);
  const saveButton = bar.querySelector("button.save"); // only the class report has it
  const storageKey = JSON.stringify([new URL(saveButton ? "." : "..", location.href).pathname, page.assignment]);
  const forms = [...document.querySelectorAll("form.settle, form.mark")];
  const about = (form) => JSON.parse(form.dataset.about);
  const keyOf = ({ student, problem, file, withdraw = "" }) => JSON.stringify([student, problem, problem === "ignore" || withdraw ? file : "", withdraw]);
  const written = new Map(page.rows.map((row) => [keyOf(row), row]));

  // The draft has an entry for each control that was used: {value, base, at, invalid, saved}.
  // Its id is [item, name] for an item that needs attention, and [student, problem, column] for a mark.
  let draft = {};
  const controls = new Map(forms.flatMap((form) => [...form.elements].filter(({ type }) => type !== "hidden")
    .map(({ name }) => [idOf(form, name), form.elements[name]])));

  function idOf(form, name) {
    return JSON.stringify(form.dataset.item ? [form.dataset.item, name] : [about(form).student, about(form).problem, name]);
  }

  function inFile(id) {
    const [student, problem, column] = JSON.parse(id);
    return (column && written.get(keyOf({ student, problem }))?.[column]) || "";
  }

  const isMark = (id) => JSON.parse(id).length === 3;
  const isKnownHere = (id) => Boolean(saveButton) || controls.has(id);

  // Another tab may have changed the draft. A browser that stores nothing leaves it in this page alone.
  function update(change) {
    try { draft = JSON.parse(localStorage.getItem(storageKey)) ?? {}; } catch { /* as above */ }
    if (change) {
      change();
      try { localStorage.setItem(storageKey, JSON.stringify(draft)); } catch { /* as above */ }
    }
    show();
  }

  function enter(id, value, invalid = false) {
    draft[id] = { value, base: inFile(id), at: Date.now(), invalid };
  }

  function forgetApplied() {
    for (const [id, { value, base, saved }] of Object.entries(draft)) {
      const isApplied = isMark(id)
        ? inFile(id) !== base && (saved || value === inFile(id) || value === base)
        : !controls.has(id);
      if (isApplied && isKnownHere(id)) delete draft[id];
    }
  }

  // Adds an item's answer to the rows. Returns false if it is only half given.
  function settle(form, rowFor) {
    const { student: owner, problem, mark, row: setAside } = about(form);
    const entered = (name) => form.elements[name]?.value.trim() ?? "";
    const student = owner || entered("student");
    const files = [...form.querySelectorAll(".candidate")].map((candidate) => ({
      file: JSON.parse(candidate.dataset.file),
      choice: candidate.querySelector(":checked")?.value ?? "",
    }));
    const chosen = files.filter(({ choice }) => choice && choice !== "ignore");
    const score = entered("score");
    if (((score || chosen.length) && !student) || (score && !entered("problem"))) return false;
    const touched = [];
    const put = (key, cells) => touched.push(Object.assign(rowFor(key), cells));
    if (setAside && (entered("row") || score || chosen.length)) {
      const isKept = entered("row") === "keep";
      const row = rowFor({ student: owner, problem: setAside[0], file: setAside[1] });
      row.reason = entered("reason") || (row.reason ?? "").replace(/ ?\[work \w{6}\]/g, "");
      if (!isKept) Object.assign(row, ABOUT_THE_WORK);
      if (isKept || score || chosen.length) row.reason = `${row.reason} ${mark}`.trim();
    }
    for (const { file, choice } of files) {
      if (choice) put({ student: choice === "ignore" ? owner : student, problem: choice, file }, { file });
    }
    if (score) {
      // Where the problem was unknown, only naming the file says that the score is for it.
      const named = !problem && !chosen.some(({ choice }) => choice === entered("problem")) && files.find(({ choice }) => !choice);
      put({ student, problem: entered("problem") }, named ? { score, file: named.file } : { score });
    }
    if (entered("accept")) put({ student, problem }, { accept: "yes" });
    if (entered("days_late")) put({ student, problem }, { days_late: entered("days_late") });
    if (entered("reason") && !setAside) for (const row of touched) row.reason = entered("reason");
    return form.checkValidity();
  }

  function finishedRows() {
    const rows = new Map([...written].map(([key, row]) => [key, { ...row }]));
    const rowFor = (key) => {
      if (!rows.has(keyOf(key))) rows.set(keyOf(key), { student: key.student, problem: key.problem });
      return rows.get(keyOf(key));
    };
    const faulty = new Set();
    for (const form of forms.filter(({ dataset }) => dataset.item)) {
      const isComplete = settle(form, rowFor);
      form.classList.toggle("incomplete", !isComplete);
      if (!isComplete) faulty.add(about(form).student || JSON.parse(form.querySelector(".candidate").dataset.file));
    }
    for (const [id, { value, invalid }] of Object.entries(draft)) {
      if (!isMark(id) || !isKnownHere(id) || value === inFile(id)) continue;
      const [student, problem, column] = JSON.parse(id);
      rowFor({ student, problem })[column] = value.trim();
      if (invalid) faulty.add(student);
    }
    const decides = (row) => COLUMNS.slice(2).some((column) => column !== "reason" && row?.[column]);
    const text = (row) => JSON.stringify(decides(row) && COLUMNS.map((column) => row[column] ?? ""));
    const changed = [...rows].filter(([key, row]) => text(row) !== text(written.get(key))).length;
    return { rows: [...rows.values()].filter(decides), changed, faulty: [...faulty] };
  }

  // A ' keeps a spreadsheet from running text as a formula. The judge takes it off again.
  function cell(column, text = "") {
    const isNumber = column === "adjust" && /^[-+]?[\d.,]+%?$/.test(text);
    const inert = isNumber ? text : text.replace(/(^|[;\r\n])(?='*[ "]*[-=+@＝＋－＠])/g, "$1'");
    return /[",;\t|\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
  }

  function csv(rows) {
    const columns = [...new Set([...COLUMNS, ...rows.flatMap(Object.keys)])];
    const lines = [columns.map((name) => cell("", name)), ...rows.map((row) => columns.map((name) => cell(name, row[name])))];
    return lines.map((cells) => `${cells.join(",")}\r\n`).join("");
  }

  function show() {
    for (const [id, control] of controls) {
      const value = draft[id]?.value ?? inFile(id);
      if (control.value !== value) control.value = value;
    }
    const { rows, changed, faulty } = finishedRows();
    bar.hidden = !changed && !faulty.length;
    bar.querySelector("output").value = changed;
    bar.querySelector("textarea").value = csv(rows);
    bar.querySelector(".invalid").hidden = !faulty.length;
    bar.querySelector(".invalid span").textContent = faulty.join(", ");
    if (saveButton) saveButton.disabled = faulty.length > 0;
  }

  for (const select of document.querySelectorAll("select[name=student]")) {
    select.append(...page.students.map(({ id, name }) => new Option(name ? `${name} (${id})` : id, id)));
  }
  for (const form of forms) {
    form.addEventListener("submit", (event) => event.preventDefault());
    form.addEventListener("input", ({ target }) => update(() => {
      // One file is graded for a problem.
      if (target.closest(".candidate") && target.value !== "ignore") {
        for (const other of form.querySelectorAll(".candidate :checked")) {
          if (other.value === target.value) enter(idOf(form, other.name), "");
        }
      }
      enter(idOf(form, target.name), target.value, !target.validity.valid);
    }));
  }
  saveButton?.addEventListener("click", () => {
    const file = new Blob(["\ufeff", csv(finishedRows().rows)], { type: "text/csv" });
    Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: saveButton.dataset.name }).click();
    update(() => Object.values(draft).forEach((entry) => { entry.saved = true; }));
  });
  bar.querySelector(".discard").addEventListener("click", ({ target }) => {
    if (confirm(target.dataset.ask)) update(() => Object.keys(draft).filter(isKnownHere).forEach((id) => enter(id, inFile(id))));
  });

  // Some browsers give each file its own storage, so a student's page hands its entries to the class report.
  for (const link of document.querySelectorAll('a[href^="../index.html"]')) {
    link.addEventListener("click", () => {
      const own = Object.entries(draft).filter(([id]) => controls.has(id));
      link.search = own.length ? new URLSearchParams({ draft: JSON.stringify(own) }) : "";
    });
  }
  const handed = JSON.parse(new URLSearchParams(location.search).get("draft")) ?? [];
  if (handed.length) history.replaceState(null, "", location.pathname + location.hash);
  update(() => {
    for (const [id, entry] of handed) if (!(draft[id]?.at >= entry.at)) draft[id] = entry;
    forgetApplied();
  });
  for (const more of document.querySelectorAll("form.mark details")) {
    more.open = [...more.querySelectorAll("input")].some(({ value }) => value);
  }
  for (const event of ["storage", "pageshow"]) addEventListener(event, () => update());
}
