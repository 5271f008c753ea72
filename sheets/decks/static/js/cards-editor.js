// The deck editor: pickers, and a guard for what is not saved yet.
import "./drafts.js";
import { FIELDS, wasChanged } from "./forms.js";

const form = document.getElementById("card");
const unsaved = document.getElementById("unsaved");
const chooser = document.getElementById("picture-file");

function pick({ target }) {
  const picker = target.closest("[data-sets]");
  if (!picker) return;
  const input = form.elements.namedItem(picker.dataset.sets);
  input.value = picker.value;
  input.dispatchEvent(new Event("input", { bubbles: true }));
  if (input.name === "picture") {
    chooser.value = "";
    chooser.focus();
    picker.remove();
  }
}

form.addEventListener("click", (event) => event.target.closest("button") && pick(event));
form.addEventListener("input", (event) => {
  unsaved.hidden = false;
  pick(event);
});
form.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
  if (detail.xhr.status < 400) unsaved.hidden = true;
});
form.addEventListener("htmx:afterSwap", () => form.dispatchEvent(new Event("input")));
chooser.form.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.failed) chooser.value = "";
});
unsaved.hidden = ![...form.querySelectorAll(FIELDS)].some(wasChanged); // a draft may have come back
addEventListener("beforeunload", (event) => unsaved.hidden || event.preventDefault());

// Scroll the list alone, not the page, to the card being edited.
function showCurrentCard() {
  const current = document.querySelector(".card-list [aria-current]");
  const list = current.parentElement;
  list.scrollTo(current.offsetLeft - list.clientWidth / 3, current.offsetTop - list.clientHeight / 2);
}

showCurrentCard();
document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id !== "order") return;
  showCurrentCard();
  history.replaceState(null, "", target.querySelector("[aria-current]").href);
  // The draft follows its card past an equal one.
  if (!unsaved.hidden) form.elements.namedItem("title").dispatchEvent(new Event("input", { bubbles: true }));
});
const isNew = document.querySelector(".card-list .add[aria-current]");
if (isNew && matchMedia("(hover: hover)").matches) form.elements.namedItem("title").focus();
