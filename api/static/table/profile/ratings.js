// A player's rating in each variant, and how it came about.

import * as api from "../client/api.js";
import { oneAtATime } from "../client/one-at-a-time.js";
import { h, patch } from "../ui/dom.js";
import { switcher } from "../ui/fields.js";
import { panel } from "../ui/frame.js";
import { replayLink } from "../ui/links.js";
import { linkedName } from "../ui/names.js";
import { PROVISIONAL, dateOf, inWords, plural, ratingOf, tenths, variantTitle } from "../ui/words.js";
import { ratingChart } from "./rating-chart.js";

const GAMES_AT_ONCE = 100;
const SCALE =
  "Everybody starts at 0, Greedy's rating, and a lead of 50 wins ten games to one. " +
  "A change of 0 means that the game moved nothing, and its entry says why.";
const REASONS = {
  opponents_left: "No opponent played the game out.",
  opponents_provisional: "An established rating does not move against provisional ones.",
  deferred: "This loss comes out of the next gains instead.",
  repaid: "The gain paid for an earlier game that was aborted or missed.",
  as_expected: "The ratings foretold this result.",
  established: "The rating is now established, by the games against established opponents alone.",
};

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
    h("small", SCALE),
    standing.provisional && h("small", PROVISIONAL),
    changes.length > 0 && [
      ratingChart(changes),
      h("details", h("summary", "Every change"), h("div.fields", { role: "list" }, changes.map(entry))),
    ],
  ];
}

function entry({ at, change, rating, ...details }) {
  // To three decimals, or a small change would look like none.
  const signed = change.toLocaleString("en-GB", { signDisplay: "exceptZero" });
  return h(
    "div",
    { role: "listitem" },
    h("div", h("b", tenths(rating)), ` (${signed}) `, h("span.muted", dateOf(at))),
    h("div", details.game ? story(details) : h("span.muted", "Unlisted")),
    details.reason && h("small", REASONS[details.reason]),
  );
}

function story({ game, result, place, opponents }) {
  const outcome = result === "lost" && opponents.length > 1 ? `Place ${place}` : inWords(result);
  const names = opponents.map(({ player, bot }) =>
    player ? linkedName(player) : inWords(bot ?? "somebody"),
  );
  return [
    h("a", { href: replayLink(game) }, outcome),
    " against ",
    names.map((name, index) => [index > 0 && ", ", name]),
  ];
}
