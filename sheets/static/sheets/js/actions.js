// Sends what buttons and forms with `data-act` ask for. The socket brings back the result.
import { clearErrors, clearToast, showRefusal, toast } from "./feedback.js";
import { paramsOf } from "./forms.js";
import { announce, page } from "./page.js";

const DOUBLE_TAP_MS = 350;
// A request keeps its key until the server has answered it, so a repeat cannot act twice.
const unanswered = new Map();
let lastTap = { at: -Infinity };

// crypto.randomUUID does not exist over plain HTTP.
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** Take an action. A game's own script may call this too. Resolves to whether it was done. */
export function act(name, { actor, params = {}, source = document.body } = {}) {
  return post(`actions/${name}/`, { actor: actor ?? "", params: JSON.stringify(params) }, source);
}

async function post(path, values, source) {
  const signature = JSON.stringify([path, values]);
  if (!unanswered.has(signature)) unanswered.set(signature, newKey());
  // htmx gets an element of its own: an update may remove the button before the reply comes.
  const carrier = document.body.appendChild(Object.assign(document.createElement("span"), { hidden: true }));
  let status = 0;
  carrier.addEventListener("htmx:afterRequest", ({ detail }) => (status = detail.xhr.status));
  carrier.addEventListener("refused", (event) => {
    event.stopPropagation();
    const override = event.detail.overridable && (() => post(path, { ...values, override: 1 }, source));
    showRefusal(source, event.detail, override);
  });
  const sent = { ...values, key: unanswered.get(signature), expect: page.expect ?? "" };
  await htmx.ajax("POST", page.table + path, { source: carrier, values: sent, swap: "none" }).catch(() => {});
  carrier.remove();
  if (status && status < 500) unanswered.delete(signature);
  if (status === 204) tidyUp(source);
  return status === 204;
}

function tidyUp(source) {
  clearToast();
  const form = source.closest("form");
  if (form) clearErrors(form);
  if (form && !form.hasAttribute("data-keep-values")) form.reset();
  const picker = source.closest(".picker");
  if (picker?.contains(document.activeElement)) picker.querySelector("summary").focus({ preventScroll: true });
  picker?.removeAttribute("open");
  if (!source.closest("[data-stay-open]")) source.closest("dialog")?.close();
  if (source.dataset.done) toast(source.dataset.done);
  announce("acted", { source });
}

function isSecondOfDouble(event, button) {
  // Touch screens do not count their taps in `detail`.
  const quick = event.pointerType === "touch" && event.timeStamp - lastTap.at < DOUBLE_TAP_MS;
  const again = quick && lastTap.button === button;
  lastTap = { at: event.timeStamp, button };
  return event.detail > 1 || again;
}

document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-act]:not(form), [data-step], form[data-act] button");
  if (!button || button.hasAttribute("data-look")) return;
  if (!button.closest("[data-repeats]") && isSecondOfDouble(event, button)) return event.preventDefault();
  if (button.form && button.type === "submit") return;
  if (button.dataset.confirm && !confirm(button.dataset.confirm)) return;
  await page.settled(); // a modifier picked an instant ago must be on the button first
  const { act: name, actor, params, step } = button.dataset;
  if (step) post(`${step}/`, {}, button);
  else if (name) act(name, { actor, params: JSON.parse(params ?? "{}"), source: button });
});

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (!form.dataset.act) return;
  event.preventDefault();
  const typed = paramsOf(form, submitter);
  await page.settled();
  const { act: usual, actor, params } = { ...form.dataset, ...submitter?.dataset };
  const name = form.dataset.plus && form.elements.amount.value.trim().startsWith("+") ? form.dataset.plus : usual;
  act(name, { actor, params: { ...JSON.parse(params ?? "{}"), ...typed }, source: form });
});
