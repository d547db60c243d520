// The count as a dialog, which stays until the player closes it.

import { clock } from "../board/clock.js";
import { countHeadline, countOf, countSheet } from "../board/count.js";
import { answerOf, closeButton, closeDialogs, openDialog } from "../ui/dialog.js";
import { h, patch } from "../ui/dom.js";

/** Shows the first unread count, and then moves the bookmark past what the player has read. */
export async function readCount(live, bookmark, signal) {
  const [scored] = bookmark.unread(live.events);
  const count = countOf(scored, live.events);
  const [warning, buttons] = [h("p.meanwhile", { role: "status" }), h("div.buttons")];

  function showWhatWaits() {
    const { legal_moves, deal } = live.game;
    const isLast = live.events.some(
      ({ seq, type }) => seq === scored.seq + 1 && type === "game_ended",
    );
    const running = legal_moves.length > 0 && deal.deadline;
    patch(warning, running && ["Your clock is running: ", clock(deal.deadline)]);
    patch(
      buttons,
      bookmark.unread(live.events).length > 1 && closeButton("Skip to now", "all"),
      closeButton(isLast ? "See the result" : "Next deal", "one", "primary"),
    );
  }

  closeDialogs();
  showWhatWaits();
  live.addEventListener("change", showWhatWaits, { signal });
  const content = [countSheet(live.game, count), warning];
  const answer = await answerOf(openDialog(countHeadline(live.game, count), content, buttons));
  live.removeEventListener("change", showWhatWaits);
  bookmark.moveTo(answer === "all" ? live.game.version : scored.seq);
}
