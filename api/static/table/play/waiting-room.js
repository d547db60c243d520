// A game that has not started: who is there, the link to share, and a seat to take.

import { playerForm, signUpFields } from "../account/sign-up.js";
import { abortedBy } from "../board/narration.js";
import { showRules } from "../board/rules-dialog.js";
import {
  declineGame,
  isCreator,
  isFree,
  isFromSeeks,
  isInvited,
  joinGame,
  leaveGame,
  needsStart,
  startWhenFull,
} from "../client/seating.js";
import { avatar } from "../ui/avatar.js";
import { confirmed } from "../ui/dialog.js";
import { h, patch } from "../ui/dom.js";
import { heading, messagePage, setTitle, topBar } from "../ui/frame.js";
import { LOBBY_LINK, gameLink, goTo, linkField, redirect } from "../ui/links.js";
import { linkedSeat, programTag } from "../ui/names.js";
import { gameLength, plural, variantTitle } from "../ui/words.js";

export function waitingRoom(root, { game, events }, { hostName, server, reopen }) {
  const host = h("bdi", hostName);
  if (game.status === "finished") {
    // A seeker whose opponent did not come goes back to looking.
    if (history.state?.seek && game.you !== null) return redirect(history.state.seek);
    return messagePage(root, ...whyItClosed(game, events, host));
  }
  setTitle("Waiting for players");
  const rules = h("button.link", { onclick: () => showRules(game.variant, game) }, "See the rules");
  const facts = [plural(game.seats.length, "player"), gameLength(game), !game.rated && "unrated"];
  patch(
    root,
    topBar(),
    h(
      "main.sheet",
      heading(variantTitle(game.variant)),
      h("p.muted", `${facts.filter(Boolean).join(", ")}. `, rules),
      h(
        "ul.guests",
        game.seats.map((seat) => guest(game, seat)),
      ),
      h("p", { role: "status" }, progress(game, host)),
      canJoin(game) && joinForm(game, server, reopen),
      !isFromSeeks(game) && linkField(gameLink(game.id)),
      wayOut(game),
    ),
  );
  return startWhenFull(game);
}

function whyItClosed(game, events, host) {
  const { end_reason, seats } = game;
  if (end_reason === "aborted") return [abortedBy(events), "No cards had been dealt."];
  if (isFromSeeks(game)) return ["This match fell through", "A player did not take their seat."];
  if (end_reason === "abandoned") {
    const why = seats.some(isFree)
      ? "Its seats never filled."
      : ["Every seat was taken, but its host, ", host, ", never started it."];
    return ["This table has expired", why];
  }
  const declined = seats.some((seat) => seat.declined);
  const why = declined
    ? "An invited player declined."
    : ["Its host, ", host, ", closed the table."];
  return ["This game was called off", why];
}

function guest(game, seat) {
  const awaited = isFromSeeks(game) ? "Matched player" : "Invited player";
  return h(
    "li",
    { class: isFree(seat) && "muted" },
    avatar(seat),
    seat.reserved_for ? h("span.name", awaited) : linkedSeat(game, seat),
    seat.seat === game.you && h("span.tag", "you"),
    seat.bot && h("span.tag", "bot"),
    programTag(seat.player),
  );
}

function progress(game, host) {
  const free = game.seats.filter(isFree).length;
  const seats = free ? `Waiting for ${plural(free, "more player")}. ` : "Every seat is taken. ";
  if (isFromSeeks(game)) return "An opponent has been found. Everybody has a minute to sit down.";
  if (isInvited(game)) return [host, " invites you. ", seats];
  if (needsStart(game) && !isCreator(game)) {
    return [seats, "This table starts only when its host, ", host, ", comes to start it."];
  }
  return [
    seats,
    "The game starts as soon as the table is full, even if you have closed this page.",
  ];
}

function canJoin(game) {
  const forAnybody = (seat) => isFree(seat) && !seat.reserved_for;
  return game.you === null && (isInvited(game) || game.seats.some(forAnybody));
}

function joinForm(game, server, reopen) {
  async function join() {
    await joinGame(game);
    // The page starts again, because a stream shows only what its token could see when it opened.
    reopen();
  }
  return playerForm(join, signUpFields(server), h("button.primary", "Take a seat"));
}

function wayOut(game) {
  function button(label, action, ask = () => true) {
    async function onclick() {
      if (!(await ask())) return;
      await action(game);
      goTo(LOBBY_LINK);
    }
    return h("button.quiet", { onclick }, label);
  }
  const ask = () => confirmed("Call it off?", "The table closes for everybody.", "Close the table");
  if (isCreator(game)) return button("Call it off", leaveGame, ask);
  if (isInvited(game)) return button("Decline", declineGame);
  return game.you !== null && button("Leave", leaveGame);
}
