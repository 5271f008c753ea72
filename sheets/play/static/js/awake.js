// Keeps the screen from sleeping.
// Browsers give a wake lock only over HTTPS. Over plain HTTP they still stay awake for a playing
// video, and one that shows a stream may be silent and tiny, so a canvas feeds one.

let wanted = false;
let lock; // a promise of it, so that two quick updates do not take two
let video;

export function keepAwake(on) {
  wanted = on;
  if (navigator.wakeLock) holdLock();
  else playVideo();
}

function holdLock() {
  if (!wanted) {
    lock?.then((held) => held?.release());
    lock = undefined;
  } else if (!lock && !document.hidden) {
    lock = navigator.wakeLock.request("screen").catch(() => void (lock = undefined));
  }
}

function playVideo() {
  if (!wanted) return video?.pause();
  video ??= streamingVideo();
  if (video.paused) video.play().catch(() => {}); // a phone that saves power waits for a tap
}

function streamingVideo() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 16, height: 16 });
  const pen = canvas.getContext("2d");
  const player = Object.assign(document.createElement("video"), { muted: true, playsInline: true, ariaHidden: "true" });
  player.srcObject = canvas.captureStream();
  // It counts only while it is on the screen.
  player.style.cssText = "position: fixed; inset: auto auto 0 0; width: 2px; height: 2px; opacity: .01; pointer-events: none";
  document.body.append(player);
  // A canvas sends a frame only when it is drawn on.
  const draw = () => pen.fillRect(0, 0, canvas.width, canvas.height);
  draw();
  setInterval(() => player.paused || draw(), 1000);
  return player;
}

document.addEventListener("visibilitychange", () => {
  if (document.hidden) lock = undefined; // the browser has released it
  keepAwake(wanted);
});
document.addEventListener("click", () => keepAwake(wanted));
