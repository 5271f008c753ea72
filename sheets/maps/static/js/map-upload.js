// Shows how far a map's file has come: a share while it is sent, and then that it is being worked on.
const FORMS = "#adventure-form, [data-shows-progress]";

document.addEventListener("htmx:beforeSend", ({ target: form, detail: { xhr } }) => {
  if (!form.matches(FORMS) || !form.querySelector("[type=file]").files.length) return;
  const line = form.appendChild(document.getElementById("upload-progress").content.firstElementChild.cloneNode(true));
  const [bar, words] = line.children;
  words.textContent = line.dataset.sending;
  xhr.upload.addEventListener("progress", ({ loaded, total }) => (bar.value = loaded / total));
  xhr.upload.addEventListener("load", () => {
    bar.removeAttribute("value");
    words.textContent = line.dataset.working;
  });
  xhr.addEventListener("loadend", () => line.remove());
});
