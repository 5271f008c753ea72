// On a phone the map and the set-up lie far below the room, where a fight may just have begun.
const ARRIVALS = new Set(["start", "go", "open-door", "descend", "leave", "give-up"]);

document.addEventListener("acted", ({ detail: { source } }) => {
  if (ARRIVALS.has(source.dataset.act)) document.getElementById("pane-sheet").scrollTop = 0;
});
