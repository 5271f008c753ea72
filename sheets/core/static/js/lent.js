// A page of the GM's must not outlive the moment when this browser is lent to the players.
const isTablet = document.documentElement.matches(".tablet");

function leaveIfLent() {
  const isSomebodys = !["", "None"].includes(document.body.dataset.viewer.trim());
  if (isTablet || !isSomebodys || !/(?:^|; )lent=/.test(document.cookie)) return;
  document.documentElement.hidden = true;
  location.replace("/");
}

new BroadcastChannel("lent").onmessage = leaveIfLent;
document.addEventListener("visibilitychange", leaveIfLent); // a sleeping tab hears nothing
addEventListener("pageshow", ({ persisted }) => persisted && leaveIfLent());
