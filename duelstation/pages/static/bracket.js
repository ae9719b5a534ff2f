// Draws a showdown, on sheets of at most eight players so that a crowd can read every name.

import { el, when } from "./dom.js";
import { sideClass } from "./figures.js";
import { fitted } from "./fit.js";

const ROUNDS = 3;
const BOUTS = 2 ** (ROUNDS - 1);

const isDue = (bout) => bout.sides.every(Boolean) && !bout.winner && !bout.is_bye;
/** Whoever has a bye is first shown in the round after it. */
const isBye = (bout) => bout.is_bye && !bout.sides.every(Boolean) && !bout.absent.some(Boolean);

/** Each early round in parts, with where they lead, and then the last rounds. */
export function sheetsOf({ rounds }) {
  const parts = rounds.slice(0, -ROUNDS).flatMap(({ name, bouts }, first) => {
    const all = Array.from({ length: bouts.length / BOUTS }, (_, part) =>
      rounds.slice(first, first + ROUNDS).map((round, depth) => {
        const size = BOUTS / 2 ** depth;
        return { name: round.name, bouts: round.bouts.slice(part * size, (part + 1) * size) };
      }),
    );
    const fought = all.filter(([round]) => !round.bouts.every(isBye));
    return fought.map((columns, part) => ({
      title: fought.length > 1 ? `${name}, part ${part + 1} of ${fought.length}` : name,
      rounds: columns,
      isDue: columns[0].bouts.some(isDue),
    }));
  });
  const last = rounds.slice(-ROUNDS);
  const title = parts.length ? "The last eight" : "";
  return [...parts, { title, rounds: last, isDue: last.some(({ bouts }) => bouts.some(isDue)) }];
}

/** A last round that nobody has reached gives up its room to the names. */
export function drawSheet({ rounds }) {
  const isReached = ({ bouts }) => bouts.some((bout) => bout.sides.some(Boolean));
  const column = (round, depth) => {
    const slot = (bout) => (!depth && isBye(bout) ? el(".slot.unused") : drawBout(bout));
    const bouts = el(".bouts", round.bouts.map(slot));
    return el(`.round${when(!isReached(round), "unknown")}`, el("h3", round.name), bouts);
  };
  const shown = rounds.filter((round, depth) => depth < ROUNDS - 1 || isReached(round));
  return el(`.bracket${when(rounds.length < ROUNDS, "roomy")}`, shown.map(column));
}

function drawBout(bout) {
  const line = (name, side) => {
    if (!name) return fitted(".dust", bout.is_bye && "bye");
    if (bout.absent[side]) return fitted(".lost", "absent: ", el("bdi", name));
    if (bout.winner) return fitted(bout.winner === name ? ".won" : ".lost", name);
    return fitted(isDue(bout) ? sideClass(side) : "", name);
  };
  return el(
    `.slot${when(!bout.sides.some(Boolean), "unknown")}`,
    el(`.bout.panel${when(isDue(bout), "due")}`, bout.sides.map(line)),
  );
}
