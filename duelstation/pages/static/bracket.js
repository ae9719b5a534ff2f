// Draws a showdown, on sheets of at most sixteen players so that every name can be read.

import { el, when } from "./dom.js";

const ROUNDS = 4;
const BOUTS = 2 ** (ROUNDS - 1);

/** The sections of the first rounds, and then the last rounds. */
export function sheetsOf({ rounds }) {
  const count = rounds.length > ROUNDS ? rounds[0].bouts.length / BOUTS : 0;
  const sections = Array.from({ length: count }, (_, section) => ({
    title: `Section ${section + 1} of ${count}`,
    rounds: rounds.slice(0, ROUNDS).map(({ name, bouts }, place) => {
      const size = BOUTS / 2 ** place;
      return { name, bouts: bouts.slice(section * size, (section + 1) * size) };
    }),
  }));
  return [...sections, { title: count ? "Last sixteen" : "", rounds: rounds.slice(-ROUNDS) }];
}

const isDue = (bout) => bout.sides.every(Boolean) && !bout.winner && !bout.is_bye;
export const hasBoutDue = (sheet) => sheet.rounds.some((round) => round.bouts.some(isDue));

export function drawSheet({ rounds }) {
  const column = ({ name, bouts }) =>
    el(".round", el("h3", name), el(".bouts", bouts.map(drawBout)));
  return el(`.bracket${when(rounds.length < ROUNDS, "small")}`, rounds.map(column));
}

function drawBout(bout) {
  const line = (name, side) => {
    if (!name) return el(".side-name.faint", bout.is_bye ? "bye" : "\u00a0");
    if (bout.absent[side]) return el(".side-name.fit.lost", "absent: ", el("bdi", name));
    const fate = bout.winner === name ? "won" : "lost";
    return el(`bdi.side-name.fit${when(bout.winner, fate)}`, name);
  };
  return el(".slot", el(`.bout.panel${when(isDue(bout), "due")}`, bout.sides.map(line)));
}
