// Draws the floor below a fight's street: the opening, the cut, the hands or the ending.

import { card, hand } from "./cards.js";
import { el, when } from "./dom.js";
import { sideClass } from "./figures.js";
import { fitted } from "./fit.js";

export function floor(game) {
  if (game.opening) return opening(game);
  if (game.cut) return cut(game.cut);
  return game.ending ? ending(game) : hands(game);
}

function opening({ opening: { counted, records }, told, portrait }) {
  const stance = fitted(".stance", portrait ? "Take your places" : "Back to back");
  const waiting = told ? fitted(".told", told) : stance;
  return el(
    ".floor.opening",
    counted ? fitted(".pace", counted) : waiting,
    records.map((record, side) => fitted(`.record${sideClass(side)}`, record)),
  );
}

function cut({ heading, cards }) {
  const [left, right] = cards.map((one, side) => el(sideClass(side), card(one)));
  return el(".floor.cutting", left, fitted(".stance", heading), right);
}

function hands(game) {
  const shown = (one, place) => {
    if (!one) return el(".shown");
    const isThrowers = place === game.turn;
    // The GM's line has the place of the cards that are still to be drawn.
    const told = isThrowers && !game.stake && game.told && fitted(".told", game.told);
    const cards = told || (one.cards.length > 0 && hand(one.cards));
    const selector = `.shown${sideClass(one.side)}${when(isThrowers, "due")}`;
    return el(selector, fitted(".label", one.heading), cards);
  };
  return el(".floor.throwing", game.hands.map(shown), caption(game));
}

function caption({ call, stake, thrower }) {
  if (call?.order) return fitted(`.caption${sideClass(call.target)}`, call.order);
  const aim = stake && [el("bdi", thrower), " throws at ", el("bdi", stake.target)];
  return fitted(".caption.aim", aim);
}

function ending({ ending: { verdict, remark, side, memories }, told }) {
  const memory = ({ heading, what, whose }) =>
    el(".memory", fitted(".dust", heading), fitted(".what", what), fitted("", whose));
  return el(
    ".floor.ending",
    fitted(`.verdict${sideClass(side)}`, verdict),
    fitted(".remark", told || remark),
    el(".memories", memories.map(memory)),
  );
}
