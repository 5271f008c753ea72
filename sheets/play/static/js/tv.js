// The shared screen only listens.
import { keepAwake } from "./awake.js";
import { arrange, morph, parse } from "./morph.js";
import { connect } from "./socket.js";
import { fit } from "./tv-fitting.js";

const joinCode = () => document.querySelector("[data-code]").dataset.code;
const codeDrawn = joinCode();
const ENTRIES_KEPT = 100;
const ENTRIES_SHOWN = 6;
const ROLL_IS_NEWS_MS = 20_000;
const NEW_SCENE = ".is-fight-start, .is-place, .is-onward, .is-night"; // earlier rolls are not about it
let ageing;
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
  const latest = standing.find((entry) => entry.querySelector(`.roll, ${NEW_SCENE}`));
  const rolled = latest?.querySelector(".roll") ? latest : undefined;
  const lastRoll = document.getElementById("last-roll");
  if (lastRoll.dataset.of !== rolled?.id) {
    lastRoll.dataset.of = rolled?.id;
    lastRoll.className = rolled ? "entry fresh" : "";
    lastRoll.replaceChildren(...(rolled?.cloneNode(true).children ?? []));
    clearTimeout(ageing);
    ageing = setTimeout(() => lastRoll.classList.add("old"), ROLL_IS_NEWS_MS);
  }
  document.getElementById("lately").replaceChildren(...standing.filter((entry) => entry !== rolled).slice(0, ENTRIES_SHOWN));
}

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
  fit();
  if (joinCode() !== codeDrawn) location.reload(); // for its QR code
  document.querySelector(".row.active")?.scrollIntoView({ block: "center" });
});

keepAwake(true);
connect();
