// House rules. A game already begun keeps its own.

import { report, send } from "./api.js";
import { el, fill, when } from "./dom.js";
import { button, field, form, numberInput, section } from "./widgets.js";

let sending = Promise.resolve();

/** Setting a rule twice does no harm, so no tap is dropped: each waits for the one before. */
function setRule(fields) {
  sending = sending.then(async () => report(await send("set-rule", fields)));
}

export function rulesTab() {
  const options = el(".stack");
  const damage = el("div");
  let table = [];
  return {
    element: el(
      ".stack",
      section(
        "House rules",
        el("p.dust", "They apply to games that begin from now on. * is our own design."),
        options,
      ),
      section("Damage", damage),
    ),
    update({ station }) {
      if (!station) return;
      fill(options, station.rules.map(option));
      if (JSON.stringify(table) === JSON.stringify(station.damage)) return;
      // Numbers that are typed and not yet saved outlast another phone's change to the table.
      const boxes = damage.firstChild?.elements;
      const typed = table.filter((row) => boxes[row.hand].value !== String(row.value));
      table = station.damage;
      fill(damage, damageForm(table));
      for (const { hand } of typed) damage.firstChild.elements[hand].value = boxes[hand].value;
    },
  };
}

function option({ name, label, values, value, effect, ours }) {
  const choice = (one) => {
    const made = button(
      one.replace(/_/g, " "),
      () => setRule({ name, value: one }),
      when(one === value, "main"),
    );
    made.setAttribute("aria-pressed", one === value);
    return made;
  };
  return el(
    ".rule",
    { "data-rule": name },
    el("p", label, ours && " *", el("small", effect)),
    el(".row", { role: "group", "aria-label": label }, values.map(choice)),
  );
}

function damageForm(rows) {
  const before = rows.map((row) => row.value).join(",");
  const save = (values) => setRule({ name: "damage", value: values.join(","), before });
  return form(
    (fields) => save(rows.map((row) => fields[row.hand])),
    el(
      ".grid",
      rows.map((row) => field(row.hand, numberInput(row.hand, row.value, 0, 99))),
    ),
    el(
      ".row",
      el("button.main", "Save the table"),
      button("Back to standard", ({ target }) => {
        for (const row of rows) target.form.elements[row.hand].value = row.standard;
        save(rows.map((row) => row.standard));
      }),
    ),
  );
}
