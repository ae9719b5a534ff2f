// Cards. Their signs are drawn, since phones turn the suit characters into emoji.

import { drawing, el, measured, when } from "./dom.js";

const STEM = "M47 55C47 80 42 92 32 100H68C58 92 53 80 53 55Z";
const SIGNS = [
  [
    "M50 1a23 23 0 1 0 .1 0ZM23 37a23 23 0 1 0 .1 0ZM77 37a23 23 0 1 0 .1 0Z",
    "M50 30 30 62H70Z",
    STEM,
  ],
  ["M50 0Q68 28 92 50Q68 72 50 100Q32 72 8 50Q32 28 50 0Z"],
  ["M50 98C38 74 2 56 2 29 2 0 42-4 50 26 58-4 98 0 98 29 98 56 62 74 50 98Z"],
  ["M50 0C38 22 3 36 3 60 3 84 40 88 50 62 60 88 97 84 97 60 97 36 62 22 50 0Z", STEM],
  ["M50 3 62 37 98 38 69 60 79 95 50 74 21 95 31 60 2 38 38 37Z"],
];
export const DIAMONDS = 1;
const HEARTS = 2;
export const STAR = 4;
const UNO_INKS = ["Green", "Yellow", "Red", "Blue"];

export const sign = (which) => drawing("sign", 100, SIGNS[which]);

/** Null is a card that is face down, or an empty place. */
export function card(view) {
  if (!view) return el("span.card.empty", sign(STAR));
  const suitInk = [DIAMONDS, HEARTS].includes(view.sign) ? "red" : "";
  const selector = `span.card.${UNO_INKS.includes(view.suit) ? view.suit.toLowerCase() : suitInk}`;
  const label = { role: "img", "aria-label": view.name };
  if (view.picture)
    return el(selector, label, el("img", { src: view.picture, alt: "" }), el("small", view.name));
  return el(
    selector,
    label,
    el(`span${when(view.rank.length > 2, "word")}`, view.rank),
    view.suit ? el("span.word", view.suit) : sign(view.sign),
  );
}

export const hand = (cards) =>
  measured(el(".hand", cards.map(card)), { cards: Math.max(5, cards.length) });
