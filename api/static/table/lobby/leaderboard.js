// The best ratings of one variant, and the player's own.

import { currentPlayer, isMe } from "../client/account.js";
import * as api from "../client/api.js";
import { oneAtATime } from "../client/one-at-a-time.js";
import { h, patch } from "../ui/dom.js";
import { switcher } from "../ui/fields.js";
import { panel } from "../ui/frame.js";
import { linkedName, nameTag, programTag } from "../ui/names.js";
import { PROVISIONAL, inWords, ratingOf } from "../ui/words.js";

export function leaderboard(variants, variant = variants[0].name) {
  const body = h("div");
  const options = variants.map(({ name, title }) => [name, title]);

  const refresh = oneAtATime(async () => {
    const rows = await withOwnRow(await api.leaderboard({ variant, limit: 10 }), variant);
    const content = rows.length
      ? ratings(rows)
      : h("p.muted", "Finish a rated game to be the first.");
    patch(
      body,
      switcher("Variant", options, variant, show),
      content,
      rows.some(({ provisional }) => provisional) && h("small.footnote", PROVISIONAL),
    );
  });

  function show(chosen) {
    variant = chosen;
    refresh();
  }

  return { element: panel("Leaderboard", body), refresh };
}

const isMine = ({ player }) => player && isMe(player.id);

async function withOwnRow(rows, variant) {
  if (!currentPlayer() || rows.some(isMine)) return rows;
  const { tag, ...player } = await api.me();
  const own = player.ratings.find((rating) => rating.variant === variant);
  return own ? [...rows, { ...own, player, rank: "…" }] : rows;
}

function ratings(rows) {
  const titles = ["#", "Player", "Won", "Rating"].map((title) => h("th", { scope: "col" }, title));
  return h("table.figures", h("thead", h("tr", titles)), h("tbody", rows.map(row)));
}

function row({ rank, player, bot, games, wins, ...standing }) {
  const name = player
    ? [linkedName(player), player.tag && nameTag(player), programTag(player)]
    : [h("span.name", inWords(bot)), h("span.tag", "bot")];
  return h(
    "tr",
    { class: isMine({ player }) && "current" },
    h("td", rank),
    h("th", { scope: "row" }, h("span.tagged", name)),
    h("td", `${wins}/${games}`),
    h("td", h("b", ratingOf(standing))),
  );
}
