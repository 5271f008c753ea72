// The middle of the GM's screen: the open place or the sheet, the index's marks, and the odds.
import "./module-odds.js";
import { page } from "./page.js";
import { sendLook } from "./socket.js";

const LOOK = "keep-read";
const REMEMBERED = `${LOOK} ${location.pathname}`;
const module = document.getElementById("module");
const pane = document.getElementById("pane-sheet");
const marks = () => document.querySelector("#module-marks i")?.dataset;
const entries = () => [...document.querySelectorAll("#module-index nav button")];
const last = { busy: undefined, turn: undefined, page: undefined, asides: {} };
let wantsFocus = false;

function unfold(open) {
  const focused = document.activeElement;
  module.dataset.state = open ? "open" : "folded";
  if (open) markIndex();
  // The keyboard would lose its place with the half that has just been hidden.
  if (module.contains(focused) && !focused.getClientRects().length) focusOnHead({ preventScroll: true });
}

function focusOnHead(options) {
  module.querySelector(module.dataset.state === "open" ? "#module-title" : ".unfolder")?.focus(options);
}

function bringToFront() {
  document.querySelector('[data-show="sheet"]').click();
  unfold(true);
}

function read(value) {
  if (value) page.look[LOOK] = value;
  else delete page.look[LOOK];
  sendLook();
}

/** A fight takes the middle, and each new turn takes it back. When it ends, the place returns. */
function followTheFight() {
  const busy = document.querySelector("#module-party i")?.hasAttribute("data-busy");
  const turn = page.expect.split(".")[0];
  if (busy === undefined || last.busy === undefined) {
    // A text that the GM has just opened stays in front, fight or no fight.
    if (busy !== undefined) unfold(module.dataset.state ? module.dataset.state === "open" : !busy);
  } else if (busy !== last.busy) {
    unfold(!busy);
    pane.scrollTop = 0;
  } else if (busy && turn !== last.turn) {
    unfold(false);
  }
  Object.assign(last, { busy, turn });
}

function markIndex() {
  const now = marks();
  const nav = document.querySelector("#module-index nav");
  if (!now || !nav) return;
  const sets = { here: [now.here], ticked: now.ticked.split(" "), visited: now.visited.split(" ") };
  for (const entry of entries()) {
    const key = entry.value.slice(now.id.length + 1);
    const state = Object.keys(sets).filter((name) => sets[name].includes(key));
    entry.className = state.join(" ");
    entry.title = [entry.textContent.trim(), ...state.slice(0, 1).map((name) => nav.dataset[name])].join(", ");
    entry.ariaCurrent = key === now.place ? "true" : null;
    entry.tabIndex = key === now.place ? 0 : -1;
  }
  const current = nav.querySelector("[aria-current]");
  if (!current) return;
  nav.scrollLeft = current.offsetLeft - (nav.clientWidth - current.offsetWidth) / 2;
  nav.scrollTop = current.offsetTop - (nav.clientHeight - current.offsetHeight) / 2;
}

function followThePage() {
  const now = marks() && `${marks().id}/${marks().place}`;
  if (last.page && now !== last.page && module.dataset.state === "open") {
    pane.scrollTop = 0;
    if (wantsFocus) document.getElementById("module-title")?.focus({ preventScroll: true });
    if (module.offsetTop > pane.clientHeight / 2) module.scrollIntoView({ block: "start" });
    wantsFocus = false;
  }
  last.page = now;
}

/** A trap's damage and a rolled row come to the top, with their first control under the keys. */
function callToAsides() {
  for (const id of ["drawn", "hazard"]) {
    const aside = document.getElementById(id);
    const about = aside?.querySelector(id === "drawn" ? ".prose" : "h2").textContent.slice(0, 20);
    if (aside && about !== last.asides[id] && "connected" in document.body.dataset) {
      document.querySelector('[data-show="sheet"]').click();
      pane.scrollTop = 0;
      aside.querySelector("[data-first]")?.focus({ preventScroll: true });
    }
    last.asides[id] = about;
  }
}

document.addEventListener("updated", ({ detail: { fragments = {} } }) => {
  followTheFight();
  if ("module-marks" in fragments || "module-index" in fragments) markIndex();
  followThePage();
  callToAsides();
  if (page.look[LOOK]) sessionStorage.setItem(REMEMBERED, page.look[LOOK]);
  else sessionStorage.removeItem(REMEMBERED);
});

document.addEventListener("click", (event) => {
  const { target } = event;
  // A key may press a button of the place while the sheet is in front of it.
  if (target.closest("#enter-place") && module.dataset.state !== "open") return event.stopPropagation();
  if (target.closest("[data-fold-module]")) {
    unfold(module.dataset.state !== "open");
    pane.scrollTop = 0;
    focusOnHead();
  } else if (target.closest("#enter-place")) {
    focusOnHead({ preventScroll: true }); // the button is about to go
  } else if (target.closest(`[data-look="${LOOK}"]`)) {
    wantsFocus = !target.closest("#module-index");
    delete module.dataset.spread;
    bringToFront();
  } else if (target.closest('[data-look="focus"]')) {
    unfold(false);
  } else if (target.closest("[data-spread-index]")) {
    module.toggleAttribute("data-spread");
    markIndex();
  }
}, true);

// From then on the screen follows the party, so that undo turns the page back too.
document.addEventListener("acted", ({ detail: { source } }) => {
  if (source.dataset.act !== "adventure/enter" && !("movesParty" in source.dataset)) return;
  wantsFocus = true;
  read("");
});
document.addEventListener("arrived", () => unfold(false));
document.addEventListener("adventure-added", ({ detail: { id, stay } }) => {
  document.getElementById("adventure-form").reset();
  if (!stay) document.getElementById("new-adventure").close();
  if (!id) return;
  read(`${id}/introduction`);
  bringToFront();
});
document.getElementById("new-adventure").addEventListener("opened", () => {
  document.getElementById("adventure-added").replaceChildren();
  document.querySelector("#adventure-form textarea").focus();
});

// Enter in the search opens the first hit, once the list is that of all that was typed.
document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id === "hits" && document.getElementById("search").hasAttribute("data-entered")) target.querySelector("button")?.click();
});
for (const type of ["keydown", "input", "opened"]) {
  const search = document.getElementById("search");
  search.addEventListener(type, ({ key, target }) => {
    if (search.toggleAttribute("data-entered", key === "Enter" && target.matches("input"))) htmx.trigger(target, "entered");
  });
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const inIndex = target.closest("#module-index nav");
  const arrows = inIndex ? { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 } : {};
  const step = { ...arrows, "[": -1, "]": 1 }[key];
  if (!step || event.metaKey || target.matches("input, textarea, select") || document.querySelector("dialog[open]")) return;
  const all = entries();
  const asked = all.findIndex((entry) => entry.value === page.look[LOOK]);
  const next = all[(asked < 0 ? all.findIndex((entry) => entry.ariaCurrent) : asked) + step];
  event.preventDefault();
  next?.click();
  next?.focus({ preventScroll: true });
});

const linked = location.hash.match(/^#read=(.+)/)?.[1];
if (linked) history.replaceState(null, "", location.pathname);
const wanted = linked ?? sessionStorage.getItem(REMEMBERED);
followTheFight();
if (wanted) read(wanted);
if (linked) unfold(true);
