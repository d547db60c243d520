// The front page: what waits for the player, a game against a bot, the lists and the leaderboard.

import { showRules } from "../board/rules-dialog.js";
import { currentPlayer, forgetPlayer } from "../client/account.js";
import * as api from "../client/api.js";
import { oneAtATime } from "../client/one-at-a-time.js";
import { createGame } from "../client/seating.js";
import { pause } from "../client/visit.js";
import { card } from "../ui/card.js";
import { confirmed } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { nameField, playerForm, select } from "../ui/fields.js";
import { heading, setTitle, topBar } from "../ui/frame.js";
import { NEW_GAME_LINK, gameLink, goTo } from "../ui/links.js";
import { myGames, publicLists, waitingForMe } from "./game-lists.js";
import { leaderboard } from "./leaderboard.js";
import { DEFAULT_OPPONENT, botOptions } from "./opponents.js";

const REFRESH_MS = 10_000;
// The server rates a game a moment after it has announced the end.
const RATING_DELAY_MS = 1000;

export async function lobbyPage(root) {
  setTitle();
  const [variants, bots] = await Promise.all([api.variants(), api.bots()]);
  const own = currentPlayer() ? [waitingForMe(), myGames()] : [];
  const [others, ratings] = [publicLists(), leaderboard(variants)];
  const [waiting, mine] = own.map(({ element }) => element);
  const lists = h(
    "div.game-lists",
    mine,
    others.map(({ element }) => element),
  );
  refreshAll([...others, ratings]);
  // These load first, or the buttons would move under the player's finger.
  await refreshAll(own);
  root.replaceChildren(
    topBar(h("div.tools", account(), h("a.button.quiet", { href: "/docs" }, "API"))),
    h(
      "main.lobby",
      waiting,
      h("div.hero", h("div", introduction(), quickStart(variants, bots)), showpiece()),
      h("div.lobby-columns", lists, ratings.element),
    ),
  );
  keepFresh([...others, ratings]);
  if (currentPlayer()) followOwnGames(own, ratings);
}

const refreshAll = (parts) => Promise.all(parts.map((part) => part.refresh()));

async function keepFresh(parts) {
  for (;;) {
    await pause(REFRESH_MS);
    if (!document.hidden) await refreshAll(parts);
  }
}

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
    h("p.lead", "Rummy against friends or bots, with a shuffle that you can check afterwards."),
  ];
}

function quickStart(variants, bots) {
  async function play(values) {
    const seats = ["me", values.get("opponent")];
    goTo(gameLink((await createGame({ variant: values.get("variant"), seats })).id));
  }
  const opponent = select({ name: "opponent" }, botOptions(bots), DEFAULT_OPPONENT);
  const playButton = ({ name, title }) =>
    h("button.primary", { name: "variant", value: name }, `Play ${title}`);
  const rulesLink = ({ name, title }) =>
    h(
      "button.link",
      { type: "button", "aria-label": `How to play ${title}`, onclick: () => showRules(name) },
      title,
    );
  return playerForm(
    play,
    h("div.quick-fields", nameField(), h("label.name-field", h("b", "Opponent"), opponent)),
    h(
      "div.quick-buttons",
      variants.map(playButton),
      h("a.button", { href: NEW_GAME_LINK }, "Set up a table"),
    ),
    h("p.how-to-play", "How to play: ", variants.map(rulesLink)),
  );
}

function showpiece() {
  return h("div.showpiece", { "aria-hidden": true }, ["TH", "JH", "QH", "JK", "AS"].map(card));
}

function account() {
  async function signOut() {
    const consequence =
      "This browser holds the only key to your games and rating. It will be gone.";
    if (await confirmed("Play as somebody else?", consequence, "Forget me")) forgetPlayer();
  }
  return currentPlayer() && h("button.quiet", { onclick: signOut }, "Change player");
}
