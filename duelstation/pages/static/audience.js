// The audience's page. On a wide screen it never scrolls: lists are cut to what fits.

import { keepAwake } from "./awake.js";
import { drawSheet, sheetsOf } from "./bracket.js";
import { byId, el, fill, smallPrint, standingsTable, versus, waitOf, when } from "./dom.js";
import { afterEachFont, fitAll, fitted } from "./fit.js";
import { drawGame } from "./game.js";
import { Live } from "./live.js";
import { play } from "./motion.js";
import { drawIdle } from "./slides.js";

const SHEET_MS = 8000;
const TURNS_HELD = 4; // after somebody chooses a sheet
const PHONE_ROWS = 8; // until more are asked for
const unfolded = new Set();
const state = { game: null, slide: null, queue: [], showdown: null, standings: null };
let sheet = 0;
let turnsHeld = 0;

/** A phone gets no slides, which would shift whatever its owner was reading below them. */
const slideOnShow = () => (isWide() ? state.slide : null);

function drawLane() {
  const { game, queue } = state;
  fill(byId("lane"), game ? drawGame(game, queue[0]) : drawIdle(queue[0], slideOnShow()));
  const look = game?.show.scene?.look;
  if (look) document.body.dataset.look = look;
  else delete document.body.dataset.look;
}

function drawQueue() {
  const row = (challenge, place) => {
    const [left, right] = challenge.sides;
    return el(
      `li${when(!place, "next")}`,
      el(".pair", versus({ left, right })),
      left !== challenge.left && smallPrint(challenge.left),
      el(".wait", [challenge.stage, waitOf(challenge, place)].filter(Boolean).join(" · ")),
    );
  };
  fill(
    byId("queue"),
    state.queue.length ? el("ol", state.queue.map(row)) : el("p.dust", "Nobody is waiting."),
  );
}

function drawStandings() {
  const { rows = [], evening, title, date } = state.standings || {};
  fill(
    byId("standings"),
    rows.length ? standingsTable(rows) : el("p.dust", evening ? "No results yet." : "Counting…"),
  );
  const billing = [title, date].filter(Boolean).join(" · ");
  fill(byId("evening"), billing || (evening && `Evening ${evening}`));
}

function drawShowdown() {
  const { showdown } = state;
  if (!showdown) return fill(byId("showdown"));
  const sheets = sheetsOf(showdown);
  sheet = Math.min(sheet, sheets.length - 1);
  const turn = (step, label, words) =>
    sheets.length > 1 &&
    el("button", { "aria-label": words, onclick: () => turnTo(sheet + step, TURNS_HELD) }, label);
  const title = showdown.champion ? ["Champion: ", el("bdi", showdown.champion)] : "Showdown";
  fill(
    byId("showdown"),
    el(
      "header",
      fitted(".title", title),
      el(
        "nav",
        turn(-1, "‹", "Sheet before"),
        el("span.dust", sheets[sheet].title),
        turn(1, "›", "Next sheet"),
      ),
    ),
    drawSheet(sheets[sheet]),
  );
}

function turnTo(place, hold) {
  const count = sheetsOf(state.showdown).length;
  sheet = (place + count) % count;
  turnsHeld = hold;
  draw({ showdown: true });
}

/** The first sheet from `start` on with a bout to be fought, or else the one with the final. */
function sheetDue(start) {
  const sheets = sheetsOf(state.showdown);
  const places = sheets.map((_, step) => (start + step) % sheets.length);
  return places.find((place) => sheets[place].isDue) ?? sheets.length - 1;
}

const isWide = () => getComputedStyle(document.body).overflowY === "hidden";

function cutList(id, selector, total) {
  const rows = [...byId(id).querySelectorAll(selector)];
  for (const row of rows) row.hidden = false;
  const { bottom } = byId(id).getBoundingClientRect();
  const beyond = isWide()
    ? rows.filter((row) => row.getBoundingClientRect().bottom > bottom + 1)
    : rows.slice(unfolded.has(id) ? rows.length : PHONE_ROWS);
  for (const row of beyond) row.hidden = true;
  const more = total - rows.length + beyond.length;
  const unfold = () => {
    unfolded.add(id);
    draw({});
  };
  const canUnfold = !isWide() && beyond.length > 0;
  const words = `and ${more} more`;
  const link = canUnfold ? el("button", { onclick: unfold }, words) : el("span", words);
  fill(byId(`${id}-more`), more > 0 && link);
}

/** What a wide screen shows. CSS says which of these have the whole page. */
function onStage(isPinned) {
  const shown = state.game?.kind ?? state.slide?.kind ?? "bracket";
  if (state.showdown) return isPinned ? "bracket" : shown;
  return shown === "bracket" ? "idle" : shown;
}

function draw(changed) {
  const isLaneNew = ["game", "queue", "slide"].some((part) => part in changed);
  if (isLaneNew) drawLane();
  if ("queue" in changed) drawQueue();
  if ("standings" in changed) drawStandings();
  if ("showdown" in changed) drawShowdown();
  const isPinned = location.hash === "#bracket";
  document.body.dataset.stage = onStage(isPinned);
  const swap = { href: isPinned ? "#" : "#bracket" };
  fill(
    byId("swap"),
    state.showdown && el("a", swap, isPinned ? "Follow the lane" : "Keep the bracket up"),
  );
  cutList("queue", "li", state.queue.length);
  cutList("standings", "tbody tr", state.standings?.total || 0);
  fitAll();
  if (isLaneNew) play(byId("lane"), state.game);
}

new Live((parts) => {
  if (!Object.keys(parts).length) return;
  const before = state.showdown;
  Object.assign(state, parts, { queue: parts.queue || state.queue });
  if (parts.showdown) sheet = sheetDue(parts.showdown.id === before?.id ? sheet : 0);
  draw(parts);
}).watch("/live");

setInterval(() => {
  if (!state.showdown || !isWide()) return;
  if (turnsHeld) turnsHeld -= 1;
  else if (sheetDue(sheet + 1) !== sheet) turnTo(sheetDue(sheet + 1), 0);
}, SHEET_MS);
addEventListener("resize", () => draw({ slide: true }));
addEventListener("hashchange", () => draw({}));
afterEachFont(() => draw({}));
keepAwake(isWide); // but not a spectator's phone
