// The lobby's list of tournaments.

import { currentPlayer, isMe } from "../client/account.js";
import * as api from "../client/api.js";
import { oneAtATime } from "../client/one-at-a-time.js";
import { h, patch } from "../ui/dom.js";
import { switcher } from "../ui/fields.js";
import { panel } from "../ui/frame.js";
import { NEW_TOURNAMENT_LINK, tournamentLink } from "../ui/links.js";
import { momentOf, plural, variantTitle } from "../ui/words.js";
import { FORMATS, stageOf, whoMayEnter } from "./terms.js";

const ROWS = 4;
const FILTERS = {
  All: {},
  Open: { status: "open" },
  Running: { status: "active" },
  Mine: { player: "me" },
};

export function tournamentList() {
  const element = h("div.list");
  const names = Object.keys(FILTERS).filter((name) => name !== "Mine" || currentPlayer());
  const options = names.map((name) => [name, name]);
  let [chosen, wanted] = [names[0], ROWS];

  const refresh = oneAtATime(async () => {
    const { found, hasMore } = await newest(FILTERS[chosen], wanted);
    const showMore = () => show(chosen, wanted + 2 * ROWS);
    const content = [
      (found.length > 0 || chosen !== names[0]) && switcher("Tournaments", options, chosen, show),
      found.length > 0 ? h("ul.game-list", found.map(row)) : h("p.muted", "There are none yet."),
      hasMore && h("button.quiet", { onclick: showMore }, "More tournaments"),
      h("a.button", { href: NEW_TOURNAMENT_LINK }, "Set up a tournament"),
    ];
    patch(element, panel("Tournaments", content));
  });

  function show(name, rows = ROWS) {
    [chosen, wanted] = [name, rows];
    return refresh();
  }

  return { element, refresh };
}

/** A page of large tournaments can be short, so this may take several. */
async function newest(filter, count) {
  const found = [];
  let cursor;
  while (cursor !== null && found.length < count) {
    const page = await api.tournaments({ ...filter, limit: count - found.length, cursor });
    found.push(...page.items);
    cursor = page.next;
  }
  return { found, hasMore: cursor !== null };
}

function row(tournament) {
  const { id, name, status, starts_at, entered } = tournament;
  const facts = [
    entered ? "You play" : isMe(tournament.organiser) && "You organise",
    variantTitle(tournament.variant),
    FORMATS[tournament.format],
    plural(tournament.players, "player"),
    whoMayEnter(tournament),
    status === "open" && tournament.needs_entry_code && "needs a code",
    status === "open" && starts_at && `starts ${momentOf(starts_at)}`,
  ];
  const link = h(
    "a",
    { href: tournamentLink(id) },
    h("span.summary", h("b", name), h("small", facts.filter(Boolean).join(" · "))),
    h("span.badge", { class: status === "open" && !entered && "urgent" }, stageOf(tournament)),
  );
  return h("li", { "data-key": id }, link);
}
