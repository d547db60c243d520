// One game in a list: who plays, and where it stands.

import { serverNow } from "../client/request.js";
import { declineGame, isCreator, isFree, isInvited, isMineToStart } from "../client/seating.js";
import { avatar } from "../ui/avatar.js";
import { h } from "../ui/dom.js";
import { gameLink, replayLink } from "../ui/links.js";
import {
  gameLength,
  listOf,
  plural,
  seatName,
  timeAgo,
  variantTitle,
  withMark,
} from "../ui/words.js";

export const isMyTurn = (game) => game.legal_moves.length > 0;
export const needsMe = (game) => isMyTurn(game) || isInvitation(game) || isMineToStart(game);
const isInvitation = (game) => game.status === "open" && isInvited(game);
// A table that closed without a deal is never rated, so the mark would say nothing.
const isUnrated = (game) => !game.rated && (game.deal || game.status === "open");

export function gameRow(game, refresh) {
  const facts = [
    variantTitle(game.variant),
    gameLength(game),
    isUnrated(game) && "unrated",
    timeAgo(game.updated_at, serverNow()),
  ];
  const { label, urgent, href = gameLink(game.id) } = standing(game);
  const link = h(
    "a",
    { href },
    h("span.avatars", game.seats.map(avatar)),
    h("span.summary", h("b", who(game)), h("small", facts.filter(Boolean).join(" · "))),
    h("span.badge", { class: urgent && "urgent" }, label),
  );
  const decline = () => declineGame(game).then(refresh);
  return h(
    "li",
    { "data-key": game.id },
    link,
    isInvitation(game) && h("button.quiet", { onclick: decline }, "Decline"),
  );
}

/** A table that has not dealt also goes by its host, who may have left it or have no seat. */
function who(game) {
  if (isInvitation(game))
    return game.host ? `${game.host} invites you` : "An opponent has been found";
  const named = game.seats.filter((seat) => !isFree(seat));
  const names = named.map(({ seat, player }) => withMark(seatName(game, seat), player));
  const hostIsNamed = !game.host || named.some(({ player }) => player?.id === game.creator);
  return listOf(hostIsNamed ? names : [game.host, ...names]) || "Nobody sat down";
}

function standing(game) {
  if (game.status === "open") return beforeStart(game);
  if (game.status === "finished") return afterEnd(game);
  if (game.you === null) return { label: "Watch" };
  if (isMyTurn(game)) return { label: "Your turn", urgent: true };
  return { label: game.seats[game.you].resigned ? "Resigned" : "Their turn" };
}

function beforeStart(game) {
  if (isInvited(game)) return { label: "Invited", urgent: true };
  if (isMineToStart(game)) return { label: "Start", urgent: true };
  if (isCreator(game) || game.you !== null) return { label: "Waiting" };
  const free = game.seats.filter((seat) => isFree(seat) && !seat.reserved_for).length;
  return { label: `${plural(free, "seat")} free`, urgent: true };
}

function afterEnd({ id, deal, end_reason, seats, you, winners }) {
  if (end_reason === "abandoned") return { label: "Expired" };
  if (!deal) return { label: seats.some(({ declined }) => declined) ? "Declined" : "Called off" };
  if (end_reason === "aborted") return { label: "Aborted" };
  if (you === null) return { label: "Replay", href: replayLink(id) };
  return { label: winners.includes(you) ? "You won" : "You lost" };
}
