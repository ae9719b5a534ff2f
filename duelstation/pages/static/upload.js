// Uploading a sign-up sheet. Nothing is stored until the organiser has seen what would be taken.

import { ask } from "./api.js";
import { detailsOf, el, fill, plural } from "./dom.js";
import { button, field, select } from "./widgets.js";

const LIMIT_MB = 5;
const PATIENCE_SECONDS = 90;
const FIELDS = {
  name: "Name",
  specialties: "Specialties",
  deck: "Deck",
  talent: "Talent",
  skill: "Throwing skill",
  spoken: "Spoken name",
  pack: "Pack",
};
const MAY_HAVE_SEVERAL = ["name", "specialties"];

export function uploader() {
  const report = el(".stack", { id: "upload-report", role: "status" });
  const choosers = el(".stack", { id: "upload-columns" });
  let upload = null; // the file's name and bytes, and the `sheet`, `columns` and `rows` chosen
  let asked = 0;

  /** The answer, unless something else has been asked meanwhile. */
  async function send(route) {
    asked += 1;
    const mine = asked;
    const answer = await ask(`${route}?${queryOf(upload)}`, upload.bytes, PATIENCE_SECONDS);
    return mine === asked && answer;
  }

  function finish(...said) {
    upload = null;
    asked += 1;
    if (report.contains(document.activeElement)) picker.focus();
    fill(choosers);
    fill(report, said);
  }

  async function preview(changes) {
    Object.assign(upload, changes);
    // The old answer's button goes at once, or it would import columns that nobody has seen.
    fill(report, note(`Reading ${upload.name}…`));
    const answer = await send("preview");
    if (!answer) return;
    if (!answer.layout) return finish(el("p.error", answer.error));
    fill(choosers, chooseFrom(answer.layout, upload, preview));
    const cancel = button("Cancel", () => finish());
    const open = answer.layout.questions.filter((question) => !question.answer);
    if (open.length) {
      const waiting = `${upload.name} can be imported once you have answered above.`;
      return fill(report, note(waiting), cancel);
    }
    if (answer.error) return fill(report, el("p.error", answer.error), cancel);
    const yes = button(`Import ${plural(answer.total, "player")}`, store, ".main");
    fill(report, describe(upload.name, answer), el(".row", yes, cancel));
  }

  async function store() {
    picker.focus({ preventScroll: true });
    fill(choosers);
    fill(report, note(`Importing ${upload.name}…`));
    const answer = await send("upload");
    if (!answer) return;
    const { error, message, notes = [] } = answer;
    finish(el(error ? "p.error" : "p.good", error || message), notes.map(note));
  }

  async function take() {
    const file = picker.files[0];
    if (!file) return;
    finish();
    if (file.size > LIMIT_MB * 1e6) {
      finish(el("p.error", `${file.name} is larger than the limit of ${LIMIT_MB} MB.`));
    } else {
      upload = { name: file.name, bytes: new Blob([await file.arrayBuffer()]) };
      preview({ columns: {}, rows: [] });
    }
    picker.value = ""; // so that the same file can be chosen again once it is mended
  }

  const picker = el("input", { type: "file", onchange: take });
  const words = "A sign-up sheet (CSV, Excel, ODS or a zip of one), or a list of names.";
  return [field(words, picker), choosers, report];
}

function queryOf({ name, sheet = "", columns, rows }) {
  const query = new URLSearchParams({ name, sheet });
  for (const [one, places] of Object.entries(columns)) {
    for (const place of places) query.append("column", `${one}=${place + 1}`);
    if (!places.length) query.append("column", `${one}=`);
  }
  for (const answer of rows) query.append("row", answer);
  return query;
}

function menu(key, label, options, value, onchange) {
  const made = select(key, options, value);
  made.dataset.key = key;
  made.addEventListener("change", () => onchange(made.value));
  return field(label, made);
}

/** The menus for the sheet, the columns and the rows. `choose` gets what has changed. */
function chooseFrom(layout, { columns, rows }, choose) {
  const aboutRows = layout.questions.filter((question) => question.about === "row");
  return [
    layout.sheets.length > 1 && [questionOn("sheet", layout), sheetMenu(layout, choose)],
    layout.headings.length > 0 &&
      Object.keys(FIELDS).map((one) => [
        questionOn(one, layout),
        ...columnMenus(one, layout, columns, choose),
      ]),
    aboutRows.map((question) => rowMenu(question, rows, choose)),
  ];
}

function questionOn(about, { questions }) {
  const question = questions.find((one) => one.about === about);
  const more = about === "name" ? "; a name can be joined from several columns" : "";
  return question && el("p.brass", question.words, el("small", `Choose below${more}.`));
}

function sheetMenu({ sheets, sheet }, choose) {
  const options = [["", "choose one"], ...sheets.map((name) => [name, name])];
  const set = (name) => choose({ sheet: name, columns: {}, rows: [] });
  return menu("sheet", "Sheet", options, sheet || "", set);
}

/** A menu for each column that a field has, and one more where it can have another. */
function columnMenus(one, { headings, examples, taken, questions }, chosen, choose) {
  const places = chosen[one] || taken[one] || [];
  const options = headings.map((heading, place) => {
    const example = examples[place] ? ` (${examples[place]})` : "";
    return [place, `${place + 1}. ${heading || "no heading"}${example}`];
  });
  options.unshift(["", "no column"]);
  const set = (slot) => (value) => {
    const now = [...places];
    now.splice(slot, 1, ...(value === "" ? [] : [Number(value)]));
    choose({ columns: { ...chosen, [one]: now }, rows: [] });
  };
  // While it is in doubt, "no column" is an answer too, so the menu starts on neither.
  if (questions.some((question) => question.about === one)) {
    const made = menu(`${one}-0`, FIELDS[one], [["?", "choose one"], ...options], "?", set(0));
    made.querySelector("option").disabled = true;
    return [made];
  }
  const hasRoom = !places.length || MAY_HAVE_SEVERAL.includes(one);
  const slots = hasRoom ? [...places, ""] : places;
  return slots.map((place, slot) =>
    menu(`${one}-${slot}`, slot ? "and" : FIELDS[one], options, place, set(slot)),
  );
}

function rowMenu({ row, words, choices, answer }, answered, choose) {
  const options = Object.entries(choices).map(([choice, label]) => [`${row}=${choice}`, label]);
  const others = answered.filter((given) => !options.some(([value]) => value === given));
  const set = (value) => choose({ rows: value ? [...others, value] : others });
  const [firstChoice] = Object.keys(choices);
  const key = `row-${row}-${firstChoice}`;
  const shown = answer ? options : [["", "choose one"], ...options];
  return el(
    ".stack",
    el(answer ? "p.dust" : "p.brass", words),
    menu(key, `Row ${row}`, shown, answer ? `${row}=${answer}` : "", set),
  );
}

const note = (words) => el("p.dust", words);

function describe(name, { players, total, changes, who, notes }) {
  const { added, updated, unchanged } = changes;
  const line = (player) =>
    el("li", el("span", el("bdi", player.name), el("small", detailsOf(player))));
  const more = total > players.length && el("li.dust", `and ${total - players.length} more`);
  return [
    el("p.brass", `${name} gives:`),
    el("ul.log", players.map(line), more),
    notes.map(note),
    el("p", `Nothing is stored yet: ${added} new, ${updated} to update, ${unchanged} unchanged.`),
    who.map((line) => el("p", line)),
  ];
}
