// The connection to the table. It comes back by itself after sleep, a lost signal or a restart.
import { announce, page } from "./page.js";

const PING_EVERY_MS = 10000;
const ANSWER_WITHIN_MS = 5000;
const NO_SEAT = 4404;

const banner = document.querySelector(".offline");
const bannerText = banner.querySelector("span");
const OFFLINE = bannerText.textContent;
const RELOADED = `reloaded ${location.pathname}`;
let socket, retryTimer, silenceTimer, bannerTimer;
let failures = 0;
let lookNumber = 0;
let lookIsShown = true;
const waiting = [];

page.settled = () => (lookIsShown ? Promise.resolve() : new Promise((resolve) => waiting.push(resolve)));

/** Tell the server what is being looked at. It answers with whatever that changes on screen. */
export function sendLook() {
  if (socket?.readyState !== WebSocket.OPEN) return announce("look-unsent");
  lookIsShown = false;
  const look = { ...page.look, turn: page.expect.split(".")[0] };
  send(JSON.stringify({ number: ++lookNumber, look }));
}

function send(text) {
  socket.send(text);
  silenceTimer ??= setTimeout(dropped, ANSWER_WITHIN_MS);
}

/** Waiting taps go on in order. If one of them is another pick, the rest wait for that too. */
async function settle() {
  lookIsShown = true;
  while (lookIsShown && waiting.length) {
    waiting.shift()();
    await undefined; // lets that tap run
  }
}

function heard() {
  clearTimeout(silenceTimer);
  silenceTimer = undefined;
}

export function connect() {
  clearTimeout(retryTimer);
  socket = new WebSocket(`${location.origin.replace("http", "ws")}${page.table}live/${page.screen}`);
  silenceTimer ??= setTimeout(dropped, ANSWER_WITHIN_MS);
  socket.onopen = sendLook;
  socket.onclose = ({ code, reason }) => (code === NO_SEAT ? refused(reason) : dropped());
  socket.onmessage = ({ data }) => {
    heard();
    failures = 0;
    clearTimeout(bannerTimer);
    bannerTimer = undefined;
    banner.hidden = true;
    if (!("connected" in document.body.dataset)) {
      bannerText.textContent = OFFLINE;
      sessionStorage.removeItem(RELOADED);
    }
    const update = { ...JSON.parse(data), picked: !lookIsShown && "connected" in document.body.dataset };
    announce("update", update);
    if (update.status?.look === lookNumber) settle();
    document.body.dataset.connected = "";
  };
}

/** A reload shows what became of the seat. If the page comes back and is refused again, no more will help. */
function refused(reason) {
  if (!reason && !sessionStorage.getItem(RELOADED)) {
    sessionStorage.setItem(RELOADED, "yes");
    location.reload();
    return;
  }
  bannerText.textContent = banner.dataset[reason || "seat"];
  dropped();
}

function dropped() {
  heard();
  settle();
  if (socket) {
    socket.onopen = socket.onclose = socket.onmessage = null;
    socket.close();
    socket = undefined;
  }
  delete document.body.dataset.connected;
  announce("dropped");
  bannerTimer ??= setTimeout(() => (banner.hidden = false), 500); // a blink needs no alarm
  clearTimeout(retryTimer);
  retryTimer = setTimeout(connect, Math.min(2000, 100 * 2 ** failures++));
}

function probe() {
  if (!socket) connect();
  else if (socket.readyState === WebSocket.OPEN) send("ping");
}

setInterval(probe, PING_EVERY_MS);
addEventListener("online", probe);
addEventListener("offline", dropped);
document.addEventListener("visibilitychange", () => document.hidden || probe());
