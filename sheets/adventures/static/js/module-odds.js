// The forecast's word beside each group of foes. It is asked for again when the party changes.
const TONES = { safe: "good", favourable: "good", even: "warn", dangerous: "bad", hopeless: "bad" };
const PAUSE_MS = 150;
const known = new Map(); // by address: the party that it was asked for, and the answer
let timer;

function draw(text) {
  const odds = known.get(text.dataset.oddsAt)?.odds ?? {};
  for (const spot of text.querySelectorAll("[data-odds]")) {
    const { word, title } = odds[spot.dataset.odds] ?? {};
    const chip = Object.assign(document.createElement("span"), { className: `chip ${TONES[word]}`, textContent: word, title });
    chip.dataset.client = "";
    if (spot.firstChild?.title !== title) spot.replaceChildren(...(word ? [chip] : []));
  }
}

async function refresh(text) {
  const address = text.dataset.oddsAt;
  const party = document.querySelector("#module-party i")?.dataset.stamp;
  if (!text.offsetParent || (known.has(address) && known.get(address).party === party)) return;
  const entry = { party, odds: known.get(address)?.odds };
  known.set(address, entry);
  const reply = await fetch(address).catch(() => undefined);
  if (reply?.ok) entry.odds = await reply.json();
  else known.delete(address);
  texts().forEach(draw);
}

const texts = () => document.querySelectorAll("[data-odds-at]");

function soon() {
  texts().forEach(draw);
  clearTimeout(timer);
  timer = setTimeout(() => texts().forEach(refresh), PAUSE_MS);
}

document.addEventListener("updated", soon);
document.addEventListener("click", soon); // the place may have come back into sight
