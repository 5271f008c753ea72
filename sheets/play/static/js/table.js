// The live page: applies the server's updates, and keeps track of what the viewer is looking at.
import "./actions.js";
import { keepAwake } from "./awake.js";
import { FIELDS, wasChanged } from "./forms.js";
import "./keys.js";
import { addEntries } from "./log.js";
import { arrange, morph, parse } from "./morph.js";
import { announce, page } from "./page.js";
import { connect, sendLook } from "./socket.js";

const layout = document.querySelector(".layout");
const turnOf = (expect) => expect.split(".")[0];
let wantsSheet = false; // somebody was picked, and their sheet has yet to arrive

document.addEventListener("update", ({ detail: update }) => {
  if (update.outdated) return location.reload();
  const focused = document.activeElement;
  const arrivals = applyFragments(update);
  if (update.log) addEntries(update.log, update.wholeLog);
  const isCalledUp = update.status && applyStatus(update.status);
  // A keyboard user whose button has gone carries on from the same pane, not from the top.
  if (!focused.isConnected) document.getElementById("pane-sheet").focus({ preventScroll: true });
  const prompt = arrivals.find((element) => element.matches(".prompt.mine, :has([data-wants-focus])"));
  if (prompt) callTo(prompt);
  else if (wantsSheet && update.slots?.sheet) showSheet();
  loadOpenParts();
  announce("updated", update);
  if (isCalledUp && !document.querySelector(".prompt.mine")) showSheet();
});

function applyFragments({ fragments = {}, slots = {}, picked }) {
  const arrivals = new Map();
  for (const [id, html] of Object.entries(fragments)) {
    const present = document.getElementById(id);
    if (present) morph(present, parse(html), picked);
    else arrivals.set(id, parse(html));
  }
  for (const [name, ids] of Object.entries(slots)) {
    const slot = document.querySelector(`[data-slot="${name}"]`);
    if (!slot) continue;
    const children = ids.map((id) => arrivals.get(id) ?? document.getElementById(id));
    [...slot.childNodes].filter((child) => !children.includes(child)).forEach((child) => child.remove());
    arrange(slot, children);
  }
  for (const id of Object.keys(fragments)) {
    const element = document.getElementById(id);
    if (element?.querySelector("[hx-post], [hx-get]")) htmx.process(element);
  }
  return [...arrivals.values()];
}

/** Returns whether a player's turn has just brought them to the sheet's pane. */
function applyStatus({ expect, myTurn, fighting, standing, game }) {
  page.game ??= game; // a new version of it has other links and looks
  if (standing !== page.standing || game !== page.game) return location.reload();
  const newTurn = turnOf(expect) !== turnOf(page.expect);
  page.expect = expect;
  if (newTurn && myTurn) {
    delete page.look.focus;
    if (!isTyping()) showPane("sheet", true);
    if (standing === "player" && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(80);
  }
  if (newTurn && !isTyping()) document.querySelector(".row.active")?.scrollIntoView({ block: "nearest" });
  keepAwake(fighting);
  return newTurn && myTurn && standing === "player" && !isTyping();
}

function isTyping() {
  return document.activeElement.matches(FIELDS) && wasChanged(document.activeElement);
}

function callTo(prompt) {
  if (isTyping() && !document.activeElement.closest("[data-keep-values]")) return;
  showPane("sheet", true);
  prompt.querySelector("[data-wants-focus]")?.focus();
}

function showPane(name, fromTop = false) {
  layout.dataset.pane = name;
  for (const tab of document.querySelectorAll("[data-show]")) tab.ariaPressed = tab.dataset.show === name;
  if (fromTop) document.getElementById(`pane-${name}`).scrollTop = 0;
}

/** A long board may stand above the sheet. */
function showSheet() {
  wantsSheet = false;
  const sheet = document.querySelector(".sheet");
  if (sheet && sheet.offsetTop > sheet.parentElement.clientHeight / 2) sheet.scrollIntoView({ block: "start" });
}

/** Fill each open `data-load` part whose address is new, unless something is being written in it. */
function loadOpenParts() {
  for (const part of document.querySelectorAll("[data-load]")) {
    if (part.dataset.loaded === part.dataset.load || part.closest("details:not([open])")) continue;
    if (part.querySelector("details[open]")) continue;
    part.dataset.loaded = part.dataset.load;
    htmx.ajax("GET", part.dataset.load, { source: part, target: part }).catch(() => delete part.dataset.loaded);
  }
}

/** Forget what was picked for one roll. Names that begin with "keep-" last. */
function forgetPicks() {
  const passing = Object.keys(page.look).filter((name) => name !== "focus" && !name.startsWith("keep-"));
  passing.forEach((name) => delete page.look[name]);
  return passing.length > 0;
}

function look(name, value) {
  if (name === "focus") {
    forgetPicks();
    showPane("sheet", true);
  }
  if (value === "") delete page.look[name];
  else page.look[name] = value;
  sendLook();
}

document.addEventListener("click", async ({ target }) => {
  const tab = target.closest("[data-show]");
  if (tab) showPane(tab.dataset.show);
  if (target.closest("#latest")) showPane("log");
  if (target.closest("#vitals")) document.querySelector(".sheet").scrollIntoView({ block: "start" });
  const button = target.closest("[data-look]:not(input, select)");
  if (!button) return;
  await page.settled();
  if (button.dataset.look) look(button.dataset.look, button.getAttribute("value") ?? "");
  if (button.dataset.look !== "focus") return;
  if (button.ariaPressed === "true") showSheet();
  else wantsSheet = true;
});

// What a tap unfolds must not open out of sight.
document.addEventListener("click", ({ target }) => {
  const details = target.closest(".pane summary")?.parentElement;
  if (details && !details.open) requestAnimationFrame(() => details.scrollIntoView({ block: "nearest" }));
});

document.addEventListener("input", ({ target: field }) => {
  if (field.dataset.look) {
    look(field.dataset.look, field.type === "checkbox" && !field.checked ? "" : field.value);
  } else if (field.id === "real-dice") {
    htmx.ajax("POST", field.dataset.url, { source: field, values: { real_dice: field.checked }, swap: "none" });
  } else if (field.closest(".sheet") && !page.look.pin) {
    // Somebody else's Next must not take away the sheet that is being typed in.
    look("pin", field.closest(".sheet > .part").id.split("-")[0]);
  }
});

document.addEventListener("acted", ({ detail }) => {
  if (forgetPicks()) sendLook();
  if (detail.source.hasAttribute("data-to-top")) showPane("sheet", true);
});
document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.matches(".note") && !target.querySelector(".theirs") && forgetPicks()) sendLook();
});
document.addEventListener("arrived", ({ detail }) => {
  document.querySelector("dialog[open]")?.close();
  if (page.screen === "table") look("focus", detail.id);
});
document.addEventListener("toggle", loadOpenParts, true);
if (page.standing === "onlooker" && document.getElementById("pane-roster")) showPane("roster");
connect();
