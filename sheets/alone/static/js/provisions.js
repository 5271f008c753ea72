// While there is a signal, fetches what the sheet needs without one: the dice of each button, and
// how the sheet looks after each pick, such as a modifier.
import { answerTo } from "./alone-server.js";
import { carried, keepCopy, onUpdate } from "./copies.js";
import { paramsOf } from "./forms.js";
import { parse } from "./morph.js";
import { announce, page } from "./page.js";
import { typedThrows } from "./throws.js";

const BUTTONS_AT_ONCE = 60;
const MOST_BUTTONS = 600;
const PICKS_AT_EACH_DEPTH = [40, 24, 12];
const MOST_OPTIONS = 8;
const QUIET_MS = 1000;
const FREE_TEXT = "textarea, input:is([type=text], :not([type]))";

carried.throws ??= {}; // by button
carried.sheets ??= {}; // by look: pairs of a part's id and its place in `markup`
carried.markup ??= [];
let version = 0; // of the sheet's numbers
let known = new Set(); // the buttons that were asked about at this version
let shownLook = { ...page.look };
let timer;

const sorted = (object, wanted) => Object.entries(object).filter(([name]) => wanted(name)).sort();
const lookKey = (look) => JSON.stringify(sorted(look, (name) => name !== "pin"));
const lasting = (look) => Object.fromEntries(sorted(look, (name) => name === "focus" || name.startsWith("keep-")));

/** Words that are typed, such as a spell's name, do not change the dice. */
function buttonKey({ action, actor, params }, source) {
  const typed = source.matches("form") ? [...source.querySelectorAll(FREE_TEXT)].map(({ name }) => name) : [];
  return JSON.stringify([action, actor || null, sorted(params, (name) => !typed.includes(name))]);
}

export function throwsFor(request, source) {
  const typed = request.params.expression ?? request.params.amount;
  return typeof typed === "string" ? typedThrows(typed) : (carried.throws[buttonKey(request, source)] ?? []);
}

function requestOf({ act: action, actor = null, params }, typed = {}) {
  return { action, actor, params: { ...JSON.parse(params ?? "{}"), ...typed } };
}

/** A form as it stands, and with each other choice in its one short menu. */
function* requestsOf(original) {
  const form = original.cloneNode(true);
  form.querySelectorAll(FREE_TEXT).forEach((field) => field.required && (field.value ||= "x"));
  const [menu, another] = form.querySelectorAll("select");
  const ways = menu && !another && menu.length <= MOST_OPTIONS ? [...menu.options] : [...form.querySelectorAll("[type=radio]")];
  for (const way of [{}, ...ways.slice(0, MOST_OPTIONS)]) {
    Object.assign(way, { selected: true, checked: true });
    for (const button of form.querySelectorAll("button:not([type=button], [disabled])")) {
      yield requestOf({ ...form.dataset, ...button.dataset }, paramsOf(form, button));
    }
  }
}

function buttonsIn(parts) {
  const found = new Map();
  for (const one of parts.flatMap((part) => [...part.querySelectorAll("[data-act]:not([data-look])")])) {
    const requests = one.matches("form") ? [...requestsOf(one)] : one.form && one.type === "submit" ? [] : [requestOf(one.dataset)];
    for (const request of requests) found.set(buttonKey(request, one), request);
  }
  return found;
}

async function fetchThrows(parts) {
  const begun = version;
  const fresh = [...buttonsIn(parts)].filter(([key]) => !known.has(key));
  while (fresh.length && begun === version && known.size < MOST_BUTTONS) {
    const batch = fresh.splice(0, BUTTONS_AT_ONCE);
    const { throws } = await answerTo(page.table, "dice", { buttons: batch.map(([, request]) => request) });
    if (begun !== version) return;
    batch.forEach(([key], at) => {
      known.add(key);
      if (throws[at].length) carried.throws[key] = throws[at];
      else delete carried.throws[key];
    });
    keepCopy();
  }
}

function* picksIn(parts, look) {
  for (const control of parts.flatMap((part) => [...part.querySelectorAll("[data-look]")])) {
    const { look: name } = control.dataset;
    const unticks = control.type === "checkbox" && control.checked;
    const values = control.options ? [...control.options].map(({ value }) => value) : [unticks ? "" : control.getAttribute("value") ?? ""];
    for (const value of name === "focus" ? [] : values) {
      const { [name]: _earlier, ...others } = look;
      yield { name, look: value === "" ? others : { ...others, [name]: value }, continues: name in look };
    }
  }
}

/** Every single pick, and then as many further ones as is cheap: a larger modifier before a pair. */
async function fetchPicks() {
  const begun = version;
  const sheets = {}, markup = [];
  let looks = [lasting(page.look)];
  for (const most of [...PICKS_AT_EACH_DEPTH, 0]) {
    const reply = await answerTo(page.table, "looks", { screen: page.screen, looks });
    if (begun !== version) return;
    const parts = reply.markup.map(parse);
    const places = reply.markup.map((html) => (markup.includes(html) ? markup.indexOf(html) : markup.push(html) - 1));
    looks.forEach((look, at) => (sheets[lookKey(look)] = reply.sheets[at].map(([id, place]) => [id, places[place]])));
    Object.assign(carried, { sheets, markup });
    await fetchThrows(parts);
    const picks = looks.flatMap((look, at) => [...picksIn(reply.sheets[at].map(([, place]) => parts[place]), look)]);
    picks.sort((a, b) => b.continues - a.continues);
    const next = new Map(picks.map(({ look }) => [lookKey(look), look]));
    looks = [...next].filter(([key]) => !sheets[key]).slice(0, most).map(([, look]) => look);
    if (!looks.length) break;
  }
  if (begun !== version) return;
  for (const key in carried.throws) if (!known.has(key)) delete carried.throws[key];
  document.body.dataset.provisioned = "";
  keepCopy();
}

/** Show the sheet as it is after the latest pick. Says whether that was fetched. */
export function showPick() {
  const parts = carried.sheets[lookKey(page.look)] ?? (lookKey(page.look) === lookKey(shownLook) && []);
  if (!parts) {
    page.look = { ...shownLook };
    document.querySelectorAll("select[data-look] option").forEach((option) => (option.selected = option.defaultSelected));
    return false;
  }
  const fragments = Object.fromEntries(parts.map(([id, place]) => [id, carried.markup[place]]));
  if (parts.length) announce("update", { fragments, slots: { sheet: Object.keys(fragments) }, kept: true });
  return true;
}

let expected;
onUpdate((update) => {
  shownLook = { ...page.look };
  if (update.kept) return;
  const changed = update.fragments && page.expect !== expected; // a roll alone changes no number
  expected = page.expect;
  if (changed) {
    version++;
    known = new Set();
    carried.sheets = {};
    delete document.body.dataset.provisioned;
    clearTimeout(timer);
    timer = setTimeout(() => fetchPicks().catch(() => (expected = undefined)), version > 1 ? QUIET_MS : 0);
  }
  if (update.fragments) fetchThrows([document.getElementById("pane-sheet")]).catch(() => {});
});
