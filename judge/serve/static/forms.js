// Sends forms without leaving the page, so that a refusal loses nothing, and follows the parts that change.
const pause = (seconds) => new Promise((resolve) => setTimeout(resolve, 1000 * seconds));

async function post(address, body) {
  try {
    const reply = await fetch(address, { method: "POST", body, headers: { Accept: "application/json" } });
    return { ok: reply.ok, status: reply.status, ...(await reply.json()) };
  } catch {
    return { ok: false, message: document.body.dataset.offline };
  }
}

function refuse(form, { message, field, choices = [] }) {
  const box = Object.assign(document.createElement("div"), { className: "refusal", textContent: message });
  box.setAttribute("role", "alert");
  for (const value of choices) {
    const label = box.appendChild(document.createElement("label"));
    label.append(Object.assign(document.createElement("input"), { type: "radio", name: "entry_point", value }), " ", value);
  }
  const input = form.elements[field ?? ""];
  const place = input?.closest?.(".field, .editor");
  if (!place) form.append(box);
  else if (place.matches(".field") && !choices.length) place.append(box);
  else place.after(box);
  (box.querySelector("input") ?? (place && input))?.focus();
  box.scrollIntoView({ block: "nearest" });
}

const isInUse = (part) =>
  part.querySelector("details[open], input:focus, :focus-visible") ||
  [...part.querySelectorAll("input")].some((input) => input.value !== input.defaultValue);

// Puts the part with this id from another page in place of this page's. Resolves to it.
async function swap(id, address, isWanted = () => true) {
  const reply = await fetch(address);
  if (reply.status >= 500 || reply.status === 429) throw new Error(reply.statusText);
  const part = new DOMParser().parseFromString(await reply.text(), "text/html").getElementById(id);
  const old = document.getElementById(id);
  if (!isWanted()) return null;
  if (!part && document.querySelector(".editor")) throw new Error(reply.statusText); // loading again could lose typing
  if (!part || ("reload" in old.dataset && !part.dataset.wait)) return location.reload();
  if (part.innerHTML !== (old.sent ?? old.innerHTML) && !(old.dataset.every && isInUse(old))) {
    old.sent = part.innerHTML;
    old.replaceChildren(...part.childNodes);
    startPlayers(old);
  }
  delete old.dataset.wait;
  Object.assign(old.dataset, part.dataset);
  return old;
}

async function follow(part) {
  const turn = (part.turn = {});
  while (part.dataset.wait && part.turn === turn) {
    await pause(Number(part.dataset.every ?? 0));
    await swap(part.id, part.dataset.wait, () => part.turn === turn).catch(() => pause(2));
    await pause(0.02);
  }
}

addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (form.getAttribute("method") !== "post" || event.defaultPrevented) return;
  if (form.hasAttribute("aria-busy") || (form.dataset.ask && !confirm(form.dataset.ask))) return event.preventDefault();
  if (form.matches(".plain")) return;
  event.preventDefault();
  const body = new FormData(form, submitter);
  form.setAttribute("aria-busy", "true");
  await form.beforeSending?.();
  const reply = await post(submitter?.getAttribute("formaction") ?? form.getAttribute("action"), body);
  form.removeAttribute("aria-busy");
  form.querySelector(".refusal")?.remove();
  if (!reply.ok) return refuse(form, reply);
  if (reply.show) {
    form.after(Object.assign(document.getElementById("result"), { turn: null }));
    const part = await swap("result", reply.show).catch(() => refuse(form, { message: document.body.dataset.offline }));
    if (part) await follow(part);
    return part?.scrollIntoView({ block: "nearest" });
  }
  const next = new URL(reply.go, location.href);
  const isHere = next.pathname + next.search === location.pathname + location.search;
  if (isHere && next.hash) location.hash = next.hash;
  if (isHere) location.reload();
  else location.assign(next);
});

document.querySelectorAll("[data-wait]").forEach(follow);
document.querySelector("button.print")?.addEventListener("click", () => print());
