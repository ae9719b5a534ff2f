// Plays a game's latest events over what game.js has drawn, which is already the true state.
// Nothing here flashes or shakes more than three times a second.

import { STAR, sign } from "./cards.js";
import { el } from "./dom.js";

const FLIGHT_MS = 280;
const HITS = ["hit", "won_on_show", "self_hit"];
const RAIN = { pieces: 36, spell: 2200, signs: 4 };
const CHAMPIONS_RAIN = { pieces: 120, spell: 10000, signs: 5 }; // the fifth sign is the star
const prefersLess = matchMedia("(prefers-reduced-motion: reduce)");
let latest = null; // the cue last seen, and when it came

/** Call it after each drawing. A cue that is drawn again carries on from where it had got to. */
export function play(lane, show) {
  const number = show?.cue.number ?? null;
  // A page that has just opened does not replay what happened before it came.
  if (number !== latest?.number) latest = { number, at: latest ? performance.now() : -Infinity };
  if (!show || show.motion === "off" || prefersLess.matches || latest.at === -Infinity) return;
  const has = (...kinds) => kinds.some((kind) => show.cue.kinds.includes(kind));
  if (has("undone")) return;
  const stage = new Stage(lane, performance.now() - latest.at, show.motion === "gentle");
  if (has("paced")) walk(stage, show.opening);
  if (has("draw_called")) callDraw(stage);
  if (has("hand_shown")) deal(stage);
  if (has("rare_hand")) burstStars(stage, ".shown", 300);
  if (show.throw && has(...HITS, "dodge", "flourish")) throwCard(stage, show.throw, has);
  if (has("knockout")) for (const place of show.just_out) scatterCards(stage, stage.fighter(place));
  if (has("last_stand")) beatHearts(stage);
  if (has("victory")) rainSigns(stage, has("champion"));
  if (has("check_passed", "check_failed")) reveal(stage, has("check_passed"));
  if (show.scene) playStory(stage, show.scene.stage.mood, has);
}

class Stage {
  constructor(lane, elapsed, isGentle) {
    this.lane = lane;
    this.elapsed = elapsed;
    this.isGentle = isGentle;
    this.props = lane.appendChild(el(".props", { "aria-hidden": true }));
  }

  one(selector) {
    return this.lane.querySelector(selector);
  }

  all(selector) {
    return [...this.lane.querySelectorAll(selector)];
  }

  fighter([side, row]) {
    return this.all(".side")[side].children[row];
  }

  /** An element's middle, in pixels from the lane's corner. */
  middle(element) {
    const box = element.getBoundingClientRect();
    const lane = this.lane.getBoundingClientRect();
    return [box.x - lane.x + box.width / 2, box.y - lane.y + box.height / 2];
  }

  move(element, frames, duration, delay = 0, options = { fill: "backwards" }) {
    if (!element) return;
    element.animate(frames, { duration, delay, ...options }).currentTime = this.elapsed;
  }

  /** A prop is seen only while it goes along its path of [x, y] places. */
  fly(prop, path, duration, delay = 0, turns = 0, easing = "linear") {
    const frames = path.map(([x, y], step) => ({
      visibility: "visible",
      translate: `calc(${x}px - 50%) calc(${y}px - 50%)`,
      rotate: `${this.isGentle ? 0 : (turns * step) / (path.length - 1)}turn`,
    }));
    this.move(this.props.appendChild(prop), frames, duration, delay, { easing });
  }
}

const cardBack = () => el(".card-back", sign(STAR));
const stamp = (stage, element, delay) => stage.move(element, { scale: [0, 1.15, 1] }, 300, delay);

function walk(stage, opening) {
  stamp(stage, stage.one(".pace"), 0);
  if (!opening) return;
  const before = `${(100 * (opening.counted - 1)) / opening.paces}%`;
  stage.move(stage.one(".gap"), [{ width: before, offset: 0 }], 450);
}

function callDraw(stage) {
  const word = el(".draw.panel.lit", "Draw!");
  const place = stage.middle(stage.one(".play") || stage.lane);
  stage.fly(word, [place, place], 1100);
  stamp(stage, word, 0);
}

function deal(stage, selector = ".hand .card") {
  const frames = { translate: ["0 -1.5em", "0 0"], opacity: [0, 1] };
  stage.all(selector).forEach((card, place) => stage.move(card, frames, 250, 60 * place));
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

function throwCard(stage, { from, at, lost }, has) {
  const target = stage.fighter(at);
  const start = stage.middle(stage.fighter(from));
  const end = stage.middle(target);
  const [startX, startY] = start;
  const [endX] = end;
  const across = stage.lane.clientWidth / 2;
  let path = [start, [across, startY - target.clientHeight / 4], end];
  if (has("dodge")) path = [start, [endX, 0], [2 * endX - startX, -100]];
  if (has("flourish")) path = [start, end, [across, stage.lane.clientHeight]];
  const flight = has("hit", "won_on_show") ? FLIGHT_MS : 2 * FLIGHT_MS;
  stage.fly(cardBack(), path, flight, 0, flight / FLIGHT_MS);
  if (has(...HITS)) land(stage, target, lost, flight);
  else if (has("dodge") && !stage.isGentle)
    stage.move(target, { translate: ["0 0", "0 2.5em", "0 0"] }, 600);
}

function land(stage, target, lost, delay) {
  const [x, y] = stage.middle(target);
  const shake = { translate: ["0 0", "1.2em 0", "-0.8em 0", "0.3em 0", "0 0"] };
  if (!stage.isGentle) stage.move(target, shake, 700, delay);
  if (!lost) return;
  const share = (100 * lost) / (target.querySelector(".bar").dataset.full || Infinity);
  stage.move(target.querySelector(".draining"), { width: [`${share}%`, "0%"] }, 800, delay + 200);
  const side = x + (x < stage.lane.clientWidth / 2 ? 0.5 : -0.5) * target.clientWidth;
  const rise = [y, y - target.clientHeight / 4].map((height) => [side, height]);
  stage.fly(el(".loss", `-${lost}`), rise, 1100, delay, 0, "ease-out");
}

function scatterCards(stage, source) {
  if (stage.isGentle) return;
  const [x, y] = stage.middle(source);
  for (let card = -4; card <= 4; card++) {
    const step = (card * stage.lane.clientWidth) / 30;
    const top = [x + step, y * (0.2 + 0.15 * Math.abs(card % 3))];
    const path = [[x, y], top, [x + 2.5 * step, 1.2 * stage.lane.clientHeight]];
    stage.fly(cardBack(), path, 1600, FLIGHT_MS, card / 2);
  }
}

function beatHearts(stage) {
  const swell = { outlineWidth: ["0.3em", "0.8em", "0.3em"] };
  for (const one of stage.all(".last-stand")) stage.move(one, swell, 900, 600, { iterations: 3 });
}

function rainSigns(stage, isChampion) {
  if (stage.isGentle) return;
  const { pieces, spell, signs } = isChampion ? CHAMPIONS_RAIN : RAIN;
  for (let piece = 0; piece < pieces; piece++) {
    // Steps of the golden ratio scatter the pieces evenly, and alike at each drawing.
    const x = ((piece * 0.618) % 1) * stage.lane.clientWidth;
    const which = piece % signs;
    const fall = [-20, stage.lane.clientHeight + 20].map((y) => [x, y]);
    const colour = ["", ".ember", ".ember", "", ".brass"][which];
    stage.fly(el(`.spark${colour}`, sign(which)), fall, 2600, 1000 + (spell * piece) / pieces, 1);
  }
}

function reveal(stage, hasPassed) {
  stamp(stage, stage.one(".check .call"), 600);
  if (hasPassed) burstStars(stage, ".check .meaning", 600);
}

function playStory(stage, mood, has) {
  const result = stage.one(".result");
  if (has("card_turned", "die_rolled", "tokens_moved")) deal(stage, ".piece.new");
  if (has("card_turned", "die_rolled", "tokens_moved", "went_well", "went_badly", "death"))
    stamp(stage, result, 0);
  if (has("went_well", "epic_moment") && ["good", "epic"].includes(mood))
    burstStars(stage, ".happening .words", 100);
  if (has("death")) scatterCards(stage, result);
  if (has("epic_moment") || (has("story_ended") && mood !== "death")) rainSigns(stage, false);
}
