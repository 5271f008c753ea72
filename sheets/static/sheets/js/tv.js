// The shared screen only listens.
import { arrange, morph, parse } from "./morph.js";
import { connect } from "./socket.js";

const joinCode = () => document.querySelector("[data-code]").dataset.code;
const codeDrawn = joinCode();

document.addEventListener("update", ({ detail: { fragments = {}, slots = {} } }) => {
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
  if (joinCode() !== codeDrawn) location.reload(); // for its QR code
  document.querySelector(".row.active")?.scrollIntoView({ block: "center" });
});

const keepAwake = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
document.addEventListener("visibilitychange", keepAwake);
keepAwake();
connect();
