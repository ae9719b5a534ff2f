// Asks things of the station, and tells the organiser how it went.

import { byId } from "./dom.js";

const QUIET_MS = 400; // after a change, while the second half of a double tap may still land
const TOAST_MS = 6000;
const NO_ANSWER = "The station did not answer. Look whether that was done before trying again.";

/** What the page's frame provides: the socket, and what to do when the PIN is needed. */
export const frame = { live: null, signedOut: () => {} };

let toastTimer;

export function tell(message, isError = false) {
  const toast = Object.assign(byId("toast"), {
    textContent: message,
    className: isError ? "error" : "",
  });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.textContent = ""), TOAST_MS);
}

/** The answer's JSON. A failure has an `error`, and `isLost` if nothing came back. */
export async function ask(path, body, seconds = 10) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), seconds * 1000);
  try {
    const response = await fetch(`/organiser/${path}`, {
      method: body === undefined ? "GET" : "POST",
      body: body instanceof Blob ? body : JSON.stringify(body),
      signal: patience.signal,
    });
    if (response.status === 401) frame.signedOut();
    return await response.json();
  } catch {
    return { error: NO_ANSWER, isLost: true };
  } finally {
    clearTimeout(timer);
  }
}

export const lookUp = (name, query) =>
  ask(`list/${name}?${new URLSearchParams(query)}`, undefined, 120);

/** One at a time, with a pause after it, so that a double tap cannot act on whatever moved in. */
async function once(send) {
  const marks = document.body.dataset;
  if (marks.busy) return false;
  marks.busy = "yes";
  const answer = await send();
  setTimeout(() => delete marks.busy, answer.error ? 0 : QUIET_MS);
  tell(answer.error || answer.message || "", Boolean(answer.error));
  return !answer.error;
}

let unanswered = {};

/** Resolves to whether it was done. Tried again after a lost answer, it keeps its id. */
export function command(name, fields) {
  return once(async () => {
    const what = JSON.stringify([name, fields]);
    const id =
      unanswered.what === what
        ? unanswered.id
        : crypto.getRandomValues(new Uint32Array(3)).join("-");
    const answer = await ask(`do/${name}`, { ...fields, id, stamp: frame.live.stamp });
    unanswered = answer.isLost ? { what, id } : {};
    return answer;
  });
}

export const tap = (name, moment, fields) =>
  ask(`remote/${name}`, { ...fields, moment, stamp: frame.live.stamp }, 6);
export const answer = (name, moment, fields) => once(() => tap(name, moment, fields));
