// The log: new entries on top, older ones on request.
import { parse } from "./morph.js";
import { page } from "./page.js";

const PAGE_SIZE = 30;
const MOST_KEPT = 300;
const log = document.getElementById("log");
const older = document.getElementById("older");
const clock = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });

/** `entries` come oldest first. After a reconnect they are the whole newest page. */
export function addEntries(entries, isWholePage) {
  const arrived = entries.map(parse);
  const known = new Set([...log.children].map((entry) => entry.id));
  const fresh = arrived.filter((entry) => !known.has(entry.id));
  // With no overlap there may be a gap, so start again from this page.
  if (isWholePage && fresh.length === arrived.length) log.replaceChildren();
  for (const entry of fresh) {
    entry.classList.add("fresh");
    log.prepend(entry);
    for (const step of entry.querySelectorAll("[data-entry]")) {
      const original = document.getElementById(`entry-${step.dataset.entry}`);
      original?.classList.toggle("undone", step.matches(".is-undo"));
      original?.toggleAttribute("hidden", "withdrawn" in step.dataset);
    }
  }
  while (log.children.length > MOST_KEPT && !log.closest(".pane").scrollTop) log.lastElementChild.remove();
  if (!fresh.length) return;
  tidy();
  const said = fresh.slice(-3).flatMap((entry) => [...entry.querySelectorAll(".event > p, .roll > b")]);
  document.getElementById("announcer").replaceChildren(said.map((part) => part.textContent).join(" "));
}

function tidy() {
  for (const time of log.querySelectorAll("time:empty")) time.textContent = clock.format(new Date(time.dateTime));
  older.hidden = log.children.length < PAGE_SIZE;
  const newest = log.querySelector(".entry:not(.undone):has(.event:not(.quiet), .is-undo)");
  const strip = document.getElementById("latest");
  if (newest?.id === strip.dataset.of) return;
  strip.dataset.of = newest?.id;
  const copy = Object.assign(document.createElement("div"), { className: newest?.className });
  if (newest) copy.append(...newest.cloneNode(true).childNodes);
  strip.replaceChildren(...(newest ? [copy] : []));
}

older.addEventListener("click", async () => {
  const count = log.children.length;
  const before = log.lastElementChild.id.replace("entry-", "");
  await htmx.ajax("GET", `${page.table}log/?before=${before}`, { source: older, target: log, swap: "beforeend" });
  tidy();
  older.hidden = log.children.length < count + PAGE_SIZE;
});

tidy();
