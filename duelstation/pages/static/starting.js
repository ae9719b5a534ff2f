// Beginning a check or a fight on this phone, and remembering which games are its own.

import { ask, frame, once, report } from "./api.js";
import { command } from "./changing.js";
import { dialog } from "./dialogs.js";
import { el, fill } from "./dom.js";
import { playerPicker } from "./picker.js";
import { button, field, select } from "./widgets.js";
import { difficulties } from "./writing.js";

const MOST_REMEMBERED = 50;
const ANY_SPECIALTY = "A specialty";
const party = new Set(); // the last that was chosen here, which is usually the next

/** Kept through a reload, since a phone may drop the page while its camera is up. */
export const myGames = () => JSON.parse(localStorage.getItem("games") || "[]");

export function keepGames(ids) {
  localStorage.setItem("games", JSON.stringify([...myGames(), ...ids].slice(-MOST_REMEMBERED)));
  dispatchEvent(new Event("games"));
}

/** Returns whether it began. */
export async function begin(route, fields) {
  const answer = await once(() => ask(`away/${route}`, { ...fields, stamp: frame.live.stamp }));
  if (!answer || !report(answer)) return false;
  keepGames(answer.games);
  return true;
}

/** A dialog must have gone from the browser's history before the tab can change. */
function closeAndPlay(close) {
  addEventListener("popstate", () => location.replace("#play"), { once: true });
  close();
}

const partsOf = (adventure, kind) =>
  adventure.parts.filter((part) => part.kind === kind).map(({ id, fields }) => [id, fields.name]);

export function startFight(adventure, chosen = "") {
  const foe = select("foe", [["", "Each other, in a duel"], ...partsOf(adventure, "foe")], chosen);
  const names = el("span");
  const list = () => fill(names, [...party].join(", ") || "Tick the players.");
  const picker = playerPicker({ chosen: party, onChange: list });
  const clear = button("Clear", () => picker.choose([]));
  list();
  const counts = [0, 1, 2, 3, 4, 5, 6, 7, 8].map((count) => [count, String(count)]);
  const unnamed = select("unnamed", counts, 0);
  function fields() {
    const others = Array.from({ length: unnamed.value }, (_, n) => `Player ${party.size + n + 1}`);
    return { foe: foe.value, names: [...party, ...others] };
  }
  const here = async () => (await begin("fight", fields())) && closeAndPlay(close);
  const queue = button("Join the queue", async () => {
    if (await command("add-fight", fields())) close();
  });
  foe.onchange = () => {
    queue.hidden = !foe.value;
  };
  foe.onchange();
  const close = dialog(
    "A fight",
    el(".row", field("Against", foe), field("Unnamed players", unnamed)),
    el(".row", queue, button("Play it here", here, ".main")),
    el(".asking", names, clear),
    picker.element,
  );
}

export function startCheck(adventure, chosen = "") {
  const checks = [["", "One of the moment"], ...partsOf(adventure, "check")];
  const check = select("check", checks, chosen);
  const difficulty = difficulties(adventure.levels);
  const prepared = () => adventure.parts.find(({ id }) => id === check.value)?.fields || {};
  const specialties = new Map(); // each player's own choice, by name
  function suggest(choice) {
    const wanted = prepared().specialty?.toLowerCase();
    const fitting = [...choice.options].find(({ value }) => value.toLowerCase() === wanted);
    choice.value = fitting?.value || "";
  }
  function specialtyOf({ name, specialties: own }) {
    if (specialties.has(name)) return specialties.get(name);
    const options = [["", "No specialty"], ...[...own, ANY_SPECIALTY].map((one) => [one, one])];
    const choice = select("", options);
    choice.setAttribute("aria-label", `Specialty of ${name}`);
    suggest(choice);
    specialties.set(name, choice);
    return choice;
  }
  const anyone = field("With nobody ticked", specialtyOf({ name: "", specialties: [] }));
  const picker = playerPicker({
    beside: specialtyOf,
    onChange: () => {
      anyone.hidden = picker.chosen.size > 0;
    },
  });
  check.onchange = () => {
    difficulty.value = prepared().difficulty || difficulty.value;
    specialties.forEach(suggest);
  };
  check.onchange();
  async function draw() {
    const names = picker.chosen.size ? [...picker.chosen] : [""];
    const players = names.map((name) => ({ name, specialty: specialties.get(name).value }));
    const fields = { check: check.value, difficulty: difficulty.value, players };
    if (await begin("check", fields)) closeAndPlay(close);
  }
  const close = dialog(
    "A check",
    field("Which", check),
    field("Difficulty", difficulty),
    picker.element,
    anyone,
    button("Draw", draw, ".main.last"),
  );
}
