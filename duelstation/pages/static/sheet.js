// The form for a whole character sheet of Card-draw supers.

import { answer, tell } from "./api.js";
import { el, fill } from "./dom.js";
import { field, form, input, numberInput, select } from "./widgets.js";

const POINTS = 50;
const POWERS = [1, 2, 3];
const SIZES = { major: "major: 15 to 30", minor: "minor: 5 to 15" };
const KINDS = { hero: "hero", npc: "NPC" };

export function sheetForm(currentMoment) {
  const total = el("p.dust");
  const optional = (box) => Object.assign(box, { required: false });
  const power = (n) =>
    el(
      "details",
      { open: n === 1 },
      el("summary", `Power ${n}`),
      el(
        ".stack",
        field("Name", input(`name${n}`)),
        el(
          ".row",
          field("Size", select(`size${n}`, Object.entries(SIZES), n > 1 ? "minor" : "major")),
          field("Points", optional(numberInput(`cost${n}`, null, 1, POINTS))),
        ),
        field("Side effect", input(`effect${n}`)),
      ),
    );
  const submit = async (fields, self) => {
    const partsOf = (n) => ["name", "cost", "effect"].map((part) => fields[part + n].trim());
    const typed = POWERS.filter((n) => partsOf(n).some(Boolean));
    const unfinished = typed.find((n) => partsOf(n).includes(""));
    if (unfinished)
      return tell(`Power ${unfinished} needs a name, points and a side effect.`, true);
    const powers = typed.map((n) => ({
      name: fields[`name${n}`],
      is_major: fields[`size${n}`] === "major",
      cost: fields[`cost${n}`],
      side_effect: fields[`effect${n}`],
    }));
    const { name, kind, pf, pp, agi, xp, health } = fields;
    const sheet = {
      name,
      is_npc: kind === "npc",
      pf,
      pp,
      agi,
      xp: xp || 0,
      health: health || pf,
      has_advanced: "advanced" in fields,
      powers,
    };
    if (!(await answer("sheet", currentMoment(), sheet))) return;
    self.reset();
    fill(total);
    tell(`${name} is in the game.`);
  };
  const made = form(
    submit,
    el(
      ".row",
      field("Name", input("name", { required: true })),
      field("Kind", select("kind", Object.entries(KINDS))),
    ),
    el(
      ".row",
      field("PF, health", numberInput("pf", null, 1, 99)),
      field("PP, patience", numberInput("pp", null, 0, 99)),
      field("AGI, agility", numberInput("agi", null, 0, 99)),
    ),
    POWERS.map(power),
    el(
      ".row",
      field("PF left, if wounded", optional(numberInput("health", null, 0, 99))),
      field("XP, if any", optional(numberInput("xp", null, 0, 999))),
    ),
    total,
    el("label.tick", input("advanced", { type: "checkbox" }), "They have grown past those limits"),
    el("button.main", "Add the character"),
  );
  made.oninput = () => {
    const costs = ["pf", "pp", "agi", ...POWERS.map((n) => `cost${n}`)];
    const spent = costs.reduce((sum, name) => sum + Number(made.elements[name].value), 0);
    fill(total, `${spent} points spent. A new hero has ${POINTS}.`);
  };
  return made;
}
