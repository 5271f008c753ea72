// What this browser keeps for whoever is signed in. It is never left for the next person.
import { toast } from "./feedback.js";

export const COPIES = "copies";
export const UNSENT = "unsent ";
const HOLDER = "holder";

const [account] = document.body.dataset.viewer.split(" ");

/** A page that was left open must keep nothing once somebody has signed out or in. */
export const mayKeep = () => localStorage.getItem(HOLDER) === account;
export const unsentKeys = (prefix = "") => Object.keys(localStorage).filter((key) => key.startsWith(UNSENT + prefix));

function handOver(holder) {
  localStorage.setItem(HOLDER, holder);
  return globalThis.caches?.delete(COPIES);
}

// A copy says who was signed in when it was made, and an error page may not know.
const knows = !("fromCopy" in document.body.dataset) && account !== "";
export const ready = Promise.resolve(knows && !mayKeep() && handOver(account));

/** Nothing is discarded until the server has signed this browser out. */
async function signOut(form) {
  if (unsentKeys(`${account} `).length && !confirm(form.dataset.signsOut)) return;
  form.ariaBusy = "true";
  const reply = await fetch(form.action, { method: "POST", body: new URLSearchParams(new FormData(form)) }).catch(() => undefined);
  if (!reply || reply.status > 501) {
    form.ariaBusy = null;
    return toast(form.dataset.noSignal);
  }
  if (!reply.ok) return location.reload(); // the page is from an earlier sign-in
  unsentKeys(`${account} `).forEach((key) => localStorage.removeItem(key));
  document.dispatchEvent(new Event("signed-out"));
  await handOver("");
  location.assign(reply.url);
}

document.addEventListener("submit", (event) => {
  if (!("signsOut" in event.target.dataset)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  if (!event.target.ariaBusy) signOut(event.target);
}, true);
