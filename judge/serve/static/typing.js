// The editor: line numbers, indentation, and a draft that the server keeps.
const INDENT = "    ";
const SAVE_AFTER_MS = 2000;
// A reload fetches the page before its last words are saved, so those are carried to the next page only.
const carried = JSON.parse(sessionStorage.draft ?? "null");
sessionStorage.removeItem("draft");

function numberLines(area, gutter) {
  const show = () => {
    const count = area.value.split("\n").length;
    if (gutter.count !== count) gutter.textContent = Array.from({ length: count }, (_, line) => line + 1).join("\n");
    gutter.count = count;
    gutter.scrollTop = area.scrollTop;
  };
  area.addEventListener("input", show);
  area.addEventListener("scroll", show);
  show();
}

function indentByKeys(area) {
  // Unlike setting the value, this keeps the browser's own undo.
  const type = (text) => document.execCommand(text ? "insertText" : "delete", false, text);
  let isLeaving = false;
  area.addEventListener("keydown", (event) => {
    const { value, selectionStart: start, selectionEnd: end } = area;
    const lineStart = start && value.lastIndexOf("\n", start - 1) + 1;
    const wasLeaving = isLeaving;
    if (event.key !== "Shift") isLeaving = event.key === "Escape";
    if (event.isComposing || event.altKey) return;
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
      area.form.querySelector("button[name=on]")?.click();
    } else if (event.key === "Enter") {
      const before = value.slice(lineStart, start);
      type("\n" + before.match(/^[ \t]*/)[0] + (/[:{]\s*$/.test(before) ? INDENT : ""));
    } else if (event.key !== "Tab" || wasLeaving || event.ctrlKey) {
      return;
    } else if (start === end && !event.shiftKey) {
      type(INDENT);
    } else {
      const lineEnd = (value + "\n").indexOf("\n", Math.max(end - 1, start));
      const lines = value.slice(lineStart, lineEnd);
      const moved = event.shiftKey ? lines.replace(/^( {1,4}|\t)/gm, "") : lines.replace(/^/gm, INDENT);
      if (moved !== lines) {
        area.setSelectionRange(lineStart, lineEnd);
        type(moved);
        area.setSelectionRange(start === end ? lineStart + moved.length : lineStart, lineStart + moved.length);
      }
    }
    event.preventDefault();
  });
}

function keepDraft(editor, area) {
  const { form } = area;
  const status = form.querySelector(".saved");
  const owner = location.pathname + form.elements.token.value;
  let page = String(Math.random()), revision = 0, saved = 0, timer = 0, isRefused = false;
  if (carried?.owner === owner) {
    ({ page, revision, text: area.value, language: form.elements.language.value } = carried);
    timer = setTimeout(save);
  }

  function body() {
    const fields = new FormData(form);
    fields.delete("input");
    for (const [name, value] of Object.entries({ page, revision, began_from: editor.dataset.at })) fields.set(name, value);
    return fields;
  }
  async function save() {
    clearTimeout(timer);
    timer = 0;
    if (saved === revision) return;
    const sent = revision;
    const reply = await post(editor.dataset.draft, body());
    isRefused = reply.status === 409;
    if (reply.ok) {
      saved = Math.max(saved, sent);
      editor.dataset.at = reply.at;
    } else if (!reply.status || reply.status >= 429) {
      timer ||= setTimeout(save, SAVE_AFTER_MS);
    }
    status.textContent = !reply.ok ? reply.message : saved === revision ? status.dataset.saved : status.dataset.unsaved;
    status.classList.toggle("unsaved", !reply.ok);
  }
  form.addEventListener("input", ({ target }) => {
    if (target.name === "input") return;
    revision += 1;
    status.textContent = status.dataset.unsaved;
    timer ||= setTimeout(save, clock?.isEnding ? 200 : SAVE_AFTER_MS);
  });
  form.beforeSending = () => Promise.race([save(), pause(0.3)]);
  const saveOnLeaving = () => saved === revision || navigator.sendBeacon(editor.dataset.draft, body());
  addEventListener("pagehide", () => {
    saveOnLeaving();
    const { text, language } = Object.fromEntries(body());
    if (saved !== revision && !isRefused) sessionStorage.draft = JSON.stringify({ owner, page, revision, text, language });
  });
  document.addEventListener("visibilitychange", saveOnLeaving);
  addEventListener("beforeunload", (event) => status.matches(".unsaved") && saved !== revision && event.preventDefault());
}

for (const editor of document.querySelectorAll(".editor")) {
  const area = editor.querySelector("textarea");
  if (editor.dataset.draft) keepDraft(editor, area);
  numberLines(area, editor.querySelector("pre"));
  indentByKeys(area);
}
