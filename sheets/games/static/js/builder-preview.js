// The draft as it will play and print, beside the forms.
import { address } from "./builder-queue.js";

const area = document.getElementById("previewed");
const tabs = [...document.querySelectorAll("[data-preview]")];
let show = "phone";
let seed = 1;
let loading = false;
let outdated = false;

export async function refresh() {
  outdated = true;
  if (loading) return;
  loading = true;
  area.setAttribute("aria-busy", "true");
  while (outdated) {
    outdated = false;
    const reply = await fetch(`${address}preview/?${new URLSearchParams({ show, seed })}`).catch(() => null);
    document.getElementById("stale").hidden = reply?.status !== 204;
    if (reply?.status === 200) draw(await reply.text());
  }
  area.removeAttribute("aria-busy");
  loading = false;
}

function draw(html) {
  const scrolled = area.scrollTop;
  area.innerHTML = html;
  // It is only a picture, but its folds open, so that all of it can be seen.
  area.querySelectorAll("button, input, select, textarea, a").forEach((control) => (control.inert = true));
  area.scrollTop = scrolled;
}

export function turnTo(name) {
  show = name;
  tabs.forEach((tab) => tab.setAttribute("aria-pressed", tab.dataset.preview === name));
  refresh();
}

/** The odds belong with the rolls, and the phone with the rest. Paper stays until it is left. */
export function follow(part) {
  if (show !== "paper") turnTo(part === "rolls" ? "odds" : "phone");
}

tabs.forEach((tab) => tab.addEventListener("click", () => turnTo(tab.dataset.preview)));
document.getElementById("another").addEventListener("click", () => {
  seed += 1;
  refresh();
});
