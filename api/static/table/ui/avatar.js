import { h, icon } from "./dom.js";

/** A seat's colour, with its player's initial or the mark of a bot or program. */
export function avatar({ seat, player, bot }) {
  const mark =
    bot || player?.program ? icon("icon-bot") : player && [...player.name][0].toUpperCase();
  const colour = mark ? `seat-${seat}` : "vacant";
  return h("span.avatar", { class: colour, "aria-hidden": true }, mark);
}
