// The marking pages: keys, the chosen line, and forms that are sent one at a time, each on what the last one showed.
if (document.getElementById("marking")) {
  const page = () => document.getElementById("marking");
  const all = (selector) => [...page().querySelectorAll(selector)];
  const places = () => all(".program .whole, .program .l");
  const isTyping = (element) => element.matches("textarea, select, input:not([type=checkbox])");
  const hasDraft = (part) => [...part.querySelectorAll("textarea")].some((each) => each.value !== each.defaultValue);
  let chosen = 0; // among the places
  let isSaying = false;
  const left = new Map(); // pages that were left with something typed, by what they are about
  let steps = Promise.resolve();
  let round = 0; // a refusal ends all that waited behind it

  // The same form on the page as it is now: forms are known by their address and by what they are about.
  function keyOf(form) {
    const about = ["item", "group", "decision"].map((name) => form.elements.namedItem(name)?.value);
    const key = [form.getAttribute("action"), form.className, form.closest("details")?.id, ...about];
    return [...key, form.matches(".row") && form.elements.file?.value, form.matches(".reusable > *") && form.elements.remark.value].join();
  }

  function choose(place, opensForm) {
    const lines = places();
    chosen = Math.max(0, Math.min(place, lines.length - 1));
    isSaying = opensForm;
    const [line, say] = [lines[chosen], page().querySelector(".say")];
    if (!line) return;
    page().querySelector(".chosen")?.classList.remove("chosen");
    line.classList.add("chosen");
    const source = line.closest("[data-file]");
    for (const input of all("[name=file]")) input.value = source.dataset.file;
    for (const input of all("[name=line]")) input.value = [...source.querySelectorAll(".l")].indexOf(line) + 1;
    say.hidden = !isSaying;
    if (isSaying) line.after(say);
    return line;
  }

  // A member of a group is ticked once its end has been in view.
  const seen = new IntersectionObserver((entries) => {
    for (const { target } of entries.filter((each) => each.isIntersecting)) {
      const box = target.parentElement.querySelector("input");
      if (!box.dataset.seen) box.checked = box.dataset.seen = true;
      seen.unobserve(target);
    }
  });

  function start() {
    choose(chosen, isSaying);
    all(".member > :last-child").forEach((end) => seen.observe(end));
    startPlayers(page());
  }

  // On the same work, what was typed and not yet saved stays, and so does the focus.
  function carryOver(old, saved) {
    const forms = new Map(all("form").map((form) => [keyOf(form), form]));
    for (const details of old.querySelectorAll("details[id][open]")) document.getElementById(details.id)?.setAttribute("open", "");
    for (const form of old.querySelectorAll("form")) {
      for (const input of form.querySelectorAll("textarea, select, input:not([type=hidden])")) {
        const twin = forms.get(keyOf(form))?.elements.namedItem(input.name);
        if (!twin) continue;
        if (input.type === "checkbox") {
          twin.checked = input.checked;
          if (input.dataset.seen) twin.dataset.seen = true;
        } else if (input.value !== input.defaultValue && !(saved?.key === keyOf(form) && saved.body.get(input.name) === input.value)) twin.value = input.value;
        if (input === old.focused) {
          twin.focus({ preventScroll: true });
          if (typeof old.selection[0] === "number") twin.setSelectionRange(...old.selection);
        }
      }
    }
  }

  async function show(address, saved) {
    const reply = await fetch(address);
    const next = new DOMParser().parseFromString(await reply.text(), "text/html");
    const [old, part] = [page(), next.getElementById("marking")];
    if (!part) return location.assign(address);
    const isSame = part.dataset.about === old.dataset.about;
    old.focused = document.activeElement;
    old.selection = [old.focused.selectionStart, old.focused.selectionEnd];
    old.isLeaving = true;
    old.replaceWith(part);
    document.title = next.title;
    if (new URL(address, location.href).href !== location.href) history.pushState(null, "", address);
    const earlier = isSame ? old : left.get(part.dataset.about);
    left.delete(part.dataset.about);
    old.place = [chosen, isSaying];
    if (!isSame && hasDraft(old)) left.set(old.dataset.about, old);
    [chosen, isSaying] = earlier?.place ?? [0, false];
    if (!isSame) scrollTo(0, 0);
    start();
    if (earlier) carryOver(earlier, saved);
  }

  function complain(form, refusal) {
    round += 1;
    all(".refusal").forEach((each) => each.remove());
    refuse(form?.checkVisibility() ? form : page().querySelector(".complaints"), refusal);
    if (document.activeElement.matches(".rubric input")) document.activeElement.select();
  }

  // A step is dropped if other work is on show by its turn, so that a key never marks what was not seen.
  function queue(step) {
    const [about, turn] = [page().dataset.about, round];
    steps = steps.then(async () => {
      if (about !== page().dataset.about || turn !== round) return;
      document.body.setAttribute("aria-busy", "true");
      await step().catch(() => complain(null, { message: document.body.dataset.offline }));
      document.body.removeAttribute("aria-busy");
    });
  }

  function send(form, submitter) {
    const [key, body] = [keyOf(form), new FormData(form, submitter)];
    const action = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
    const current = () => all("form").find((each) => keyOf(each) === key);
    for (const input of form.querySelectorAll(".criterion input")) if (input.value === input.defaultValue) body.delete(input.name);
    queue(async () => {
      const say = page().querySelector(".say");
      if (submitter?.closest(".rubric") && say?.elements.text.value.trim()) {
        choose(chosen, true);
        return complain(say, { message: page().dataset.unsaved, field: "text" });
      }
      // This marker's own steps may have changed the stamp since; a second press of Save sends nothing.
      const now = current();
      if (!now || (now.matches(".say") && !now.elements.text.value && body.get("text"))) return;
      if (now.elements.seen) body.set("seen", now.elements.seen.value);
      const reply = await post(action, body);
      if (reply.ok) {
        if (now.matches(".say")) isSaying = false;
        return show(reply.show, { key, body });
      }
      if (reply.status === 409) await show(location.href);
      complain(current(), reply);
    });
  }

  addEventListener("submit", (event) => {
    if (!page().contains(event.target)) return;
    event.preventDefault();
    send(event.target, event.submitter);
  }, true);

  addEventListener("change", ({ target }) => {
    if (target.form?.matches(".rubric") && !target.closest("#marking").isLeaving) send(target.form);
  });

  addEventListener("click", ({ target }) => {
    const place = places().indexOf(target.closest(".l, .whole"));
    if (place < 0 || !getSelection().isCollapsed) return;
    choose(place, true);
    page().querySelector(".say textarea").focus();
  });

  addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
    if (key === "Escape") {
      target.blur?.();
      return choose(chosen, false);
    }
    if (key === "Enter" && event.repeat && !target.matches("textarea")) return event.preventDefault();
    if (key === "Enter" && !event.shiftKey && target.matches(".say :is(textarea, select)")) {
      event.preventDefault();
      return target.form.requestSubmit();
    }
    if (isTyping(target) || (key === "Enter" && target.matches("a, button, summary, input"))) return;
    const move = { j: 1, k: -1, J: 10, K: -10 }[key];
    const control = all("[data-key]").find((each) => each.dataset.key === key);
    if (move) choose(chosen + move, false)?.scrollIntoView({ block: "nearest" });
    else if (key === "c" && choose(chosen, true)) page().querySelector(".say textarea").focus();
    else if (control?.matches("input")) control.focus(), control.select();
    else if (control && !event.repeat) control.click();
    else return;
    event.preventDefault();
  });

  addEventListener("popstate", () => queue(() => show(location.href)));
  addEventListener("beforeunload", (event) => {
    if (left.size || hasDraft(page()) || document.body.hasAttribute("aria-busy")) event.preventDefault();
  });
  addEventListener("DOMContentLoaded", start);
}
