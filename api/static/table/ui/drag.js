// Tells a drag from a click, by mouse, finger or pen.

// A press that strays less than this is still a click.
const SLOP_PX = 10;

/**
 * For each drag of an element in `root` that matches `selector`, calls `lift(element)`, then
 * `carry(point)` as the pointer moves, and last `drop(point)`, with null if it was broken off.
 */
export function followDrags(root, selector, { lift, carry, drop }, signal) {
  let dragged = false;

  function onPress(press) {
    dragged = false;
    const handle = press.target.closest(selector);
    if (!handle || !press.isPrimary || press.button !== 0) return;
    const released = new AbortController();
    const options = { signal: AbortSignal.any([signal, released.signal]) };
    const on = (type, listener) =>
      addEventListener(type, (event) => event.isPrimary && listener(event), options);

    function release(point) {
      released.abort();
      if (dragged) drop(point);
    }
    on("pointerup", release);
    on("pointercancel", () => release(null));
    on("pointermove", (point) => {
      if (!dragged && Math.hypot(point.x - press.x, point.y - press.y) < SLOP_PX) return;
      if (!dragged) lift(handle);
      dragged = true;
      carry(point);
    });
  }

  // The browser may end a drag with a click. One from the keyboard has no `detail`.
  const onClick = (event) => dragged && event.detail > 0 && event.stopPropagation();
  root.addEventListener("pointerdown", onPress, { signal });
  root.addEventListener("click", onClick, { signal, capture: true });
}
