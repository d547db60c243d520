// The count as a dialog, which stays until the player closes it.

import { countHeadline, countOf, countSheet } from "../board/count.js";
import * as api from "../client/api.js";
import { answerOf, closeButton, closeDialogs, openDialog } from "../ui/dialog.js";
import { h, patch } from "../ui/dom.js";

/** Shows the count that `game` stands at, and then moves the bookmark past what has been read. */
export async function readCount(game, live, bookmark) {
  const buttons = h("div.buttons");

  function showButtons() {
    const isLast = live.events.some(
      ({ seq, type }) => seq === game.version + 1 && type === "game_ended",
    );
    patch(
      buttons,
      bookmark.unread(live.events).length > 1 && closeButton("Skip to now", "all"),
      closeButton(isLast ? "See the result" : "Next deal", "one", "primary"),
    );
  }

  closeDialogs();
  showButtons();
  live.addEventListener("change", showButtons);
  const answer = await answerOf(openCount(game, live.events, buttons));
  live.removeEventListener("change", showButtons);
  bookmark.moveTo(answer === "all" ? live.game.version : game.version);
}

/** Shows the count of an earlier deal. Each deal begins right after the count of the one before. */
export async function reopenCount(game, number) {
  const { id, deal, version } = game;
  if (deal.number > number) {
    return reopenCount(await api.game(id, { at: deal.first_seq - 1 }), number);
  }
  return openCount(game, await api.events(id, { after: deal.first_seq, until: version }));
}

function openCount(game, events, buttons) {
  const count = countOf(game, events);
  return openDialog(countHeadline(game, count), countSheet(game, count), buttons);
}
