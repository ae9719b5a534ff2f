// One check or fight on this phone: how it stands, and its buttons.

import { ask, frame, once, report } from "./api.js";
import { dialog } from "./dialogs.js";
import { el, fill, when } from "./dom.js";
import { shrunk } from "./shrink.js";
import { button, field, form, numberInput } from "./widgets.js";

const PHOTOGRAPH_SIDE = 1600;
const QUIET_MS = 250;
const ROLE_CLASSES = { throws: ".lit", winner: ".lit", out: ".struck" };

export function awayGame() {
  let game = null;
  let shown = "";
  let photographed = ""; // the moment at which the camera was opened
  const board = el(".stack");
  const trouble = el("p.error", { role: "alert" });
  const notice = el("p.dust", { role: "status" });
  const notes = [trouble, notice];
  const [hands, calls, steps] = [el(".hands"), el(".calls"), el(".row")];
  const more = el(".grid");
  const extras = el("details", el("summary", "More"), more);
  const camera = el("input", { type: "file", accept: "image/*", hidden: true });
  camera.setAttribute("capture", "environment");
  const photograph = el("button.main", { type: "button", "data-key": "photograph" }, "Photograph");
  photograph.onclick = () => {
    photographed = game.moment;
    camera.click();
  };

  camera.onchange = async () => {
    const [file] = camera.files;
    if (!file) return;
    const query = new URLSearchParams({ game: game.id, moment: photographed || game.moment });
    fill(trouble, "Reading the cards…");
    const canvas = await shrunk(file, PHOTOGRAPH_SIDE);
    const small = canvas && (await new Promise((done) => canvas.toBlob(done, "image/jpeg", 0.9)));
    const { error } = await ask(`away/photograph?${query}`, small || file, 90);
    camera.value = photographed = "";
    fill(trouble, error);
  };

  /** A button answers the moment that it was drawn for. */
  function tapButton({ label, kind, note }, place) {
    const aimed = { game: game.id, moment: game.moment, tap: place };
    const send = async (fields = {}) => {
      const job = () => ask("away/tap", { ...aimed, ...fields, stamp: frame.live.stamp }, 6);
      const answer = await once(job, QUIET_MS);
      if (!answer || !report(answer)) return false;
      fill(trouble);
      extras.open = false;
      return true;
    };
    const askFirst = () => {
      const submit = async (fields) => (await send(fields)) && close();
      const count = kind === "count" && field("Cards", numberInput("number", "", -99, 999));
      const yes = el("button.main", "Go ahead");
      const close = dialog(label, form(submit, el("p", note), count, yes));
    };
    const onclick = ["grave", "count"].includes(kind) ? askFirst : () => send();
    const element = button(label, onclick, when(kind === "call", "main"));
    element.dataset.key = `${game.id} ${label}`;
    return element;
  }

  function show(news) {
    if (JSON.stringify(news) === shown) return;
    shown = JSON.stringify(news);
    game = news;
    const ofKind = (...kinds) =>
      game.taps.map((tap, place) => kinds.includes(tap.kind) && tapButton(tap, place));
    fill(board, { fight, check }[game.view.kind](game.view));
    fill(notice, game.notice);
    fill(hands, ofKind("hand"));
    fill(calls, ofKind("call"));
    fill(steps, game.takes_photograph && photograph, ofKind("step"));
    fill(more, ofKind("more", "count", "grave"));
    extras.hidden = !more.children.length;
  }

  const element = el("section.away.panel", board, calls, hands, steps, camera, notes, extras);
  return { element, show };
}

const cardsOf = ({ cards }) =>
  el("small", cards.flatMap((card) => card?.name || []).join(" · "));

function check(view) {
  const verdict = `${view.passed ? "Passed" : "Failed"}, with ${view.result}`;
  const draw = `${view.terms}, on ${view.specialty ? `seven cards (${view.specialty})` : "five"}`;
  return [
    el("h2", el("bdi", view.name || "Skill check"), view.player && [": ", el("bdi", view.player)]),
    el("p", draw),
    view.result && [el(`p.verdict.${view.passed ? "good" : "error"}`, verdict), cardsOf(view)],
    el("p.told", view.told),
  ];
}

function fight(view) {
  const fighter = ({ name, count, role }) =>
    el(`p${ROLE_CLASSES[role] || ""}`, el("bdi", name), el("b", count));
  return [
    el(
      `.fighters${when(view.sides[0].length > 1, "party")}`,
      view.sides.map((side) => el("", side.map(fighter))),
    ),
    el(
      `.words${when(!view.portrait, "plain")}`,
      el("p.told", view.stake ? cardsOf(view.hands[view.turn]) : view.told),
      view.ending ? el("p.verdict", view.ending.verdict) : el("p.now", whatStands(view)),
    ),
  ];
}

function whatStands({ turn, thrower, label, hands, stake, call, show }) {
  if (!hands) return `${label}. Who throws first?`;
  if (show.question) return show.question;
  if (stake) return [`${hands[turn].heading}, if it hits `, el("bdi", stake.target), "."];
  const last = call && `${call.name}${call.is_safe ? "" : ` ${call.order}.`} `;
  return [last, thrower && el("span.brass", el("bdi", thrower), " draws.")];
}
