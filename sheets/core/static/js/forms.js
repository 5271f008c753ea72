// Turns a form into an action's parameters. docs/screens.md describes the conventions.

export const FIELDS = "input:not([type=hidden]), textarea, select";

export function paramsOf(form, submitter) {
  const params = {};
  const fields = [...form.elements].filter((field) => field.name && !field.matches(":disabled, button"));
  for (const field of submitter?.name ? [...fields, submitter] : fields) {
    if (field.closest("[data-if-changed]") && !wasChanged(field)) continue;
    const isList = field.name.endsWith("[]");
    const isChoice = field.type === "radio" || (field.type === "checkbox" && isList);
    if (isChoice && !field.checked) continue;
    const value = field.type === "checkbox" && !isList ? field.checked : valueOf(field);
    if (value !== undefined) put(params, field.name.replace("[]", "").split("."), value, isList);
  }
  return params;
}

// Hidden fields that may change while their form is still about the same thing.
const PASSING = "[name=csrfmiddlewaretoken], [name=version], [name=key], [data-passing]";

/** Which thing a form is about. What was typed for one subject must never reach another. */
export function subjectOf(form) {
  const { act, actor, params } = form.dataset;
  const { modifier, edge, ...about } = JSON.parse(params || "{}"); // those two only say how to roll
  const hidden = [...form.querySelectorAll(`[type=hidden]:not(${PASSING})`)].map(({ name, value }) => [name, value]);
  return JSON.stringify([form.getAttribute("hx-post"), form.getAttribute("action"), act, actor, about, hidden]);
}

export function wasChanged(field) {
  if (field.matches("select")) {
    return field.selectedIndex !== Math.max(0, [...field.options].findIndex((option) => option.defaultSelected));
  }
  if (field.matches("[type=checkbox], [type=radio]")) return field.checked !== field.defaultChecked;
  return field.value !== field.defaultValue;
}

function valueOf(field) {
  const text = field.value.trim();
  if (text === "") {
    if (field.hasAttribute("data-nullable")) return null;
    return field.hasAttribute("data-send-empty") ? "" : undefined;
  }
  if (field.type === "number" || field.hasAttribute("data-number")) {
    return Number.isFinite(Number(text)) ? Number(text) : text;
  }
  try {
    return field.hasAttribute("data-json") ? JSON.parse(text) : text;
  } catch {
    return text; // the server says what is wrong with it
  }
}

function put(target, [name, ...deeper], value, isList) {
  if (deeper.length) put((target[name] ??= {}), deeper, value, isList);
  else if (isList) (target[name] ??= []).push(value);
  else target[name] = value;
}
