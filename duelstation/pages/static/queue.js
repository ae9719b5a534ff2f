// The queue of challenges, players' requests, the showdown, and the evening's title.

import { ask, lookUp, once, report, tell } from "./api.js";
import { command, confirmFirst } from "./changing.js";
import { dialog } from "./dialogs.js";
import { el, fill, plural, versus, waitOf } from "./dom.js";
import { playerPicker } from "./picker.js";
import { button, field, form, input, listRow, nameField, section } from "./widgets.js";

const MOST_ENTRANTS = 128;
const FIRST_ROWS = 10;

export function queueTab(state) {
  const list = el(".stack");
  const showdown = el(".stack");
  const requests = el(".stack");
  const asking = section("Requests", requests);
  const billing = el("p");
  const adding = form(
    async (fields, self) => {
      const isByKeyboard = document.activeElement.matches("input");
      if (!(await command("add-challenge", fields))) return;
      self.reset();
      if (isByKeyboard) self.elements.left.focus();
    },
    el(".row", nameField("Challenger", "left"), nameField("Opponent", "right")),
    el("button.main", "Add to the queue"),
  );
  const row = (challenge, place) =>
    listRow(
      challenge.id,
      [
        el("span", `${place + 1}. `, versus(challenge)),
        el("small", [challenge.stage, waitOf(challenge, place)].filter(Boolean).join(" · ")),
      ],
      () => openChallenge(challenge, state),
    );
  let most = FIRST_ROWS;
  function drawQueue() {
    const { queue } = state;
    const unfold = () => {
      most = Infinity;
      drawQueue();
    };
    fill(
      list,
      queue.length
        ? el("ol.rows", queue.slice(0, most).map(row))
        : el("p.dust", "Nobody is waiting."),
      queue.length > most && button(`and ${queue.length - most} more`, unfold),
    );
  }
  return {
    element: el(
      ".stack",
      section("Challenge", adding),
      section("Queue", list),
      asking,
      section("Showdown", showdown),
      section(
        "Tonight",
        billing,
        button("Title and date…", () => nameEvening(state.station.billing)),
      ),
    ),
    update(news) {
      if (news.queue) drawQueue();
      if (news.station) {
        asking.hidden = !news.station.requests.length;
        fill(requests, news.station.requests.map(requestRow));
        fill(billing, Object.values(news.station.billing).filter(Boolean).join(" · "));
      }
      if ("showdown" in news) fill(showdown, describeShowdown(news.showdown));
    },
  };
}

function openChallenge({ id, left, right, stage, foe }, state) {
  const act = async (name, fields) =>
    (await command(name, { challenge: id, ...fields })) && close();
  const actIfSure = async (question, label, name, fields) =>
    (await confirmFirst(question, label, name, { challenge: id, ...fields })) && close();
  const here = () => state.queue.findIndex((challenge) => challenge.id === id);
  const move = (label, place) =>
    button(label, () => act("move-challenge", { place: Math.max(0, place()) }));
  const walkover = (winner) =>
    button(["Walkover for ", el("bdi", winner)], () =>
      actIfSure([el("bdi", winner), " wins without a throw."], "Give the walkover", "walk-over", {
        winner,
      }),
    );
  const bothAbsent = () =>
    actIfSure(
      "Both leave the showdown, and whoever they would have met goes through.",
      "Send neither on",
      "both-absent",
    );
  const close = dialog(
    versus({ left, right }),
    el(
      ".row",
      move("First", () => 0),
      move("Up", () => here() - 1),
      move("Down", () => here() + 1),
      move("Last", () => state.queue.length),
    ),
    !foe && [walkover(left), walkover(right)],
    stage
      ? button("Both are absent", bothAbsent, ".danger")
      : button("Withdraw", () => act("withdraw"), ".danger"),
  );
}

function describeShowdown(showdown) {
  const draw = button("Draw a showdown…", chooseEntrants);
  if (!showdown)
    return [el("p.dust", "Single elimination, drawn at random. Its bouts join the queue."), draw];
  const bouts = showdown.rounds.flatMap((round) => round.bouts).filter((bout) => !bout.is_bye);
  const fought = bouts.filter((bout) => bout.winner).length;
  const end = () =>
    confirmFirst(
      "Its bouts leave the queue. Whatever was fought stays in the history, with the bracket.",
      "End it",
      "end-showdown",
      { showdown: showdown.id },
    );
  const bringBack = ({ seat, name }) =>
    button(["Bring ", el("bdi", name), " back"], () =>
      confirmFirst("They take their place again.", "Bring them back", "bring-back", {
        showdown: showdown.id,
        seat,
      }),
    );
  const isOver = showdown.champion || showdown.rounds[showdown.rounds.length - 1].bouts[0].is_bye;
  const progress = isOver
    ? "It is over, with no champion."
    : `${fought} of ${plural(bouts.length, "bout")} fought.`;
  return [
    el("p", showdown.champion ? ["Champion: ", el("bdi", showdown.champion)] : progress),
    el("a", { href: "/#bracket" }, "See the bracket"),
    showdown.absent.map(bringBack),
    isOver && draw,
    button("End the showdown", end, ".danger"),
  ];
}

function chooseEntrants() {
  const draw = button(
    "",
    async () => (await command("draw-showdown", { names: [...picker.chosen] })) && close(),
    ".main",
  );
  const recount = () => {
    draw.textContent = `Draw for ${plural(picker.chosen.size, "player")}`;
    draw.disabled = picker.chosen.size < 2;
  };
  const picker = playerPicker({ onChange: recount });
  const everyone = async () => {
    const { rows, total, error } = await lookUp("roster", { size: MOST_ENTRANTS });
    if (error || total > MOST_ENTRANTS)
      return tell(error || `A showdown takes at most ${MOST_ENTRANTS} players.`, true);
    picker.choose(rows.map((player) => player.name));
  };
  const close = dialog(
    "Who enters?",
    el(
      ".row",
      button("Everyone", everyone),
      button("Nobody", () => picker.choose([])),
    ),
    draw,
    picker.element,
  );
  recount();
}

function requestRow(request) {
  const decline = async () => {
    const answer = await once(() => ask("decline", { name: request.left }));
    if (answer) report(answer);
  };
  return el(
    ".asking",
    el("span", versus(request)),
    button("Accept", () => command("add-challenge", request), ".main"),
    button("Decline", decline),
  );
}

function nameEvening({ title, date }) {
  const today = new Intl.DateTimeFormat(undefined, { dateStyle: "long" }).format();
  const close = dialog(
    "Title and date",
    form(
      async (fields) => (await command("name-evening", fields)) && close(),
      field("Title", input("title", { value: title, maxLength: 60, dir: "auto" })),
      field("The date, in any words", input("date", { value: date || today, maxLength: 60 })),
      el("button.main", "Save"),
    ),
  );
}
