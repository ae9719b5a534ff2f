// Draws a story game's scene: its notes, its seats, its stage and its question.

import { DIAMONDS, card, sign } from "./cards.js";
import { el, when } from "./dom.js";

const MOST_LAID = 8;
const MOST_READ = 12;
const MOST_NOTES = 6;
// The places of a die's pips, in a grid of three by three.
const PIPS = [[4], [0, 8], [0, 4, 8], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

export function story({ title, question, show: { scene } }) {
  const { notes, seats, order } = scene;
  const [done, steps] = scene.track;
  const marks = Array.from({ length: steps }, (_, step) =>
    el(`span.step${when(step <= done, "done")}${when(step === done, "now")}`),
  );
  const turn = (name) =>
    el(`bdi.turn.cut${when(seats.find((one) => one.name === name).is_active, "now")}`, name);
  return el(
    ".story",
    el(
      "header",
      el(".heading", title),
      el(".status.fit", scene.status),
      el(".marks", marks, scene.aces.map(card)),
    ),
    notes.length > 0 && el(".notes", notes.slice(0, MOST_NOTES).map(note), order.map(turn)),
    seats.length > 0 && el(`.seats${when(seats.length > 5, "crowd")}`, seats.map(seat)),
    stage(scene.stage),
    el(".question.panel.lit", question),
  );
}

function note({ label, text, suit }) {
  return el(
    ".note",
    suit !== null && sign(suit),
    el("span.brass", label),
    text && el("bdi", text.replaceAll("\n", " · ")),
  );
}

function seat({ name, role, traits, bonds, tokens, health, is_active, is_out }) {
  let holdings = [el(".traits", traits.map(trait)), el(".bonds", bonds.map(bond))];
  if (health) holdings = [healthBar(health), el(".numbers", traits.map(number))];
  if (tokens !== null)
    holdings = [
      el(
        ".tokens",
        { role: "img", "aria-label": `${tokens} tokens` },
        Array.from({ length: tokens }, token),
      ),
      traits.map(({ value }) => el(".dust.cut", sign(DIAMONDS), " ", value)),
    ];
  const figure = health ? health.join("/") : tokens;
  return el(
    `.seat.panel${when(is_active, "lit")}${when(is_out, "out")}`,
    el(".top", el("bdi.poster.cut", name), el("span", figure)),
    el(".role.dust.cut", role),
    holdings,
  );
}

const token = () => el("span.token");

const trait = ({ label, value, is_gone }) =>
  el(
    `.cut${when(is_gone, "gone")}${when(value.startsWith("-"), "ember")}`,
    value,
    " ",
    el("bdi", label),
  );

const bond = ({ label, value, is_gone }) =>
  el(`.cut.dust${when(is_gone, "gone")}`, label.toLowerCase(), " ", el("bdi", value));

const number = ({ label, value, card: held, is_gone }) =>
  el(when(is_gone, "faint"), el("bdi.cut.dust", label), el("", value), held && card(held));

function healthBar([left, full]) {
  const filled = el(".safe");
  filled.style.flex = `0 0 ${(100 * left) / Math.max(1, full)}%`;
  return el(".bar", filled);
}

function stage({ heading, pieces, result, detail, mood, settled }) {
  const isReading = pieces.some((one) => one.meaning);
  const all = pieces.map((one, place) => piece(one, place >= settled, isReading));
  const shown = isReading ? all.slice(0, MOST_READ) : all.slice(-MOST_LAID);
  const size = when(shown.length > (isReading ? 3 : 4), "many") + when(shown.length > 6, "crowd");
  const table = el(`.pieces${size}`, shown);
  const words = el(
    ".words",
    el(".dust.fit", heading),
    el(".result.fit", { "data-mood": mood }, result),
    el("p", detail),
  );
  return el(`.happening${when(isReading, "reading")}`, words, shown.length > 0 && table);
}

function piece(one, isNew, isReading) {
  const words = isReading ? [one.caption, one.meaning].filter(Boolean).join(". ") : one.caption;
  const selector = `.piece${when(isNew, "new")}${when(isReading, "panel")}`;
  return el(selector, face(one), el(isReading ? "span" : "bdi.cut", words));
}

function face({ card: shown, die, is_hostile, is_token, figure }) {
  if (shown) return card(shown);
  if (is_token) return token();
  if (die === null) return figure && el("span.term", figure);
  const pips = PIPS[die - 1]?.map((place) => {
    const pip = el("span.pip");
    pip.style.gridArea = `${Math.floor(place / 3) + 1} / ${(place % 3) + 1}`;
    return pip;
  });
  const label = { role: "img", "aria-label": `A die showing ${die}` };
  return el(`span.die${when(is_hostile, "hostile")}`, label, pips || el("span.face", die));
}
