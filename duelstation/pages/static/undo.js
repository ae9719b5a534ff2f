// Every change that an organiser has made, and taking the latest back.

import { confirmFirst } from "./changing.js";
import { el, when } from "./dom.js";
import { button, pagedList, section } from "./widgets.js";

export function undoTab() {
  const line = ({ number, words, undone }) =>
    el(
      "li",
      el(`span${when(undone, "struck")}`, `${number}. ${words}`),
      undone && el("span.dust", "undone"),
    );
  const step = (change, verb, label) =>
    change &&
    button(`${label} change ${change.number}…`, () =>
      confirmFirst(`${label} this? “${change.words}”`, `${label} it`, verb, {
        number: change.number,
      }),
    );
  const list = pagedList({
    name: "changes",
    noun: "change",
    draw: (rows, { undo, redo }) =>
      el(
        ".stack",
        el(".row", step(undo, "undo", "Undo"), step(redo, "redo", "Redo")),
        el("ol.log", rows.map(line)),
      ),
  });
  const about = "Changes are undone one by one, from the newest. Games that were played stay.";
  return {
    element: section("Changes", el("p.dust", about), list.element),
    update: (news) => news.station && list.refresh(),
  };
}
