// Keeps a socket to the station open, and says when what the page shows may be out of date.
// It counts its own timer's ticks, and reads no clock.

import { byId } from "./dom.js";

const TICK_MS = 500;
const STALE_TICKS = 6; // the station speaks every second
const GIVE_UP_TICKS = 12;
const NOTICES = {
  lost: "Out of date: no word from the station. Trying again…",
  stuck: "Out of date: the station is not responding.",
};

export class Live {
  /** `onNews` gets the parts that changed; `onLost` is called after each failed connection. */
  constructor(onNews, onLost = () => {}) {
    this.onNews = onNews;
    this.onLost = onLost;
    this.path = null;
    this.probe = null;
    this.socket = null;
    this.stamp = "";
    this.silence = 0; // in ticks
    setInterval(() => this.tick(), TICK_MS);
    document.addEventListener("visibilitychange", () => this.wake());
    addEventListener("online", () => this.wake()); // a laptop's page may stay visible as it sleeps
  }

  /** Timers stop during sleep, so on waking nothing on the page can be trusted. */
  wake() {
    if (document.hidden || !this.path) return;
    this.show("lost");
    this.connect();
  }

  /** Null stops it. */
  watch(path) {
    if (path === this.path) return;
    this.path = path;
    this.connect();
    if (!path) this.show("live");
  }

  connect() {
    this.drop();
    this.silence = 0;
    if (!this.path) return;
    // Firefox delays a socket for longer after each that fails, so first see that one would open.
    this.probe = new AbortController();
    const { signal } = this.probe;
    fetch("/", { method: "HEAD", cache: "no-store", signal }).then(
      () => signal.aborted || this.open(),
      () => signal.aborted || this.lose(),
    );
  }

  open() {
    this.drop();
    this.silence = 0;
    this.socket = new WebSocket(`ws://${location.host}${this.path}`);
    this.socket.onmessage = (event) => {
      const { stamp, stuck, ...parts } = JSON.parse(event.data);
      this.stamp = stamp;
      this.silence = 0;
      this.show(stuck ? "stuck" : "live");
      this.onNews(parts);
    };
    this.socket.onclose = () => this.lose();
  }

  lose() {
    this.drop();
    this.show("lost");
    // A second or two, at random, so that a barnful of phones do not all come back at once.
    this.silence = GIVE_UP_TICKS - 2 - Math.floor(Math.random() * 3);
    this.onLost();
  }

  drop() {
    this.probe?.abort();
    this.probe = null;
    if (!this.socket) return;
    this.socket.onmessage = null;
    this.socket.onclose = null;
    this.socket.close();
    this.socket = null;
  }

  tick() {
    if (!this.path) return;
    this.silence += 1;
    if (this.silence >= STALE_TICKS) this.show("lost");
    // An unanswered probe may only have taken a connection that died during sleep.
    if (this.silence >= STALE_TICKS && this.probe) this.open();
    if (this.silence >= GIVE_UP_TICKS) this.connect();
  }

  show(state) {
    if (state === document.body.dataset.link) return;
    document.body.dataset.link = state;
    byId("stale").textContent = NOTICES[state] || "";
  }
}
