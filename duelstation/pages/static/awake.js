// Keeps a projector's computer awake. Plain HTTP gets no wake lock, but browsers keep the screen on
// for a video call, so this plays a live stream of a blank canvas.

import { el } from "./dom.js";

const FRAME_MS = 2000;

/** `isWanted` is asked at each frame, which also restarts a video that something has paused. */
export function keepAwake(isWanted) {
  const canvas = el("canvas", { width: 16, height: 16 });
  const pen = canvas.getContext("2d");
  const tracks = canvas.captureStream().getTracks();
  const video = el("video", { muted: true, playsInline: true, "aria-hidden": true });
  let sound = null;

  function showFrame() {
    if (!isWanted()) return video.pause();
    if (video.paused) {
      video.srcObject = new MediaStream(tracks);
      video.play().catch(() => {}); // if it is refused, the next frame tries again
    }
    pen.fillRect(0, 0, canvas.width, canvas.height);
  }

  /** Safari counts only a video with sound, and allows sound only from a click or a key. */
  function unmute() {
    if (!isWanted()) return;
    if (!sound) {
      sound = new AudioContext();
      tracks.push(silence(sound));
    }
    sound.resume();
    video.pause();
    video.muted = false;
    showFrame();
  }

  document.body.append(video);
  showFrame();
  setInterval(showFrame, FRAME_MS);
  if (navigator.vendor.startsWith("Apple"))
    for (const kind of ["click", "keydown"]) addEventListener(kind, unmute);
}

function silence(sound) {
  const source = new ConstantSourceNode(sound, { offset: 0 });
  source.start();
  return source.connect(sound.createMediaStreamDestination()).stream.getTracks()[0];
}
