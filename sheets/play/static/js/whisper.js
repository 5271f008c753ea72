// The whisper dialog. Its list of seats is fetched anew at each opening, and a draft keeps its ticks.

const form = document.querySelector("#whisper form");
const key = `whisper-to ${document.body.dataset.viewer} ${form?.getAttribute("hx-post")}`;
const ticks = () => [...form.querySelectorAll('[name="to"]')];

function rememberTicks() {
  if (!ticks().length) return; // the list has yet to arrive
  sessionStorage.setItem(key, JSON.stringify(ticks().filter((tick) => tick.checked).map((tick) => tick.value)));
}

form?.addEventListener("input", rememberTicks);
form?.addEventListener("htmx:afterSwap", () => {
  const chosen = JSON.parse(sessionStorage.getItem(key));
  if (chosen) ticks().forEach((tick) => (tick.checked = chosen.includes(tick.value)));
  else if (form.elements.text.value) rememberTicks();
});

form?.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.elt !== form || detail.xhr.status !== 204) return;
  form.reset();
  sessionStorage.removeItem(key);
  form.closest("dialog").close();
});
