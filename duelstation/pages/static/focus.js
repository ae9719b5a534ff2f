// Keeps the keyboard's place while parts of a page are drawn again.

/** Whether a finger or a mouse was used last, and not a key. Its focus needs no ring. */
export const isByTouch = () => document.body.classList.contains("by-touch");
addEventListener("pointerdown", () => document.body.classList.add("by-touch"), true);
addEventListener("keydown", () => document.body.classList.remove("by-touch"), true);

const stops = (within) =>
  [...within.querySelectorAll("a[href], button, input, select, summary")].filter(
    (one) => !one.disabled,
  );

/**
 * Notes where the focus is, and returns what puts it back: on the same element, on the one that
 * now has its `data-key`, or on whatever has taken its place.
 */
export function noteFocus() {
  const focused = document.activeElement;
  const around = [];
  for (let outer = focused?.parentElement; outer; outer = outer.parentElement)
    around.push([outer, stops(outer).indexOf(focused)]);
  return () => {
    if (focused?.isConnected) return focused.focus({ preventScroll: true });
    const [outer, place] = around.find(([one]) => one.isConnected && stops(one).length) || [];
    if (!outer) return;
    const now = stops(outer);
    const { key } = focused.dataset;
    const same = key && now.find((one) => one.dataset.key === key);
    (same || now[Math.min(place, now.length - 1)])?.focus({ preventScroll: true });
  };
}
