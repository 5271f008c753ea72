// The dialog for stat blocks. Each foe that was read is a form, and carries its own file.
import { clearErrors } from "./feedback.js";
import { paramsOf } from "./forms.js";

const dialog = document.getElementById("stat-blocks");
const pasting = dialog?.querySelector("form.pasting");
const ticks = () => [...dialog.querySelectorAll("[data-tick]")];

function foeOf(form) {
  const { count, hidden, ...foe } = paramsOf(form);
  return foe;
}

const PARAMS = {
  editor: (form) => foeOf(form),
  table: (form) => paramsOf(form),
  library: (form) => ({ foes: [foeOf(form)] }),
  ticked: () => ({ foes: ticks().filter((tick) => tick.checked).map((tick) => foeOf(tick.form)) }),
};

dialog?.addEventListener("htmx:configRequest", ({ detail: { elt, parameters } }) => {
  const params = PARAMS[elt.dataset.sends];
  if (params) Object.keys(parameters).forEach((name) => delete parameters[name]); // they go as JSON
  if (dialog.hasAttribute("data-at-table")) parameters.at_table = "yes";
  if (!params) return;
  const json = JSON.stringify(params(elt.closest("form")));
  parameters.params = elt.dataset.sends === "ticked" ? new Blob([json]) : json;
  parameters.key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  if (elt.dataset.number) parameters.number = elt.dataset.number;
});

dialog?.addEventListener("htmx:afterRequest", ({ target, detail: { successful } }) => {
  if (target === pasting) pasting.elements.file.value = ""; // or it would be read in place of the next paste
  if (!successful) return;
  const form = target.closest("form");
  if (form) clearErrors(form);
  const { sends } = target.dataset;
  if (sends === "library") form.classList.add("kept");
  if (sends === "ticked") ticks().forEach((tick) => tick.checked && tick.form.classList.add("kept"));
  if (sends === "table" && dialog.hasAttribute("data-at-table") && ticks().length === 0) dialog.close();
});

dialog?.addEventListener("opened", () => document.getElementById("add-foes")?.close());
dialog?.addEventListener("change", ({ target }) => {
  if (target.matches("[data-tick-all]")) ticks().forEach((tick) => (tick.checked = target.checked));
});
dialog?.addEventListener("input", ({ target, inputType }) => {
  if (target.form === pasting && /Paste|Drop/.test(inputType ?? "")) pasting.requestSubmit();
  if (!target.matches("[data-find]")) return;
  const wanted = target.value.trim().toLowerCase();
  for (const foe of dialog.querySelectorAll(".read-foe")) foe.hidden = !foe.dataset.name.toLowerCase().includes(wanted);
});
// With its editor shut, a foe's form has no button, and Enter must not leave the page.
dialog?.addEventListener("submit", (event) => event.target !== pasting && event.preventDefault());
