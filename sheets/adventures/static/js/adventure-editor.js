// The dialog in which a text is changed, and marking the words that are selected in one.
const workbench = document.getElementById("workbench");
const body = document.getElementById("workbench-body");
const atTheTable = document.body.matches(".live");

async function openWorkbench(address) {
  body.replaceChildren();
  await htmx.ajax("GET", address, { source: body, target: body });
  if (!body.firstElementChild) return; // it was refused, and a toast says why
  workbench.ariaLabel = body.querySelector("[data-names-dialog]").textContent;
  if (!workbench.open) workbench.showModal();
}

/** The form that marks words, under the section that holds them. */
function markerOf(section) {
  if (section.querySelector(".marker")) return section.querySelector(".marker");
  document.querySelector(".marker")?.remove();
  const { mark, stamp } = section.querySelector("[data-mark]").dataset;
  const form = document.getElementById("marker").content.firstElementChild.cloneNode(true);
  form.setAttribute("hx-post", mark);
  form.elements.version.value = stamp;
  form.elements.words.addEventListener("input", () => (form.elements.occurrence.value = 0));
  htmx.process(section.appendChild(form));
  return form;
}

/** Without the words that the page itself has added. */
function wordsIn(range) {
  const contents = range.cloneContents();
  contents.querySelectorAll(".meaning, .numbers, .show").forEach((added) => added.remove());
  return contents.textContent.replace(/\s+/g, " ");
}

document.addEventListener("selectionchange", () => {
  const selection = getSelection();
  const text = selection.anchorNode?.parentElement?.closest("[data-markable]");
  if (!text?.contains(selection.focusNode) || selection.isCollapsed) return;
  const [range, section] = [selection.getRangeAt(0), text.closest(".section")];
  const words = wordsIn(range).trim();
  if (!words || !section.querySelector("[data-mark]")) return;
  const earlier = new Range();
  earlier.setStart(text, 0);
  earlier.setEnd(range.startContainer, range.startOffset);
  const { elements } = markerOf(section);
  elements.words.value = words;
  elements.occurrence.value = wordsIn(earlier).split(words).length - 1;
});

document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-workbench]");
  if (opener) openWorkbench(opener.dataset.workbench);
  if (target.closest("[data-mark]")) markerOf(target.closest(".section")).elements.words.focus();
});

// The answer to one question may bring the next, just as the dialog closes on it.
document.addEventListener("adventure-asks", ({ detail }) => setTimeout(() => openWorkbench(detail.url)));
document.addEventListener("adventure-edited", ({ target, detail }) => {
  if (atTheTable) workbench.close();
  else if (detail.reshaped || workbench.contains(target)) location.reload();
});
