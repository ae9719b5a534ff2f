// Draws the game that is on the station's screen.

import { hand } from "./cards.js";
import { el, when } from "./dom.js";
import { fight } from "./fight.js";
import { fitted } from "./fit.js";
import { story } from "./story.js";

/** `next` is the challenge at the head of the queue. */
export function drawGame(game, next) {
  return { fight, check, story }[game.kind](game, next);
}

function check(game) {
  const isDecided = game.result && game.show.is_settled;
  const waiting = game.result ? `${game.result}?` : "Shuffle, draw and show.";
  const outcome = game.told ? `${game.result}. ${game.told}` : `with ${game.result}`;
  const whose = game.player && [": ", el("bdi", game.player)];
  const specialty = game.specialty && el("span.dust", " · ", el("bdi", game.specialty));
  const verdict = isDecided && (game.passed ? "Passed" : "Failed");
  return el(
    ".check",
    fitted(".title", el("bdi", game.name || "Skill check"), whose),
    fitted(".terms", game.terms, specialty),
    hand(game.cards),
    fitted(`.verdict${when(game.passed, "passed")}`, verdict),
    fitted(".outcome", isDecided ? outcome : waiting),
  );
}
