// Any player's ratings and games.

import { block } from "../account/blocks.js";
import { currentPlayer, isMe } from "../client/account.js";
import * as api from "../client/api.js";
import { unlessRefused } from "../client/request.js";
import { gameList } from "../lobby/game-lists.js";
import { botOptions } from "../lobby/opponents.js";
import { h, patch } from "../ui/dom.js";
import { field, select } from "../ui/fields.js";
import { heading, messagePage, setTitle, topBar } from "../ui/frame.js";
import { challengeLink } from "../ui/links.js";
import { nameTag, programTag, withTag } from "../ui/names.js";
import { dateOf, withMark } from "../ui/words.js";
import { headToHead } from "./head-to-head.js";
import { ratingsPanel } from "./ratings.js";

// The menu of opponents has the players of this many games.
const RECENT_GAMES = 30;

export const noSuchPlayer = (root) =>
  messagePage(root, "No such player", "The account may have been deleted.");

export async function profilePage(root, { id }) {
  const player = await api.player(id).catch(unlessRefused("not_found"));
  if (!player) return noSuchPlayer(root);
  setTitle(player.name);
  const [buttons, ...parts] = await Promise.all([
    actions(player),
    ratingsPanel(player),
    gamesPanel(player),
  ]);
  const facts = [
    nameTag(player),
    `Joined ${dateOf(player.created_at)}`,
    programTag(player),
    player.banned && h("span.tag", "banned"),
  ];
  const title = h("div", heading(h("bdi", player.name)), h("p.tagged.muted", facts));
  root.replaceChildren(topBar(), h("main.profile", h("header", title, buttons), parts));
}

async function actions(player) {
  if (isMe(player.id) || player.banned) return null;
  const buttons = h("div.buttons");

  async function refresh() {
    const isBlocked = currentPlayer() && (await api.blocks()).some(({ id }) => id === player.id);
    const onclick = () => (isBlocked ? api.unblock(player.id) : block(player)).then(refresh);
    patch(
      buttons,
      currentPlayer() && h("button.quiet", { onclick }, isBlocked ? "Unblock" : "Block"),
      h("a.button.primary", { href: challengeLink(player.id) }, "Challenge"),
    );
  }

  await refresh();
  return buttons;
}

async function gamesPanel(player) {
  const { id } = player;
  const filters = ["active", "finished"].map((status) => ({ player: id, status, played: true }));
  const options = await opponentsOf(id);
  let total = null;

  async function onchange({ target }) {
    const opponent = target.value || null;
    const name = opponent === "me" ? "you" : new Map(options).get(opponent);
    for (const filter of filters) filter.opponent = opponent;
    total = null;
    const counted = opponent && (await headToHead(player, opponent, name));
    if (opponent === filters[0].opponent) total = counted;
    await list.refresh();
  }

  const tools = () => [
    field("Against", select({ name: "opponent", onchange }, options, filters[0].opponent)),
    total && h("p", total),
  ];
  const list = gameList("Games", { filters, tools, whenEmpty: "No games. A private one is listed only against you." });
  await list.refresh();
  return list.element;
}

async function opponentsOf(id) {
  const recent = api.games({ player: id, played: true, limit: RECENT_GAMES });
  const [page, bots] = await Promise.all([recent, api.bots()]);
  const people = (page?.items ?? [])
    .flatMap(({ seats }) => seats.map(({ player }) => player))
    .filter((player) => player && player.id !== id && !isMe(player.id) && !player.deleted);
  const named = people.map((player) => [player.id, withMark(withTag(player), player)]);
  const me = currentPlayer() && !isMe(id) ? [["me", "Me"]] : [];
  return [["", "Anybody"], ...me, ...new Map(named), ...botOptions(bots)];
}
