// Draws what takes the whole stage: a rare hand, a last stand, a knockout or a champion.

import { STAR, hand, sign } from "./cards.js";
import { el, when } from "./dom.js";
import { figure, sideClass } from "./figures.js";
import { fitted } from "./fit.js";

const poster = (selector, title, picture, line) =>
  el(`.banner${selector}`, fitted(".title", title), picture, fitted(".line", line));

export function banner({ show, hands, stake, portrait }) {
  const { kind, title, line, place } = show.banner;
  const [side] = place;
  if (kind === "rare_hand" && stake) {
    const { cards } = hands[side];
    const picture = cards.length ? hand(cards) : fitted(".damage", stake.damage);
    return poster(sideClass(side), title, picture, line);
  }
  const fate = when(kind === "knockout", "out") + when(kind === "last_stand", "last-stand");
  return poster(`.grave${sideClass(side)}${fate}`, title, figure(side && portrait), line);
}

export function champion({ champion: name, side }) {
  const picture = el(".podium", sign(STAR), figure(), sign(STAR));
  return poster(`.champion${sideClass(side)}`, "Champion of the showdown", picture, name);
}
