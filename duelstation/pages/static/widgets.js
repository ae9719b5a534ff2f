// Forms and paged lists, which the organiser's tabs share.

import { lookUp } from "./api.js";
import { el, fill, plural } from "./dom.js";

const TYPING_MS = 200;

export const button = (label, onclick, kind = "") =>
  el(`button${kind}`, { type: "button", onclick }, label);

/** A list's row. `key` lets the keyboard follow it when the list is drawn again. */
export const listRow = (key, lines, onclick) =>
  el("li", el("button", { type: "button", "data-key": key, onclick }, lines));

export const field = (label, ...inputs) => el("label", el("span", label), inputs);
export const input = (name, more = {}) =>
  el("input", { name, autocomplete: "off", spellcheck: false, ...more });
export const section = (title, ...children) => el("section.panel", el("h2", title), children);

export const numberInput = (name, value, min, max) =>
  input(name, {
    type: "number",
    inputMode: "numeric",
    required: true,
    value: value ?? "",
    min,
    max,
  });

/** `options` are [value, label] pairs. */
export const select = (name, options, chosen) =>
  el(
    "select",
    { name },
    options.map(([value, label]) =>
      el("option", { value, defaultSelected: value === chosen }, label),
    ),
  );

/** `submit` gets the fields by name, and the form. */
export function form(submit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit(Object.fromEntries(new FormData(event.target)), event.target);
  };
  return el("form", { onsubmit }, children);
}

export function onTyping(box, action) {
  let timer;
  box.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(action, TYPING_MS);
  });
}

let suggestionLists = 0;

/** A field that suggests names from the roster, but takes any. */
export function nameField(label, name, value = "") {
  const ideas = el("datalist", { id: `names-${suggestionLists++}` });
  const box = input(name, { value, required: true, list: ideas.id, dir: "auto" });
  const suggest = async () => {
    const { rows = [] } = await lookUp("roster", { search: box.value });
    fill(
      ideas,
      rows.map((player) => el("option", { value: player.name })),
    );
  };
  box.addEventListener("focus", suggest);
  onTyping(box, suggest);
  return field(label, box, ideas);
}

/** One of the station's lists, a page at a time. `draw` turns a page's rows into an element. */
export function pagedList({ name, noun, draw, query = () => ({}), searchLabel }) {
  const body = el("div");
  const foot = el(".pager");
  const count = el("span.dust", "Looking…");
  const search =
    searchLabel &&
    input("", { type: "search", placeholder: searchLabel, "aria-label": searchLabel });
  let page = 0;
  let asked = 0; // only the latest request's answer is shown
  let shown = ""; // as JSON, so that the same list is not drawn again
  let isLoading = false;
  let isOutdated = false;

  /** News asks again only once the last answer is in, since a long history takes a while. */
  function refresh() {
    if (isLoading) isOutdated = true;
    else fetchPage();
  }

  function load(wanted) {
    page = wanted;
    shown = "";
    fill(count, "Looking…");
    fetchPage();
  }

  async function fetchPage() {
    asked += 1;
    const mine = asked;
    isLoading = true;
    isOutdated = false;
    const list = await lookUp(name, { ...query(), page, search: search ? search.value : "" });
    if (mine !== asked) return;
    isLoading = false;
    if (JSON.stringify(list) !== shown) show(list);
    if (isOutdated) fetchPage();
  }

  function show(list) {
    shown = JSON.stringify(list);
    if (list.error) {
      const why = list.isLost ? "The list did not arrive." : list.error;
      return fill(
        foot,
        el("p.error", why),
        button("Try again", () => load(page)),
      );
    }
    page = list.page;
    const turn = (label, to) =>
      list.pages > 1 &&
      el(
        "button",
        {
          type: "button",
          "data-key": label,
          disabled: to < 0 || to >= list.pages,
          onclick: () => load(to),
        },
        label,
      );
    const where = list.pages > 1 ? `, page ${page + 1} of ${list.pages}` : "";
    fill(body, list.total > 0 && draw(list.rows, list));
    fill(count, plural(list.total, noun) + where);
    fill(foot, turn("Back", page - 1), count, turn("More", page + 1));
  }

  if (search) onTyping(search, () => load(0));
  return { element: el(".stack", search, body, fill(foot, count)), load, refresh };
}
