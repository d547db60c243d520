// The front page: a game against a bot at once, everybody's games, and the leaderboard.

import { currentPlayer, forgetPlayer } from "../client/account.js";
import * as api from "../client/api.js";
import { createGame } from "../client/seating.js";
import { card } from "../ui/card.js";
import { confirmed } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { nameField, playerForm, select } from "../ui/fields.js";
import { heading, setTitle, topBar } from "../ui/frame.js";
import { NEW_GAME_LINK, gameLink, goTo } from "../ui/links.js";
import { gameLists } from "./game-lists.js";
import { leaderboard } from "./leaderboard.js";
import { DEFAULT_OPPONENT, botOptions } from "./opponents.js";

export async function lobbyPage(root, { signal }) {
  setTitle();
  const [variants, bots] = await Promise.all([api.variants(signal), api.bots(signal)]);
  root.append(
    topBar(h("div.tools", account(), h("a.button.quiet", { href: "/docs" }, "API"))),
    h(
      "main.lobby",
      h("div.hero", h("div", introduction(), quickStart(variants, bots)), showpiece()),
      h("div.lobby-columns", gameLists(signal), leaderboard(variants, signal)),
    ),
  );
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
  return playerForm(
    play,
    h("div.quick-fields", nameField(), h("label.name-field", h("b", "Opponent"), opponent)),
    h(
      "div.quick-buttons",
      variants.map(playButton),
      h("a.button", { href: NEW_GAME_LINK }, "Set up a table"),
    ),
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
