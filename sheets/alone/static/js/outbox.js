// What was done with no signal. Each change is stored under a key of its own, so two tabs never
// overwrite each other's, and is sent with that key, so the server takes it once.
// Any page that loads this sends them all, since a sheet may never be opened where it was.
import { ask } from "./alone-server.js";
import { UNSENT, unsentKeys } from "./device.js";

const RETRY_MS = 3000;
const PREFIX = `${document.body.dataset.viewer.split(" ")[0]} `;
const NEVER_TAKEN = [400, 413, 422, 500];
let sending = false;
let timer;

const announce = (name) => document.dispatchEvent(new Event(name));
const placeOf = ({ key }) => UNSENT + PREFIX + key;

/** Oldest first. Those with a `clash` wait for their owner, and the others for a signal. */
export function changes() {
  const stored = unsentKeys(PREFIX).map((key) => JSON.parse(localStorage.getItem(key)));
  return stored.filter(Boolean).sort((a, b) => a.order - b.order || a.key.localeCompare(b.key));
}

/** At one private table, or given none, at any. */
export const waiting = (table) => changes().filter((change) => !change.clash && change.table === (table ?? change.table));

function store(change) {
  localStorage.setItem(placeOf(change), JSON.stringify(change));
  announce("outbox");
}

export function drop(change) {
  localStorage.removeItem(placeOf(change));
  announce("outbox");
}

export function add(change) {
  const order = Math.max(Date.now(), (changes().at(-1)?.order ?? 0) + 1); // a clock can be set back
  store({ ...change, order });
  flush();
}

async function clashIn(reply) {
  if (reply?.ok) return (await reply.json().catch(() => ({}))).clash;
  const isGone = reply?.status === 404 && "connected" in document.body.dataset; // or else the session has ended
  const refusal = (isGone || NEVER_TAKEN.includes(reply?.status)) && reply.headers.get("HX-Trigger");
  return refusal ? { reason: JSON.parse(refusal).refused.detail } : undefined;
}

/** The next is sent only once the server has settled the one before, whichever tab sent that. */
async function sendTo(table) {
  for (let change; navigator.onLine && ([change] = waiting(table)).length; ) {
    const clash = await clashIn(await ask(table, change.note ? "note" : "tap", change));
    if (clash === undefined) return;
    if (localStorage.getItem(placeOf(change)) === null) continue;
    const rewritten = change.note && waiting(table).some(({ key, actor, note }) => key !== change.key && actor === change.actor && note === change.note);
    if (clash && !rewritten) store({ ...change, clash }); // or else the later text, which grew from this one, clashes
    else drop(change);
  }
}

async function sendAll() {
  for (const table of new Set(waiting().map((change) => change.table))) await sendTo(table);
}

export async function flush() {
  if (sending || !waiting().length) return;
  sending = true;
  clearTimeout(timer);
  try {
    await (navigator.locks?.request(PREFIX, sendAll) ?? sendAll());
  } finally {
    sending = false;
    timer = setTimeout(flush, RETRY_MS);
  }
}

addEventListener("online", flush);
addEventListener("storage", () => announce("outbox"));
document.addEventListener("updated", flush);
flush();
