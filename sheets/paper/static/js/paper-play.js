// Numbers that are called out one after another, typed with no hand on the mouse.
const boxOf = (prompt) => prompt?.querySelector("[data-wants-focus]");
const waiting = () => [...document.querySelectorAll(".prompt-dice.mine")];

// The next number is called before the server has answered this one.
document.addEventListener("submit", ({ target }) => {
  const [prompts, answered] = [waiting(), target.closest(".prompt-dice.mine")];
  if (answered) boxOf(prompts[prompts.indexOf(answered) + 1])?.focus();
});

document.addEventListener("updated", ({ detail }) => {
  if (detail.slots?.prompts && document.activeElement.id === "pane-sheet") boxOf(waiting()[0])?.focus();
});

// The faces were asked for because the total was in doubt, so they replace it.
document.addEventListener("input", ({ target }) => {
  const total = target.matches(".typing [name^=faces][aria-invalid]") && target.form.elements.total;
  if (total) total.value = "";
}, true);

document.getElementById("heroes-only")?.addEventListener("input", ({ target: box }) => {
  htmx.ajax("POST", box.dataset.url, { source: box, values: { heroes_only: box.checked }, swap: "none" });
});

// One dialog leads to another, and does not lie under it.
document.getElementById("type-in")?.addEventListener("opened", ({ target }) => {
  for (const other of document.querySelectorAll("dialog[open]")) if (other !== target) other.close();
  target.querySelector("input").focus();
});

// A browser sends a form on Enter from a box, but not from a menu.
document.getElementById("type-in")?.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("select")) return;
  event.preventDefault();
  event.target.form.requestSubmit();
});
