// Making a change. The station says what else it would alter, and that is shown before a yes.

import { once, report, send } from "./api.js";
import { dialog } from "./dialogs.js";
import { el, fill } from "./dom.js";
import { button } from "./widgets.js";

/** Does it at once, unless it has effects. Resolves to true once it is done. */
export async function command(name, fields) {
  const answer = await once(() => send(name, { ...fields, seen: [] }));
  if (!answer) return false;
  if (answer.error && answer.effects) return agree(name, fields, "", "Go ahead", answer.effects);
  return report(answer);
}

/** The same, but it asks even if there are no effects. `label` is on the button for yes. */
export async function confirmFirst(question, label, name, fields) {
  const answer = await once(() => send(name, { ...fields, preview: true }), 0);
  if (!answer) return false;
  return answer.error ? report(answer) : agree(name, fields, question, label, answer.effects);
}

function agree(name, fields, question, label, effects) {
  const list = el("ul.effects", { role: "status" });
  const show = (sentences) => {
    effects = sentences;
    fill(
      list,
      sentences.map((sentence) => el("li", sentence)),
    );
  };
  show(effects);
  return new Promise((resolve) => {
    async function yes() {
      const answer = await once(() => send(name, { ...fields, confirm: true, seen: effects }));
      if (!answer) return;
      if (answer.error && answer.effects) {
        show(answer.effects);
        report({ error: "Something else has changed meanwhile. Read it again." });
      } else if (report(answer)) {
        resolve(true);
        close();
      }
    }
    const close = dialog(
      "Are you sure?",
      question && el("p", question),
      list,
      button(label, yes, ".danger"),
    );
  });
}
