// Rolls the dice that the server named for a button (`Throw`, in rehearsal.py). No rules are here.

const MOST_DICE = 100;
const PLAIN_DICE = /^\+?(\d*)d(\d+)(?:k([hl])(\d*))?([+-]\d+)?$/;

function below(limit) {
  const [drawn] = crypto.getRandomValues(new Uint32Array(1));
  return drawn < 2 ** 32 - (2 ** 32 % limit) ? drawn % limit : below(limit);
}

export function roll({ label, sides, bonus = 0, keep = 0, successes, least = -Infinity, adds_up: addsUp = true }) {
  const dice = sides.map((one) => ({ sides: one, face: one === "F" ? below(3) - 1 : below(one) + 1, kept: true }));
  const best = dice.toSorted((a, b) => (b.face - a.face) * Math.sign(keep));
  if (keep) best.slice(Math.abs(keep)).forEach((die) => (die.kept = false));
  if (successes) dice.forEach((die) => (die.success = successes.includes(die.face)));
  const sum = dice.filter((die) => die.kept).reduce((total, die) => total + (successes ? die.success : die.face), bonus);
  return { label, dice, bonus, total: addsUp ? Math.max(least, sum) : null };
}

/** Dice that were typed, if they are as plain as "2d6+3". The server rolls any others. */
export function typedThrows(text) {
  const [whole, count, sides, end, kept, bonus] = text.toLowerCase().replaceAll(" ", "").match(PLAIN_DICE) ?? [];
  if (!whole || count > MOST_DICE || count === "0" || sides < 2 || sides > 1000) return [];
  const keep = end ? (end === "h" ? 1 : -1) * Number(kept || 1) : 0;
  return [{ label: "", sides: Array(Number(count || 1)).fill(Number(sides)), bonus: Number(bonus ?? 0), keep }];
}
