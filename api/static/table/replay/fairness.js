// What the record shows about the shuffle, and what it does not.

import { keysUrl, recordUrl } from "../client/api.js";
import { isCreator, noteOf } from "../client/seating.js";
import { canCheckShuffles, checkShuffles, entropyOf } from "../client/shuffle.js";
import { h } from "../ui/dom.js";
import { panel } from "../ui/frame.js";
import { fullUrl } from "../ui/links.js";
import { plural } from "../ui/words.js";

// The cases of `rommi verify`, in its words. A test holds the two together.
const ENTROPY_CASES = {
  yours_last:
    "The server fixed its seed, and then yours was the last entropy to be added, " +
    "so nobody else could choose the cards.",
  yours:
    "The server fixed its seed before you added entropy. But more came after yours, " +
    "and whoever added the last could choose the cards if they knew the seed.",
  added:
    "Players added entropy. For one who noted the commitment first, the cards follow " +
    "from a seed that was fixed before. Whoever added the last could choose them only by " +
    "knowing the seed.",
  none: "No player added entropy, so the server could have picked a seed that it liked.",
  practice: "The game's creator chose the seed or the packs, and so could know the cards.",
};

/** Gives `{grade, title, text}`. The grade is `good`, `limited` or `bad`. */
export async function judgeShuffle(game, log) {
  const note = ownNote(game);
  if (note && note.commitment !== log[0].commitment) {
    return failed("The commitment is not the one that this browser noted before the game.");
  }
  if (note && !entropyOf(log).includes(note.entropy)) {
    return failed("The entropy that this browser added is not in the record.");
  }
  if (!canCheckShuffles()) {
    const why = "Browsers offer their hash functions only over https and on localhost.";
    return limited("Not checked here", `${why} Check the record with the command below.`);
  }
  const { fault, shuffles } = await checkShuffles(log);
  if (fault) return failed(fault);
  const found = entropyCase(log, note);
  const gives = shuffles ? `, and gives ${plural(shuffles, "shuffle")} of this game` : "";
  const text = `The seed fits the commitment${gives}. ${ENTROPY_CASES[found]}`;
  if (found === "yours_last") return { grade: "good", title: "The shuffle was fair", text };
  return limited(found === "practice" ? "Practice game" : "The shuffle fits the seed", text);
}

/** Somebody who tried to join and found the table full has a note, but added nothing. */
const ownNote = (game) => (game.you !== null || isCreator(game) ? noteOf(game.id) : null);

function entropyCase(log, note) {
  const [{ setup }, entropy] = [log[0], entropyOf(log)];
  if (setup?.decks || setup?.seed !== undefined) return "practice";
  if (note) return entropy.at(-1) === note.entropy ? "yours_last" : "yours";
  return entropy.length > 0 ? "added" : "none";
}

const failed = (text) => ({ grade: "bad", title: "The check failed", text });
const limited = (title, text) => ({ grade: "limited", title, text });

export function fairnessPanel(game, { grade, title, text }) {
  const file = `rommi-${game.id}.json`;
  const note = ownNote(game);
  const noted = note ? ` --commitment ${note.commitment} --entropy ${note.entropy}` : "";
  return panel(
    "Shuffle",
    h("p.verdict", { class: grade }, title),
    h("p", text),
    h(
      "p.muted",
      "No check can show that the server kept the cards to itself. ",
      "This page has not checked the moves, the scores or the signature. This command does:",
    ),
    h("code.command", `rommi verify ${file} --keys "${fullUrl(keysUrl())}"${noted}`),
    h("a.button", { href: recordUrl(game.id), download: file }, "Download the record"),
    h(
      "p.muted",
      [h("code", "rommi"), " comes with Rommi, the open-source program that this server runs. "],
      ["With Python 3.11 or later, run ", h("code", "pip install ."), " in a copy of its source."],
    ),
  );
}
