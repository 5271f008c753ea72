// A print form's choices live in the page's address, so that after Back or a reload the server
// fills in the form, the preview and the PDF alike. A browser would restore the form alone, and
// only after the preview was asked for: hence `autocomplete="off"` on the form.

const form = document.querySelector("[data-in-address]");

function remember() {
  if (!form.checkValidity()) return;
  const chosen = [...new FormData(form)].filter(([name, value]) => value && name !== "sheet");
  history.replaceState(history.state, "", `?${new URLSearchParams(chosen)}`);
}

// On the document, so that the page's own script has filled in its hidden fields.
document.addEventListener("input", remember);
document.addEventListener("htmx:afterSwap", remember);
