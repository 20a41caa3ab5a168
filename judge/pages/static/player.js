// Steps through a picture's tracks side by side, and opens whatever a link or the printer needs.
"use strict";
const STEP_MS = 650;
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const tilesOf = (frame) => frame.split(/[\s/]+/).filter(Boolean);

// Returns a function that shows the track after so many steps. Cells stay where they are: each takes
// its new tile, and glides in from where that tile was.
function trackPlayer(track, target) {
  const frames = track.dataset.frames.split("|");
  const board = track.querySelector(".board");
  const cells = [...board.querySelectorAll("i")];
  const moves = [...track.querySelector(".moves").children];
  const last = frames.length - 1;
  const counter = track.querySelector(".step");
  let shown = Number(counter.textContent);
  return (wanted) => {
    const step = Math.min(wanted, last);
    if (step === shown) return;
    const before = tilesOf(frames[shown]);
    const after = tilesOf(frames[step]);
    const leaving = before.map((tile, place) => (tile === after[place] ? null : tile));
    cells.forEach((cell, place) => {
      const tile = after[place] ?? "_";
      const from = tile === before[place] ? -1 : leaving.indexOf(tile);
      const differs = step === last && !("cut" in track.dataset) && tile !== target[place];
      cell.textContent = tile === "_" ? "" : tile;
      cell.className = tile === "_" ? "gap" : differs ? "differs" : from >= 0 && step === shown + 1 ? "moved" : "";
      if (!cells[from]) return;
      leaving[from] = null;
      const offset = `${cells[from].offsetLeft - cell.offsetLeft}px ${cells[from].offsetTop - cell.offsetTop}px`;
      cell.animate({ translate: [offset, "0 0"] }, { duration: calm.matches ? 0 : STEP_MS * 0.6, easing: "ease-in-out" });
    });
    moves.forEach((move, index) => move.classList.toggle("now", index === step - 1));
    board.setAttribute("aria-label", frames[step]);
    counter.textContent = step;
    shown = step;
  };
}

function picturePlayer(picture, controls) {
  const target = tilesOf(picture.dataset.target);
  const tracks = [...picture.querySelectorAll(".track")].map((track) => trackPlayer(track, target));
  const [play, back, next, slider] = controls.children;
  const end = Number(slider.max);
  let timer = 0;

  function show(step) {
    slider.value = step;
    for (const track of tracks) track(slider.valueAsNumber);
  }
  function pause() {
    clearInterval(timer);
    timer = 0;
    play.textContent = play.dataset.play;
  }
  function jump(step) {
    pause();
    show(step);
  }
  play.addEventListener("click", () => {
    if (timer) return pause();
    if (slider.valueAsNumber === end) show(0);
    play.textContent = play.dataset.pause;
    timer = setInterval(() => {
      show(slider.valueAsNumber + 1);
      if (slider.valueAsNumber === end) pause();
    }, STEP_MS);
  });
  back.addEventListener("click", () => jump(slider.valueAsNumber - 1));
  next.addEventListener("click", () => jump((slider.valueAsNumber + 1) % (end + 1)));
  slider.addEventListener("input", () => jump(slider.valueAsNumber));
  picture.addEventListener("click", ({ target: move }) => {
    if (move.matches(".moves > *")) jump([...move.parentNode.children].indexOf(move) + 1);
  });
  controls.hidden = false;
}

function startPlayers(root) {
  for (const controls of root.querySelectorAll(".controls")) picturePlayer(controls.closest(".picture"), controls);
}
startPlayers(document);

function openTarget(hash) {
  const test = document.getElementById(hash.slice(1));
  if (test?.matches(".test")) test.open = test.parentNode.open = true;
}
addEventListener("click", ({ target }) => target.hash && openTarget(target.hash));
openTarget(location.hash);
addEventListener("beforeprint", () => {
  for (const source of document.querySelectorAll(".source")) source.open = true;
});
