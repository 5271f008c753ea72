// What is typed and not yet sent comes back with its form, in this tab and for this viewer.
// It comes back only to the same subject, and only over the values that it was typed over.
import { subjectOf, wasChanged } from "./forms.js";

const STORE = "drafts";
const VERSION = "[type=hidden][name=version]";
const WRITING = "textarea, input:is([type=text], :not([type])):not([data-number], [data-look], [readonly])";
const NEVER = "[type=password], [name=word], [type=file], [type=hidden], [data-look], button, fieldset, output";
const NO_DRAFTS = "[data-saves-itself], [data-no-draft], :has([type=password])";

const drafts = JSON.parse(sessionStorage.getItem(STORE) ?? "{}");
const isChoice = (field) => field.type === "checkbox" || field.type === "radio";
const nameOf = (field) => (isChoice(field) ? `${field.name}=${field.value}` : field.name);

/** Each field under a name of its own, though the fields of a list share one. */
function fieldsOf(form) {
  const seen = new Map();
  return [...form.elements].filter((field) => field.name).map((field) => {
    const name = nameOf(field);
    seen.set(name, (seen.get(name) ?? 0) + 1);
    return [`${name} ${seen.get(name)}`, field];
  });
}

function startOf(field) {
  if (!field.matches("select")) return isChoice(field) ? field.defaultChecked : field.defaultValue;
  return [...field.options].find((option) => option.defaultSelected)?.value ?? "";
}

function keyOf(form) {
  const address = form.getAttribute("hx-post") ?? (form.dataset.act || form.method === "post" ? location.pathname : null);
  if (address === null || form.matches(NO_DRAFTS)) return null;
  const place = form.closest("[id]")?.getAttribute("id");
  return JSON.stringify([document.body.dataset.viewer, address, place, subjectOf(form)]);
}

function store(key, draft) {
  if (draft) drafts[key] = draft;
  else delete drafts[key];
  sessionStorage.setItem(STORE, JSON.stringify(drafts));
}

function remember(form) {
  const key = keyOf(form);
  if (!key) return;
  // With `data-unsaved`, the server has sent back a text that it did not take.
  const unsaved = (field) => form.hasAttribute("data-unsaved") || wasChanged(field);
  const fields = fieldsOf(form).filter(([, field]) => field.matches(VERSION) || (!field.matches(NEVER) && unsaved(field)));
  if (!fields.some(([, field]) => field.matches(WRITING))) return store(key);
  const typed = fields.map(([name, field]) => ({ name, start: startOf(field), value: isChoice(field) ? field.checked : field.value }));
  store(key, { typed, loadedIn: form.closest("[data-load]")?.closest("[id]")?.id });
}

function forget(form) {
  const key = form && keyOf(form);
  if (key) store(key);
}

function unfold(element) {
  for (let fold = element.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
}

function restore(form) {
  if (form.hasAttribute("data-unsaved")) return remember(form);
  const draft = drafts[keyOf(form)];
  if (!draft) return;
  const fields = new Map(fieldsOf(form));
  const typed = draft.typed.filter(({ name }) => fields.has(name));
  // A draft that brings its version back cannot overwrite a later text: the server shows both.
  const isVersioned = typed.some(({ name }) => fields.get(name).matches(VERSION));
  if (!isVersioned && typed.some(({ name, start }) => startOf(fields.get(name)) !== start)) return;
  for (const { name, value } of typed) {
    const field = fields.get(name);
    field[isChoice(field) ? "checked" : "value"] = value;
  }
  unfold(form);
}

function restoreWithin(root) {
  for (const form of root.matches("form") ? [root] : root.querySelectorAll("form")) restore(form);
  for (const { loadedIn } of Object.values(drafts)) {
    const part = loadedIn && document.getElementById(loadedIn)?.querySelector("[data-load]");
    if (part && root.contains(part)) unfold(part);
  }
}

document.addEventListener("input", ({ target }) => target.form && remember(target.form));
document.addEventListener("reset", ({ target }) => forget(target));
document.addEventListener("acted", ({ detail }) => forget(detail.source.closest("form")));
document.addEventListener("htmx:beforeOnLoad", ({ detail: { elt, xhr, requestConfig } }) => {
  if (xhr.status >= 300 || requestConfig.verb === "get") return;
  if (requestConfig.triggeringEvent?.type === "submit" || elt.matches("[data-ends-draft]")) forget(elt.closest("form"));
});
document.addEventListener("submit", ({ target: form, defaultPrevented }) => {
  if (!defaultPrevented) forget(form);
});

new MutationObserver((changes) => {
  for (const node of changes.flatMap((change) => [...change.addedNodes])) {
    if (node.nodeType === Node.ELEMENT_NODE && node.isConnected) restoreWithin(node);
  }
}).observe(document.body, { childList: true, subtree: true });
restoreWithin(document.body);
document.addEventListener("signed-out", () => sessionStorage.removeItem(STORE));
