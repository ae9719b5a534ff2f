// Moves what has been drawn, which is already the true state, and flies props over it.

import { el } from "./dom.js";

export class Animator {
  /** It began `elapsed` milliseconds ago, and carries on from there. */
  constructor(lane, elapsed, isGentle) {
    this.lane = lane;
    this.elapsed = elapsed;
    this.isGentle = isGentle;
    this.props = lane.appendChild(el(".props", { "aria-hidden": true }));
  }

  one(selector) {
    return this.lane.querySelector(selector);
  }

  all(selector) {
    return [...this.lane.querySelectorAll(selector)];
  }

  /** An element's middle, in pixels from the lane's corner. */
  middle(element) {
    const box = element.getBoundingClientRect();
    const lane = this.lane.getBoundingClientRect();
    return [box.x - lane.x + box.width / 2, box.y - lane.y + box.height / 2];
  }

  move(element, frames, duration, delay = 0, options = {}) {
    const timing = { duration, delay, fill: "backwards", ...options };
    if (element) element.animate(frames, timing).currentTime = this.elapsed;
  }

  stamp(element, delay = 0) {
    this.move(element, this.isGentle ? { opacity: [0, 1] } : { scale: [0, 1.15, 1] }, 300, delay);
  }

  /** A prop is seen only while it goes along its path of [x, y] places. */
  fly(prop, path, duration, delay = 0, turns = 0, easing = "linear") {
    const frames = path.map(([x, y], step) => ({
      visibility: "visible",
      translate: `calc(${x}px - 50%) calc(${y}px - 50%)`,
      rotate: `${this.isGentle ? 0 : (turns * step) / (path.length - 1)}turn`,
    }));
    this.move(this.props.appendChild(prop), frames, duration, delay, { easing, fill: "none" });
  }
}
