// The dialog that holds the form for a thing, or the shop. A button names it in `data-compendium`.
import { toast } from "./feedback.js";

const dialog = document.getElementById("compendium");
const body = document.getElementById("compendium-body");

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-compendium]");
  if (button) htmx.ajax("GET", dialog.dataset.address + button.dataset.compendium, { source: body, target: body });
});

body.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target !== body) return;
  if (!dialog.open) dialog.showModal();
  // A draft may have come back into the form.
  for (const field of body.querySelectorAll(".bonus input")) field.closest(".bonus").hidden = !field.value;
  body.querySelector("[autofocus]")?.focus();
  body.querySelector("#thing-form")?.dispatchEvent(new Event("refresh"));
});

// A shop that stayed on the page would go on asking whether its buyer's money has changed.
dialog.addEventListener("close", () => !dialog.open && body.querySelector("#wares") && body.replaceChildren());

body.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-adds-bonus]") || !target.value) return;
  const field = target.form.elements[target.value];
  target.value = "";
  field.closest(".bonus").hidden = false;
  field.value ||= "1";
  field.focus();
  field.select();
  field.dispatchEvent(new Event("input", { bubbles: true }));
});

// A refusal can stand only beside a field that is in sight.
body.addEventListener("refused", ({ target, detail }) => {
  const field = target.elements?.namedItem(detail.field ?? "");
  field?.closest("details")?.setAttribute("open", "");
});

document.addEventListener("compendium-changed", ({ target, detail }) => {
  if (!target.closest("[data-stay-open]")) dialog.close();
  if (detail.message) toast(detail.message);
});
