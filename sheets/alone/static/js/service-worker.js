// Opens the kept copy of a sheet when the server cannot be reached. The server is always asked
// first, so a copy never hides a new release. This stores nothing: the pages do (copies.js).

const COPIES = "copies";
const PAGES = /^\/((tables|characters)\/[^/]+\/)?$/;
const FILES = /^\/(static\/|games\.css$|characters\/[^/]+\/portrait)/;
const PATIENCE_MS = 5000;
// The pages that have a copy, by client, and whether it is the copy that they show.
const showsCopy = new Map();

const copyOf = (url) => caches.match(url, { cacheName: COPIES, ignoreVary: true });

addEventListener("install", (event) => {
  skipWaiting();
  // Where the browser can, actions do not even wake this worker.
  event.addRoutes?.({ condition: { requestMethod: "POST" }, source: "network" }).catch(() => {});
});

addEventListener("fetch", (event) => {
  const { request, clientId } = event;
  const { origin, pathname } = new URL(request.url);
  if (request.method !== "GET" || origin !== location.origin) return;
  if (request.mode === "navigate") {
    if (PAGES.test(pathname)) event.respondWith(page(event, pathname));
  } else if (FILES.test(pathname) && request.destination && (showsCopy.has(clientId) || !navigator.onLine)) {
    event.respondWith(file(request, showsCopy.get(clientId)));
  }
});

async function page({ request, resultingClientId }, path) {
  const asking = fetch(request);
  const answer = asking.catch(() => undefined);
  const copy = await copyOf(path);
  if (!copy) return asking;
  const reply = await Promise.race([answer, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
  const unreachable = !reply || reply.status > 501; // a proxy answers for a server that is down
  showsCopy.set(resultingClientId, unreachable);
  if (unreachable) return copy;
  // The sheet has gone, or is no longer this person's to see.
  if ([403, 404].includes(reply.status)) await (await caches.open(COPIES)).delete(path);
  return reply;
}

async function file(request, copyFirst) {
  const copy = await copyOf(request.url);
  if (!copy) return fetch(request);
  return copyFirst ? copy : fetch(request).catch(() => copy);
}
