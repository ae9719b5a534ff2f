// The players' page: one player's night, and asking for a duel.

import { ask, once, report } from "./api.js";
import { dialog } from "./dialogs.js";
import { byId, el, fill, formOf, plural, smallPrint, versus, waitOf } from "./dom.js";
import { Live } from "./live.js";
import { button, input, listRow, onTyping, section } from "./widgets.js";

const LOOK_MS = 10000; // an answer to a request changes nothing that the socket sends
const BUZZ_MS = [300, 150, 300];
let name = localStorage.getItem("player");
let asked = 0; // only the latest look is shown
let shown = "";
let toldOf = null; // the challenge that they were last told is next

function nameList(choose) {
  const label = "Find a name";
  const search = input("", { type: "search", placeholder: label, "aria-label": label });
  const list = el(".stack");
  async function look() {
    const typed = search.value;
    const query = new URLSearchParams({ search: typed });
    const { names, total, error } = await ask(`/player/names?${query}`);
    if (typed !== search.value) return;
    const row = (one) => listRow(one, el("bdi", one), () => choose(one));
    const none = error || (total ? "No name is like that." : "Nobody has signed up yet.");
    fill(
      list,
      names?.length ? el("ul.rows", names.filter((one) => one !== name).map(row)) : el("p", none),
    );
  }
  onTyping(search, look);
  look();
  return [search, list];
}

function become(chosen) {
  name = chosen;
  shown = "";
  asked += 1;
  byId("leave").hidden = !name;
  if (name) {
    localStorage.setItem("player", name);
    return look();
  }
  localStorage.removeItem("player");
  tellIfNext(undefined);
  fill(byId("sheet"), section("Who are you?", nameList(become)));
}

async function look() {
  if (!name) return;
  asked += 1;
  const mine = asked;
  const sheet = await ask(`/player/sheet?${new URLSearchParams({ name })}`);
  if (mine !== asked || sheet.isLost || JSON.stringify(sheet) === shown) return;
  shown = JSON.stringify(sheet);
  tellIfNext(sheet.queue?.find(({ place }) => place === 0));
  fill(byId("sheet"), sheet.error ? section(el("bdi", name), sheet.error) : drawSheet(sheet));
}

function tellIfNext(challenge) {
  fill(byId("next-up"), challenge && "You are next!");
  document.title = challenge ? "You are next!" : "Duelstation";
  const canBuzz = navigator.userActivation?.hasBeenActive !== false;
  if (challenge && challenge.id !== toldOf && canBuzz) navigator.vibrate?.(BUZZ_MS);
  toldOf = challenge?.id;
}

function drawSheet({ record, specialties, wounds, queue, asks }) {
  const due = (challenge) =>
    el(
      "p",
      `${challenge.place + 1}. `,
      versus(challenge),
      smallPrint(challenge.stage, waitOf(challenge, challenge.place)),
    );
  const request = ([left, right]) =>
    el("p", versus({ left, right }), el("small", "asked for, and waiting for the organiser"));
  return [
    section(
      el("bdi", name),
      record ? drawRecord(record) : el("p.dust", "No fights yet tonight."),
      specialties.length > 0 && el("p", "Specialties: ", el("bdi", specialties.join(", "))),
      wounds !== null && el("p", wounds ? `Wounds: ${plural(wounds, "card")}` : "No wounds."),
    ),
    section(
      "In the queue",
      queue.length + asks.length ? [queue.map(due), asks.map(request)] : el("p.dust", "Not yet."),
      button("Ask for a duel…", chooseOpponent, ".main"),
    ),
  ];
}

function drawRecord(record) {
  const { place, wins, losses } = record;
  return el("p", `Won ${wins}, lost ${losses}: number ${place} tonight`, formOf(record));
}

function chooseOpponent() {
  async function send(opponent) {
    const answer = await once(() => ask("/player/ask", { name, opponent }));
    if (!answer || !report(answer)) return;
    close();
    look();
  }
  const close = dialog("Against whom?", nameList(send));
}

byId("leave").onclick = () => become(null);
new Live((parts) => (parts.queue || parts.standings) && look()).watch("/live");
setInterval(look, LOOK_MS);
become(name);
