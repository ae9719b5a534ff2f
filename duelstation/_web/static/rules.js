// House rules. A game already begun keeps its own.

import { command } from "./api.js";
import { el, fill, when } from "./dom.js";
import { button, field, form, numberInput, section } from "./widgets.js";

export function rulesTab() {
  const [options, damage] = [el(".stack"), el("div")];
  let table = "";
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
      // Only when it changes, or a half-typed table would be lost.
      if (table !== JSON.stringify(station.damage)) fill(damage, damageForm(station.damage));
      table = JSON.stringify(station.damage);
    },
  };
}

function option({ name, label, values, value, effect, ours }) {
  const choice = (one) => {
    const made = button(
      one.replace(/_/g, " "),
      () => command("set-rule", { name, value: one }),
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
  const save = (values) => command("set-rule", { name: "damage", value: values.join(",") });
  return form(
    (fields) => save(rows.map((row) => fields[row.hand])),
    el(
      ".grid",
      rows.map((row) => field(row.hand, numberInput(row.hand, row.value, 0, 99))),
    ),
    el(
      ".row",
      el("button.main", "Save the table"),
      button("Back to standard", async ({ target }) => {
        for (const row of rows) target.form.elements[row.hand].value = row.standard;
        await save(rows.map((row) => row.standard));
      }),
    ),
  );
}
