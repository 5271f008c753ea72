// What this browser keeps for whoever is signed in. It is never left for the next person.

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

document.addEventListener("submit", (event) => {
  const { signsOut: warning } = event.target.dataset;
  if (warning === undefined) return;
  const unsent = unsentKeys(`${account} `);
  if (unsent.length && !confirm(warning)) {
    event.preventDefault();
    event.stopImmediatePropagation();
    return;
  }
  unsent.forEach((key) => localStorage.removeItem(key));
  handOver("");
}, true);
