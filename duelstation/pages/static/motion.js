// Plays a game's latest events. Nothing flashes or shakes more than three times a second.

import { Animator } from "./animator.js";
import { fall, playBlow, scatterCards } from "./blows.js";
import { STAR, sign } from "./cards.js";
import { el } from "./dom.js";

const RAIN = { pieces: 36, spell: 2200, signs: 4 };
const CHAMPIONS_RAIN = { pieces: 120, spell: 10000, signs: 5 }; // the fifth sign is the star
const prefersLess = matchMedia("(prefers-reduced-motion: reduce)");
const clocks = new Map(); // what each last saw, and when that came

/** A page that has just opened does not replay what happened before it came. */
function since(clock, seen) {
  const last = clocks.get(clock);
  if (!last || last.seen !== seen)
    clocks.set(clock, { seen, at: last ? performance.now() : -Infinity });
  return performance.now() - clocks.get(clock).at;
}

/** Call it after each drawing. Each part keeps its own time, so no news cuts another short. */
export function play(lane, game) {
  const { show, ending } = game ?? {};
  const part = (clock, seen, player) => {
    const elapsed = since(clock, seen);
    if (!seen || elapsed === Infinity || show.motion === "off" || prefersLess.matches) return;
    player(new Animator(lane, elapsed, show.motion === "gentle"));
  };
  const banner = show?.banner;
  part("blow", show?.blow?.number, (stage) => playBlow(stage, show.blow));
  part("cue", show?.cue.number, (stage) => playCue(stage, game));
  part("banner", banner && banner.title + banner.line, (stage) => playBanner(stage, banner));
  part("ending", !banner && ending?.verdict, (stage) => playEnding(stage, ending));
}

function playCue(stage, { show, opening, turn }) {
  const has = (...kinds) => kinds.some((kind) => show.cue.kinds.includes(kind));
  if (has("undone")) return;
  if (has("paced") && opening) walk(stage, opening);
  if (has("draw_called")) callDraw(stage);
  if (has("hand_shown")) deal(stage, ":is(.due, .check) .card:not(.empty)", `${turn ? 1 : -1}em 0`);
  if (has("check_passed", "check_failed")) stage.stamp(stage.one(".check .verdict"), 600);
  if (has("check_passed")) burstStars(stage, ".check .verdict", 600);
  if (show.scene) playStory(stage, show.scene.stage.mood, has);
}

function walk(stage, { paces }) {
  stage.stamp(stage.one(".pace"));
  stage.all(".walking .figure").forEach((figure, side) => {
    const step = ((side ? -1 : 1) * (figure.parentNode.clientWidth - figure.clientWidth)) / paces;
    stage.move(figure, { translate: [`${step}px 0`, "0 0"] }, 450, 0, { easing: "ease-in-out" });
  });
}

function callDraw(stage) {
  const word = el("span", "Draw!");
  const cry = stage.one(".floor").appendChild(el(".draw", word));
  stage.move(cry, { visibility: ["visible", "visible"] }, 1100);
  stage.stamp(word);
}

function deal(stage, selector, from) {
  const frames = { translate: [from, "0 0"], opacity: [0, 1] };
  stage.all(selector).forEach((card, place) => stage.move(card, frames, 250, 60 * place));
}

function playBanner(stage, { kind, place: [side] }) {
  stage.stamp(stage.one(".banner .title"));
  const figure = stage.one(".banner .figure");
  if (kind === "rare_hand") burstStars(stage, ".banner", 100);
  if (stage.isGentle || !figure) return;
  if (kind === "knockout") {
    scatterCards(stage, stage.middle(figure), 12, side, 0, 100);
    fall(stage, figure, 200);
  } else {
    const heartbeat = { outlineWidth: ["0.4em", "1.2em", "0.4em"] };
    stage.move(stage.one(".banner"), heartbeat, 900, 0, { iterations: 2 });
  }
}

function playEnding(stage, { side, champion }) {
  if (side === null) return;
  stage.stamp(stage.one(champion ? ".banner .line" : ".verdict"));
  rainSigns(stage, champion ? CHAMPIONS_RAIN : RAIN);
}

function burstStars(stage, selector, delay) {
  const source = stage.one(selector);
  if (stage.isGentle || !source) return;
  const [x, y] = stage.middle(source);
  for (let star = 0; star < 14; star++) {
    const turn = (star * Math.PI) / 7;
    const reach = source.clientWidth * (star % 2 ? 0.35 : 0.5);
    const end = [x + reach * Math.cos(turn), y + 0.6 * reach * Math.sin(turn)];
    stage.fly(el(".spark.brass", sign(STAR)), [[x, y], end], 1200, delay, 1, "ease-out");
  }
}

function rainSigns(stage, { pieces, spell, signs }) {
  if (stage.isGentle) return;
  const { clientWidth: width, clientHeight: height } = stage.lane;
  for (let piece = 0; piece < pieces; piece++) {
    const x = ((piece * 0.618) % 1) * width;
    const which = piece % signs;
    const path = [-20, height + 20].map((y) => [x, y]);
    const colour = ["", ".ember", ".ember", "", ".brass"][which];
    stage.fly(el(`.spark${colour}`, sign(which)), path, 2600, 300 + (spell * piece) / pieces, 1);
  }
}

function playStory(stage, mood, has) {
  const result = stage.one(".result");
  if (has("card_turned", "die_rolled", "tokens_moved")) deal(stage, ".piece.new", "0 -1.5em");
  if (has("card_turned", "die_rolled", "tokens_moved", "went_well", "went_badly", "death"))
    stage.stamp(result);
  if (has("went_well", "epic_moment") && ["good", "epic"].includes(mood))
    burstStars(stage, ".happening .words", 100);
  if (has("death") && result) scatterCards(stage, stage.middle(result), 9, null, 0, 300);
  if (has("epic_moment") || (has("story_ended") && mood !== "death")) rainSigns(stage, RAIN);
}
