// The waiting room of a tournament's game, which a player can only join or be late for.

import { clock } from "../board/clock.js";
import * as api from "../client/api.js";
import { isInvited } from "../client/seating.js";
import { guestList, joinForm, tableTerms } from "../play/waiting-room.js";
import { h, patch } from "../ui/dom.js";
import { heading, messagePage, setTitle, topBar } from "../ui/frame.js";
import { momentOf, variantTitle } from "../ui/words.js";
import { roundLink, toTournament } from "./fixture.js";

export async function pairingRoom(root, live, { server, reopen }) {
  const variants = await api.variants();
  const { game } = live;
  if (game.deal) return null; // Meanwhile the table has taken the room's place.
  if (game.status === "finished") {
    const [title, why] = whyNotPlayed(game);
    return messagePage(root, title, [roundLink(game), ". ", why], toTournament(game));
  }
  const { join_by } = game.tournament;
  const who = isInvited(game) ? "You have" : game.you === null ? "Both have" : "Your opponent has";
  setTitle(isInvited(game) ? "Your table is ready" : "Waiting for players");
  return patch(
    root,
    topBar(),
    h(
      "main.sheet.pairing-room",
      { "data-playing": game.you !== null },
      heading(roundLink(game)),
      guestList(game),
      h("p", `${who} to sit down by ${momentOf(join_by)}, or lose the game. `, clock(join_by)),
      isInvited(game) && joinForm(game, server, reopen),
      h("b", variantTitle(game.variant)),
      tableTerms(game, variants),
    ),
  );
}

function whyNotPlayed({ end_reason, seats }) {
  if (end_reason !== "abandoned") {
    return ["This game was called off", "The tournament shows how it counts."];
  }
  const [present, absent] = [
    seats.find(({ player }) => player),
    seats.find(({ player }) => !player),
  ];
  if (!present) return ["Nobody came", "Neither player sat down in time, so neither scores."];
  const title = `${present.player.name} wins by walkover`;
  return [title, [h("bdi", absent.invitee.name), " did not sit down in time."]];
}
