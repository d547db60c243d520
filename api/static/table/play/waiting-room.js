// A game that has not started: who is there, the link to share, and a seat to take.

import { currentPlayer } from "../client/account.js";
import * as api from "../client/api.js";
import { isCreator, isFree, joinGame, startIfReady } from "../client/seating.js";
import { avatar } from "../ui/avatar.js";
import { confirmed } from "../ui/dialog.js";
import { h, patch } from "../ui/dom.js";
import { nameField, playerForm } from "../ui/fields.js";
import { heading, messagePage, setTitle, topBar } from "../ui/frame.js";
import { LOBBY_LINK, copyLink, goTo, linkField } from "../ui/links.js";
import { gameLength, plural, seatName, variantTitle } from "../ui/words.js";
import { showRules } from "../board/rules-dialog.js";

export function waitingRoom(root, game, reopen) {
  if (game.status === "finished") {
    const why = game.end_reason === "cancelled" ? "Its host left." : "Its seats never filled.";
    return messagePage(root, "This game was called off", why);
  }
  setTitle("Waiting for players");
  const rules = h("button.link", { onclick: () => showRules(game) }, "See the rules");
  patch(
    root,
    topBar(),
    h(
      "main.sheet",
      heading(variantTitle(game.variant)),
      h("p.muted", `${plural(game.seats.length, "player")}, ${gameLength(game)}. `, rules),
      h(
        "ul.guests",
        game.seats.map((seat) => guest(game, seat)),
      ),
      h("p", { role: "status" }, progress(game)),
      canJoin(game) && joinForm(game, reopen),
      h("div.share", linkField(), h("button", { onclick: copyLink }, "Copy link")),
      (game.you !== null || isCreator(game)) &&
        h(
          "button.quiet",
          { onclick: () => leave(game) },
          isCreator(game) ? "Call it off" : "Leave",
        ),
    ),
  );
  startIfReady(game);
  return null;
}

function guest(game, seat) {
  const name = seat.reserved_for ? "Kept for an invited player" : seatName(game, seat.seat);
  return h(
    "li",
    { class: isFree(seat) && "muted" },
    avatar(seat),
    h("bdi.name", name),
    seat.seat === game.you && h("span.tag", "you"),
    seat.bot && h("span.tag", "bot"),
  );
}

function progress(game) {
  const free = game.seats.filter(isFree).length;
  if (free === 0) return isCreator(game) ? "Dealing…" : "Everybody is here. Waiting for the host.";
  const waiting = `Waiting for ${plural(free, "more player")}.`;
  if (game.auto_start || !isCreator(game)) return waiting;
  return `${waiting} Send them the link, and keep this page open: it starts the game when they are here.`;
}

function canJoin({ you, seats }) {
  const forMe = (seat) => !seat.reserved_for || seat.reserved_for === currentPlayer()?.id;
  return you === null && seats.some((seat) => isFree(seat) && forMe(seat));
}

function joinForm(game, reopen) {
  async function join() {
    await joinGame(game);
    // The page starts again, because a stream shows only what its token could see when it opened.
    reopen();
  }
  return playerForm(join, nameField(), h("button.primary", "Take a seat"));
}

async function leave(game) {
  const consequence = "The table closes for everybody.";
  if (isCreator(game) && !(await confirmed("Call it off?", consequence, "Close the table"))) return;
  await api.leave(game.id);
  goTo(LOBBY_LINK);
}
