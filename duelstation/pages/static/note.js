// A line for the chronicle. The game goes on while it is written, and never clears it.

import { answer, tell } from "./api.js";
import { el, fill } from "./dom.js";
import { field, form, section } from "./widgets.js";

const MOST_SUBJECTS = 6;

export function noteArea(currentMoment) {
  const question = el("p.brass");
  const about = el("select", { name: "about", onchange: () => describe() });
  const box = el("textarea", { name: "text", rows: 3, dir: "auto", oninput: () => describe() });
  const count = el("small");
  let asked = new Map(); // this game's questions by subject, the latest last
  let game = null;
  let longest = 0;
  let latest = "";

  function describe() {
    const { length } = [...box.value];
    fill(question, asked.get(about.value));
    fill(count, `${length.toLocaleString("en")} of ${longest.toLocaleString("en")} characters`);
    count.classList.toggle("error", length > longest);
  }

  /** A line that is half written keeps its subject. */
  function offerSubjects() {
    const chosen = box.value ? about.value : latest;
    const subjects = new Set([...[...asked.keys()].slice(-MOST_SUBJECTS).reverse(), chosen, ""]);
    const option = (value) => el("option", { value }, value || "Anything else");
    fill(about, [...subjects].map(option));
    about.value = chosen;
    describe();
  }

  async function submit(fields) {
    const over = [...fields.text].length - longest;
    if (over > 0) return tell(`That is ${over} characters too long. Send it in two parts.`, true);
    if (!(await answer("note", currentMoment(), fields))) return;
    box.value = "";
    offerSubjects();
    tell("That line is kept for the chronicle.");
  }

  const parts = [question, field("About", about), field("Your words", box), count];
  const element = section("For the chronicle", form(submit, parts, el("button.main", "Keep it")));
  Object.assign(element, { id: "note", hidden: true });
  return {
    element,
    show(chronicle) {
      element.hidden = !chronicle;
      if (!chronicle) return;
      const subject = chronicle.invitation?.about ?? "";
      if (chronicle.game === game && subject === latest) return;
      if (chronicle.game !== game) asked = new Map();
      ({ game, longest } = chronicle);
      latest = subject;
      asked.delete(subject);
      if (subject) asked.set(subject, chronicle.invitation.question);
      offerSubjects();
    },
  };
}
