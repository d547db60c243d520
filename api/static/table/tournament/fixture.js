// What a game says about the tournament that it belongs to.

import * as api from "../client/api.js";
import { unlessRefused } from "../client/request.js";
import { h } from "../ui/dom.js";
import { linkButton } from "../ui/frame.js";
import { tournamentLink } from "../ui/links.js";

const names = new Map();

/** A game has only its tournament's id, so its page waits for this before it draws. */
export async function loadTournamentName({ tournament }) {
  if (!tournament || names.has(tournament.id)) return;
  const found = await api.tournament(tournament.id).catch(unlessRefused("not_found"));
  names.set(tournament.id, found?.name ?? "a tournament");
}

export function roundLink({ tournament: { id, round } }) {
  return h("a", { href: tournamentLink(id) }, `Round ${round} of `, h("bdi", names.get(id)));
}

/** For the top bar of any game. */
export const withRound = (title, game) => [game.tournament && [roundLink(game), " · "], title];

export const toTournament = (game) =>
  linkButton(tournamentLink(game.tournament.id), "To the tournament");
