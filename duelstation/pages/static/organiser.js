// The organiser's page: signing in, and its tabs.
// A tab is a function of the shared state. It returns its element, and what to do with news.

import { adventureTab } from "./adventure.js";
import { ask, frame, tell } from "./api.js";
import { closeDialogs } from "./dialogs.js";
import { byId, el, fill } from "./dom.js";
import { historyTab } from "./history.js";
import { Live } from "./live.js";
import { playTab } from "./play.js";
import { queueTab } from "./queue.js";
import { remoteTab } from "./remote.js";
import { rosterTab } from "./roster.js";
import { rulesTab } from "./rules.js";
import { undoTab } from "./undo.js";

const TABS = {
  queue: queueTab,
  roster: rosterTab,
  adventure: adventureTab,
  play: playTab,
  remote: remoteTab,
  history: historyTab,
  rules: rulesTab,
  undo: undoTab,
};
const EXTRA_PARTS = { remote: "?remote", play: "?away" };
const RETRY_MS = 1500;
const state = {};
const opened = {}; // kept, so that nothing half typed is lost by a look at another tab
let isSignedIn = false;

const tabName = () => Object.keys(TABS).find((name) => location.hash === `#${name}`) ?? "queue";

function showTab() {
  const name = tabName();
  const link = (one) => el("a", { href: `#${one}`, "aria-current": String(one === name) }, one);
  fill(byId("tabs"), Object.keys(TABS).map(link));
  closeDialogs();
  if (!isSignedIn) return frame.live.watch(null);
  opened[name] = opened[name] || TABS[name](state);
  fill(byId("tab"), opened[name].element);
  frame.live.watch(`/organiser/live${EXTRA_PARTS[name] || ""}`);
  if (state.station) opened[name].update({ ...state, remote: null, away: null });
}

function setSignedIn(now) {
  isSignedIn = now;
  byId("sign-in").hidden = now;
  byId("desk").hidden = !now;
  showTab();
  if (now) return byId("tabs").querySelector("[aria-current=true]").focus({ preventScroll: true });
  frame.live.show("live");
  byId("pin").focus();
}

function takeNews(parts) {
  const wasReady = Boolean(state.station);
  Object.assign(state, parts);
  if (!state.station) return;
  fill(byId("warning"), state.station.warning);
  byId("tabs").classList.toggle("asked", state.station.requests.length > 0);
  opened[tabName()]?.update(wasReady ? parts : state);
}

async function checkSession() {
  const { signed_in: now } = await ask("session");
  if (now === false) setSignedIn(false);
  return now;
}

async function begin() {
  const now = await checkSession();
  if (now) setSignedIn(true);
  else if (now === undefined) setTimeout(begin, RETRY_MS);
}

frame.live = new Live(takeNews, checkSession);
frame.signedOut = () => setSignedIn(false);

byId("sign-in").onsubmit = async (event) => {
  event.preventDefault();
  const pin = byId("pin").value;
  byId("pin").value = "";
  const { error, isLost } = await ask("sign-in", { pin });
  tell(isLost ? "The station did not answer." : error || "", true);
  if (!error) setSignedIn(true);
};
byId("sign-out").onclick = async () => {
  const { error } = await ask("sign-out", {});
  if (error) tell(error, true);
  else setSignedIn(false);
};
addEventListener("hashchange", showTab);
begin();
