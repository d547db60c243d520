// A visit is the time spent on one page. Its requests and streams end with it, so that a late
// reply cannot act on the next page.

let visit = new AbortController();

export const visitSignal = () => visit.signal;

export function beginVisit() {
  visit.abort();
  visit = new AbortController();
  return visit.signal;
}

/** Waits, and throws if the visit has ended meanwhile. */
export async function pause(ms, signal = visitSignal()) {
  await new Promise((resolve) => setTimeout(resolve, ms));
  signal.throwIfAborted();
}
