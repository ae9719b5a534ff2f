// Plays a call: the thrown card, and what it does to the one that it is thrown at.

import { card } from "./cards.js";
import { el } from "./dom.js";
import { weightOf } from "./fight.js";
import { sideClass } from "./figures.js";

const FLIGHT_MS = 280; // the station's sound effects land at the same time
const MOST_SCATTERED = 12;

const cardBack = (side) => el(`.flying${sideClass(side)}`, card(null));

export function playBlow(stage, { kinds, from, at, lost }) {
  if (!kinds.length || !at || !stage.one(".throwing") || stage.one(".banner")) return;
  const fighterAt = ([side, row]) => stage.all(".side")[side].children[row];
  const bodyAt = (place) => fighterAt(place).querySelector(".figure") ?? fighterAt(place);
  const target = bodyAt(at);
  const away = at[0] ? 1 : -1;
  const end = stage.middle(target);
  const path = pathOf(stage, kinds, stage.middle(bodyAt(from)), end);
  const lands = kinds.includes("self_hit") ? 2 * FLIGHT_MS : FLIGHT_MS;
  const isSafe = kinds.includes("dodge") || kinds.includes("flourish");
  stage.fly(cardBack(from[0]), path, isSafe ? 2 * FLIGHT_MS : lands, 0, from[0] ? -1 : 1);
  stage.stamp(stage.one(".call"), lands);
  if (kinds.includes("dodge") && !stage.isGentle)
    stage.move(target, { transform: ["none", "translateY(18%) scaleY(0.64)", "none"] }, 600);
  if (isSafe) return;
  const bar = fighterAt(at).querySelector(".bar");
  const share = (100 * lost) / bar.style.getPropertyValue("--full");
  stage.move(bar.querySelector(".draining"), { width: [`${share}%`, "0%"] }, 1000, lands);
  if (stage.isGentle) return;
  const reach = away * (0.3 + 3 * weightOf(lost));
  const jolt = [0, 1, -0.4, 0.15, 0].map((swing) => `translateX(${swing * reach}em)`);
  stage.move(target, { transform: jolt }, 700, lands);
  if (target.matches(".out .figure")) fall(stage, target, lands);
  scatterCards(stage, end, Math.min(lost, MOST_SCATTERED), at[0], away, lands);
}

function pathOf(stage, kinds, start, end) {
  const [[startX, startY], [endX, endY]] = [start, end];
  const { clientWidth: width, clientHeight: height } = stage.lane;
  const [above, between] = [height / 8, (startX + endX) / 2];
  if (kinds.includes("dodge")) return [start, [endX, endY - above], [2 * endX - startX, 0]];
  if (kinds.includes("flourish")) return [start, end, [between, height]];
  if (kinds.includes("self_hit"))
    return [start, [width / 2, startY - above], [width / 2, startY + above], end];
  return [start, [between, (startY + endY - above) / 2], end];
}

/** From standing, to however CSS shows a figure that is out. */
export function fall(stage, figure, delay) {
  const standing = { rotate: "0deg", translate: "0 0", opacity: 1, offset: 0 };
  stage.move(figure, [standing], 500, delay, { easing: "ease-in" });
}

/** Cards fly up, to the right (1) or the left (-1) or all about (0), and fall off the stage. */
export function scatterCards(stage, [x, y], count, side, away, delay) {
  if (stage.isGentle) return;
  const { clientWidth: width, clientHeight: height } = stage.lane;
  for (let place = 0; place < count; place++) {
    // Steps of the golden ratio scatter them evenly, and alike at each drawing.
    const chance = (place * 0.618) % 1;
    const across = width * (away ? away * (0.5 * chance - 0.05) : 1.4 * (chance - 0.5));
    const up = height * (0.6 + (1.2 * place) / count);
    const path = Array.from({ length: 9 }, (_, step) => step / 8).map((share) => [
      x + across * share,
      y - up * share + 2.8 * height * share ** 2,
    ]);
    stage.fly(cardBack(side), path, 1300, delay, 4 * chance - 2);
  }
}
