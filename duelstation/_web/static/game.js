// Draws the game that is on the station's screen.

import { STAR, card, hand, sign } from "./cards.js";
import { el, when } from "./dom.js";

export function drawGame(game) {
  return { fight, check, story }[game.kind](game);
}

function fight(game) {
  const middle = el(
    ".middle",
    el(".dust", game.label),
    game.turn === null ? sign(STAR) : el(`.pointer${when(game.turn, "right")}`),
    el(".poster", game.throw && `throw ${game.throw}`),
  );
  const [left, right] = game.sides.map(side);
  return el(".fight", el(".sides", left, middle, right), game.ending ? ending(game) : play(game));
}

function side(fighters) {
  const size = fighters.length > 4 ? ".party.crowd" : when(fighters.length > 1, "party");
  return el(
    `.side${size}`,
    fighters.map((one) =>
      el(
        `.fighter.panel${when(one.lit, "lit")}${when(one.out, "out")}`,
        el("bdi.name.fit", one.name),
        el(`.count${when(one.count.length > 2, "long")}`, one.count),
        el(".tag.fit", one.tag),
      ),
    ),
  );
}

function ending({ ending: { verdict, words } }) {
  return el(".ending.panel.lit", el(".verdict.fit", verdict), el("p", words));
}

function play({ heading, cards, stake, call }) {
  const shown = el(".shown", el(".heading.fit", heading), cards.length > 0 && hand(cards));
  if (stake) {
    const terms = [el(".dust", stake.terms), el(".damage", stake.damage), el("p.fit", stake.words)];
    return el(".play", shown, el(".meaning.panel", terms));
  }
  if (!call) return el(".play", shown);
  const name = el(`.call.fit${when(call.is_safe, "safe")}`, call.name);
  return el(
    ".play.called",
    shown,
    el(
      ".meaning.panel.lit",
      name,
      call.lines.map((line) => el("p.fit", line)),
    ),
  );
}

function check(game) {
  const verdict = game.result && [
    el(`.call${when(game.passed, "safe")}`, game.passed ? "Passed" : "Failed"),
    el("p", `with ${game.result}`),
  ];
  return el(
    ".check",
    el(".heading.fit", "Skill check", game.player && [": ", el("bdi", game.player)]),
    el(
      ".terms.fit",
      game.terms,
      game.specialty && el("span.dust", " · ", el("bdi", game.specialty)),
    ),
    hand(game.cards),
    el(`.meaning.panel${when(verdict, "lit")}`, verdict || el("p", "Shuffle, draw and show.")),
  );
}

function story(game) {
  const [done, steps] = game.track;
  const marks = Array.from({ length: steps }, (_, step) =>
    el(`span.step${when(step <= done, "done")}${when(step === done, "now")}`),
  );
  const panels = game.panels.map((panel) =>
    el(
      `.panel${when(panel.active, "lit")}${when(panel.out, "out")}`,
      el(".top", el("bdi.cut", panel.name), el("span", panel.figure)),
      panel.detail.split("\n").map((line) => el(".dust.cut", line)),
    ),
  );
  return el(
    ".story",
    el(
      "header",
      el(".heading", game.title),
      el(".status.dust.fit", game.status),
      el(".marks", marks, game.tokens.map(card)),
    ),
    panels.length > 0 && el(`.players${when(panels.length > 8, "crowd")}`, panels),
    el(
      ".entries.panel",
      el("", game.entries.length ? game.entries.map(entry) : el("p.dust", game.blurb)),
    ),
    el(".question.panel.lit", game.question),
  );
}

function entry({ text, card: shown, depth, heading }) {
  const line = el(`.entry${when(heading, "brass")}`, shown && card(shown), el("span", text));
  line.style.setProperty("--depth", Math.min(depth, 12));
  return line;
}
