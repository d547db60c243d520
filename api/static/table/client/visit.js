// A visit is the time spent on one page. Its requests and streams end with it, so that a late
// reply cannot act on the next page.

let visit = new AbortController();
let address = null;
let onLeave = null;
addEventListener("pagehide", () => onLeave?.());

export const visitSignal = () => visit.signal;

export function beginVisit() {
  if (location.hash !== address) onLeave?.();
  [address, onLeave] = [location.hash, null];
  visit.abort();
  visit = new AbortController();
  return visit.signal;
}

/** Sets the one thing to do when the player goes to another page, reloads or closes the tab. */
export function whenLeaving(action) {
  onLeave = action;
}

/** Waits, and throws if the visit has ended meanwhile. */
export async function pause(ms, signal = visitSignal()) {
  await new Promise((resolve) => setTimeout(resolve, ms));
  signal.throwIfAborted();
}

/** For what no stream announces: refreshes every `ms`, and when the tab comes back into view. */
export async function keepFresh(refresh, ms) {
  const signal = visitSignal();
  const refreshIfSeen = () => document.hidden || refresh();
  document.addEventListener("visibilitychange", refreshIfSeen, { signal });
  for (;;) {
    await pause(ms, signal);
    await refreshIfSeen();
  }
}
