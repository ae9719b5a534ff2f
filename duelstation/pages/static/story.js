// Draws a story game's scene: its notes, its seats, its stage and its question.

import { DIAMONDS, card, sign } from "./cards.js";
import { el, when } from "./dom.js";
import { afterEachFont } from "./fit.js";

const MOST_LAID = 8;
const LONG_RESULT = 20; // letters
const MOST_NOTES = 4;
// What a crowded board on a projector gives up, one after another, until it fits.
const SQUEEZES = ["small", "smaller", "plain", "bare"];
// The places of a die's pips, in a grid of three by three.
const PIPS = [[4], [0, 8], [0, 4, 8], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

export function story({ title, question, show: { scene } }) {
  const { notes, seats, order, hint, invitation } = scene;
  const [done, steps] = scene.track;
  const marks = Array.from({ length: steps }, (_, step) =>
    el(`span.step${when(step <= done, "done")}${when(step === done, "now")}`),
  );
  const turn = (name) => el(`bdi.turn${when(name === scene.turn, "now")}`, name);
  const more = notes.length - MOST_NOTES;
  queueMicrotask(fitBoard);
  return el(
    ".story",
    el(
      "header",
      el(".heading", title),
      el(".status", scene.status),
      el(".marks", marks, scene.aces.map(card)),
    ),
    notes.length > 0 &&
      el(
        ".notes",
        notes.slice(0, MOST_NOTES).map(note),
        more > 0 && el(".dust", `and ${more} more`),
        order.map(turn),
      ),
    seats.length > 0 && el(".seats", seats.map(seat)),
    stage(scene.stage),
    el(
      ".question.panel.lit",
      el("p", question),
      hint && el("p.aside", hint),
      invitation && el("p.aside.brass", invitation),
    ),
  );
}

function fitBoard() {
  const board = document.querySelector(".story");
  if (!board) return;
  board.classList.remove(...SQUEEZES);
  for (const squeeze of SQUEEZES)
    if (board.scrollHeight > board.clientHeight + 1) board.classList.add(squeeze);
}

addEventListener("resize", fitBoard);
afterEachFont(fitBoard);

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
      traits.map(({ value }) => el(".theme.dust", sign(DIAMONDS), " ", value)),
    ];
  const figure = health ? health.join("/") : tokens;
  return el(
    `.seat.panel${when(is_active, "lit")}${when(is_out, "out")}`,
    el(".top", el("bdi.poster", name), el("span", figure)),
    el(".role.dust", role),
    holdings,
  );
}

const token = () => el("span.token");

const trait = ({ label, value, is_gone }) =>
  el(
    `${when(is_gone, "gone")}${when(value.startsWith("-"), "ember")}`,
    value,
    " ",
    el("bdi", label),
  );

const bond = ({ label, value, is_gone }) =>
  el(`.dust${when(is_gone, "gone")}`, label.toLowerCase(), " ", el("bdi", value));

const number = ({ label, value, card: held, is_gone }) =>
  el(when(is_gone, "faint"), el("bdi.dust", label), el("span", value), held && card(held));

function healthBar([left, full]) {
  const filled = el(".safe");
  filled.style.flex = `0 0 ${(100 * left) / Math.max(1, full)}%`;
  return el(".bar", filled);
}

function stage({ heading, pieces, result, detail, mood, settled }) {
  const isReading = pieces.some((one) => one.meaning);
  const all = pieces.map((one, place) => piece(one, place >= settled, isReading));
  const shown = isReading ? all : all.slice(-MOST_LAID);
  const size = when(shown.length > (isReading ? 3 : 4), "many");
  const table = el(`.pieces${size}`, shown);
  const words = el(
    ".words",
    el(".dust", heading),
    el(`.result${when(result.length > LONG_RESULT, "long")}`, { "data-mood": mood }, result),
    el(`p${when(detail.includes("\n"), "account")}`, detail),
  );
  return el(`.happening${when(isReading, "reading")}`, words, shown.length > 0 && table);
}

function piece(one, isNew, isReading) {
  const selector = `.piece${when(isNew, "new")}${when(isReading, "panel")}`;
  const words = isReading
    ? [el(".brass", one.caption), one.meaning]
    : [el("bdi.whose", one.whose), el("bdi", one.caption)];
  return el(selector, face(one), el(".label", words));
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
