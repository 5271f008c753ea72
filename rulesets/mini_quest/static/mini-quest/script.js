// On a phone the map and the set-up lie far below the room, where a fight may just have begun.
const ARRIVALS = new Set(["start", "restart", "retreat", "go", "open-door", "descend", "leave", "give-up"]);

document.addEventListener("acted", ({ detail: { source } }) => {
  if (ARRIVALS.has(source.dataset.act)) document.getElementById("pane-sheet").scrollTop = 0;
});

// The arrow keys scroll a zoomed map that was tabbed to, and do not also step.
addEventListener("keydown", (event) => {
  if (event.key.startsWith("Arrow") && event.target.matches("#mq-frame:focus-visible")) event.stopPropagation();
}, true);

// A zoomed map follows the adventurer, and otherwise stays where it was scrolled to.
let followed;

document.addEventListener("updated", () => {
  const frame = document.getElementById("mq-frame");
  const room = frame?.querySelector(".here");
  if (!room) return;
  const place = `${frame.scrollWidth} ${frame.scrollHeight} ${room.lastElementChild.getAttribute("transform")}`;
  if (place === followed) return;
  followed = place;
  const [inner, outer] = [room, frame].map((element) => element.getBoundingClientRect());
  frame.scrollBy(
    inner.left - outer.left + (inner.width - outer.width) / 2,
    inner.top - outer.top + (inner.height - outer.height) / 2,
  );
});
