// An open handout would stand between a player and their turn.
let myTurn;
document.addEventListener("updated", ({ detail: { status } }) => {
  if (!status) return;
  if (status.myTurn && myTurn === false) document.querySelector(".handout [data-remember-fold]")?.removeAttribute("open");
  myTurn = status.myTurn;
});
