// The spare remote: the station's screen, and its six buttons.

import { tap, tell } from "./api.js";
import { el, fill } from "./dom.js";
import { noteArea } from "./note.js";
import { typingArea } from "./typing.js";

const HOLD_MS = 800; // as on the box
const DOUBLE_TAP_MS = 400;
const STEPPERS = ["PLUS", "MINUS"]; // the only ones that are tapped in a run on purpose
const NAMES = ["HIT", "DODGE", "NEXT", "PLUS", "MINUS", "BACK"];

export function remoteTab() {
  let now = null;
  let answered = null;

  async function press(button, held, moment) {
    if (!moment) return;
    if (moment === answered) return tell("Too quick: wait for the picture to change.", true);
    answered = moment;
    const { error } = await tap("press", moment, { button, held });
    tell(error || "", true);
    if (error) answered = null;
  }

  const screen = el("img.screen", { alt: "The station's screen" });
  const keys = NAMES.map((name) => key(name, () => now?.moment, press));
  const typing = typingArea(() => now?.moment);
  const note = noteArea(() => now?.moment);
  return {
    element: el(
      ".stack",
      screen,
      el(
        ".keys",
        keys.map((one) => one.element),
      ),
      typing.element,
      note.element,
    ),
    update(news) {
      if (!("remote" in news)) return;
      now = news.remote;
      for (const one of keys) one.show(now?.buttons.find(({ name }) => name === one.name) || {});
      screen.classList.toggle("old", !now);
      if (!now) return;
      if (now.picture) screen.src = now.picture;
      typing.show(now.asks);
      note.show(now.chronicle);
    },
  };
}

/** A press answers the moment at which the finger came down, and a hold swallows its press. */
function key(name, currentMoment, press) {
  const label = el("span");
  const hold = el("small");
  const element = el(
    "button.key",
    { type: "button", "data-button": name },
    el("b", name),
    label,
    hold,
  );
  let moment = null;
  let timer = null;
  let canHold = false;
  let firedAt = -Infinity;

  const stopHolding = () => {
    clearTimeout(timer);
    element.classList.remove("holding");
  };
  const fire = (held) => {
    stopHolding();
    if (moment) firedAt = performance.now();
    press(name, held, moment);
    moment = null;
  };
  const down = () => {
    stopHolding();
    if (performance.now() - firedAt < DOUBLE_TAP_MS && !STEPPERS.includes(name)) return;
    moment = currentMoment();
    if (!canHold) return;
    element.classList.add("holding");
    timer = setTimeout(() => fire(true), HOLD_MS);
  };
  const isPressKey = (event) => !event.repeat && [" ", "Enter"].includes(event.key);

  const abandon = () => {
    stopHolding();
    moment = null;
  };
  const listeners = {
    pointerdown: (event) => event.button === 0 && down(),
    pointerup: () => fire(false),
    pointercancel: abandon,
    pointerleave: abandon,
    blur: abandon,
    keydown: (event) => isPressKey(event) && down(),
    keyup: (event) => isPressKey(event) && fire(false),
    contextmenu: (event) => event.preventDefault(),
  };
  for (const [kind, listener] of Object.entries(listeners))
    element.addEventListener(kind, listener);

  return {
    name,
    element,
    show(control) {
      canHold = Boolean(control.held);
      element.disabled = !control.label;
      fill(label, control.label);
      fill(hold, control.held && `hold: ${control.held}`);
    },
  };
}
