// Past games and their corrections, showdowns, standings, downloads, and the next evening.

import { download, lookUp, tell } from "./api.js";
import { command, confirmFirst } from "./changing.js";
import { dialog } from "./dialogs.js";
import { el, fill, standingsTable, versus, when } from "./dom.js";
import { button, field, form, listRow, nameField, pagedList, section, select } from "./widgets.js";

const DOWNLOADS = {
  chronicle: "The chronicle, to print",
  games: "Games (CSV)",
  throws: "Throws (CSV)",
  standings: "Standings (CSV)",
  showdowns: "Showdowns (CSV)",
  records: "Records, for replay",
};

export function historyTab(state) {
  const choice = el("div");
  const downloads = el(
    ".grid",
    Object.entries(DOWNLOADS).map(([kind, label]) =>
      button(label, () => download(`${kind}?evening=${evening}`)),
    ),
  );
  let tonight = null;
  let evening = null; // the one on show, or "all"
  const query = () => ({ evening });
  const row = (game) => {
    const notes = [
      ...marksOf(game),
      game.is_open && "open on the station",
      game.is_corrected && "corrected",
    ];
    const lines = [
      el(
        `span${when(game.status === "void", "struck")}`,
        `${game.number}. `,
        el("bdi", game.title),
      ),
      el(
        "small",
        [...notes, evening === "all" && `evening ${game.evening}`].filter(Boolean).join(" · "),
      ),
    ];
    return listRow(game.id, lines, () => openGame(game.id));
  };
  const games = pagedList({
    name: "games",
    noun: "game",
    searchLabel: "Find a player's games",
    query,
    draw: (rows) => el("ul.rows", rows.map(row)),
  });
  const table = pagedList({ name: "standings", noun: "player", query, draw: standingsTable });
  const showdowns = pagedList({
    name: "showdowns",
    noun: "showdown",
    query,
    draw: (rows) => el("ul.rows", rows.map(showdownRow)),
  });
  const lists = [games, showdowns, table];

  function choose(value) {
    evening = value;
    for (const list of lists) list.load(0);
  }

  function offerEvenings() {
    const options = [[tonight, `Tonight: evening ${tonight}`]];
    for (let past = tonight - 1; past > 0; past--) options.push([past, `Evening ${past}`]);
    options.push(["all", "All evenings"]);
    const list = select("evening", options, tonight);
    list.onchange = () => choose(list.value);
    fill(choice, field("Evening", list));
    choose(tonight);
  }

  const beginNext = () => {
    const after = state.station.evening;
    const question =
      "The queue, showdown and standings start empty. " +
      "The roster stays, and so do tonight's games and brackets.";
    confirmFirst(question, `Begin evening ${after + 1}`, "new-evening", { after });
  };

  return {
    element: el(
      ".stack",
      section("History", choice, games.element),
      section("Showdowns", showdowns.element),
      section(
        "Downloads",
        el("p.dust", "All but the chronicle hold hidden names and counts too."),
        downloads,
      ),
      section("Standings", table.element),
      button("Begin a new evening…", beginNext, ".danger"),
    ),
    update({ station }) {
      if (!station) return;
      if (station.evening === tonight) {
        for (const list of lists) list.refresh();
      } else {
        tonight = station.evening;
        offerEvenings();
      }
    },
  };
}

const marksOf = ({ verdict, bout, is_walkover }) =>
  [verdict, bout && `bout: ${bout}`, is_walkover && "walkover"].filter(Boolean);

function showdownRow({ id, evening, number, verdict, bouts, can_reopen }) {
  const title = `Showdown ${number}, evening ${evening}`;
  const line = ({ round, sides: [left, right], outcome }) =>
    el(
      "li",
      el("span", el("small", round), left && right ? versus({ left, right }) : left || right),
      el("span.dust", outcome),
    );
  return listRow(title, [el("span", title), el("small", verdict)], () => {
    const reopen = async () => (await command("reopen-showdown", { showdown: id })) && close();
    const close = dialog(
      title,
      el("p.brass", verdict),
      can_reopen && button("Reopen it", reopen, ".main"),
      el("ol.log", bouts.map(line)),
    );
  });
}

const paragraph = ({ text, is_heading }) => el(is_heading ? "h3.brass" : "p", text);

let isOpening = false;

async function openGame(id) {
  if (isOpening) return;
  isOpening = true;
  const game = await lookUp("game", { game: id });
  isOpening = false;
  if (game.error) return tell(game.error, true);
  const correct = async (name, fields) =>
    (await command(name, { game: id, ...fields })) && close();
  const correctIfSure = async (question, label, name) =>
    (await confirmFirst(question, label, name, { game: id })) && close();
  const line = ({ words, figures, is_correction, undone }) =>
    el(
      `li${when(is_correction, "brass")}${when(undone, "struck")}`,
      el("span", words),
      el("span.dust", figures),
    );
  const crediting = form(
    (fields) =>
      correct("credit", {
        names: game.fighters.map((_, place) => fields[`name${place}`]),
        before: game.fighters,
      }),
    game.fighters.map((name, place) =>
      nameField(["In place of ", el("bdi", name)], `name${place}`, name),
    ),
    el("button.main", "Give it to them"),
  );
  const close = dialog(
    `Game ${game.number}`,
    el("p", el("bdi", game.title), el("small", marksOf(game).join(" · "))),
    game.is_open && el("p.dust", "It is still open on the station; correct it there."),
    game.could_be_bout &&
      button("Count it as their bout", () =>
        correctIfSure(`${game.could_be_bout}: ${game.verdict}.`, "Count it", "count-as-bout"),
      ),
    game.can_void &&
      button(
        "Void this game",
        () => correctIfSure("It will count for nothing.", "Void it", "void"),
        ".danger",
      ),
    game.can_restore && button("Restore its result", () => correct("restore")),
    game.fighters.length > 0 &&
      el("details", el("summary", "Give it to the right players"), crediting),
    game.tale ? el(".tale", game.tale.map(paragraph)) : el("ol.log", game.log.map(line)),
  );
}
