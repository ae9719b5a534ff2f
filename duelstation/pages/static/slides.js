// Draws the lane between games: who is next, a showdown's draw, or the attract loop's slide.

import { STAR, sign } from "./cards.js";
import { el } from "./dom.js";
import { figure, sideClass, street } from "./figures.js";
import { fitted } from "./fit.js";

const QUIET_ZONE = 4; // the white border that a QR code needs, in modules
const BODIES = { title: poster, best_hand: poster, standings: rows, how_to_play: how, pages, draw };

export function drawIdle(next, slide) {
  if (slide?.kind === "next_up") return bill(slide);
  const body = BODIES[slide?.kind];
  if (body) {
    const { title, footnote } = slide;
    return el(".slide", fitted(".title", title), body(slide), fitted(".footnote", footnote));
  }
  if (!next) return el(".slide.quiet", poster({ headline: ["The lane is quiet"] }));
  const title = next.stage ? `Next up: ${next.stage}` : "Next up";
  return bill({ title, headline: next.sides, round: next.stage });
}

/** Announces a fight, in the street where it will be fought. */
function bill({ title, headline, round, footnote }) {
  const [left, right] = headline.map((_, side) => el(sideClass(side), figure()));
  return el(
    ".bill",
    street(round, fitted(".title", title), left, fitted(".v", "v"), right),
    headline.map((name, side) => fitted(`.name${sideClass(side)}`, name)),
    fitted(".footnote", footnote),
  );
}

function draw(slide) {
  const pair = ([left, right]) =>
    el(
      "li",
      fitted(".left", left),
      fitted("", right && "v"),
      right ? fitted(".right", right) : fitted(".dust", "has a bye"),
    );
  return el("ol.pairs", slide.rows.map(pair));
}

function rows(slide) {
  const row = ([name, figures]) => el("li", fitted("", name), el("span.brass", figures));
  return el("ol.rows", slide.rows.map(row));
}

function poster(slide) {
  return el(".placard", sign(STAR), fitted("", slide.headline[0]));
}

function how(slide) {
  const steps = slide.headline.map((step) => el("li", step));
  return el(".how", el("ol.steps", steps), el("", el(".dust", "Damage"), rows(slide)));
}

function pages({ link: { address, code } }) {
  const size = code.length + 2 * QUIET_ZONE;
  const picture = el("canvas.code", { width: size, height: size });
  const pen = picture.getContext("2d");
  code.forEach((row, y) =>
    row.forEach((isDark, x) => isDark && pen.fillRect(x + QUIET_ZONE, y + QUIET_ZONE, 1, 1)),
  );
  return el(".link", picture, fitted("", address), el("p", "Join the station's network first."));
}
