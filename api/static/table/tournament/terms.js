// What a player agrees to by entering a tournament, in words.

import { showRules } from "../board/rules-dialog.js";
import { clockOf, houseRules } from "../lobby/terms.js";
import { h } from "../ui/dom.js";
import { linkedName, nameTag } from "../ui/names.js";
import { duration, gameLength, momentOf, plural, variantTitle } from "../ui/words.js";

export const FORMATS = { swiss: "Swiss", round_robin: "Round robin" };

export const whoMayEnter = ({ programs }) => (programs ? "People and programs" : "People only");

export function termsList(tournament, organiser, variants) {
  const { variant, rated, starts_at, join_seconds, status } = tournament;
  const rules = houseRules(tournament, variants);
  const seeRules = h(
    "button.link",
    { onclick: () => showRules(variant, tournament) },
    "See the rules",
  );
  const rows = [
    ["Players", [whoMayEnter(tournament), `, up to ${tournament.max_players}`]],
    ["Format", formatOf(tournament)],
    [
      "Games",
      `${variantTitle(variant)}, ${gameLength(tournament)}, ${rated ? "rated" : "unrated"}`,
    ],
    ["Clock", [`${duration(join_seconds)} to sit down, then `, clockOf(tournament)]],
    ["House rules", [`${rules.join(". ") || "None"}. `, seeRules]],
    status === "open" && ["Starts", starts_at ? momentOf(starts_at) : "When the organiser says"],
    ["Organiser", organiser ? [linkedName(organiser), " ", nameTag(organiser)] : "Deleted player"],
  ];
  return h(
    "dl.terms",
    rows.filter(Boolean).map(([term, value]) => [h("dt", term), h("dd", value)]),
  );
}

function formatOf({ format, rounds, simultaneous }) {
  if (simultaneous) return "Round robin, with all games open at once";
  if (rounds) return `${FORMATS[format]}, ${plural(rounds, "round")}`;
  return format === "swiss" ? "Swiss, with more rounds for more players" : FORMATS[format];
}

/** Where a tournament stands, in a word or three. */
export function stageOf({ status, round, rounds, simultaneous, end_reason }) {
  if (status === "open") return "Open";
  if (status === "finished")
    return round > 0 && end_reason !== "cancelled" ? "Finished" : "Called off";
  if (round === 0) return "Starting";
  return simultaneous ? "Running" : `Round ${round} of ${rounds}`;
}
