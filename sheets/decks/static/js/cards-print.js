// The cards print page: keeps the preview in step with the form.

const form = document.getElementById("job");
const sheet = document.getElementById("sheet");
const field = (name) => form.elements.namedItem(name);
const copies = [...form.querySelectorAll("[data-usual]")];
const printerSettings = [...form.querySelectorAll("[data-remember]")];
const clearError = () => form.querySelector(".error")?.remove();
let typing, lastChanged;

function showWhatApplies() {
  for (const part of form.querySelectorAll("[data-for]")) {
    const [name, values] = part.dataset.for.split(":");
    part.hidden = !values.split(" ").includes(field(name).value);
  }
  const groups = new FormData(form).getAll("group");
  for (const { parentElement: row } of copies) {
    row.hidden = groups.length > 0 && !groups.includes(row.dataset.group);
  }
  // One field for all the counts: a large deck has more cards than a request may have fields.
  const changed = copies.some((input) => input.value !== input.dataset.usual);
  field("counts").value = changed ? copies.map((input) => input.value || 0).join(",") : "";
  carryToOtherDecks();
}

// Paper, backs and ink belong to the printer, so they go along to another deck's tab.
function carryToOtherDecks() {
  if (!form.checkValidity()) return;
  for (const tab of document.querySelectorAll(".deck-tabs a")) {
    const query = new URLSearchParams(new FormData(form));
    for (const name of ["group", "counts", "blanks", "sheet"]) query.delete(name);
    query.set("deck", new URL(tab.href).searchParams.get("deck"));
    tab.search = query;
  }
}

function preview(number = 1) {
  clearTimeout(typing);
  clearError();
  showWhatApplies();
  field("sheet").value = number;
  form.dispatchEvent(new Event("preview"));
}

function previewSoon() {
  showWhatApplies();
  clearTimeout(typing);
  typing = setTimeout(() => preview(), 600);
}

form.addEventListener("input", ({ target }) => {
  lastChanged = target;
  if (target.matches("select, [type=checkbox]")) preview();
  else previewSoon();
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-sheet], [data-copies]");
  if (!button) return;
  const wanted = button.dataset.copies;
  for (const input of wanted ? copies : []) {
    input.value = wanted === "usual" ? input.dataset.usual : wanted;
  }
  preview(button.dataset.sheet);
});

// The reason for a refusal stands where the preview was, and beside what was last changed. It
// does not take the focus, as the site's usual message would: the user may still be typing.
form.addEventListener("refused", (event) => {
  event.stopPropagation();
  const reason = (className) => Object.assign(document.createElement("p"), { className, textContent: event.detail.detail });
  sheet.replaceChildren(Object.assign(reason("paper-to-come refused"), { role: "alert" }));
  clearError();
  lastChanged?.closest("form > *").after(reason("error"));
  form.querySelector(".error")?.scrollIntoView({ block: "nearest" });
});
form.addEventListener("submit", (event) => {
  const refusal = sheet.querySelector(".refused");
  if (!refusal || event.submitter?.hasAttribute("formaction")) return;
  event.preventDefault();
  refusal.scrollIntoView({ block: "nearest" });
  preview();
});

try {
  const asked = new URLSearchParams(location.search);
  for (const input of printerSettings) {
    const key = `cards.${input.name}`;
    if (!asked.has(input.name)) input.value = localStorage.getItem(key) ?? input.value;
    input.addEventListener("change", () => localStorage.setItem(key, input.value));
  }
} catch {
  // Storage is switched off, so the printer's settings last for this page only.
}
showWhatApplies();
document.querySelector(".deck-tabs [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
