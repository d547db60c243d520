// Entering and withdrawing, and what the organiser can do.

import { playerForm, signUpFields } from "../account/sign-up.js";
import { isMe } from "../client/account.js";
import * as api from "../client/api.js";
import { unlessRefused } from "../client/request.js";
import { recall, remember } from "../client/storage.js";
import { confirmed } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { codeField } from "../ui/fields.js";
import { copyField, fullUrl, linkField, tournamentLink } from "../ui/links.js";
import { plural } from "../ui/words.js";

/** The server never shows a code again, so the organiser's browser keeps it. */
export const keepEntryCode = (id, code) => code && remember(`entry-code.${id}`, code);
const keptCode = ({ id, organiser }) => (isMe(organiser) ? recall(`entry-code.${id}`) : null);

/** The form to enter, or why there is none. */
export function entryForm(tournament, server, { onSignedUp, onEntered }) {
  const { id, status, entered, needs_entry_code } = tournament;
  if (entered || status === "finished") return null;
  const obstacle = whyClosed(tournament);
  if (obstacle) return h("p.muted", obstacle);

  async function enter(values) {
    onSignedUp(); // A newcomer has an account by now, even if the entry is refused.
    await api.enterTournament(id, values.get("entry_code") ?? undefined);
    onEntered();
  }
  return playerForm(
    enter,
    signUpFields(server),
    needs_entry_code &&
      codeField("Entry code", { name: "entry_code", value: keptCode(tournament) }),
    status === "active" && h("small", "It has started, so you would play from the next round."),
    h("button.primary", "Enter"),
  );
}

function whyClosed({ status, format, round, rounds, players, max_players, standings }) {
  if (status === "active" && Math.max(round, 1) === rounds) return "Entries have closed.";
  if (standings.some(({ player }) => isMe(player.id))) return null;
  if (status === "active" && format === "round_robin") return "Entries closed at the start.";
  return players >= max_players && "This tournament is full.";
}

export function sharing(tournament) {
  const { id, status } = tournament;
  const link = linkField(tournamentLink(id));
  if (status === "finished") return [link, proof(id)];
  return [link, keptCode(tournament) && copyField("Code", keptCode(tournament))];
}

function proof(id) {
  const [source, keys] = [api.tournamentUrl(id), api.keysUrl()].map(fullUrl);
  return [
    h("small", "This command checks every game, pairing and tie-break against the signed records."),
    copyField("Command", `rommi verify "${source}" --keys "${keys}"`),
  ];
}

export function actionButtons(tournament, refresh) {
  const { id, status, entered, players } = tournament;
  const organises = isMe(tournament.organiser);

  function button(selector, label, question, request) {
    async function onclick() {
      if (!(await confirmed(...question))) return;
      // It has started or ended meanwhile, which the page is about to show.
      await request(id).catch(unlessRefused("tournament_not_open"));
      await refresh();
    }
    return h(selector, { onclick, "data-key": label }, label);
  }

  const canStart = organises && status === "open" && players >= 2;
  const buttons = [
    canStart && button("button.primary", "Start now", starting(tournament), api.startTournament),
    entered && button("button", "Withdraw", withdrawing(tournament), api.withdrawFromTournament),
    organises && button("button", "Call it off", cancelling(tournament), api.cancelTournament),
  ].filter(Boolean);
  return status !== "finished" && buttons.length > 0 && h("div.buttons", buttons);
}

function starting({ players, format, rounds, entered }) {
  const hasSecondRound = format === "swiss" && (rounds ? rounds > 1 : players > 2);
  const late = hasSecondRound ? "Latecomers play from the next round" : "Nobody else can enter";
  const own = entered ? "" : " You have not entered yourself.";
  return [`Start with ${plural(players, "player")}?`, `${late}.${own}`, "Start"];
}

function withdrawing({ status }) {
  const consequence =
    status === "open"
      ? "You can enter again later."
      : "You keep your points, and lose every game of yours that is not decided yet.";
  return ["Withdraw from this tournament?", consequence, "Withdraw"];
}

function cancelling({ status }) {
  const games =
    status === "open" ? "" : " Games that have started are played out, and do not count.";
  return ["Call the tournament off?", `It ends for everybody.${games}`, "Call it off"];
}
