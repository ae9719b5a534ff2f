// The roster: its players, and correcting, merging and removing them.

import { command, lookUp, tell } from "./api.js";
import { confirmFirst, dialog } from "./dialogs.js";
import { detailsOf, el } from "./dom.js";
import { uploader } from "./upload.js";
import {
  button,
  field,
  form,
  input,
  listRow,
  nameField,
  pagedList,
  section,
  select,
} from "./widgets.js";

export function rosterTab(state) {
  const row = (player) =>
    listRow(player.name, [el("bdi", player.name), el("small", detailsOf(player))], () =>
      editPlayer(player, state.station),
    );
  const list = pagedList({
    name: "roster",
    noun: "player",
    searchLabel: "Find a player",
    draw: (rows) => el("ul.rows", rows.map(row)),
  });
  const add = button(
    "Add a player…",
    () => editPlayer({ name: "", specialties: [] }, state.station),
    ".main",
  );
  return {
    element: el(".stack", section("Upload", uploader()), section("Roster", add, list.element)),
    update: (news) => news.station && list.refresh(),
  };
}

function editPlayer(player, station) {
  const { name } = player;
  const choices = (words) => [["", "none"], ...words.map((word) => [word, word])];
  const act = async (...what) => (await command(...what)) && (close() || true);
  const remove = async () => {
    const { question, error } = await lookUp("removal", { name });
    if (error) return tell(error, true);
    confirmFirst(question, "Remove", () => act("remove-player", { name }));
  };
  const merge = ({ other }) =>
    confirmFirst(
      [
        ["Give all of ", el("bdi", other), "’s games, wounds and challenges to ", el("bdi", name)],
        "? This cannot be undone.",
      ],
      "Merge them",
      () => act("merge-players", { name: other, into: name }),
    );
  const merging = el(
    "details",
    el("summary", "Merge another entry into this one"),
    form(merge, nameField("The other name that they are under", "other"), el("button", "Merge…")),
  );
  const close = dialog(
    name ? "Edit a player" : "Add a player",
    form(
      (fields) => act("save-player", { ...fields, was: name }),
      field(
        name ? "Name; their games follow a correction" : "Name",
        input("name", { value: name, required: true, dir: "auto" }),
      ),
      field(
        "Specialties, up to five, with commas between",
        input("specialties", { value: player.specialties.join(", ") }),
      ),
      field(
        "Deck: a number of cards, or a description",
        input("deck", { value: player.deck ?? "" }),
      ),
      el(
        ".row",
        field("Talent", select("talent", choices(Object.keys(station.talents)), player.talent)),
        field("Throwing skill", select("skill", choices(station.skills), player.skill)),
      ),
      el("button.main", "Save"),
    ),
    name && [merging, button("Remove from the roster", remove, ".danger")],
  );
}
