// The Prepare page's cards; and at the table, the library, portraits and folds that stay folded.
import { clearErrors, clearToast, toast } from "./feedback.js";
import { paramsOf, wasChanged } from "./forms.js";
import { morph, parse } from "./morph.js";

const replacing = new WeakSet();

document.addEventListener("htmx:configRequest", ({ detail: { elt, parameters } }) => {
  if (elt.matches("[data-as-params]")) {
    const { file, drop_picture, ...params } = paramsOf(elt); // those two travel beside the rest
    parameters.params = JSON.stringify(params);
  }
  if (replacing.delete(elt)) parameters.replace = "yes";
});

// A library foe of the same name is replaced only if the GM says so.
document.addEventListener("refused", (event) => {
  const { target, detail } = event;
  if (detail.field !== "replace") return;
  event.stopPropagation();
  if (!confirm(detail.detail)) return;
  replacing.add(target);
  target.addEventListener("htmx:afterRequest", () => setTimeout(() => {
    htmx.ajax("POST", target.getAttribute("hx-post"), { source: target });
  }), { once: true });
}, true);

document.addEventListener("saved", ({ detail }) => toast(detail.text));

// Fields that save themselves, and have changed since they were last sent.
const unsent = new WeakSet();
const selfSaving = (within) => within.closest("[data-card]")?.querySelectorAll("[data-saves-itself] input") ?? [];
document.addEventListener("input", ({ target }) => unsent.add(target));
document.addEventListener("htmx:beforeSend", ({ detail: { elt } }) => {
  if (elt.closest("[data-saves-itself]")) selfSaving(elt).forEach((field) => unsent.delete(field));
});

// A card is morphed, so that what is being typed in its other forms survives.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!detail.shouldSwap || !detail.serverResponse || !detail.target.matches("[data-card]")) return;
  detail.shouldSwap = false;
  morph(detail.target, parse(detail.serverResponse));
  htmx.process(detail.target);
  clearToast();
  for (const field of selfSaving(detail.target)) {
    if (unsent.has(field)) continue;
    field.value = field.defaultValue;
    field.checked = field.defaultChecked;
    clearErrors(field.form);
  }
});

function openLinkedCard() {
  document.getElementById(location.hash.slice(1))?.querySelector(":scope > .opening")?.setAttribute("open", "");
}
addEventListener("hashchange", openLinkedCard);
addEventListener("load", openLinkedCard);

document.addEventListener("htmx:afterRequest", ({ target: form, detail }) => {
  if (!form.matches(".prepare form, .portrait-form") || form.matches("[data-saves-itself]")) return;
  const saved = detail.successful && !form.closest("[data-card]")?.querySelector("[data-outdated]");
  // A file that was refused has to be forgotten, or choosing it again would be no change.
  if (saved || (form.getAttribute("hx-trigger") === "change" && !replacing.has(form))) form.reset();
  if (!saved) return;
  clearErrors(form);
  const fold = form.closest(".new, .editor");
  fold?.removeAttribute("open");
  fold?.querySelector("summary").focus();
});

addEventListener("beforeunload", (event) => {
  if ([...document.querySelectorAll(".prepare textarea")].some(wasChanged)) event.preventDefault();
});

document.addEventListener("toggle", ({ target: fold }) => {
  if (!fold.matches("[data-remember-fold]")) return;
  if (fold.open) sessionStorage.removeItem(fold.id);
  else sessionStorage.setItem(fold.id, "folded");
}, true);
for (const fold of document.querySelectorAll("[data-remember-fold]")) {
  if (sessionStorage.getItem(fold.id)) fold.open = false;
}
