// What is typed and not yet sent comes back with its form, in this tab and for this viewer.
import { wasChanged } from "./forms.js";

const STORE = "drafts";
const WRITING = "textarea, input:is([type=text], :not([type])):not([data-number], [data-look], [readonly])";
const NEVER = "[type=password], [name=word], [type=file], [type=hidden], [data-look], button, fieldset, output";
const NO_DRAFTS = "[data-saves-itself], [data-no-draft], :has([type=password])";

const drafts = JSON.parse(sessionStorage.getItem(STORE) ?? "{}");
const isChoice = (field) => field.type === "checkbox" || field.type === "radio";
const nameOf = (field) => (isChoice(field) ? `${field.name}=${field.value}` : field.name);

function keyOf(form) {
  const { act, actor, params } = form.dataset;
  const address = form.getAttribute("hx-post") ?? (act || form.method === "post" ? location.pathname : null);
  if (address === null || form.matches(NO_DRAFTS)) return null;
  const place = form.closest("[id]")?.getAttribute("id");
  return JSON.stringify([document.body.dataset.viewer, address, form.getAttribute("action"), place, act, actor, params]);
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
  const fields = [...form.elements].filter((field) => field.name && !field.matches(NEVER) && unsaved(field));
  if (!fields.some((field) => field.matches(WRITING))) return store(key);
  // The version that the text began from, so that saving it cannot overwrite a later one unseen.
  fields.push(...form.querySelectorAll("[type=hidden][name=version]"));
  const values = fields.map((field) => [nameOf(field), isChoice(field) ? field.checked : field.value]);
  store(key, { values: Object.fromEntries(values), loadedIn: form.closest("[data-load]")?.closest("[id]")?.id });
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
  for (const field of form.elements) {
    const value = draft.values[nameOf(field)];
    if (value !== undefined) field[isChoice(field) ? "checked" : "value"] = value;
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
  if (xhr.status < 300 && requestConfig.verb !== "get" && requestConfig.triggeringEvent?.type === "submit") forget(elt);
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
