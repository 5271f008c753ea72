// Every form and button acts once, however it is pressed twice.

const ACTING = "[data-act]:not(form), [data-step], [hx-post]:not(form), form button:not([type=button], [type=reset])";
const SAME_CONTROL_MS = 450;
// A reply may put another button under a finger that is already coming down again.
const SAME_SPOT_MS = 900;
const SAME_SPOT_PX = 24;
// A form that downloads a file leaves its page in place, and must work again.
const SENT_MS = 5000;

let lastTap, lastEnter;

function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

const meaningOf = (control) => `${control.textContent} ${JSON.stringify(control.dataset)}`;

/** Touch screens do not count their taps in `detail`. */
function isSecondTap({ pointerType, timeStamp, clientX, clientY }, control) {
  if (pointerType !== "touch" || !lastTap) return false;
  if (Math.hypot(clientX - lastTap.x, clientY - lastTap.y) > SAME_SPOT_PX) return false;
  return timeStamp - lastTap.at < (meaningOf(control) === lastTap.meaning ? SAME_CONTROL_MS : SAME_SPOT_MS);
}

document.addEventListener("click", (event) => {
  const control = event.target.closest(ACTING);
  if (!control || control.hasAttribute("data-look") || control.closest("[data-repeats]")) return;
  if (event.detail > 1 || isSecondTap(event, control)) return swallow(event);
  lastTap = { at: event.timeStamp, x: event.clientX, y: event.clientY, meaning: meaningOf(control) };
}, true);

document.addEventListener("keydown", (event) => {
  const { key, target, timeStamp, repeat } = event;
  if (key !== "Enter" || !target.matches(`form input, ${ACTING}`) || target.closest("[data-repeats]")) return;
  if (repeat || (lastEnter?.target === target && timeStamp - lastEnter.at < SAME_CONTROL_MS)) return swallow(event);
  lastEnter = { target, at: timeStamp };
}, true);
document.addEventListener("input", () => (lastEnter = undefined), true);

// Until the reply has come, and if it leads to another page, until that one is here.
const sent = new Map();
const isSent = (element) => sent.get(element) > performance.now();

document.addEventListener("submit", (event) => isSent(event.target) && swallow(event), true);
document.addEventListener("submit", ({ target: form, defaultPrevented }) => {
  if (!defaultPrevented && form.method === "post") sent.set(form, performance.now() + SENT_MS);
});
document.addEventListener("htmx:confirm", (event) => isSent(event.detail.elt) && event.preventDefault());
document.addEventListener("htmx:beforeSend", ({ detail: { elt, xhr, requestConfig } }) => {
  // What is sent as it changes must be sent again, or the last change would be lost.
  if (requestConfig.verb === "get" || !["click", "submit"].includes(requestConfig.triggeringEvent?.type)) return;
  sent.set(elt, Infinity);
  xhr.addEventListener("loadend", () => {
    if (xhr.getResponseHeader("HX-Redirect")) sent.set(elt, performance.now() + SENT_MS);
    else sent.delete(elt);
  });
});
addEventListener("pageshow", () => sent.clear());
