// Tapped and typed answers to whatever the station is asking.

import { answer } from "./api.js";
import { el, fill } from "./dom.js";
import { sheetForm } from "./sheet.js";
import { button, form, input, numberInput, section } from "./widgets.js";

export function typingArea(currentMoment) {
  const question = el("section.panel", { id: "question", hidden: true });
  const sheet = section("Character sheet", sheetForm(currentMoment));
  sheet.id = "sheet";
  sheet.hidden = true;
  const send = (text) => answer("answer", currentMoment(), { text });
  let key = null;
  return {
    element: el(".stack", question, sheet),
    show(asks) {
      question.hidden = !asks;
      sheet.hidden = !asks?.takes_sheets;
      if (asks && asks.key !== key) {
        const wasTyping = question.contains(document.activeElement);
        fill(question, el("p.brass", asks.question), answers(asks, send));
        if (wasTyping) question.querySelector("input")?.focus({ preventScroll: true });
      }
      key = asks?.key;
    },
  };
}

function answers(asks, send) {
  const options =
    asks.options?.length > 0 &&
    el(
      ".grid",
      asks.options.map(({ word, label }) => button(label, () => send(word))),
    );
  if (asks.kind === "choice") return options;
  const faces = asks.faces?.map((face) => button(face, () => send(face)));
  const box =
    asks.kind === "number"
      ? numberInput("text", asks.usual, asks.low, asks.high)
      : input("text", {
          required: true,
          list: "ideas",
          placeholder: asks.kind === "card" ? "As, 10d or Jk" : "",
        });
  box.setAttribute("aria-label", asks.question);
  const ideas = el(
    "datalist",
    { id: "ideas" },
    (asks.ideas || []).map((value) => el("option", { value })),
  );
  const row = el(".row.send", box, el("button.main", "Send"));
  const pad = asks.cards ? cardPad(asks.cards, send) : faces && el(".pad", faces);
  return [pad, form(({ text }) => send(text), row, ideas), options];
}

/** One tap for the rank, and one for the suit if it could be several. */
function cardPad(cards, send) {
  const suits = el(".pad.suits");
  const pick = (rank, { currentTarget }) => {
    const those = cards.filter((card) => card.rank === rank);
    if (those.length === 1) return send(those[0].word);
    for (const one of ranks) one.classList.toggle("main", one === currentTarget);
    fill(
      suits,
      those.map(({ word, suit }) => button(suit, () => send(word))),
    );
  };
  const ranks = [...new Set(cards.map((card) => card.rank))].map((rank) =>
    button(rank, (event) => pick(rank, event)),
  );
  return [el(".pad", ranks), suits];
}
