// The GM's hands on the map: opening a room, pointing, outlining and the brush.
import { act } from "./actions.js";
import { toast } from "./feedback.js";
import { sheet, view } from "./map-view.js";
import { hands, point } from "./map.js";
import { page } from "./page.js";
import { sendLook } from "./socket.js";

const CLOSING_PIXELS = 14;
const sketch = document.createElementNS("http://www.w3.org/2000/svg", "path");
const field = (name) => document.querySelector(`#map-outlining [name="${name}"]`);
const tool = () => document.body.dataset.mapTool ?? "";
let corners = [];
let drawnOn; // the map that the tool was taken up for

sketch.dataset.client = "";

function trace(points, { closed = false, width = 0 } = {}) {
  const dots = width ? "" : points.map((spot) => `M${spot}h0`).join("");
  sketch.setAttribute("class", width ? `sketch ${tool()}` : "sketch");
  sketch.setAttribute("stroke-width", width || 4 / view().scale);
  sketch.setAttribute("d", points.length ? `M${points[0]}L${points.join(" ")}${closed ? "z" : ""}${dots}` : "");
  document.querySelector(".map-veil svg").append(sketch);
}

async function send(name, params) {
  corners = [];
  document.getElementById("module").setAttribute("aria-busy", "true");
  await act(name, { params: { id: sheet().dataset.map, ...params } });
  document.getElementById("module").removeAttribute("aria-busy");
  if (!corners.length) sketch.remove();
}

const outline = (shape) => send("map/outline", { place: field("place").value, name: field("name").value, ...shape });

function open(_spot, space) {
  const key = space?.dataset.place;
  if (space && !key) page.look["map-pick"] = space.dataset.space;
  else delete page.look["map-pick"];
  if (key) page.look["keep-read"] = `${sheet().dataset.adventure}/${key}`;
  sendLook();
}

function addCorner(spot, space) {
  const isPicture = "picture" in sheet().dataset;
  const offered = space?.matches(isPicture ? "path:not([data-place])" : "path");
  if (offered && !corners.length) return outline({ region: space.dataset.space });
  if (!isPicture) return;
  const isAt = (corner) => Math.hypot(corner[0] - spot[0], corner[1] - spot[1]) * view().scale < CLOSING_PIXELS;
  if (corners.length > 2 && (isAt(corners[0]) || isAt(corners.at(-1)))) return outline({ points: corners });
  if (!corners.some(isAt)) corners.push(spot);
  trace(corners);
}

function dragBox(start) {
  if (corners.length || !("picture" in sheet().dataset)) return;
  let end = start;
  return {
    move(spot) {
      end = spot;
      trace([start, [end[0], start[1]], end, [start[0], end[1]]], { closed: true });
    },
    end: () => outline({ points: [start, end] }),
    cancel: () => sketch.remove(),
  };
}

function dragBrush(start) {
  const radius = Math.max(1, Math.min(5000, field("size").value / view().scale));
  const points = [start];
  return {
    move(spot) {
      const [x, y] = points.at(-1);
      if (points.length < 2000 && Math.hypot(spot[0] - x, spot[1] - y) > radius / 4) points.push(spot);
      trace(points, { width: 2 * radius });
    },
    end: () => send("map/brush", { points, radius, uncovered: tool() === "brush" }),
    cancel: () => sketch.remove(),
  };
}

function pointOnce(spot) {
  point(spot);
  take("");
}

const brush = { tap: (spot) => dragBrush(spot).end(), drag: dragBrush };
const TOOLS = { "": { tap: open }, point: { tap: pointOnce }, outline: { tap: addCorner, drag: dragBox }, brush, wipe: brush };

function take(name) {
  corners = [];
  sketch.remove();
  document.body.dataset.mapTool = name;
  Object.assign(hands, { drag: undefined }, TOOLS[name]);
  markTool();
}

function markTool() {
  for (const button of document.querySelectorAll("[data-tool][aria-pressed]")) button.ariaPressed = button.dataset.tool === tool();
}

async function finish() {
  if (corners.length > 2) await outline({ points: corners });
  take("");
}

document.addEventListener("click", ({ target }) => {
  const name = target.closest("[data-tool]")?.dataset.tool;
  if (name) take(name === tool() ? "" : name);
  if (target.closest("[data-finish]")) finish();
  if (target.closest('[data-look="keep-read"]')) delete page.look["map-pick"];
}, true);

document.addEventListener("keydown", (event) => {
  if (!tool() || document.querySelector("dialog[open]")) return;
  if (event.key === "Escape") take(corners.length ? tool() : "");
  else if (event.key === "Backspace" && corners.length && !event.target.matches("input")) trace((corners = corners.slice(0, -1)));
  else if (event.key === "Enter" && corners.length > 2) outline({ points: corners });
  else return;
  event.stopPropagation();
  event.preventDefault();
}, true);

document.addEventListener("map-added", ({ detail: { id } }) => {
  page.look["keep-map"] = `${id}/${document.querySelector("#module-marks i")?.dataset.place}`;
  sendLook();
});

/** A brush left in hand would uncover the next map at a tap. A bare picture wants outlining. */
function followTheMap() {
  const svg = sheet();
  if (svg?.dataset.map === drawnOn) return markTool();
  drawnOn = svg?.dataset.map;
  take(svg && "picture" in svg.dataset && !svg.querySelector("[data-place]") ? "outline" : "");
}

document.addEventListener("map-drawn", followTheMap);
take("");
followTheMap();

// A fight folds the map away.
document.addEventListener("pointed-unseen", ({ detail }) => toast(detail));
