// Which part of the map is in view. The server sends the whole; a viewer's own zoom is kept here.
const POINTER_MS = 4000;
const MOST_ZOOM = 16;
const SMALLEST_DRAWN = 13; // squares, so that the first room does not fill a TV
const LEGIBLE_SQUARE = 15; // pixels; under that, the keys are shown at a size of their own
const views = new Map(); // by map, for those that have been moved
const resizing = new ResizeObserver(() => redraw());
const pointed = { at: new Map(), until: 0 };
const onScreen = { party: undefined };

export const sheet = () => document.querySelector(".map-view");

function fitted(svg) {
  const [x, y, width, height] = svg.dataset.box.split(" ").map(Number);
  const least = svg.querySelector("image") ? 0 : SMALLEST_DRAWN;
  const scale = Math.min(svg.clientWidth / Math.max(width, least), svg.clientHeight / Math.max(height, least));
  return { x: x + width / 2, y: y + height / 2, scale, width, height };
}

/** Its middle, and the screen's pixels to each of the map's units. */
export const view = (svg = sheet()) => views.get(svg.dataset.map) ?? fitted(svg);

export function spotAt({ clientX, clientY }) {
  const { x, y, scale } = view();
  const { left, top, width, height } = sheet().getBoundingClientRect();
  return [x + (clientX - left - width / 2) / scale, y + (clientY - top - height / 2) / scale];
}

export function pan(across, down) {
  const { x, y, scale } = view();
  look(x - across / scale, y - down / scale, scale);
}

/** The spot under `about` stays where it is. A factor of 0 fits the whole again. */
export function zoom(factor, about) {
  const { x, y, scale } = view();
  const least = fitted(sheet()).scale;
  const next = Math.min(scale * factor, least * MOST_ZOOM);
  const [ax, ay] = about ? spotAt(about) : [x, y];
  if (next > least) return look(ax + ((x - ax) * scale) / next, ay + ((y - ay) * scale) / next, next);
  views.delete(sheet().dataset.map);
  redraw();
}

function look(x, y, scale) {
  const whole = fitted(sheet());
  const within = (value, middle, size) => Math.max(middle - size / 2, Math.min(middle + size / 2, value));
  views.set(sheet().dataset.map, { x: within(x, whole.x, whole.width), y: within(y, whole.y, whole.height), scale });
  redraw();
}

export function bringIntoView(x, y) {
  const svg = sheet();
  const now = view();
  const far = Math.abs(x - now.x) * now.scale > svg.clientWidth * 0.4 || Math.abs(y - now.y) * now.scale > svg.clientHeight * 0.4;
  if (far && views.has(svg.dataset.map)) look(x, y, now.scale);
}

function redraw() {
  const svg = sheet();
  if (!svg?.clientWidth || !svg.clientHeight) return;
  const { x, y, scale } = view();
  const [width, height] = [svg.clientWidth / scale, svg.clientHeight / scale];
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;
  svg.classList.toggle("far", scale < LEGIBLE_SQUARE);
  for (const layer of document.querySelectorAll(".map-view, .map-veil svg")) {
    layer.setAttribute("viewBox", `${x - width / 2} ${y - height / 2} ${width} ${height}`);
    for (const marker of layer.querySelectorAll(".steady")) marker.setAttribute("transform", `scale(${rem / scale})`);
  }
}

const placeOf = (marker) => [marker.transform.baseVal[0].matrix.e, marker.transform.baseVal[0].matrix.f];

/** A spot that was pointed at before this page had the map is old news. */
function showPointer(svg) {
  const pointer = document.querySelector(".map-pointer");
  const [before, at] = [pointed.at.get(svg.dataset.map), pointer?.dataset.at ?? ""];
  if (before === undefined || at > before) pointed.at.set(svg.dataset.map, at);
  if (before !== undefined && at > before) {
    pointed.until = performance.now() + POINTER_MS;
    setTimeout(refresh, POINTER_MS + 20);
    if (svg.getClientRects().length) bringIntoView(...placeOf(pointer));
    else document.dispatchEvent(new CustomEvent("pointed-unseen", { detail: pointer.dataset.said }));
  }
  pointer?.classList.toggle("fresh", performance.now() < pointed.until);
}

function refresh() {
  const svg = sheet();
  if (!svg) return;
  resizing.observe(svg.parentElement);
  redraw();
  showPointer(svg);
  const party = document.querySelector(".map-party");
  if (party && party.getAttribute("transform") !== onScreen.party) bringIntoView(...placeOf(party));
  onScreen.party = party?.getAttribute("transform");
  document.dispatchEvent(new Event("map-drawn"));
}

// After the page has applied the update, which puts the server's attributes back.
document.addEventListener("update", () => queueMicrotask(refresh));
refresh();
