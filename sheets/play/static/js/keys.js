// Single keys that press the control marked with `data-key`.
import { FIELDS } from "./forms.js";

document.addEventListener("keydown", (event) => {
  const modified = event.ctrlKey || event.metaKey || event.altKey;
  // Keys still work in an emptied damage box, straight after a number and Enter.
  const idle = event.target.matches("[data-amount]") && !event.target.value && !/^[-+(d\d]$/i.test(event.key);
  const writing = event.target.matches(FIELDS) && !idle && !event.target.matches("[type=checkbox]");
  if (modified || event.repeat || writing || document.querySelector("dialog[open]")) return;
  const control = document.querySelector(`[data-key~="${CSS.escape(event.key.toLowerCase())}"]`);
  if (!control) return;
  event.preventDefault();
  control.focus?.();
  if (!control.matches(FIELDS)) control.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
});
