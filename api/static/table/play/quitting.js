// Ending a game early: aborting while that is allowed, and resigning.

import { abortGame, isCreator } from "../client/seating.js";
import { answerOf, closeButton, confirmed, openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";

function whatAbortingDoes({ rated, deal }) {
  if (!rated || !deal) return "nobody wins or loses, and no rating changes";
  return "nobody wins, and it is rated as a loss for you, unless another player is overdue";
}

const canWin = ({ resigned, out }) => !resigned && !out;
const othersPlayOn = ({ seats }) => seats.filter(canWin).length > 2;

export const isPlaying = ({ status, seats, you }) =>
  status === "active" && you !== null && canWin(seats[you]);

export function abortButton(game) {
  async function onclick() {
    const effect = `Then ${whatAbortingDoes(game)}.`;
    if (await confirmed("Abort this game?", effect, "Abort")) await abortGame(game);
  }
  const allowed = game.abortable && (game.you !== null || isCreator(game));
  return allowed && h("button.link", { onclick }, "Abort the game");
}

export function resignButton(live) {
  async function onclick() {
    const { abortable } = live.game;
    const instead = `you can abort it instead: ${whatAbortingDoes(live.game)}`;
    const dialog = openDialog(
      "Resign this game?",
      [
        h("p", "You cannot win it after that."),
        othersPlayOn(live.game) && h("p", "A bot plays your cards, so that the others can finish."),
        abortable && h("p", `It has barely begun, so ${instead}.`),
      ],
      [
        closeButton("Cancel"),
        abortable && closeButton("Abort", "abort"),
        closeButton("Resign", "resign", "danger"),
      ],
    );
    const answer = await answerOf(dialog);
    if (answer === "abort") await abortGame(live.game);
    if (answer === "resign") await live.play({ type: "resign" });
  }
  return isPlaying(live.game) && h("button.quiet", { onclick }, "Resign");
}
