// A finished game: who won, why, and the final scores.

import { avatar } from "../ui/avatar.js";
import { h } from "../ui/dom.js";
import { linkedSeat, programTag } from "../ui/names.js";
import { listOf, number, plural, seatName } from "../ui/words.js";
import { abortedBy, isDraw } from "./narration.js";
import { statusTag } from "./seats.js";

export function outcome(game, events, buttons) {
  const standings = game.seats.toSorted((a, b) => a.place - b.place);
  return h(
    "section.outcome",
    { "aria-label": "Result" },
    h("h2", { tabindex: -1, "data-home": true }, verdict(game, events)),
    h("p.muted", reason(game), !game.rated && " This game is not rated."),
    h(
      "ol.guests",
      standings.map((seat) => standing(game, seat)),
    ),
    buttons && h("div.buttons", buttons),
  );
}

function verdict(game, events) {
  const { winners, you, end_reason } = game;
  if (end_reason === "aborted") return abortedBy(events);
  if (isDraw(game)) return "A draw";
  if (winners.length === 0) return "Nobody wins";
  if (winners.length === 1)
    return winners[0] === you ? "You win!" : [named(game, winners[0]), " wins"];
  const names = listOf(winners.map((seat) => (seat === you ? "You" : seatName(game, seat))));
  return `${names} share the win`;
}

const named = (game, seat) => h("bdi", seatName(game, seat));

function reason(game) {
  if (game.end_reason === "aborted") {
    return game.rated ? "Nobody wins. Leaving it is rated as a loss." : "Nobody wins or loses.";
  }
  if (game.end_reason !== "resigned") {
    const scored = game.results.some(({ added }) => added.some(Boolean));
    const deals = plural(game.deal.number, "deal");
    return scored ? [`After ${deals}.`, howRanked(game)] : `Nobody scored in ${deals}.`;
  }
  const how = ({ seat, forfeited }, index) => [
    index > 0 && " ",
    named(game, seat),
    forfeited ? " ran out of time too often." : " resigned.",
  ];
  return game.seats.filter(({ resigned }) => resigned).map(how);
}

function howRanked({ seats, wins }) {
  if (seats.some(({ out }) => out)) return " Whoever lasts longest wins.";
  return wins === "lowest" && " The lowest total wins.";
}

function standing(game, seat) {
  return h(
    "li",
    { class: game.winners.includes(seat.seat) && "won" },
    avatar(seat),
    h("span.summary", linkedSeat(game, seat), bonusSum(game, seat)),
    programTag(seat.player),
    statusTag(seat),
    h("b.total", number(seat.score)),
  );
}

function bonusSum(game, { seat, score }) {
  const bonuses = game.bonuses.filter((bonus) => bonus.seat === seat);
  const fromDeals = bonuses.reduce((rest, { points }) => rest - points, score);
  const lines = bonuses.map(({ label, points }) => h("small", `+ ${points} (${label})`));
  return bonuses.length > 0 && [h("small", `${fromDeals} from deals`), lines];
}
