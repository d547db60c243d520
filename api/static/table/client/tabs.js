// A browser opens at most six connections to a host, and a stream holds one for good. So only the
// tab that was used last may stream.

const otherTabs = new BroadcastChannel("rommi.stream");
let permit = new AbortController();

/** Aborts when another tab takes over. */
export const streamPermit = () => permit.signal;

function takeOver() {
  if (permit.signal.aborted) permit = new AbortController();
  otherTabs.postMessage("taken");
}

otherTabs.addEventListener("message", () => permit.abort());
addEventListener("focus", takeOver);
addEventListener("pointerdown", takeOver);
if (document.hidden) permit.abort();
else takeOver();
