// A game that has not started: who is there, the link to share, and a seat to take.

import { block } from "../account/blocks.js";
import { playerForm, signUpFields } from "../account/sign-up.js";
import { abortedBy } from "../board/narration.js";
import { showRules } from "../board/rules-dialog.js";
import * as api from "../client/api.js";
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
import { withdrawOnLeaving } from "../client/seeking.js";
import { clockOf, houseRules } from "../lobby/terms.js";
import { avatar } from "../ui/avatar.js";
import { confirmed } from "../ui/dialog.js";
import { h, patch } from "../ui/dom.js";
import { heading, messagePage, setTitle, topBar } from "../ui/frame.js";
import { LOBBY_LINK, gameLink, goTo, linkField, redirect } from "../ui/links.js";
import { linkedName, linkedSeat, nameTag, programTag } from "../ui/names.js";
import { gameLength, listOf, plural, variantTitle } from "../ui/words.js";

export async function waitingRoom(root, live, { hostName, server, reopen }) {
  withdrawOnLeaving(live);
  const variants = await api.variants();
  const { game, events } = live;
  if (game.deal) return null; // Meanwhile the table has taken the room's place.
  const host = h("bdi", hostName);
  if (game.status === "finished") {
    // A seeker whose opponent did not come goes back to looking.
    if (history.state?.seek && game.you !== null) return redirect(history.state.seek);
    return messagePage(root, ...whyItClosed(game, events, host));
  }
  setTitle("Waiting for players");
  patch(
    root,
    topBar(),
    h(
      "main.sheet",
      { "data-playing": game.you !== null },
      heading(variantTitle(game.variant)),
      tableTerms(game, variants),
      guestList(game),
      h("p", { role: "status" }, progress(game, host)),
      canJoin(game) && joinForm(game, server, reopen),
      !isFromSeeks(game) && [linkField(gameLink(game.id)), h("small", whoCanFind(game))],
      wayOut(game, hostName),
    ),
  );
  return startWhenFull(game);
}

export function tableTerms(game, variants) {
  const facts = [plural(game.seats.length, "player"), gameLength(game), clockOf(game)];
  const own = houseRules(game, variants);
  return h(
    "p",
    `${facts.join(", ")}${game.rated ? ", rated" : ", unrated"}. `,
    own.length > 0 ? [h("b", "House rules. "), `${own.join(". ")}. `] : "No house rules. ",
    h("button.link", { onclick: () => showRules(game.variant, game) }, "See the rules"),
  );
}

const whoCanFind = ({ listed }) =>
  listed ? "This table is public." : "This table is private: it takes the link to find it.";

function whyItClosed(game, events, host) {
  const { end_reason, seats } = game;
  if (isFromSeeks(game)) return ["This match fell through", "A player left, or did not sit down."];
  if (end_reason === "aborted") return [abortedBy(events), "No cards had been dealt."];
  if (end_reason === "abandoned") return ["This table has expired", whyItExpired(seats, host)];
  const declined = seats.find((seat) => seat.declined);
  const why = declined
    ? [h("bdi", declined.invitee.name), " declined."]
    : ["Its host, ", host, ", closed the table."];
  return ["This game was called off", why];
}

function whyItExpired(seats, host) {
  const absent = seats.flatMap(({ invitee }) => invitee?.name ?? []);
  if (absent.length > 0) return `${listOf(absent)} did not sit down.`;
  if (seats.some(isFree)) return "Its seats never filled.";
  return ["Every seat was taken, but its host, ", host, ", never started it."];
}

export function guestList(game) {
  return h(
    "ul.guests",
    game.seats.map((seat) => guest(game, seat)),
  );
}

function guest(game, seat) {
  const person = seat.player ?? seat.invitee;
  return h(
    "li",
    { class: isFree(seat) && "muted" },
    avatar(seat),
    person ? [linkedName(person), nameTag(person)] : linkedSeat(game, seat),
    !seat.player && person && h("span.tag", "awaited"),
    seat.seat === game.you && h("span.tag", "you"),
    seat.bot && h("span.tag", "bot"),
    programTag(person),
  );
}

function progress(game, host) {
  const free = game.seats.filter(isFree).length;
  const seats = free ? `Waiting for ${plural(free, "more player")}. ` : "Every seat is taken. ";
  if (isFromSeeks(game)) {
    const leaving = game.you !== null && " If you leave this page, you withdraw.";
    return ["An opponent has been found. Everybody has a minute to sit down.", leaving];
  }
  if (isInvited(game)) {
    const isAtTable = game.seats.some(({ player }) => player?.id === game.creator);
    return [host, !isAtTable && [" ", nameTag({ id: game.creator })], " invites you. ", seats];
  }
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

export function joinForm(game, server, reopen) {
  async function join() {
    await joinGame(game);
    // The page starts again, because a stream shows only what its token could see when it opened.
    reopen();
  }
  return playerForm(join, signUpFields(server), h("button.primary", "Take a seat"));
}

function wayOut(game, hostName) {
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
  if (isInvited(game)) {
    const blockHost = () => block({ id: game.creator, name: hostName });
    return [
      button("Decline", declineGame),
      !isFromSeeks(game) && button("Block the host", () => {}, blockHost),
    ];
  }
  if (game.you === null) return null;
  // Leaving the page is what withdraws a seeker.
  return button("Leave", isFromSeeks(game) ? () => {} : leaveGame);
}
