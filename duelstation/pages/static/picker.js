// Ticking players on the roster, which may be thousands long.

import { el } from "./dom.js";
import { pagedList } from "./widgets.js";

/** `chosen` holds their names in the order of ticking. `beside` adds to a ticked player's row. */
export function playerPicker({ chosen = new Set(), onChange = () => {}, beside = () => null }) {
  const rows = new Map(); // what redraws each, by name
  function row(player) {
    const { name } = player;
    const box = el("input", { type: "checkbox", value: name });
    const extra = beside(player);
    const redraw = () => {
      box.checked = chosen.has(name);
      if (extra) extra.hidden = !box.checked;
    };
    box.addEventListener("change", () => {
      if (box.checked) chosen.add(name);
      else chosen.delete(name);
      redraw();
      onChange();
    });
    rows.set(name, redraw);
    redraw();
    return el(".ticked", el("label.tick", box, el("bdi", name)), extra);
  }
  const list = pagedList({
    name: "roster",
    noun: "player",
    searchLabel: "Find a player",
    draw: (players) => players.map(row),
  });
  list.load(0);
  function choose(names) {
    chosen.clear();
    for (const name of names) chosen.add(name);
    for (const redraw of rows.values()) redraw();
    onChange();
  }
  return { element: list.element, chosen, choose };
}
