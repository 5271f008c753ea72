// The passed tablet: the GM's keypad, and seeing that nothing of the GM's stays in this browser.
const form = document.querySelector("#take-back form");
const pin = form.elements.pin;

new BroadcastChannel("lent").postMessage(location.pathname); // other tabs leave what they show

form.addEventListener("click", ({ target }) => {
  if (!target.matches(".keypad [value]") || pin.value.length === pin.maxLength) return;
  pin.value += target.value;
  pin.dispatchEvent(new Event("input", { bubbles: true }));
});
pin.addEventListener("input", () => pin.value.length === pin.maxLength && form.requestSubmit());
form.addEventListener("htmx:afterRequest", () => (pin.value = ""));
form.closest("dialog").addEventListener("close", () => form.reset());
