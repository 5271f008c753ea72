// Telling someone that a thing worked or why it did not.

const toastArea = document.getElementById("toast");
let toastTimer;

export function clearToast() {
  toastArea.replaceChildren();
}

/** Show a message for a few seconds. `override`, if given, adds a button that calls it. */
export function toast(text, override) {
  const message = document.createElement("p");
  message.textContent = text;
  if (override) message.append(overrideButton(override));
  // A modal dialog covers everything that is not inside it.
  (document.querySelector("dialog[open]") ?? document.body).append(toastArea);
  toastArea.replaceChildren(message);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(clearToast, override ? 10000 : 5000);
}

/** A request got no reply. `what` is one of "failed", "unsure", "checking" and "arrived". */
export function toastFailure(what = navigator.onLine ? "unsure" : "failed") {
  toast(toastArea.dataset[what]);
}

export function clearErrors(form) {
  form.parentElement?.querySelectorAll(".error[data-client]").forEach((error) => error.remove());
  form.querySelectorAll("[aria-invalid]").forEach((field) => field.removeAttribute("aria-invalid"));
}

/** Put a refusal beside the field that it is about, or failing that in a toast. */
export function showRefusal(source, { detail, field }, override) {
  const form = source.closest("form");
  const fields = [...(form?.elements ?? [])].filter((element) => !element.matches("button"));
  const named = (name) => name.replace("[]", "") === field || name.endsWith(`.${field}`);
  const input = fields.find(({ name }) => named(name)) ?? fields.find(({ type }) => type === "file");
  if (form?.matches("[hx-trigger=change]:has([type=file])")) form.reset();
  if (!input || override || !input.offsetParent) return toast(detail, override);
  clearErrors(form);
  const error = Object.assign(document.createElement("p"), { className: "error", role: "alert" });
  error.dataset.client = "";
  error.textContent = detail;
  input.setAttribute("aria-invalid", "true");
  if (form.matches(".cluster")) form.append(error);
  else input.closest("form > *").after(error);
  form.addEventListener("input", () => clearErrors(form), { once: true });
  const elsewhere = document.activeElement.form && document.activeElement.form !== form;
  if (elsewhere && document.activeElement.value) return; // the rest of what is being typed belongs there
  input.focus();
  if (input.type === "number") input.select();
}

function overrideButton(override) {
  const button = document.createElement("button");
  button.textContent = toastArea.dataset.override;
  button.addEventListener("click", () => { clearToast(); override(); });
  return button;
}

// Back to the page when its dialog closes, so that a message is not closed away with it.
document.addEventListener("close", () => document.body.append(toastArea), true);
