// One game in a list: who plays, and where it stands.

import { isDraw } from "../board/narration.js";
import { serverNow } from "../client/request.js";
import { declineGame, isCreator, isFree, isInvited, isMineToStart } from "../client/seating.js";
import { avatar } from "../ui/avatar.js";
import { h } from "../ui/dom.js";
import { gameLink, replayLink } from "../ui/links.js";
import { tagOf } from "../ui/names.js";
import {
  gameLength,
  listOf,
  momentOf,
  nameAtTable,
  plural,
  seatName,
  timeAgo,
  variantTitle,
  withMark,
} from "../ui/words.js";
import { clockOf, houseRules } from "./terms.js";

export const isMyTurn = (game) => game.legal_moves.length > 0;
export const needsMe = (game) => isMyTurn(game) || isInvitation(game) || isMineToStart(game);
const isInvitation = (game) => game.status === "open" && isInvited(game);
const isRefusable = (game) => isInvitation(game) && !game.tournament;
// A table that closed without a deal is never rated, so the mark would say nothing.
const isUnrated = (game) => !game.rated && (game.deal || game.status === "open");
const hasNoSeat = ({ host, creator, seats }) =>
  host && !seats.some(({ player, invitee }) => (player ?? invitee)?.id === creator);

export function gameRow(game, variants, refresh) {
  const facts = [
    isInvitation(game) && game.host && `From ${tagOf(game.creator)}`,
    game.tournament && `Round ${game.tournament.round} of a tournament`,
    game.tournament && isInvitation(game) && `sit down by ${momentOf(game.tournament.join_by)}`,
    variantTitle(game.variant),
    gameLength(game),
    isUnrated(game) && "unrated",
    ...(game.status === "open" ? [clockOf(game), ...houseRules(game, variants)] : []),
    hasNoSeat(game) && `hosted by ${game.host}`,
    timeAgo(game.updated_at, serverNow()),
  ];
  const { label, urgent, href = gameLink(game.id) } = standing(game);
  const link = h(
    "a",
    { href },
    h("span.avatars", game.seats.map(avatar)),
    h(
      "span.summary",
      h("b", who(game)),
      game.winners.length > 0 && h("small", result(game)),
      h("small", facts.filter(Boolean).join(" · ")),
    ),
    h("span.badge", { class: urgent && "urgent" }, label),
  );
  const decline = () => declineGame(game).then(refresh);
  return h(
    "li",
    { "data-key": game.id },
    link,
    isRefusable(game) && h("button.quiet", { onclick: decline }, "Decline"),
  );
}

function who(game) {
  if (isRefusable(game))
    return game.host ? `${game.host} invites you` : "An opponent has been found";
  const names = game.seats.map((seat) =>
    isFree(seat) ? inviteeOf(game, seat) : withMark(seatName(game, seat.seat), seat.player),
  );
  return listOf(names.filter(Boolean)) || "An empty table";
}

/** Nobody invited a seeker, a tournament's player, or a host who has left their seat. */
function inviteeOf(game, { invitee }) {
  if (!invitee) return null;
  const wasInvited = game.creator !== null && invitee.id !== game.creator;
  const name = nameAtTable(invitee);
  return wasInvited ? `${name} (invited)` : name;
}

function result(game) {
  const { winners, seats, end_reason } = game;
  const names = listOf(winners.map((seat) => seatName(game, seat)));
  if (end_reason === "resigned") return `${names} won by resignation`;
  const scores = [...seats].sort((a, b) => a.place - b.place).map(({ score }) => score);
  return `${isDraw(game) ? "A draw" : `${names} won`}, ${scores.join(" to ")}`;
}

function standing(game) {
  if (game.status === "open") return beforeStart(game);
  if (game.status === "finished") return afterEnd(game);
  if (game.you === null) return { label: "Watch" };
  if (isMyTurn(game)) return { label: "Your turn", urgent: true };
  const { resigned, out } = game.seats[game.you];
  return { label: resigned ? "Resigned" : out ? "Out" : "Their turn" };
}

function beforeStart(game) {
  if (isInvited(game)) return { label: game.tournament ? "Sit down" : "Invited", urgent: true };
  if (isMineToStart(game)) return { label: "Start", urgent: true };
  if (isCreator(game) || game.you !== null || game.tournament) return { label: "Waiting" };
  const free = game.seats.filter((seat) => isFree(seat) && !seat.reserved_for).length;
  return { label: `${plural(free, "seat")} free`, urgent: true };
}

function afterEnd(game) {
  const { id, deal, end_reason, seats, you, winners } = game;
  if (end_reason === "abandoned") return { label: game.tournament ? "Walkover" : "Expired" };
  if (!deal) return { label: seats.some(({ declined }) => declined) ? "Declined" : "Called off" };
  if (end_reason === "aborted") return { label: "Aborted" };
  if (you === null) return { label: "Replay", href: replayLink(id) };
  if (isDraw(game)) return { label: "Draw" };
  if (!winners.includes(you)) return { label: "You lost" };
  return { label: winners.length > 1 ? "Shared win" : "You won" };
}
