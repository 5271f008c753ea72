// What every page does: htmx plumbing, dialogs, menus, copying and the theme.
import "./device.js";
import "./drafts.js";
import { showRefusal, toast, toastFailure } from "./feedback.js";
import "./once.js";

document.addEventListener("htmx:configRequest", ({ detail }) => {
  // The cookie first: signing in from another tab replaces the token.
  const fromCookie = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
  detail.headers["X-CSRFToken"] = fromCookie ?? document.body.dataset.csrf;
});
document.addEventListener("refused", ({ target, detail }) => showRefusal(target, detail));
document.addEventListener("htmx:sendError", () => toastFailure());
document.addEventListener("htmx:timeout", () => toastFailure());
document.addEventListener("htmx:responseError", ({ detail }) => {
  if (!detail.xhr.getResponseHeader("HX-Trigger")) toastFailure(); // a proxy's error page
});

// Or choosing the same file again, once it is mended, would be no change and send nothing.
document.addEventListener("click", ({ target }) => {
  if (target.matches("[type=file]")) target.value = "";
});

function openDialog(id) {
  const dialog = document.getElementById(id);
  if (!(dialog instanceof HTMLDialogElement) || dialog.open) return;
  dialog.showModal();
  dialog.dispatchEvent(new Event("opened"));
}

function switchTheme() {
  const root = document.documentElement;
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = dark ? "light" : "dark";
  document.cookie = `theme=${root.dataset.theme}; path=/; max-age=31536000; samesite=lax`;
}

async function copy(button) {
  const field = button.previousElementSibling;
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    document.execCommand("copy"); // over plain HTTP there is no clipboard API
  }
  toast(button.dataset.done);
}

const BUTTONS = {
  "[data-open]": (button) => openDialog(button.dataset.open),
  "[data-close]": (button) => button.closest("dialog").close(),
  "[data-switch-theme]": switchTheme,
  "[data-copy]": copy,
  "[data-abort]": (button) => {
    htmx.trigger(button.closest("[hx-sync]"), "htmx:abort");
    button.parentElement.remove();
  },
  "[data-explain]": (button) => toast(button.dataset.explain),
};

document.addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (target.closest("summary")?.parentElement !== menu) menu.open = false;
  }
  for (const [selector, handle] of Object.entries(BUTTONS)) {
    const button = target.closest(selector);
    if (button) handle(button);
  }
});

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || document.querySelector("dialog[open]")) return;
  document.querySelectorAll(".menu[open], .picker[open]").forEach((one) => (one.open = false));
});

if (location.hash && document.getElementById(location.hash.slice(1))?.matches("dialog")) {
  openDialog(location.hash.slice(1));
  history.replaceState(null, "", location.pathname);
}
