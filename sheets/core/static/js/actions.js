// Sends what buttons and forms with `data-act` ask for. The socket brings back the result.
import { clearErrors, clearToast, showRefusal, toast, toastFailure } from "./feedback.js";
import { signedAction } from "./amounts.js";
import { paramsOf } from "./forms.js";
import { announce, page } from "./page.js";

const ASK_AGAIN_MS = 1500;
// By what they ask for: requests whose outcome is not known yet.
const underWay = new Map();

// crypto.randomUUID does not exist over plain HTTP.
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** Take an action. A game's own script may call this too. Resolves to whether it was done. */
export function act(name, { actor, params = {}, source = document.body } = {}) {
  return post(`actions/${name}/`, { actor: actor ?? "", params: JSON.stringify(params) }, source);
}

/** Pressing again while the outcome is unknown is the same request; after that it is a new one. */
function post(path, values, source) {
  const signature = JSON.stringify([path, values]);
  if (source.closest("[data-repeats]")) return send(path, values, source);
  if (!underWay.has(signature)) {
    underWay.set(signature, send(path, values, source).finally(() => underWay.delete(signature)));
  }
  return underWay.get(signature);
}

/** A sheet alone has an outbox, which takes an action that cannot be sent now. Says if it did. */
function putAside(path, { actor, params }, source, how) {
  const action = path.match(/^actions\/(.+)\/$/)?.[1];
  if (!action || !page.outbox?.take({ action, actor: actor || null, params: JSON.parse(params) }, source, how)) return false;
  tidyUp(source);
  return true;
}

async function send(path, values, source) {
  const key = newKey();
  if (page.outbox?.mustWait()) {
    if (putAside(path, values, source, { key })) return true;
    toastFailure("failed");
    return false;
  }
  // htmx gets an element of its own: an update may remove the button before the reply comes.
  const carrier = document.body.appendChild(Object.assign(document.createElement("span"), { hidden: true }));
  const wasOffline = !navigator.onLine;
  let outcome;
  carrier.addEventListener("htmx:afterRequest", ({ detail }) => (outcome ??= detail.xhr.status === 204 ? "done" : undefined));
  carrier.addEventListener("refused", (event) => {
    event.stopPropagation();
    outcome = "refused";
    const override = event.detail.overridable && (() => post(path, { ...values, override: 1 }, source));
    showRefusal(source, event.detail, override);
  });
  for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
    carrier.addEventListener(failure, (event) => event.stopPropagation());
  }
  const sent = { ...values, key, expect: page.expect ?? "" };
  await htmx.ajax("POST", page.table + path, { source: carrier, values: sent, swap: "none" }).catch(() => {});
  carrier.remove();
  if (outcome === "done") tidyUp(source);
  if (outcome) return outcome === "done";
  if (putAside(path, values, source, { key, wentOut: true })) return true;
  const arrived = !(wasOffline && !navigator.onLine) && (await didArrive(key));
  if (arrived) tidyUp(source);
  toastFailure(arrived ? "arrived" : "failed");
  return arrived;
}

/** Asks, and never sends the action again: it must not happen long after the tap. */
async function didArrive(key) {
  for (;;) {
    const asking = fetch(`${page.table}outcome/?key=${key}`, { signal: AbortSignal.timeout(5000) });
    const reply = await asking.catch(() => undefined);
    if (reply && reply.status < 429) return reply.ok && (await reply.json()).done;
    toastFailure("checking");
    await new Promise((resolve) => setTimeout(resolve, ASK_AGAIN_MS));
  }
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

document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-act]:not(form), [data-step]");
  if (!button || button.hasAttribute("data-look")) return;
  if (button.form && button.type === "submit") return;
  if (button.dataset.confirm && !confirm(button.dataset.confirm)) return;
  await page.settled(); // a modifier picked an instant ago must be on the button first
  const { act: name, actor, params, step } = button.dataset;
  if (step) post(`${step}/`, {}, button);
  else if (name) act(name, { actor, params: { ...JSON.parse(params ?? "{}"), ...borrowed(button) }, source: button });
});

/** What is typed in the field that a button names in `data-with`, though it is in another form. */
function borrowed(button) {
  const field = button.dataset.with && document.querySelector(button.dataset.with);
  return field?.value.trim() ? { [field.name]: field.value.trim() } : {};
}

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (!form.dataset.act) return;
  event.preventDefault();
  if (submitter?.dataset.confirm && !confirm(submitter.dataset.confirm)) return;
  const typed = paramsOf(form, submitter);
  await page.settled();
  const { act: usual, actor, params } = { ...form.dataset, ...submitter?.dataset };
  const name = signedAction(form, usual);
  act(name, { actor, params: { ...JSON.parse(params ?? "{}"), ...typed }, source: form });
});
