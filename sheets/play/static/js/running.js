// The party tools, whispers and the roller's chart.
import { act } from "./actions.js";
import { signedAction } from "./amounts.js";
import { toast } from "./feedback.js";
import { paramsOf } from "./forms.js";
import "./local-time.js";
import { page } from "./page.js";
import { sendLook } from "./socket.js";
import "./whisper.js";

// The server fills a live dialog only while it is open.
for (const dialog of document.querySelectorAll("dialog[data-live]")) {
  dialog.addEventListener("opened", () => {
    page.look["keep-dialog"] = dialog.id;
    sendLook();
  });
  dialog.addEventListener("close", () => {
    if (dialog.open || page.look["keep-dialog"] !== dialog.id) return; // the event comes late
    delete page.look["keep-dialog"];
    delete page.look["keep-giver"];
    sendLook();
  });
}

// On a phone the next entry would push a whisper out of sight. The sender's own copy is quiet.
const logTab = document.querySelector('[data-show="log"]');
const newestWhisper = () => document.querySelector("#log .is-whisper:not(.quiet)")?.parentElement.id;
let lastWhisper = newestWhisper();

function markNewWhisper() {
  const newest = newestWhisper();
  if (newest && newest !== lastWhisper && !document.getElementById("log").offsetParent) logTab.dataset.unread = "";
  lastWhisper = newest;
}

document.addEventListener("updated", ({ detail }) => {
  if (detail.log) markNewWhisper();
  const hasKeyboard = matchMedia("(hover: hover)").matches;
  if (detail.slots?.party && hasKeyboard) document.querySelector("[data-for-each] input")?.focus({ preventScroll: true });
});

document.addEventListener("click", ({ target }) => {
  const group = target.closest("[data-tick]")?.dataset.tick;
  if (group === undefined) return;
  for (const box of document.querySelectorAll("[data-ticks]")) box.checked = box.dataset.ticks === group;
});

document.addEventListener("click", ({ target }) => {
  if (target.closest('[data-show="log"], #latest')) delete logTab.dataset.unread;
});

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!form.dataset.forEach) return;
  event.preventDefault();
  const who = [...document.querySelectorAll("[data-ticks]:checked")].map((box) => box.value);
  if (!who.length) return toast(form.dataset.forEach);
  act("for-each", { params: { action: signedAction(form, submitter.value), who, params: paramsOf(form) }, source: form });
});

document.getElementById("odds")?.addEventListener("pointerover", ({ target }) => {
  const bar = target.closest("[data-reads]");
  if (bar) bar.closest("figure").querySelector("output").textContent = bar.dataset.reads;
});
