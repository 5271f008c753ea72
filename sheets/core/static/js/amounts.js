// The box for an amount (tables/_amount.html). A sign means the same wherever the box stands.

/** The action that a form means: its `data-plus` if the amount starts with a plus. */
export function signedAction(form, usual) {
  const plus = form.querySelector("[data-amount]")?.value.trim().startsWith("+");
  return (plus && form.dataset.plus) || usual;
}

// Where +3 heals, -3 is damage. This runs before the form is read.
addEventListener("submit", ({ target: form, submitter }) => {
  const box = form.dataset.plus && form.querySelector("[data-amount]");
  const healing = (submitter?.dataset.act || submitter?.value) === form.dataset.plus;
  if (box && !healing) box.value = box.value.replace(/^\s*[-−]/, "");
}, true);

// A phone's number pad has no letters. The box keeps the focus, so the pad stays open.
document.addEventListener("pointerdown", (event) => {
  if (!event.target.matches(".d-key")) return;
  event.preventDefault();
  const box = event.target.previousElementSibling;
  box.setRangeText("d", box.selectionStart, box.selectionEnd, "end");
  box.dispatchEvent(new Event("input", { bubbles: true }));
});
