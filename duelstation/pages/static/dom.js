// Builds elements. Text only ever goes in as text, so a name cannot become markup.

import { noteFocus } from "./focus.js";

const SVG = "http://www.w3.org/2000/svg";

export const byId = (id) => document.getElementById(id);

const nodes = (children) => children.flat(3).filter((child) => child || child === 0);

/** `el("p.note", {hidden: true}, "words")`; the properties may be left out. */
export function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes.filter(Boolean));
  if (children[0] && children[0].constructor === Object) {
    for (const [name, value] of Object.entries(children.shift())) {
      // As a listener, a handler that happens to return false does not cancel its key or click.
      if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
      else if (name.includes("-") || name === "list" || name === "role")
        element.setAttribute(name, value);
      else element[name] = value;
    }
  }
  element.append(...nodes(children));
  return element;
}

export function fill(element, ...children) {
  const refocus = element.contains(document.activeElement) && noteFocus();
  element.textContent = "";
  element.append(...nodes(children));
  if (refocus) refocus();
  return element;
}

/** A picture 100 high, of filled outlines. */
export function drawing(classes, width, outlines) {
  const picture = document.createElementNS(SVG, "svg");
  picture.setAttribute("viewBox", `0 0 ${width} 100`);
  picture.setAttribute("class", classes);
  for (const outline of outlines) {
    const path = document.createElementNS(SVG, "path");
    path.setAttribute("d", outline);
    picture.append(path);
  }
  return picture;
}

/** Gives the element numbers for its CSS to use: `{ cards: 5 }` is `--cards`. */
export function measured(element, numbers) {
  for (const name in numbers) element.style.setProperty(`--${name}`, numbers[name]);
  return element;
}

/** A class for `el`'s selector, if the condition holds. */
export const when = (condition, name) => (condition ? `.${name}` : "");

/** Two names, kept apart so that right-to-left writing in one cannot reorder the line. */
export const versus = (challenge) => [
  el("bdi", challenge.left),
  el("span.versus", " v "),
  el("bdi", challenge.right),
];

export const plural = (count, word) =>
  `${count.toLocaleString("en")} ${word}${count === 1 ? "" : "s"}`;

export const detailsOf = ({ specialties, deck, talent, skill, pack }) =>
  [specialties.join(", "), deck && `deck: ${deck}`, talent, skill, pack && `pack: ${pack}`]
    .filter(Boolean)
    .join(" · ");

export function waitOf(challenge, place) {
  const minutes = challenge.wait_minutes;
  const wait = minutes < 90 ? `${minutes} min` : `${Math.round(minutes / 30) / 2} h`;
  if (place) return `in ${wait}`;
  return minutes ? `next, in ${wait}` : "next up";
}

export const smallPrint = (...details) => el("small", details.filter(Boolean).join(" · "));

export const formOf = ({ hit_percent, best }) =>
  smallPrint(hit_percent !== null && `${hit_percent}% of throws hit`, best && `best: ${best}`);

export function standingsTable(rows) {
  const who = (row) => [el("bdi", row.name), formOf(row)];
  const line = (row) => [row.place, who(row), `${row.wins}–${row.losses}`];
  const tableRow = (tag, cells) => el("tr", cells.map((cell) => el(tag, cell)));
  const head = el("thead", tableRow("th", ["", "Name", "W–L"]));
  return el("table.standings", head, el("tbody", rows.map((row) => tableRow("td", line(row)))));
}
