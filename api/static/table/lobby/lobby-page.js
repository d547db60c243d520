// The front page: what waits for the player, a game in one click, the lists and the leaderboard.

import { recoveryOffer } from "../account/recovery.js";
import { currentPlayer } from "../client/account.js";
import * as api from "../client/api.js";
import { oneAtATime } from "../client/one-at-a-time.js";
import { keepFresh, pause } from "../client/visit.js";
import { tournamentList } from "../tournament/list.js";
import { card } from "../ui/card.js";
import { h } from "../ui/dom.js";
import { heading, setTitle, topBar } from "../ui/frame.js";
import { ACCOUNT_LINK, DEVICE_LINK, SEARCH_LINK, playerLink } from "../ui/links.js";
import { lastChoices, mostPlayed } from "./choices.js";
import { myGames, publicLists, waitingForMe } from "./game-lists.js";
import { leaderboard } from "./leaderboard.js";
import { quickStart } from "./quick-start.js";
import { seekerList } from "./seekers.js";

const REFRESH_MS = 10_000;
// The server rates a game a moment after it has announced the end.
const RATING_DELAY_MS = 1000;

export async function lobbyPage(root, { profile }) {
  setTitle();
  const [variants, bots, server] = await Promise.all([api.variants(), api.bots(), api.server()]);
  const last = lastChoices(profile);
  const own = currentPlayer() ? [waitingForMe(), myGames()] : [];
  const [seekers, others] = [seekerList(variants), [tournamentList(), ...publicLists()]];
  const ratings = leaderboard(variants, mostPlayed(profile) ?? last.variant);
  const refreshPublic = () => refreshAll([seekers, ...others, ratings]);
  const [waiting, mine] = own.map(({ element }) => element);
  const lists = h(
    "div.game-lists",
    seekers.element,
    mine,
    others.map(({ element }) => element),
  );
  refreshPublic();
  // These load first, or the buttons would move under the player's finger.
  const [offer] = await Promise.all([profile && recoveryOffer(), refreshAll(own)]);
  const start = quickStart(variants, bots, server, last);
  root.replaceChildren(
    topBar(h("div.tools", tools())),
    h(
      "main.lobby",
      waiting,
      offer,
      h("div.hero", h("div", introduction(), start), showpiece()),
      h("div.lobby-columns", lists, ratings.element),
    ),
  );
  keepFresh(refreshPublic, REFRESH_MS);
  if (currentPlayer()) followOwnGames(own, ratings);
}

const refreshAll = (parts) => Promise.all(parts.map((part) => part.refresh()));

function followOwnGames(lists, ratings) {
  const refresh = oneAtATime(async () => {
    await refreshAll(lists);
    await pause(RATING_DELAY_MS);
    await ratings.refresh();
  });
  return api.followPlayer(refresh);
}

function introduction() {
  const player = currentPlayer();
  return [
    heading(player ? ["Your deal, ", h("bdi", player.name), "."] : "Pull up a chair."),
    h(
      "p.lead",
      "Rummy against friends or bots, with a shuffle that you can check afterwards. ",
      h("a", { href: SEARCH_LINK }, "Find a player"),
    ),
  ];
}

function showpiece() {
  return h("div.showpiece", { "aria-hidden": true }, ["TH", "JH", "QH", "JK", "AS"].map(card));
}

function tools() {
  const link = (href, label) => h("a.button.quiet", { href }, label);
  const player = currentPlayer();
  return [
    player
      ? [link(playerLink(player.id), "Profile"), link(ACCOUNT_LINK, "Account")]
      : link(DEVICE_LINK, "Sign in"),
    link("/docs", "API"),
  ];
}
