// The shared screen only listens.
import { arrange, morph, parse } from "./morph.js";
import { connect } from "./socket.js";

const joinCode = () => document.querySelector("[data-code]").dataset.code;
const codeDrawn = joinCode();
const ENTRIES_KEPT = 100;
const ENTRIES_SHOWN = 6;
let entries = []; // newest first

function showLog(arrived, isWholePage) {
  if (isWholePage) entries = [];
  for (const entry of arrived.map(parse)) {
    for (const step of entry.querySelectorAll("[data-entry]")) {
      entries.find(({ id }) => id === `entry-${step.dataset.entry}`)?.classList.toggle("undone", step.matches(".is-undo"));
    }
    entry.querySelectorAll("time, .quiet").forEach((aside) => aside.remove());
    if (entry.children.length) entries = [entry, ...entries].slice(0, ENTRIES_KEPT);
  }
  const standing = entries.filter((entry) => !entry.matches(".undone"));
  const rolled = standing.find((entry) => entry.querySelector(".roll"));
  const lastRoll = document.getElementById("last-roll");
  if (lastRoll.dataset.of !== rolled?.id) {
    lastRoll.dataset.of = rolled?.id;
    lastRoll.className = rolled ? "entry fresh" : "";
    lastRoll.replaceChildren(...(rolled?.cloneNode(true).children ?? []));
  }
  document.getElementById("lately").replaceChildren(...standing.filter((entry) => entry !== rolled).slice(0, ENTRIES_SHOWN));
}

/** Nobody can scroll a TV, so a long handout shrinks, as far as it stays readable. */
function fitHandout() {
  const text = document.querySelector(".handout .prose");
  if (!text) return;
  text.style.fontSize = "";
  for (let size = 1; size >= 0.55 && text.scrollHeight > text.clientHeight; size -= 0.05) {
    text.style.fontSize = `${size}rem`;
  }
}

addEventListener("resize", fitHandout);
document.addEventListener("update", ({ detail: { fragments = {}, slots = {}, log, wholeLog } }) => {
  const arrivals = new Map(Object.entries(fragments).map(([id, html]) => [id, parse(html)]));
  for (const [id, wanted] of arrivals) {
    if (document.getElementById(id)) morph(document.getElementById(id), wanted);
  }
  for (const [name, ids] of Object.entries(slots)) {
    const slot = document.querySelector(`[data-slot="${name}"]`);
    const children = ids.map((id) => document.getElementById(id) ?? arrivals.get(id));
    [...slot.childNodes].filter((child) => !children.includes(child)).forEach((child) => child.remove());
    arrange(slot, children);
  }
  if (log) showLog(log, wholeLog);
  fitHandout();
  if (joinCode() !== codeDrawn) location.reload(); // for its QR code
  document.querySelector(".row.active")?.scrollIntoView({ block: "center" });
});

const keepAwake = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
document.addEventListener("visibilitychange", keepAwake);
keepAwake();
connect();
