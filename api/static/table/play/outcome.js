// A finished game: who won, and what to do next.

import { rematch } from "../client/seating.js";
import { avatar } from "../ui/avatar.js";
import { h } from "../ui/dom.js";
import { gameLink, goTo, replayLink } from "../ui/links.js";
import { listOf, plural, seatName } from "../ui/words.js";

export function outcome(game) {
  const standings = [...game.seats].sort((a, b) => a.resigned - b.resigned || b.score - a.score);
  const playAgain = async () => goTo(gameLink(await rematch(game.id)));
  return h(
    "section.outcome",
    { "aria-label": "Result" },
    h("h2", { tabindex: -1 }, verdict(game)),
    h("p.muted", reason(game)),
    h(
      "ol.guests",
      standings.map((seat) => standing(game, seat)),
    ),
    h(
      "div.buttons",
      h("a.button", { href: replayLink(game.id) }, "Replay"),
      game.you !== null &&
        h("button.primary", { onclick: playAgain }, game.rematch ? "Join the rematch" : "Rematch"),
      game.you === null &&
        game.rematch &&
        h("a.button.primary", { href: gameLink(game.rematch) }, "Watch the rematch"),
    ),
  );
}

function verdict(game) {
  const { winners, you } = game;
  const names = listOf(winners.map((seat) => (seat === you ? "You" : seatName(game, seat))));
  if (winners.length > 1) return `${names} share the win`;
  return winners.includes(you) ? "You win!" : `${names || "Nobody"} wins`;
}

function reason({ end_reason, deal }) {
  if (end_reason === "resigned") return "By resignation.";
  return `After ${plural(deal.number, "deal")}.`;
}

function standing(game, seat) {
  return h(
    "li",
    { class: game.winners.includes(seat.seat) && "won" },
    avatar(seat),
    h("bdi.name", seatName(game, seat.seat)),
    seat.resigned && h("span.tag", "resigned"),
    h("b.total", seat.score),
  );
}
