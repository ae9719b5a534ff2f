// Makes lettering fit its place on the audience's page.

import { el } from "./dom.js";

const SMALLEST_LINE = 0.55;
const STEP = 0.93;
const MOST_STEPS = 40;
const LEAST_SHARE = 1 / 70; // of the page's width, below which a word is broken instead
const LEAST_PIXELS = 12;

/** A box whose words wrap and shrink until they fit it. CSS gives their full size as --text. */
export const fitted = (selector, ...words) => el(`.fitted${selector}`, el("span", ...words));

/** A font that arrives late changes what fits. Safari sends no event for it. */
export const afterEachFont = (refit) =>
  document.fonts.forEach((font) => font.loaded.then(refit, console.warn));

/** Call it after drawing. Each step measures all before it changes any, for one layout. */
export function fitAll() {
  fitLines();
  const least = Math.max(LEAST_PIXELS, Math.min(innerWidth, 1.6 * innerHeight) * LEAST_SHARE);
  let due = [...document.querySelectorAll(".fitted > span")];
  for (const words of due) words.style.fontSize = words.style.wordBreak = "";
  for (let step = 0; step < MOST_STEPS && due.length; step++) {
    due = due.filter(overflows);
    const sizes = due.map((words) => STEP * sizeOf(words));
    due.forEach(({ style }, place) => {
      if (sizes[place] < least && !style.wordBreak) style.wordBreak = "break-word";
      else style.fontSize = `${sizes[place]}px`;
    });
  }
}

const sizeOf = (element) => parseFloat(getComputedStyle(element).fontSize);

const overflows = (words) =>
  words.scrollWidth > words.clientWidth || words.offsetHeight > words.parentNode.clientHeight + 1;

/** A `.fit` line never wraps: it shrinks, and is then cut short. */
function fitLines() {
  const lines = [...document.querySelectorAll(".fit")];
  for (const line of lines) line.style.fontSize = "";
  const tooLong = lines.filter((line) => line.scrollWidth > line.clientWidth);
  const sizes = tooLong.map(
    (line) => sizeOf(line) * Math.max(SMALLEST_LINE, (0.97 * line.clientWidth) / line.scrollWidth),
  );
  tooLong.forEach((line, place) => (line.style.fontSize = `${sizes[place]}px`));
}
