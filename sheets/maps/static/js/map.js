// Fingers, the mouse and keys on a map: pan, pinch, and a tap, which points unless a tool takes it.
import { act } from "./actions.js";
import { bringIntoView, pan, sheet, spotAt, view, zoom } from "./map-view.js";

const TAP_PIXELS = 8;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const fingers = new Map();
let press; // where the only finger came down, and whether it has become a drag

export const point = ([x, y]) => act("map/point", { params: { id: sheet().dataset.map, x, y } });
/** The GM's tools put their own functions here. `drag` takes the place of panning. */
export const hands = { tap: point, drag: undefined };

function middleOf(space) {
  const { x, y, width, height } = space.getBBox();
  return [x + width / 2, y + height / 2];
}

function spread() {
  const [one, other] = fingers.values();
  const about = { clientX: (one.clientX + other.clientX) / 2, clientY: (one.clientY + other.clientY) / 2 };
  return { ...about, apart: Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) || 1 };
}

document.addEventListener("pointerdown", (event) => {
  if (!event.target.closest?.(".map-view") || event.button === 2) return;
  if (event.isPrimary) fingers.clear();
  fingers.set(event.pointerId, event);
  press?.stroke?.cancel();
  press = fingers.size === 1 ? { event, target: event.target, moved: false } : undefined;
});

document.addEventListener("pointermove", (event) => {
  const last = fingers.get(event.pointerId);
  if (!last || !sheet()) return;
  if (fingers.size === 2) {
    const before = spread();
    fingers.set(event.pointerId, event);
    const now = spread();
    pan(now.clientX - before.clientX, now.clientY - before.clientY);
    return zoom(now.apart / before.apart, now);
  }
  if (press && !press.moved) {
    if (Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < TAP_PIXELS) return;
    press.moved = true;
    if (press.event.button === 0) press.stroke = hands.drag?.(spotAt(press.event));
  }
  fingers.set(event.pointerId, event);
  if (press?.stroke) press.stroke.move(spotAt(event));
  else pan(event.clientX - last.clientX, event.clientY - last.clientY);
});

for (const type of ["pointerup", "pointercancel"]) {
  document.addEventListener(type, (event) => {
    if (!fingers.delete(event.pointerId) || !press) return;
    const { stroke, moved, target } = press;
    press = undefined;
    if (type === "pointercancel") stroke?.cancel();
    else if (stroke) stroke.end();
    else if (!moved && event.button === 0) hands.tap(spotAt(event), target.closest(".map-space"));
  });
}

function onWheel(event) {
  event.preventDefault();
  zoom(Math.exp(-event.deltaY * (event.ctrlKey ? 0.01 : event.deltaMode ? 0.05 : 0.002)), event);
}

function nearestTowards(from, [dx, dy]) {
  const [x, y] = from.matches(".map-space") ? middleOf(from) : [view().x - dx, view().y - dy];
  const cost = (space) => {
    const [across, down] = [middleOf(space)[0] - x, middleOf(space)[1] - y];
    const ahead = across * dx + down * dy;
    return ahead > 0 ? ahead + 2 * Math.abs(across * dy + down * dx) : Infinity;
  };
  const costs = [...sheet().querySelectorAll("[role=button]")].map((space) => [cost(space), space]);
  return costs.filter(([one]) => one < Infinity).sort(([one], [other]) => one - other)[0]?.[1];
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key === "Escape" && "largeMap" in document.body.dataset && !document.body.dataset.mapTool) enlarge(false);
  if (!target.closest?.(".map-view") || event.ctrlKey || event.metaKey || event.altKey) return;
  const factor = { "+": 1.5, "=": 1.5, "-": 1 / 1.5, 0: 0 }[key];
  if (factor !== undefined) zoom(factor);
  else if (key in ARROWS && event.shiftKey) pan(...ARROWS[key].map((way) => -60 * way));
  else if (key in ARROWS) nearestTowards(target, ARROWS[key])?.focus();
  else if (key !== "Enter" && key !== " ") return;
  else if (target.matches(".map-space")) hands.tap(middleOf(target), target);
  else hands.tap([view().x, view().y], null);
  event.preventDefault();
});

document.addEventListener("focusin", ({ target }) => {
  if (target.matches?.(".map-space:focus-visible")) bringIntoView(...middleOf(target));
});

function enlarge(large) {
  document.body.toggleAttribute("data-large-map", large);
  document.querySelector("[data-map-large]")?.setAttribute("aria-pressed", large);
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-zoom], [data-map-large]");
  if (button?.dataset.zoom) zoom(Number(button.dataset.zoom));
  else if (button) enlarge(!("largeMap" in document.body.dataset));
});

function adopt() {
  sheet()?.addEventListener("wheel", onWheel, { passive: false });
  enlarge("largeMap" in document.body.dataset && !sheet()?.closest("details:not([open])"));
}

document.addEventListener("map-drawn", adopt);
adopt();
