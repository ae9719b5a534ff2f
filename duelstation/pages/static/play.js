// The Play tab: this phone's own checks and fights, away from the lane.

import { ask, report } from "./api.js";
import { awayGame } from "./away.js";
import { el, fill, versus } from "./dom.js";
import { begin, keepGames, myGames, startCheck, startFight } from "./starting.js";
import { button, listRow, section } from "./widgets.js";

const CHALLENGES_SHOWN = 4;

export function playTab(state) {
  const panels = new Map(); // by the game's id
  const mine = el(".stack");
  const others = el("ul.rows");
  const queue = el("ul.rows");
  const otherGames = section("Take over", others);
  const waiting = section("From the queue", queue);
  otherGames.hidden = waiting.hidden = true;

  function drawGames() {
    if (!state.away) return;
    const ids = myGames();
    const games = state.away.games.filter(({ id }) => ids.includes(id));
    for (const [id, panel] of panels) {
      if (games.some((game) => game.id === id)) continue;
      panel.element.remove();
      panels.delete(id);
    }
    const fresh = games.filter(({ id }) => !panels.has(id));
    for (const { id } of fresh) panels.set(id, awayGame());
    mine.prepend(...fresh.map(({ id }) => panels.get(id).element));
    for (const game of games) panels.get(game.id).show(game);
    const row = ({ id, summary }, where, take) =>
      listRow(id, [el("bdi", summary), el("small", where)], take);
    const rows = [
      ...state.away.games
        .filter((game) => !games.includes(game))
        .map((game) => row(game, "on another phone", () => keepGames([game.id]))),
      ...state.away.paused.map((game) =>
        row(game, "paused", () => begin("resume", { game: game.id })),
      ),
    ];
    fill(others, rows);
    otherGames.hidden = !rows.length;
  }

  function drawQueue() {
    const row = (challenge) =>
      listRow(challenge.id, [el("span", versus(challenge)), el("small", challenge.stage)], () =>
        begin("fight", { challenge: challenge.id }),
      );
    fill(queue, state.queue.slice(0, CHALLENGES_SHOWN).map(row));
    waiting.hidden = !state.queue.length;
  }

  const starter = (start) => async () => {
    const adventure = await ask("adventure/parts", undefined, 30);
    if (report(adventure)) start(adventure);
  };
  addEventListener("games", () => {
    drawGames();
    scrollTo(0, 0);
  });
  return {
    element: el(
      ".stack",
      mine,
      section(
        "Play on this phone",
        el(
          ".row",
          button("A check…", starter(startCheck)),
          button("A fight…", starter(startFight)),
        ),
      ),
      waiting,
      otherGames,
    ),
    update(news) {
      if (news.away) drawGames();
      if (news.queue) drawQueue();
    },
  };
}
