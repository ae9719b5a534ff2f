// Asks things of the station, and tells the user how it went.

import { byId, el } from "./dom.js";

const QUIET_MS = 400; // after a change, while the second half of a double tap may still land
const TOAST_MS = 6000;
const KEEP_FILE_MS = 60000; // a phone may ask where to save it first
const NO_ANSWER = "The station did not answer. Look whether that was done before trying again.";

/** What the page's frame provides: the socket, and what to do when the PIN is needed. */
export const frame = { live: null, signedOut: () => {} };

let toastTimer;

export function tell(message, isError = false) {
  const toast = byId("toast");
  toast.textContent = message;
  toast.className = isError ? "error" : "";
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.textContent = ""), TOAST_MS);
}

/** The answer's JSON. A failure has an `error`, and `isLost` if nothing came back. */
export async function ask(path, body, seconds = 10) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), seconds * 1000);
  try {
    const response = await fetch(path.startsWith("/") ? path : `/organiser/${path}`, {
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
export async function once(job, quiet = QUIET_MS) {
  const marks = document.body.dataset;
  if (marks.busy) return null;
  marks.busy = "yes";
  const answer = await job();
  setTimeout(() => delete marks.busy, answer.error ? 0 : quiet);
  return answer;
}

/** Tells how it went, and returns whether it was done. */
export function report(answer) {
  tell(answer.error || answer.message || "", Boolean(answer.error));
  return !answer.error;
}

const freshId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");
let unanswered = {};

/** Sends a change. Tried again after a lost answer, it keeps its id, and so is made only once. */
export async function send(name, fields) {
  const what = JSON.stringify([name, fields]);
  const id = unanswered.what === what ? unanswered.id : freshId();
  const answer = await ask(`do/${name}`, { ...fields, id, stamp: frame.live.stamp });
  if (!fields.preview) unanswered = answer.isLost ? { what, id } : {};
  return answer;
}

/** A download's bytes are saved only once they are known not to be an error. */
export async function download(path) {
  tell("Preparing the file…");
  try {
    const response = await fetch(`/organiser/download/${path}`);
    if (response.status === 401) frame.signedOut();
    if (!response.ok) return report(await response.json());
    const [, name] = response.headers.get("Content-Disposition").match(/filename="(.*)"/);
    const href = URL.createObjectURL(await response.blob());
    el("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE_MS);
    tell(`${name} is downloaded.`);
  } catch {
    tell("The file did not arrive. Try again.", true);
  }
}

export const tap = (name, moment, fields) =>
  ask(`remote/${name}`, { ...fields, moment, stamp: frame.live.stamp }, 6);

/** Sends a typed answer or a sheet, and returns whether it was taken. */
export async function answer(name, moment, fields) {
  const reply = await once(() => tap(name, moment, fields));
  return Boolean(reply) && report(reply);
}
