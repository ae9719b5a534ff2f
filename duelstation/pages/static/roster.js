// The roster: its players, and correcting, merging and removing them.

import { ask, tell } from "./api.js";
import { command, confirmFirst } from "./changing.js";
import { dialog } from "./dialogs.js";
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
  const closeIfDone = async (change) => (await change) && close();
  const seen = {
    name,
    specialties: player.specialties.join(", "),
    deck: String(player.deck ?? ""),
    talent: player.talent ?? "",
    skill: player.skill ?? "",
    pack: player.pack ?? "",
    spoken: player.spoken ?? "",
  };
  // Theirs is listed though it is not taught, or saving anything else would take it away.
  const isOther = (pack) => pack.toLowerCase() !== seen.pack.toLowerCase();
  const packs = [seen.pack, ...station.packs.filter(isOther)].filter(Boolean);
  // Only what was changed is sent, so that another phone's edit of the rest is kept.
  const save = (typed) => {
    const changed = Object.keys(seen).filter((one) => typed[one] !== seen[one]);
    const only = (values) => Object.fromEntries(changed.map((one) => [one, values[one]]));
    closeIfDone(command("save-player", { ...only(typed), was: name, before: only(seen) }));
  };
  const hear = async () => {
    const { error } = await ask("say", { name });
    if (error) tell(error, true);
  };
  const remove = () => {
    const question = ["Take ", el("bdi", name), " off the roster? Their games stay."];
    closeIfDone(confirmFirst(question, "Remove", "remove-player", { name }));
  };
  const merge = ({ other }) => {
    const question = [
      ["Give all of ", el("bdi", other), "’s games, wounds and challenges to "],
      [el("bdi", name), "?"],
    ];
    closeIfDone(confirmFirst(question, "Merge them", "merge-players", { name: other, into: name }));
  };
  const merging = el(
    "details",
    el("summary", "Merge another entry into this one"),
    form(merge, nameField("The other name that they are under", "other"), el("button", "Merge…")),
  );
  const close = dialog(
    name ? "Edit a player" : "Add a player",
    form(
      save,
      field(
        name ? "Name; their games follow a correction" : "Name",
        input("name", { value: name, required: true, dir: "auto" }),
      ),
      field("Spoken name, spelt as it sounds", input("spoken", { value: seen.spoken })),
      field(
        "Specialties, up to five, with commas between",
        input("specialties", { value: seen.specialties }),
      ),
      field(
        "Deck: a number of cards, or a description",
        input("deck", { value: seen.deck }),
      ),
      el(
        ".row",
        field("Talent", select("talent", choices(station.talents), player.talent)),
        field("Throwing skill", select("skill", choices(station.skills), player.skill)),
      ),
      field("Their own pack", select("pack", choices(packs), player.pack)),
      el("button.main", "Save"),
    ),
    name && [
      button("Hear the saved name at the station", hear),
      merging,
      button("Remove from the roster", remove, ".danger"),
    ],
  );
}
