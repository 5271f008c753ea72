// Nobody can scroll a TV. What is too long shrinks as far as it stays readable, then turns its own pages.

const SMALLEST_ROLL = 0.3;
const SMALLEST_ROW = 0.6;
const SMALLEST_TEXT = 0.8; // rem
const READ_PER_SECOND = 15; // characters
const overflows = (box) => box.scrollHeight > box.clientHeight + 1;
const roster = document.querySelector(".roster");
const markMoreRows = () => roster.toggleAttribute("data-more", roster.scrollHeight - roster.scrollTop > roster.clientHeight + 2);
let shown; // the text on show
let turning;

function shrink(box, smallest) {
  box.style.removeProperty("--fit");
  for (let fit = 0.9; fit >= smallest && overflows(box); fit -= 0.05) box.style.setProperty("--fit", fit);
}

function fitStill() {
  const text = document.querySelector(".still .prose");
  const counter = document.getElementById("shown-page");
  const words = text?.textContent;
  const share = text && words === shown ? text.scrollTop / text.scrollHeight : 0;
  if (words !== shown) turning = clearTimeout(turning);
  shown = words;
  counter.textContent = "";
  if (!text) return;
  text.style.fontSize = "";
  for (let size = 1; size > SMALLEST_TEXT - 0.01 && overflows(text); size -= 0.05) text.style.fontSize = `${size}rem`;
  if (!overflows(text)) return;
  counter.textContent = counter.dataset.words; // it takes its room before the pages are counted
  text.scrollTop = share * text.scrollHeight;
  turnPage(0);
}

function turnPage(by) {
  const text = document.querySelector(".still .prose");
  const counter = document.getElementById("shown-page");
  if (!text || !overflows(text)) return;
  // Pages overlap, so that a line that is cut on one is whole on the next.
  const step = Math.max(text.clientHeight - 2 * parseFloat(getComputedStyle(text).fontSize), text.clientHeight / 2);
  const pages = 1 + Math.ceil((text.scrollHeight - text.clientHeight) / step);
  const page = (Math.ceil((text.scrollTop - 2) / step) + by + pages) % pages;
  text.scrollTop = page * step;
  counter.textContent = counter.dataset.words.replace("{page}", page + 1).replace("{pages}", pages);
  if (by) turning = clearTimeout(turning);
  turning ??= setTimeout(() => {
    turning = undefined;
    turnPage(1);
  }, 1000 * Math.max(8, text.textContent.length / pages / READ_PER_SECOND));
}

export function fit() {
  shrink(document.getElementById("last-roll"), SMALLEST_ROLL);
  shrink(roster, SMALLEST_ROW);
  markMoreRows();
  fitStill();
}

roster.addEventListener("scroll", markMoreRows);
addEventListener("resize", fit);
document.fonts.ready.then(fit);
document.addEventListener("click", ({ target }) => target.closest(".still") && turnPage(1));
document.addEventListener("keydown", ({ key }) => {
  if (key === "ArrowRight" || key === "ArrowLeft") turnPage(key === "ArrowRight" ? 1 : -1);
});
