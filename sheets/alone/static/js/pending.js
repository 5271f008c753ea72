// The list of what waits for a signal, and of what clashed when it was sent.
import { newKey } from "./actions.js";
import { arrange } from "./morph.js";
import { add, changes, drop, waiting } from "./outbox.js";
import { page } from "./page.js";

const panel = document.getElementById("pending");
const DIE_SHAPES = [4, 6, 8, 10, 12, 20];

const make = (tag, className, textContent) => Object.assign(document.createElement(tag), { className, textContent });
const signed = (number) => `${number < 0 ? "−" : "+"} ${Math.abs(number)}`;

/** As the log draws one. */
function drawn({ label, dice, bonus, total }) {
  const roll = make("span", "roll", "");
  if (label) roll.append(make("small", "", label));
  for (const { sides, face, kept, success } of dice) {
    const state = !kept ? "dropped" : { true: "success", false: "failure" }[success] ?? "";
    const die = make("span", `die d${DIE_SHAPES.includes(sides) ? sides : 6} ${state}`, face);
    roll.append(Object.assign(die, { role: "img", ariaLabel: `d${sides}: ${face}` }));
  }
  if (total !== null) roll.append(make("span", "sum", `${bonus ? signed(bonus) : ""} =`), make("b", "", total));
  return roll;
}

function sendAgain(change, differences) {
  add({ ...change, clash: undefined, key: newKey(), ...differences });
  drop(change);
}

const CHOICES = {
  again: (change) => sendAgain(change, { rolls: [], was: {} }),
  both: (change) => sendAgain(change, { began_from: change.clash.theirs, text: `${change.clash.theirs}\n\n${change.text}` }),
  mine: (change) => sendAgain(change, { began_from: change.clash.theirs }),
  dismiss: drop,
};

function row(change) {
  const { clash, note, rolls = [] } = change;
  const kind = !clash ? "waits" : typeof clash.theirs === "string" ? "notes" : "clash";
  const item = document.getElementById(`pending-${kind}`).content.firstElementChild.cloneNode(true);
  const fill = (name, ...content) => item.querySelector(`[data-fill=${name}]`)?.append(...content);
  item.dataset.change = `${change.key} ${kind}`;
  const isHere = !change.who || (change.table === page.table && change.actor === (page.look["keep-character"] ?? change.actor));
  fill("label", isHere || !change.actor ? change.label : `${change.who}: ${change.label}`);
  fill("rolls", ...rolls.map(drawn));
  fill("text", note ? change.text : "");
  fill("reason", clash?.reason ?? "");
  fill("theirs", clash?.theirs ?? "");
  for (const button of item.querySelectorAll("[data-choice]")) {
    button.addEventListener("click", () => changes().some(({ key }) => key === change.key) && CHOICES[button.dataset.choice](change));
  }
  return item;
}

function drawPending() {
  const all = changes().reverse();
  const list = panel.querySelector("ol");
  const rows = all.map(row).map((item) => [...list.children].find((old) => old.dataset.change === item.dataset.change) ?? item);
  if (rows[0] !== list.firstElementChild) panel.scrollTop = 0;
  [...list.children].filter((old) => !rows.includes(old)).forEach((old) => old.remove());
  arrange(list, rows);
  panel.hidden = !all.length;
  panel.querySelector("[data-fill=count]").textContent = waiting().length;
  panel.querySelector(".count").hidden = !waiting().length;
}

document.addEventListener("outbox", drawPending);
drawPending();
