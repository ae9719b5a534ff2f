// Lists the page's words that are cut, broken, too small, out of their box, or on something else.

const WIDE = getComputedStyle(document.body).overflowY === "hidden";
const LEAST_PIXELS = WIDE ? innerHeight / 40 : 12;
const LONGEST_WHOLE = WIDE ? Infinity : 24; // letters; a phone has no room for longer words
const BOXES = ".fitted, .list, .panel, button, #lane";
const SOLIDS = ".card, .bar, .duellist, .foe, canvas, button, input, select";

const isSeen = (element) => element.checkVisibility({ visibilityProperty: true });
const overlap = (one, other) =>
  Math.min(one.right, other.right) - Math.max(one.left, other.left) > 1.5 &&
  Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > 1.5;
const isWithin = (inner, outer) =>
  Math.min(inner.left - outer.left, outer.right - inner.right) > -1.5 &&
  Math.min(inner.top - outer.top, outer.bottom - inner.bottom) > -1.5;

/** Each word, with the box of its capitals on each line that it is on. */
function* words(root) {
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const range = new Range();
  while (texts.nextNode()) {
    const node = texts.currentNode;
    const element = node.parentElement;
    if (!isSeen(element) || element.closest("#toast")) continue;
    const { fontSize, overflowX } = getComputedStyle(element);
    const size = parseFloat(fontSize);
    const isClipped = overflowX === "hidden" && element.scrollWidth > element.clientWidth;
    for (const { 0: word, index } of node.data.matchAll(/[^\s-]+/g)) {
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      const boxes = [...range.getClientRects()].map(
        ({ x, y, width, height }) => new DOMRect(x, y + height / 2 - 0.4 * size, width, 0.8 * size),
      );
      yield { word, element, size, boxes, isClipped };
    }
  }
}

const root = [...document.querySelectorAll(".dialog")].pop() ?? document.body;
const page = new DOMRect(0, WIDE ? 0 : -1e6, innerWidth, WIDE ? innerHeight : 2e6);
const taken = [...root.querySelectorAll(SOLIDS)]
  .filter(isSeen)
  .map((solid) => ({ solid, name: solid.classList[0], box: solid.getBoundingClientRect() }));
const found = new Set();
if (document.documentElement.scrollWidth > innerWidth) found.add("the page scrolls sideways");
for (const { word, element, size, boxes, isClipped } of words(root)) {
  const room = element.closest(BOXES)?.getBoundingClientRect() ?? page;
  if (size < LEAST_PIXELS) found.add(`only ${size.toFixed(1)} px: ${word}`);
  if (boxes.length > 1 && word.length <= LONGEST_WHOLE) found.add(`broken: ${word}`);
  if (isClipped || (word.includes("…") && !element.closest("button"))) found.add(`cut: ${word}`);
  for (const box of boxes) {
    if (!isWithin(box, room) || !isWithin(box, page)) found.add(`out of its place: ${word}`);
    const other = taken.find((one) => overlap(box, one.box) && !one.solid?.contains(element));
    if (other) found.add(`overlap: ${word} / ${other.name}`);
    taken.push({ name: word, box });
  }
}
return [...found];
