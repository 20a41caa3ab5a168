// Counts down from the time left that the server last gave. Only the server's clock decides anything.
const clock = document.querySelector(".clock");
if (clock) {
  const bulletin = document.getElementById("bulletin");
  const [label, digits] = clock.childNodes;
  const running = label.textContent;
  let given, end;
  const tick = () => {
    if (given !== bulletin.dataset.left) end = Date.now() + 1000 * Number((given = bulletin.dataset.left));
    const left = Math.max(0, Math.floor((end - Date.now()) / 1000));
    const [hours, minutes, seconds] = [left / 3600, (left / 60) % 60, left % 60].map((part) => String(Math.floor(part)));
    label.textContent = left ? running : clock.dataset.ended;
    digits.textContent = left ? `${hours}:${minutes.padStart(2, 0)}:${seconds.padStart(2, 0)}` : "";
    clock.classList.toggle("short", left < 300);
    clock.isEnding = left < 15;
  };
  tick();
  setInterval(tick, 250);
}

// A new notice stays in view for a minute, wherever the page is scrolled to.
for (const bulletin of document.querySelectorAll("#bulletin")) {
  let timer;
  new MutationObserver(() => {
    bulletin.classList.add("fresh");
    clearTimeout(timer);
    timer = setTimeout(() => bulletin.classList.remove("fresh"), 60_000);
  }).observe(bulletin, { childList: true });
}
