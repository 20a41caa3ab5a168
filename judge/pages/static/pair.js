// A match's number brings it to the same height on both sides. Without this script it is a plain link.
document.addEventListener("click", (event) => {
  const link = event.target.closest(".jumps a, .l > a");
  if (!link) return;
  event.preventDefault();
  const marks = ["a", "b"].map((side) => document.getElementById(side + link.hash.slice(2))).filter(Boolean);
  const clicked = link.closest(".pane");
  const wanted = clicked ? link.offsetTop - clicked.scrollTop : 40;
  const height = Math.min(wanted, ...marks.map((mark) => mark.offsetTop));
  for (const old of document.querySelectorAll(".chosen")) old.classList.remove("chosen");
  for (const mark of marks) {
    mark.classList.add("chosen");
    mark.closest(".pane").scrollTop = mark.offsetTop - height;
  }
});
