// Edits go to the server one at a time, in order. What is not sent yet outlives the page.
const PAUSE = 350;
const RETRY = 3000;
const TYPED = ["set", "text", "rename", "rekey"];

export const address = document.getElementById("main").dataset.address;
const STORE = `unsent ${address}`;
const queue = [];
const typing = new Map(); // by box: the edit that waits for a pause, or for the box to be left
let send;
let sending = null;

export const isBusy = () => queue.length + typing.size > 0;
export const isUnsent = (box) => typing.has(box) || queue.some((edit) => edit.box === box);

/** `sender` takes an edit to the server, and throws if that should be tried again. */
export function start(sender) {
  send = sender;
  resume();
}

export function hold(edit, { untilLeft }) {
  clearTimeout(typing.get(edit.box)?.timer);
  typing.set(edit.box, { ...edit, timer: untilLeft ? null : setTimeout(flush, PAUSE) });
}

export function push(edit) {
  flush();
  const twice = ({ op, path, value }) => op === edit.op && value === edit.value && `${path}` === `${edit.path}`;
  if (edit.op === "look" || !queue.some(twice)) queue.push(edit);
  return flush();
}

/** Resolves once the server has everything. */
export function flush() {
  for (const edit of typing.values()) {
    clearTimeout(edit.timer);
    queue.push(edit);
  }
  typing.clear();
  return (sending ??= drain().finally(() => (sending = null)));
}

async function drain() {
  await null; // so that an edit which is pushed next is in time
  while (queue.length) {
    try {
      const show = await send(queue[0]);
      queue.shift();
      document.getElementById("unsent").hidden = true;
      show();
    } catch (error) {
      if (!(error instanceof TypeError)) throw error;
      document.getElementById("unsent").hidden = false;
      await new Promise((resolve) => setTimeout(resolve, RETRY));
    }
  }
}

/** Something has a new name, which the edits that wait must use. */
export function follow([from, to]) {
  for (const edit of [...queue, ...typing.values()]) {
    if (from.every((step, at) => edit.path?.[at] === step)) edit.path.splice(0, to.length, ...to);
  }
}

function stash() {
  const unsent = [...queue, ...typing.values()].filter(({ op }) => TYPED.includes(op));
  const { revision } = document.getElementById("bench").dataset;
  const kept = unsent.map(({ box, timer, ...edit }) => ({ revision, ...edit }));
  if (kept.length) localStorage.setItem(STORE, JSON.stringify([...stashed(), ...kept]));
}

const stashed = () => JSON.parse(localStorage.getItem(STORE) ?? "[]");

function resume() {
  // Of several texts for one box, the last holds all that was typed.
  const last = new Map(stashed().map((edit) => [`${edit.op} ${edit.path}`, edit]));
  queue.push(...last.values());
  localStorage.removeItem(STORE);
  flush();
}

addEventListener("pagehide", stash);
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
