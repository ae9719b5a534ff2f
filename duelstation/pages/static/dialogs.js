// Dialogs. While one is open, the keyboard cannot reach the page or the dialog behind it.

import { byId, el } from "./dom.js";
import { isByTouch, noteFocus } from "./focus.js";
import { button } from "./widgets.js";

const SETTLE_MS = 350;
const open = []; // the lowest first
const topmost = () => open[open.length - 1];

function shutOutTheRest() {
  byId("desk").inert = open.length > 0;
  for (const one of open) one.cover.inert = one !== topmost();
}

// Safari before 15.5 takes no notice of `inert`.
addEventListener("focusin", ({ target }) => {
  const cover = topmost()?.cover;
  if (cover && !cover.contains(target)) cover.firstChild.focus();
});

let isGoingBack = false;

/** While any dialog is open the browser's history has one more entry, for Back to use up. */
function keepBackStop() {
  const hasStop = Boolean(history.state?.isDialog);
  if (isGoingBack || hasStop === open.length > 0) return;
  isGoingBack = hasStop;
  if (hasStop) history.back();
  else history.pushState({ isDialog: true }, "");
}

addEventListener("popstate", () => {
  if (!isGoingBack) topmost()?.close();
  isGoingBack = false;
  keepBackStop();
});
keepBackStop(); // a page that is loaded again has lost its dialogs

/** Returns what closes it. It ignores taps at first: a double tap must not answer it unread. */
export function dialog(title, ...children) {
  const refocus = noteFocus();
  function close() {
    const place = open.findIndex((one) => one.close === close);
    if (place < 0) return;
    for (const one of open.splice(place)) one.cover.remove();
    shutOutTheRest();
    keepBackStop();
    refocus();
  }
  const heading = el("h2", { id: `dialog-${open.length}` }, title);
  const box = el(
    ".dialog.panel",
    { role: "dialog", "aria-modal": "true", "aria-labelledby": heading.id, tabIndex: -1 },
    el("header", heading, button("Close", close)),
    children,
  );
  const cover = el(".cover.new", box);
  document.body.append(cover);
  open.push({ cover, close });
  shutOutTheRest();
  keepBackStop();
  // On a phone, a field with the focus would cover the dialog with the keyboard.
  const firstField = !isByTouch() && box.querySelector(":scope > form input");
  (firstField || box).focus({ preventScroll: true });
  setTimeout(() => cover.classList.remove("new"), SETTLE_MS);
  return close;
}

export const closeDialogs = () => open[0]?.close();

addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !event.isComposing) topmost()?.close();
});
