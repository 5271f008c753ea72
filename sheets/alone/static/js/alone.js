// A sheet alone goes on working with no signal: taps and notes are kept, and sent later.
import { newKey } from "./actions.js";
import { onUpdate } from "./copies.js";
import { mayKeep } from "./device.js";
import { toast } from "./feedback.js";
import { wasChanged } from "./forms.js";
import { add, waiting } from "./outbox.js";
import { announce, page } from "./page.js";
import "./pending.js";
import { showPick, throwsFor } from "./provisions.js";
import { roll } from "./throws.js";

const words = document.getElementById("pending").dataset;
const NOTES = /\/characters\/([^/]+)\/notes\/(shared|private)\/$/;
const LONGEST_LABEL = 150;
let cutOff = "fromCopy" in document.body.dataset;

const underWay = new Set();

/** A request that hangs joins the outbox now, ahead of later taps and before the page is closed. */
const stopWaiting = () => mayKeep() && underWay.forEach((xhr) => xhr.abort());

/** While anything waits, what follows waits behind it. */
const mustWait = () => mayKeep() && (cutOff || !navigator.onLine || waiting(page.table).length > 0);

function wordsOf(control) {
  const main = control.matches(".unaimed, .thing") ? control.querySelector("b") : null;
  const texts = document.createTreeWalker(main ?? control, NodeFilter.SHOW_TEXT);
  const parts = [];
  while (texts.nextNode()) if (!texts.currentNode.parentElement.closest(".chance, small")) parts.push(texts.currentNode.data);
  return (control.ariaLabel ?? parts.join(" ")).replace(/\s+/g, " ").trim();
}

/** In the screen's own words: "Damage 3". */
function labelOf({ action, params }, source) {
  if (!source.matches("form")) {
    const about = source.closest(".picker, .stepper")?.querySelector("b:is(summary *), small")?.textContent;
    const said = source === document.body ? action : wordsOf(source);
    return about && !said.includes(about) ? `${about}: ${said}` : said;
  }
  const buttons = [...source.querySelectorAll("button:not([type=button], [hidden])")];
  const pressed = buttons.find((one) => (one.dataset.act ?? source.dataset.act) === action);
  const typed = [...source.elements].filter((field) => field.matches("input:not([type=hidden], [type=checkbox], [type=radio]), textarea") && wasChanged(field));
  const values = params.expression && action === "roll" ? [params.expression] : typed.map(({ value }) => value.replace(/^\+/, ""));
  return [pressed ? wordsOf(pressed) : action, params.card, ...values].filter(Boolean).join(" ");
}

/** The numbers that an edit replaces, so that the server can tell if they have changed since. */
function typedOver({ action, actor }, source) {
  if (action !== "edit" || !source.matches("form")) return {};
  const edited = waiting(page.table).flatMap((change) => (change.actor === actor ? Object.keys(change.was ?? {}) : []));
  const fields = [...source.elements].filter((field) => /^-?\d+$/.test(field.defaultValue) && wasChanged(field) && !edited.includes(field.name));
  return Object.fromEntries(fields.map((field) => [field.name, Number(field.defaultValue)]));
}

function keep(change) {
  try {
    const who = document.querySelector(".sheet h2")?.textContent.trim();
    add({ ...change, table: page.table, who, label: [...change.label].slice(0, LONGEST_LABEL).join("") });
    return true;
  } catch {
    return false; // the browser's storage is full, or turned off
  }
}

page.outbox = {
  mustWait,
  /** If the request went out and got no reply, the server may have rolled for it: so this does not. */
  take(request, source, { key, wentOut }) {
    const rolls = wentOut ? [] : throwsFor(request, source).map(roll);
    return mayKeep() && keep({ ...request, key, rolls, label: labelOf(request, source), was: typedOver(request, source) });
  },
};

function keepNote(form) {
  const [, actor, note] = form.getAttribute?.("hx-post")?.match(NOTES) ?? [];
  if (!note || !mayKeep()) return false;
  const field = form.elements.text;
  // After a conflict, the box has the writer's text and the stored one stands above it.
  const from = form.closest(".note").querySelector(".theirs")?.textContent ?? field.defaultValue;
  if (!keep({ key: newKey(), actor, note, text: field.value, began_from: from, label: field.ariaLabel })) return false;
  form.closest("details").open = false;
  announce("acted", { source: form });
  showWaitingNotes();
  return true;
}

/** The next save begins from the last one, even after a reload. */
function showWaitingNotes() {
  for (const { actor, note, text } of waiting(page.table).filter((change) => change.note)) {
    const field = document.querySelector(`form[hx-post$="/${actor}/notes/${note}/"] textarea`);
    if (!field) continue;
    field.defaultValue = text;
    const section = field.closest(".note");
    section.querySelector(".prose")?.remove();
    section.querySelector("h3").after(Object.assign(document.createElement("div"), { className: "prose unsent", dir: "auto", textContent: text }));
  }
}

/** They are fetched before their fold is opened, since by then there may be no signal. */
function fetchNotes() {
  const part = document.querySelector(".sheet [data-load*='/notes/']");
  if (cutOff || !part || part.dataset.loaded === part.dataset.load || part.querySelector("details[open]")) return;
  part.dataset.loaded = part.dataset.load;
  htmx.ajax("GET", part.dataset.load, { source: part, target: part }).catch(() => delete part.dataset.loaded);
}

document.addEventListener("htmx:confirm", (event) => mustWait() && keepNote(event.detail.elt) && event.preventDefault());
for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:sendAbort"]) {
  document.addEventListener(failure, (event) => keepNote(event.target) && event.stopPropagation(), true);
}
document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig: { verb, path } } }) => {
  if (verb !== "post" || !(path.includes("/actions/") || NOTES.test(path))) return;
  underWay.add(xhr);
  xhr.addEventListener("loadend", () => underWay.delete(xhr));
});
document.addEventListener("dropped", () => {
  cutOff = true;
  stopWaiting();
});
addEventListener("pagehide", stopWaiting);
document.addEventListener("look-unsent", () => cutOff && !showPick() && toast(words.noPick));
onUpdate((update) => {
  if (!update.kept) cutOff = false;
  fetchNotes();
});
showWaitingNotes();
