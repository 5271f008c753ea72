// Keeps a copy of this page as it stands, for the service worker to open when there is no signal.
// It is made from what is on screen, so it costs the server nothing.
import { COPIES, mayKeep, ready } from "./device.js";
import { page } from "./page.js";

const WORKER = "/service-worker.js";
const SETTLE_MS = 200;
const HEADERS = { "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": "default-src 'self'; img-src 'self' data: blob:" };
const FILES = /^\/(static\/|games\.css$|characters\/[^/]+\/portrait)/;

const settings = document.getElementById("alone");
const isCopy = "fromCopy" in document.body.dataset;
const filesKept = new Set();
/** Data that goes into the copy, by name. In a copy, it starts as it was left. */
export const carried = JSON.parse(settings.dataset.carried ?? "{}");
let mayBeOld = isCopy;
let timer, saving = ready;

const releaseNow = async () => (await fetch(WORKER, { method: "HEAD" })).headers.get("X-Release");

function markup() {
  const root = document.documentElement.cloneNode(true);
  const body = root.querySelector("body");
  body.dataset.fromCopy = "";
  delete body.dataset.connected;
  delete body.dataset.kept;
  body.append(root.querySelector("#toast"));
  root.querySelectorAll("#toast, #announcer, #pending ol").forEach((one) => one.replaceChildren());
  root.querySelectorAll("[data-client], .notice[role=status]").forEach((one) => one.remove());
  root.querySelectorAll("dialog[open], .menu[open]").forEach((one) => one.removeAttribute("open"));
  root.querySelectorAll("[style]").forEach((one) => one.removeAttribute("style")); // which the CSP forbids in markup
  root.querySelector(".offline").hidden = true;
  root.querySelector("#live").textContent = JSON.stringify(page).replaceAll("<", "\\u003c");
  root.querySelector("#alone").dataset.carried = JSON.stringify(carried);
  return `<!doctype html>${root.outerHTML}`;
}

/** What the app opens on when it is started with no signal. */
async function listOfCopies(cache) {
  const list = document.implementation.createHTMLDocument("gmtools");
  list.documentElement.lang = document.documentElement.lang;
  list.head.append(...[...document.querySelectorAll("meta[name=viewport], link[rel=stylesheet]")].map((one) => one.cloneNode()));
  list.body.append(document.getElementById("alone-home").content.cloneNode(true));
  for (const { url } of await cache.keys()) {
    const title = (await cache.match(url))?.headers.get("X-Title");
    const link = { href: url, className: "button", textContent: decodeURIComponent(title) };
    if (title) list.querySelector("nav").append(Object.assign(list.createElement("a"), link));
  }
  return `<!doctype html>${list.documentElement.outerHTML}`;
}

async function keepFiles(cache) {
  const loaded = performance.getEntriesByType("resource").map(({ name }) => name);
  const named = [...document.querySelectorAll("link[rel=stylesheet], script[src], img[src]")].map((one) => one.href ?? one.src);
  const wanted = [...new Set([...loaded, ...named])].filter((url) => FILES.test(new URL(url).pathname) && !filesKept.has(url));
  await Promise.all(wanted.map((url) => cache.add(url).then(() => filesKept.add(url), () => {})));
}

async function save() {
  if (!mayKeep()) return;
  const cache = await caches.open(COPIES);
  if (!isCopy) {
    carried.release ??= await releaseNow().catch(() => undefined);
    await keepFiles(cache);
  }
  const title = encodeURIComponent(document.title.replace(/ · gmtools$/, ""));
  await cache.put(location.pathname, new Response(markup(), { headers: { ...HEADERS, "X-Title": title } }));
  await cache.put("/", new Response(await listOfCopies(cache), { headers: HEADERS }));
  await navigator.serviceWorker.ready;
  document.body.dataset.kept = "";
}

export function keepCopy() {
  if (!navigator.serviceWorker) return; // browsers have them only on HTTPS and localhost
  delete document.body.dataset.kept;
  timer ??= setTimeout(() => {
    timer = undefined;
    saving = saving.then(save).catch(() => {}); // a full disk leaves the earlier copy
  }, SETTLE_MS);
}

/** A copy goes on as a live page once the signal is back, unless the site has changed since. */
async function leaveOldRelease() {
  mayBeOld = false;
  const now = await releaseNow().catch(() => undefined);
  mayBeOld = !now;
  if (!now || now === carried.release) return;
  await (await caches.open(COPIES)).delete(location.pathname);
  location.reload();
}

/** The first update may have come while these scripts were loading. */
export function onUpdate(listener) {
  document.addEventListener("updated", ({ detail }) => listener(detail));
  if ("connected" in document.body.dataset) listener({ fragments: {} });
}

navigator.serviceWorker?.register(WORKER).catch(() => {});
onUpdate((update) => {
  if (update.fragments || update.slots || update.log) keepCopy();
  if (mayBeOld && !update.kept) leaveOldRelease();
});
document.addEventListener("htmx:afterSettle", keepCopy);
if (!isCopy) addEventListener("load", keepCopy);
