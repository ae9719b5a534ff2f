// Draws the lane between games: who is next, or the attract loop's slide.

import { STAR, sign } from "./cards.js";
import { el } from "./dom.js";

const QUIET_ZONE = 4; // the white border that a QR code needs, in modules

export function drawIdle(next, slide) {
  const draw = { title: poster, standings: rows, best_hand: poster, how_to_play: howToPlay, pages }[
    slide?.kind
  ];
  if (!draw) return el(".idle.panel", waiting(next));
  const footnote = slide.footnote && el("bdi.footnote", slide.footnote);
  return el(".idle.panel", el(".heading.fit", slide.title), draw(slide), footnote);
}

function waiting(next) {
  if (!next) return [sign(STAR), el(".heading", "The lane is quiet")];
  return [
    el(".dust", next.stage ? `Next up: ${next.stage}` : "Next up"),
    el(next.party.length > 1 ? "bdi.heading" : "bdi.verdict.fit", next.left),
    el(".poster", "v"),
    el("bdi.verdict.fit", next.right),
  ];
}

function rows(slide) {
  const row = ([name, figure]) => el("li", el("bdi.cut", name), el("span.brass", figure));
  return el("ol.rows", slide.rows.map(row));
}

function poster(slide) {
  return [sign(STAR), el(".verdict.fit", slide.headline[0])];
}

function howToPlay(slide) {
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
  return [picture, el(".footnote", address), el("p", "Join the station's network first.")];
}
