// Draws a side of a fight in its colour: a name, bar, count and figure, or a party's rows.

import { el, measured, when } from "./dom.js";
import { figure, sideClass } from "./figures.js";
import { fitted } from "./fit.js";

export function side({ sides, portrait, opening, stake }, place) {
  const fighters = sides[place];
  if (fighters.length > 1) {
    const rows = fighters.map((one) => fighter(one));
    return measured(el(`.side.party${sideClass(place)}`, rows), { rows: rows.length });
  }
  const isWalking = opening && !portrait;
  const stand = el(
    `.stand${when(isWalking, "walking")}${when(stake, "locked")}`,
    figure(place && portrait),
  );
  measured(stand, { unwalked: isWalking ? 1 - opening.counted / opening.paces : 0 });
  return el(`.side.alone${sideClass(place)}`, fighter(fighters[0], stand));
}

function fighter({ name, count, role, tag, bar }, stand) {
  const isLow = bar?.is_low && !["winner", "out"].includes(role);
  return el(
    `.fighter.${role}${when(isLow, "low")}`,
    fitted(".name", name),
    bar ? healthBar(bar) : el(".bar.secret"),
    fitted(`.count${when(count.length > 2, "long")}`, count),
    stand && [fitted(".tag", tag), stand],
  );
}

function healthBar({ cards, full, at_stake }) {
  const part = (selector, size) => measured(el(selector), { cards: size });
  const stake = at_stake > 0 && part(".at-stake", at_stake);
  const bar = el(".bar", part(".safe", cards - at_stake), stake, part(".draining", 0));
  return measured(bar, { full: Math.max(1, full) });
}
