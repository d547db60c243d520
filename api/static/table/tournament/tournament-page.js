// A tournament, kept up to date: where it stands, the player's part in it, and its results.

import { isMe } from "../client/account.js";
import * as api from "../client/api.js";
import { oneAtATime } from "../client/one-at-a-time.js";
import { unlessRefused } from "../client/request.js";
import { pause } from "../client/visit.js";
import { h, patch } from "../ui/dom.js";
import { switcher } from "../ui/fields.js";
import { heading, messagePage, panel, setTitle, topBar } from "../ui/frame.js";
import { listOf, nameAtTable, plural } from "../ui/words.js";
import { crossTable } from "./cross-table.js";
import { actionButtons, entryForm, sharing } from "./entry.js";
import { pairingList, roundPairings } from "./pairings.js";
import { isMine, pointsOf } from "./results.js";
import { entrants, standings } from "./standings.js";
import { stageOf, termsList } from "./terms.js";

// Every result makes everybody ask again, so a larger field asks less often.
const REST_MS_FOR_A_PLAYER = 20;
const MAX_WINNERS_NAMED = 3;
const ENDS = {
  no_pairing: "It ended early, as another round would have repeated a pairing or a bye.",
  too_few_players: "There were too few players to go on.",
  cancelled: "It was cancelled.",
  abandoned: "It was not started within 60 days.",
};

export async function tournamentPage(root, { id, reopen }) {
  let tournament = await api.tournament(id).catch(unlessRefused("not_found"));
  if (!tournament) {
    return messagePage(root, "No such tournament", "Check the link that brought you here.");
  }
  const [variants, server, organiser] = await Promise.all([
    api.variants(),
    api.server(),
    api.player(tournament.organiser).catch(unlessRefused("not_found")),
  ]);
  const shown = { view: "Standings", round: null };
  const views = {
    Standings: standings,
    Pairings: () => roundPairings(tournament, shown.round, (round) => show({ round })),
    "Cross table": crossTable,
  };

  function show(choice) {
    Object.assign(shown, choice);
    draw();
  }

  const refresh = oneAtATime(async () => {
    tournament = await api.tournament(id);
    draw();
    await pause(REST_MS_FOR_A_PLAYER * tournament.players);
  });

  function results() {
    if (tournament.round === 0) return panel("Players", entrants(tournament));
    const options = Object.keys(views).map((name) => [name, name]);
    const tabs = switcher("View", options, shown.view, (view) => show({ view }));
    return panel("Results", tabs, views[shown.view](tournament));
  }

  function draw() {
    const header = h(
      "header",
      heading(h("bdi", tournament.name)),
      h("p", { role: "status" }, h("span.badge", stageOf(tournament)), " ", progress(tournament)),
      actionButtons(tournament, refresh),
    );
    // After an entry the page starts again, so that it watches for the player's pairings.
    const entry = entryForm(tournament, server, { onSignedUp: draw, onEntered: reopen });
    const details = panel(
      "Terms",
      termsList(tournament, organiser, variants),
      entry,
      sharing(tournament),
    );
    // Whoever may yet enter needs the terms first, and everybody else the results.
    const termsFirst = tournament.status === "open" || entry?.matches("form");
    const play = h("div.game-lists", ownTables(tournament), results());
    patch(
      root,
      topBar(),
      h("main.tournament", header, termsFirst ? [details, play] : [play, details]),
    );
  }

  setTitle(tournament.name);
  draw();
  api.followTournament(id, {
    query: () => ({ after: tournament.version }),
    onMessage: ({ seq }) => seq > tournament.version && refresh(),
    refresh,
    isDone: () => tournament.status === "finished",
  });
}

function ownTables(tournament) {
  const own = tournament.pairings.filter((pairing) => isMine(pairing) && !pairing.points);
  const isPlaying = own.length > 0 && tournament.status === "active";
  return isPlaying && panel("To play", pairingList(tournament, own));
}

function progress(tournament) {
  const { status, players, pairings, end_reason } = tournament;
  const left = pairings.filter(({ points }) => !points).length;
  const sentences = {
    open: [`${plural(players, "player")} so far.`, players < 2 && "It takes two to start."],
    active: [left > 0 && `${plural(left, "game")} to finish.`],
    finished: [ENDS[end_reason], end_reason !== "cancelled" && winners(tournament)],
  }[status];
  return [...sentences, ownPart(tournament)].filter(Boolean).join(" ");
}

function winners({ standings }) {
  const best = standings.filter(({ rank, points }) => rank === 1 && points > 0);
  const names = best.map(({ player }) => `\u2068${nameAtTable(player)}\u2069`);
  if (names.length <= 1) return names.length === 1 && `${names[0]} wins.`;
  const who = names.length > MAX_WINNERS_NAMED ? plural(names.length, "player") : listOf(names);
  return `${who} share first place.`;
}

function ownPart({ status, round, rounds, players, standings, pairings }) {
  const own = standings.find(({ player }) => isMe(player.id));
  if (!own) return null;
  const called = "Keep any page of Rommi open, and you are taken to your table.";
  if (round === 0) return status !== "finished" && `You have entered. ${called}`;
  const points = `${pointsOf(own.points)} ${own.points > 0 && own.points <= 1 ? "point" : "points"}`;
  const hasBye = pairings.some((x) => isMine(x) && x.round === round && x.reason === "bye");
  const bye = hasBye && status === "active" ? `You have a bye in round ${round}, worth 1 point. ` : "";
  const place = `${bye}You are ranked ${own.rank} of ${players}, with ${points}.`;
  if (own.withdrawn) return `${place} You are withdrawn.`;
  const isPlaying = pairings.some((pairing) => isMine(pairing) && !pairing.points);
  return status === "active" && round < rounds && !isPlaying ? `${place} ${called}` : place;
}
