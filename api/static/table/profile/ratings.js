// A player's rating in each variant, and how it came about.

import * as api from "../client/api.js";
import { oneAtATime } from "../client/one-at-a-time.js";
import { h, patch } from "../ui/dom.js";
import { switcher } from "../ui/fields.js";
import { panel } from "../ui/frame.js";
import { replayLink } from "../ui/links.js";
import { PROVISIONAL, dateOf, plural, ratingOf, tenths, variantTitle } from "../ui/words.js";
import { ratingChart } from "./rating-chart.js";

const GAMES_AT_ONCE = 100;

export async function ratingsPanel({ id, ratings }) {
  if (ratings.length === 0) return panel("Rating", h("p.muted", "No rated games yet."));
  const body = h("div.fields");
  const histories = ratings.map((standing) => ({ standing, changes: [], wanted: GAMES_AT_ONCE }));
  const options = histories.map((each) => [each, variantTitle(each.standing.variant)]);
  let chosen = histories.toSorted((a, b) => b.standing.games - a.standing.games)[0];

  const refresh = oneAtATime(async () => {
    const history = chosen;
    await load(id, history);
    const more =
      history.cursor && h("button.quiet", { onclick: showEarlier }, "Show earlier games");
    const title =
      options.length > 1
        ? switcher("Variant", options, history, show)
        : h("b", variantTitle(history.standing.variant));
    patch(body, title, summary(history), more);
  });

  function show(history) {
    chosen = history;
    return refresh();
  }

  function showEarlier() {
    chosen.wanted += GAMES_AT_ONCE;
    return refresh();
  }

  await refresh();
  return panel("Rating", body);
}

async function load(id, history) {
  const { standing, changes } = history;
  while (history.cursor !== null && changes.length < history.wanted) {
    const query = { variant: standing.variant, cursor: history.cursor, limit: GAMES_AT_ONCE };
    const { items, next } = await api.ratingChanges(id, query);
    for (const item of items) {
      // Of an unlisted game a stranger gets only the change, so the rating is worked out backwards.
      const later = changes.at(-1);
      changes.push({ rating: later ? later.rating - later.change : standing.rating, ...item });
    }
    history.cursor = next;
  }
}

function summary({ standing, changes }) {
  const results = `${standing.wins} won of ${plural(standing.games, "rated game")}`;
  return [
    h("p.tagged", h("b.rating", ratingOf(standing)), h("span.muted", results)),
    standing.provisional && h("small", PROVISIONAL),
    changes.length > 0 && [
      ratingChart(changes),
      h("details", h("summary", "Every change"), table(changes)),
    ],
  ];
}

function table(changes) {
  const titles = ["Date", "Game", "Change", "Rating"].map((title) =>
    h("th", { scope: "col" }, title),
  );
  return h("table.figures", h("thead", h("tr", titles)), h("tbody", changes.map(row)));
}

function row({ at, game, change, rating }) {
  return h(
    "tr",
    h("th", { scope: "row" }, dateOf(at)),
    h("td", game ? h("a", { href: replayLink(game) }, "Replay") : h("span.muted", "Unlisted")),
    h("td", `${change > 0 ? "+" : ""}${tenths(change)}`),
    h("td", h("b", tenths(rating))),
  );
}
