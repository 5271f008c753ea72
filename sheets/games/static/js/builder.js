// The builder: each control names an edit, and the server answers with the page as it then is.
import * as preview from "./builder-preview.js";
import * as queue from "./builder-queue.js";
import { drawLines } from "./builder-source.js";
import { toast } from "./feedback.js";
import { morph, parse } from "./morph.js";

const BOXES = ":is(input, select, textarea)[data-op]";
const bench = document.getElementById("bench");
const earlier = []; // the texts that Undo goes back through

function editOf(control) {
  const { op, path, was } = control.dataset;
  const value = control.type === "checkbox" ? (control.checked ? "true" : "") : control.value;
  return { op, path: JSON.parse(path ?? "[]"), value, before: was };
}

async function send(edit) {
  const { box, timer, undoing, ...sent } = edit;
  const { revision, part, opened } = bench.dataset;
  const params = JSON.stringify({ revision, part, open: opened, ...sent });
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? document.body.dataset.csrf;
  const headers = { "X-CSRFToken": token };
  const answer = await fetch(`${queue.address}edit/`, { method: "POST", headers, body: new URLSearchParams({ params }) });
  // Signed out, or a server in trouble: the edit waits, as it does with no connection.
  if (answer.redirected || answer.status === 403 || answer.status > 500) throw new TypeError(answer.statusText);
  const reply = answer.ok ? await answer.json() : { problem: document.getElementById("toast").dataset.unsure };
  return () => received(edit, reply);
}

function received(edit, reply) {
  if (reply.moved) queue.follow(reply.moved);
  if (reply.before && !edit.undoing) earlier.push(reply.before);
  if (reply.conflict) return askWhichStays(edit, reply.problem);
  if (reply.problem) {
    toast(reply.problem);
    // What was typed stays in its box.
    if (["set", "text"].includes(edit.op) || !reply.html) return;
  }
  // Taking in another tab's revision now would let what is being typed overwrite it unseen.
  if (edit.op === "look" && !edit.part && queue.isBusy()) return;
  draw(parse(reply.html), edit);
}

function draw(wanted, edit) {
  const was = { ...bench.dataset };
  morph(bench, wanted);
  htmx.process(bench);
  const { revision, part, opened, accent } = bench.dataset;
  for (const box of bench.querySelectorAll(BOXES)) {
    const inUse = box === document.activeElement && box.dataset.op !== "add" && edit.box;
    if (!inUse && !queue.isUnsent(box)) showStored(box);
    box.setAttribute("aria-invalid", "wrong" in box.dataset);
  }
  drawLines();
  document.getElementById("main").dataset.hue = accent;
  if (edit.op === "look" && revision !== was.revision) earlier.length = 0;
  if (part !== was.part) preview.follow(part);
  if (revision !== was.revision) preview.refresh();
  const query = `?${new URLSearchParams({ part, ...(opened && { open: opened }) })}`;
  if (query !== location.search) history[part === was.part ? "replaceState" : "pushState"](null, "", query);
  if (opened !== was.opened) bench.querySelector(".opened")?.scrollIntoView({ block: "nearest" });
  if (edit.op === "up" || edit.op === "down") followMoved(edit);
}

function showStored(box) {
  if (box.matches("select")) box.selectedIndex = Math.max(0, [...box.options].findIndex((one) => one.defaultSelected));
  else if (box.type === "checkbox") box.checked = box.defaultChecked;
  else if (box.value !== box.defaultValue) box.value = box.defaultValue;
}

/** So that Enter moves the same thing again. */
function followMoved({ op, path }) {
  const last = path.at(-1);
  const now = `${[...path.slice(0, -1), typeof last === "number" ? last + (op === "up" ? -1 : 1) : last]}`;
  [...bench.querySelectorAll(`[data-op=${op}]`)].find((one) => `${JSON.parse(one.dataset.path)}` === now)?.focus();
}

function askWhichStays(edit, problem) {
  const dialog = document.getElementById("clash");
  dialog.querySelector("h2").textContent = problem;
  dialog.querySelector("textarea").value = edit.value;
  dialog.onclose = () => queue.push(dialog.returnValue === "mine" ? { ...edit, force: true } : { op: "look" });
  dialog.oncancel = (event) => event.preventDefault();
  dialog.showModal();
}

function look(search) {
  const query = new URLSearchParams(search);
  queue.push({ op: "look", part: query.get("part") ?? "game", open: query.get("open") ?? "" });
}

bench.addEventListener("input", ({ target }) => {
  if (!target.matches(BOXES)) return;
  const edit = editOf(target);
  if (edit.op === "add") return edit.value && queue.push(edit);
  // A name is taken once it is whole, since formulas are rewritten to follow it.
  queue.hold({ ...edit, box: target }, { untilLeft: edit.op === "rename" || edit.op === "rekey" });
});
bench.addEventListener("change", () => queue.flush());
bench.addEventListener("focusout", () => queue.flush());

bench.addEventListener("submit", (event) => {
  event.preventDefault();
  queue.push({ ...editOf(event.target), ...Object.fromEntries(new FormData(event.target)) });
  event.target.elements.value.value = "";
});

bench.addEventListener("click", async (event) => {
  const control = event.target.closest("a, button");
  if (!control || event.ctrlKey || event.metaKey) return;
  if (control.matches("[data-once-sent]") && queue.isBusy()) {
    event.preventDefault();
    event.stopPropagation();
    await queue.flush();
    control.click();
  } else if (control.matches("[data-look]")) {
    event.preventDefault();
    look(control.search);
  } else if (control.id === "undo") {
    await queue.flush();
    if (earlier.length) queue.push({ op: "text", value: earlier.pop(), undoing: true });
  } else if (control.dataset.op && !(control.dataset.op === "remove" && event.detail > 1)) {
    queue.push(editOf(control)); // a double click on Remove would take the next one too
  }
}, true);

addEventListener("popstate", () => look(location.search));
addEventListener("focus", () => queue.isBusy() || document.querySelector("dialog[open]") || queue.push({ op: "look" }));

history.replaceState(null, "", location.search || `?part=${bench.dataset.part}`);
drawLines();
preview.follow(bench.dataset.part);
queue.start(send);
