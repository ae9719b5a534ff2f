// Draws the game that is on the station's screen.

import { STAR, hand, sign } from "./cards.js";
import { el, versus, when } from "./dom.js";
import { duellist, foe } from "./figures.js";
import { story } from "./story.js";

/** `next` is the challenge at the head of the queue. */
export function drawGame(game, next) {
  return { fight, check, story }[game.kind](game, next);
}

function fight(game, next) {
  const { show } = game;
  const [left, right] = game.sides.map((fighters, place) =>
    side(fighters, show.sides[place], place && game.portrait),
  );
  const sides = el(".sides", left, middle(game), right);
  return el(`.fight${when(show.has_boss, "boss-fight")}`, sides, told(game), stage(game, next));
}

/** Its room is kept while there is no line, so that the stage does not jump. */
const told = ({ portrait, told: line }) =>
  portrait && el(".told", el(`bdi${when(line.length > 100, "long")}`, line));

function stage(game, next) {
  if (game.ending) return ending(game, next);
  return game.show.opening ? opening(game.show, game.portrait) : handInPlay(game);
}

function middle({ label, turn, throw: number }) {
  return el(
    ".middle",
    el(".dust", label),
    turn === null ? sign(STAR) : el(`.pointer${when(turn, "right")}`),
    el(".poster", number && `throw ${number}`),
  );
}

function side(fighters, healths, portrait) {
  const size = fighters.length > 4 ? ".party.crowd" : when(fighters.length > 1, "party");
  return el(
    `.side${size}`,
    fighters.map((one, row) => fighter(one, healths[row], portrait)),
  );
}

function fighter({ name, count, tag, lit, out }, { bar, is_last_stand }, portrait) {
  const figures = el(`.count${when(count.length > 2, "long")}`, count);
  return el(
    `.fighter.panel${when(lit, "lit")}${when(out, "out")}${when(is_last_stand, "last-stand")}`,
    el("bdi.name.fit", name),
    portrait ? el(".portrayed", foe(portrait), figures) : figures,
    el(".tag.fit", [tag, is_last_stand && "LAST STAND"].filter(Boolean).join(" · ")),
    bar ? healthBar(bar) : el(".bar.hidden-count", "? ? ?"),
  );
}

function healthBar({ cards, full, at_stake }) {
  const part = (name, size) => {
    const element = el(name);
    element.style.flex = `0 0 ${(100 * size) / Math.max(1, full)}%`;
    return element;
  };
  const bar = el(
    ".bar",
    part(".safe", cards - at_stake),
    at_stake > 0 && part(".at-stake", at_stake),
    el(".draining"),
  );
  bar.dataset.full = full;
  return bar;
}

function opening({ has_boss, opening: { counted, paces, records } }, portrait) {
  const gap = el(".gap");
  gap.style.width = `${counted && (100 * counted) / paces}%`;
  const words = has_boss ? "Take your places" : "Back to back";
  return el(
    ".opening.panel",
    el(".walk", duellist(), gap, has_boss ? foe(portrait) : duellist(), el(".pace", counted || "")),
    el(
      ".records",
      records.some(Boolean) ? records.map((record) => el("", record)) : el(".dust", words),
    ),
  );
}

function ending({ ending: { verdict, words }, show: { champion, memories } }, next) {
  const memory = ({ heading, what, whose }) =>
    el("", el(".dust", heading), el(".poster", what), el("bdi.cut", whose));
  const nextUp = next && el("", el(".dust", "Next up"), el("", versus(next)));
  return el(
    ".ending.panel.lit",
    el(".verdict.fit", champion ? [el("bdi", champion), " is the champion!"] : verdict),
    el("p", words),
    el(".memories", memories.map(memory), nextUp),
  );
}

function handInPlay({ heading, cards, stake, call }) {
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
  const isDecided = game.result && game.show.is_settled;
  const verdict = [
    el(`.call${when(game.passed, "safe")}`, game.passed ? "Passed" : "Failed"),
    el("p", game.told ? `${game.result}. ${game.told}` : `with ${game.result}`),
  ];
  const whose = game.player && [": ", el("bdi", game.player)];
  const waiting = game.result ? `${game.result}?` : "Shuffle, draw and show.";
  return el(
    ".check",
    el(".heading.fit", el("bdi", game.name || "Skill check"), whose),
    el(
      ".terms.fit",
      game.terms,
      game.specialty && el("span.dust", " · ", el("bdi", game.specialty)),
    ),
    hand(game.cards),
    el(`.meaning.panel${when(isDecided, "lit")}`, isDecided ? verdict : el("p", waiting)),
  );
}
