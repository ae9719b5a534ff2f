// The roster: its players, and uploading the organiser's file.

import { ask, command } from "./api.js";
import { el, fill } from "./dom.js";
import {
  button,
  confirmFirst,
  dialog,
  field,
  form,
  input,
  pagedList,
  section,
  select,
} from "./widgets.js";

const LIMIT_MB = 5;

export function rosterTab(state) {
  const row = (player) => {
    const details = [
      player.specialties.join(", "),
      player.deck && `deck: ${player.deck}`,
      player.talent,
      player.skill,
    ];
    const lines = [el("bdi", player.name), el("small", details.filter(Boolean).join(" · "))];
    return el(
      "li",
      button(lines, () => editPlayer(player, state.station)),
    );
  };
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

function uploader() {
  const report = el(".stack", { id: "upload-report", role: "status" });
  const onchange = async ({ target }) => {
    const file = target.files[0];
    if (!file) return;
    fill(report, el("p.dust", `Reading ${file.name}…`));
    const {
      error,
      message,
      notes = [],
    } = file.size > LIMIT_MB * 1e6
      ? { error: `${file.name} is larger than the limit of ${LIMIT_MB} MB.` }
      : await ask(`upload?${new URLSearchParams({ name: file.name })}`, file, 90);
    fill(
      report,
      el(error ? "p.error" : "p.good", error || message),
      notes.map((note) => el("p.dust", note)),
    );
    target.value = ""; // so that the same file can be chosen again once it is mended
  };
  const words =
    "A list of names, or CSV with the columns name, specialties, deck, talent and skill. Only name is needed.";
  return [field(words, el("input", { type: "file", onchange })), report];
}

function editPlayer(player, station) {
  const choices = (words) => [["", "none"], ...words.map((word) => [word, word])];
  const remove = () =>
    confirmFirst(
      ["Take ", el("bdi", player.name), " off the roster? Their games stay."],
      "Remove",
      async () => (await command("remove-player", { name: player.name })) && (close() || true),
    );
  const close = dialog(
    player.name ? "Edit a player" : "Add a player",
    form(
      async (fields) => (await command("save-player", { ...fields, was: player.name })) && close(),
      field("Name", input("name", { value: player.name, required: true })),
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
    player.name && button("Remove from the roster", remove, ".danger"),
  );
}
