// The forms for a foe and for a check.

import { ask, tell } from "./api.js";
import { command } from "./changing.js";
import { dialog } from "./dialogs.js";
import { el, fill } from "./dom.js";
import { shrunk } from "./shrink.js";
import { button, field, form, input, select } from "./widgets.js";

const PICTURE_SIDE = 360;
const TYPING_MS = 300;
const LINES = {
  hits: "When it hits, one line each",
  misses: "When it misses",
  struck: "When it is hit",
};
const RATES = { struck_rate: "Party's hits, %", hit_rate: "Its hits, %" };

const percent = (share) => `${share < 1 ? Math.min(99, Math.round(100 * share)) : 100}%`;
const line = (name, value, more) =>
  input(name, { value: value ?? "", maxLength: 160, dir: "auto", ...more });
const number = (name, value, min, max, placeholder) =>
  input(name, { type: "number", inputMode: "numeric", value: value ?? "", min, max, placeholder });

/** Each difficulty, with its chance on five cards and on seven. */
export const difficulties = (levels, chosen = "pair") =>
  select(
    "difficulty",
    levels.map(({ word, label, chances }) => [
      word,
      `${label}: ${percent(chances[0])}, or ${percent(chances[1])} on seven`,
    ]),
    chosen,
  );

export function writeCheck({ levels }, { id = "", fields = {} } = {}) {
  const close = dialog(
    id ? "Edit a check" : "A new check",
    form(
      async (typed) => (await command("save-check", { part: id, fields: typed })) && close(),
      field("Its name, which the table sees", line("name", fields.name, { required: true })),
      field("Difficulty", difficulties(levels, fields.difficulty)),
      field("The specialty that fits", line("specialty", fields.specialty)),
      field("If it is passed", line("passed", fields.passed)),
      field("If it fails", line("failed", fields.failed)),
      el("button.main", "Save"),
    ),
  );
}

export function writeFoe({ id = "", fields = {} } = {}) {
  const picture = pictureField(fields.picture);
  const odds = oddsPanel(fields);
  function save(typed) {
    const { name, called, entrance, defeated, triumph } = typed;
    const written = { name, called, entrance, defeated, triumph, ...odds.fields() };
    for (const kind of Object.keys(LINES)) written[kind] = typed[kind].split("\n").filter(Boolean);
    written.secret_count = Boolean(typed.secret_count);
    written.picture = picture.value();
    return command("save-foe", { part: id, fields: written });
  }
  const lines = ([name, label]) =>
    field(label, el("textarea", { name, rows: 3, dir: "auto" }, (fields[name] || []).join("\n")));
  const isSecret = Boolean(fields.secret_count);
  const close = dialog(
    id ? "Edit a foe" : "A new foe",
    form(
      async (typed) => (await save(typed)) && close(),
      field("Its real name, which only you see", line("name", fields.name, { required: true })),
      field("What the table calls it", line("called", fields.called, { maxLength: 40 })),
      field("Its entrance", line("entrance", fields.entrance)),
      odds.element,
      el(
        "label.tick",
        el("input", { type: "checkbox", name: "secret_count", checked: isSecret }),
        "Its count is a secret",
      ),
      Object.entries(LINES).map(lines),
      field("When it falls", line("defeated", fields.defeated)),
      field("When it wins", line("triumph", fields.triumph)),
      picture.element,
      el("button.main", "Save"),
    ),
  );
}

/** The foe's size and the hit rates, with the party's chance beneath them. */
function oddsPanel(known) {
  const cards = number("cards", known.cards, 1, 416, "52 a player");
  const players = number("players", 3, 1, 8);
  const rates = Object.keys(RATES).map((name) => {
    const share = known[name] ?? null;
    return number(name, share === null ? "" : Math.round(100 * share), 0, 100, "as usual");
  });
  const words = el("p.odds", { role: "status" });
  const fields = () => ({
    cards: cards.value && Number(cards.value),
    ...Object.fromEntries(rates.map(({ name, value }) => [name, value && value / 100])),
  });
  let asked = 0;
  let even = null;
  let timer;
  async function work() {
    const mine = asked;
    const answer = await ask("adventure/odds", { players: players.value, fields: fields() }, 30);
    if (mine !== asked) return;
    even = answer.even;
    makeEven.disabled = !even;
    const throws = `in about ${Math.round(answer.throws)} throws`;
    fill(words, answer.error || `The party wins ${percent(answer.chance)}, ${throws}.`);
  }
  function workSoon() {
    asked += 1;
    makeEven.disabled = true;
    fill(words, "Working out the party's chance…");
    clearTimeout(timer);
    timer = setTimeout(work, TYPING_MS);
  }
  const makeEven = button("Make it even", () => {
    cards.value = even;
    cards.focus();
    workSoon();
  });
  const element = el(
    ".stack",
    { oninput: workSoon },
    el(".row", field("Its cards", cards), field("Players, for the odds", players)),
    el(
      ".row",
      rates.map((rate) => field(RATES[rate.name], rate)),
    ),
    words,
    makeEven,
  );
  workSoon();
  return { element, fields };
}

/** Its value is a stored picture's id, a new picture as text, or nothing. */
function pictureField(stored = "") {
  let value = stored;
  const preview = el("img.portrait", { alt: "" });
  const chooser = input("", { type: "file", accept: "image/*" });
  const remove = button("Remove", () => show(""));
  function show(picture) {
    value = picture;
    remove.hidden = preview.hidden = !picture;
    if (picture) preview.src = picture === stored ? `/faces/${stored}` : picture;
  }
  chooser.addEventListener("change", async () => {
    const canvas = chooser.files[0] && (await shrunk(chooser.files[0], PICTURE_SIDE));
    if (canvas) show(canvas.toDataURL("image/jpeg", 0.8));
    else if (chooser.files[0]) tell("That file is not a picture that this phone can open.", true);
  });
  show(stored);
  const element = el(".stack", field("Its picture", chooser), el(".asking", preview, remove));
  return { element, value: () => value };
}
