// Draws a fight as one stage: the sides in the street, the throw between them, and the floor.

import { banner, champion } from "./banners.js";
import { el, measured, versus, when } from "./dom.js";
import { sideClass, street } from "./figures.js";
import { fitted } from "./fit.js";
import { floor } from "./floor.js";
import { side } from "./sides.js";

const HEAVIEST = 12; // cards; a hit looks no larger past this
const SECRET_DAMAGE = 8; // for a hidden deck's last cards

/** How large a hit looks, from 0 to 1. */
export const weightOf = (damage) => Math.min(damage || SECRET_DAMAGE, HEAVIEST) / HEAVIEST;

export function fight(game, next) {
  const { sides, show, ending, portrait } = game;
  const cover = show.banner ? banner(game) : ending?.champion && champion(ending);
  const billing = fitted(".billing", game.call ? game.round : game.label);
  const [left, right] = next?.sides ?? [];
  return el(
    `.fight${when(portrait, "with-foe")}${when(sides[0].length > 1, "with-party")}`,
    cover,
    street(game.round, side(game, 0), side(game, 1), el(".centre", billing, centre(game))),
    floor(game),
    fitted(".coming", next && ["Next up: ", versus({ left, right })]),
  );
}

/** The latest call, or else the way that the next card will fly and what it would do. */
function centre({ call, stake, turn, hands }) {
  if (call?.is_safe) return el(".call.safe", fitted(".cry", call.name));
  if (call) {
    const hasNumber = call.discarded > 0 && !call.is_knockout;
    const words = hasNumber
      ? [fitted(".damage", call.discarded), fitted(".terms", call.name)]
      : fitted(".cry", call.name);
    return measured(el(".call", el(".burst"), words), { weight: weightOf(call.discarded) });
  }
  if (!hands || turn === null) return null;
  const arrows = el(".arrows", el("i"), el("i"), el("i"));
  const words = stake && [fitted(".damage", stake.damage), fitted(".terms", stake.terms)];
  return el(`.stake${sideClass(turn)}`, arrows, words);
}
