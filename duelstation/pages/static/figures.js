// The two sides' figures, a duellist or a foe, and the street that they stand in.

import { drawing, el } from "./dom.js";

// It faces right. The last outline is the card in its hand.
const DUELLIST = [
  "M12 9 19 11 21 2 25 0 30 2 35 0 38 2 40 11 49 8 46 13 38 15 21 15 14 13Z",
  "M23 14 36 14 38 20 36 21 35 26 24 26Z",
  "M24 24 35 25 40 30 39 52 42 72 30 70 9 75 17 52 17 31Z",
  "M35 28 41 30 46 42 53 36 56 39 46 49 42 48Z",
  "M30 66 39 66 42 94 49 97 49 100 35 100ZM18 68 28 68 22 94 28 97 28 100 14 100Z",
  "M52 27 59 28 58 38 51 37Z",
];

/** The class that gives a side its colour, and the way that it faces. */
export const sideClass = (side) => [".left", ".right"][side] ?? "";

export const street = (round, ...children) =>
  el(".street", el(".sky", { "data-round": round }), ...children);

/** `portrait` is a foe's picture. */
export const figure = (portrait) =>
  portrait
    ? el(".figure.foe", el("img", { src: portrait, alt: "" }))
    : el(".figure", drawing("duellist", 60, DUELLIST));
