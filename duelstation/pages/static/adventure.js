// The adventure: its foes and checks in order, and its file.

import { ask, download, once, report } from "./api.js";
import { command, confirmFirst } from "./changing.js";
import { dialog } from "./dialogs.js";
import { el, fill } from "./dom.js";
import { startCheck, startFight } from "./starting.js";
import { button, field, form, input, section } from "./widgets.js";
import { writeCheck, writeFoe } from "./writing.js";

export function adventureTab() {
  let adventure = null;
  let drawn = "";
  const heading = el("span", "The adventure");
  const list = el(".stack");
  const trouble = el("p.error", { role: "alert" });

  async function load() {
    const answer = await ask("adventure/parts", undefined, 30);
    if (answer.error || JSON.stringify(answer) === drawn) return;
    drawn = JSON.stringify(answer);
    adventure = answer;
    fill(heading, adventure.title || "The adventure");
    const none = [
      el("p.dust", "Write your own below, or begin with ours: three foes and four checks."),
      button("Use the station's own", () => command("own-adventure", {}), ".main"),
    ];
    fill(list, adventure.parts.length ? el("ol.rows", adventure.parts.map(row)) : none);
  }

  function row(part) {
    const { name, called, difficulty, specialty } = part.fields;
    const level = adventure.levels.find(({ word }) => word === difficulty);
    const terms = [level?.label, specialty].filter(Boolean).join(" · ");
    const about = terms || `called ${called}`;
    return el(
      "li",
      el(
        "button.part",
        { type: "button", "data-key": part.id, onclick: () => openPart(part, adventure) },
        el("span", el("bdi", name), el("small", about)),
        part.portrait && el("img.portrait", { src: part.portrait, alt: "" }),
      ),
    );
  }

  async function upload(file, more = {}) {
    const query = new URLSearchParams({ name: file.name, ...more });
    const answer = await once(() => ask(`adventure/upload?${query}`, file, 90), 0);
    if (!answer) return;
    fill(trouble, !answer.effects && answer.error); // it stays up while the GM finds the line
    if (!answer.effects) return answer.error || report(answer);
    const yes = () => {
      close();
      upload(file, { confirm: "yes" });
    };
    const close = dialog(
      "Are you sure?",
      answer.effects.map((effect) => el("p", effect)),
      button("Replace it", yes, ".danger"),
    );
  }

  const chooser = input("file", { type: "file" });
  chooser.addEventListener("change", async () => {
    const [file] = chooser.files;
    if (file) await upload(file);
    chooser.value = ""; // so that the same file, mended, can be chosen again
  });
  const withAdventure = (act) => () => adventure && act(adventure);
  return {
    element: el(
      ".stack",
      section(heading, list),
      section(
        "Write",
        el(
          ".row",
          button("A foe…", () => writeFoe()),
          button("A check…", withAdventure(writeCheck)),
          button("The title…", withAdventure(rename)),
        ),
      ),
      section(
        "Its file",
        field("Upload one, in place of this", chooser),
        trouble,
        button("Download", () => download("adventure")),
      ),
    ),
    update: (news) => news.station && load(),
  };
}

function openPart(part, adventure) {
  const { name, entrance, passed } = part.fields;
  const isFoe = part.kind === "foe";
  const instead = (act) => () => {
    close();
    act();
  };
  const remove = async () =>
    (await confirmFirst(["Remove ", el("bdi", name), "?"], "Remove", "remove-part", {
      part: part.id,
    })) && close();
  const move = (label, step) => {
    const place = Math.max(0, adventure.parts.indexOf(part) + step);
    const send = () => command("move-part", { part: part.id, place });
    return button(label, async () => (await send()) && close());
  };
  const close = dialog(
    el("bdi", name),
    el("p.dust", entrance || passed),
    button(
      isFoe ? "Choose who faces it…" : "Put it to players…",
      instead(() => (isFoe ? startFight : startCheck)(adventure, part.id)),
      ".main",
    ),
    button(
      "Edit…",
      instead(() => (isFoe ? writeFoe(part) : writeCheck(adventure, part))),
    ),
    el(".row", move("Earlier", -1), move("Later", 1)),
    button("Remove", remove, ".danger"),
  );
}

function rename({ title }) {
  const close = dialog(
    "The adventure's title",
    form(
      async (fields) => (await command("name-adventure", fields)) && close(),
      field("Title", input("title", { value: title, maxLength: 60, dir: "auto" })),
      el("button.main", "Save"),
    ),
  );
}
