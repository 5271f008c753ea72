// The file's text. A copy behind its box gives the box its height, line numbers and mistakes.

export function drawLines() {
  const box = document.getElementById("text");
  if (!box) return;
  const lines = box.value.split("\n").map((text) => Object.assign(document.createElement("div"), { textContent: text }));
  for (const { dataset } of document.querySelectorAll("[data-line]")) {
    const line = lines[dataset.line - 1];
    if (line) line.dataset.says ??= dataset.says;
  }
  box.previousElementSibling.replaceChildren(...lines);
}

document.addEventListener("input", ({ target }) => target.id === "text" && drawLines());
document.addEventListener("click", ({ target }) => {
  const number = target.closest("[data-line]")?.dataset.line;
  if (!number) return;
  const box = document.getElementById("text");
  const end = box.value.split("\n", number).join("\n").length;
  box.focus({ preventScroll: true });
  box.setSelectionRange(end, end);
  box.previousElementSibling.children[number - 1]?.scrollIntoView({ block: "center" });
});
