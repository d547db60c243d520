// What the record shows about the shuffle, and what it does not.

import { recordUrl } from "../client/api.js";
import { noteOf } from "../client/seating.js";
import { canCheckShuffles, checkShuffles, entropyOf } from "../client/shuffle.js";
import { h } from "../ui/dom.js";
import { panel } from "../ui/frame.js";
import { plural } from "../ui/words.js";

/** Gives `{grade, title, text}`. The grade is `good`, `limited` or `bad`. */
export async function judgeShuffle(game, log) {
  const note = noteOf(game.id);
  if (note && note.commitment !== log[0].commitment) {
    return failed("The commitment is not the one that this browser noted before the game.");
  }
  if (!canCheckShuffles()) {
    const why = "Browsers offer their hash functions only over https and on localhost.";
    return limited("Not checked here", `${why} Check the record with the command below.`);
  }
  const { fault, shuffles } = await checkShuffles(log);
  if (fault) return failed(fault);
  if (log[0].practice) {
    return limited(
      "Practice game",
      "The seed fits the commitment, but the game's creator could choose the cards.",
    );
  }
  const checked = `The seed fits the commitment, and gives this game's ${plural(shuffles, "shuffle")}.`;
  return whoWasProtected(checked, note, entropyOf(log));
}

function whoWasProtected(checked, note, entropy) {
  if (entropy.includes(note?.entropy)) {
    const proof =
      "This browser noted the commitment and then added entropy, so the server could not choose the cards.";
    return { grade: "good", title: "The shuffle was fair", text: `${checked} ${proof}` };
  }
  const caveat =
    entropy.length === 0
      ? "No player added entropy, so the server could have picked a seed that it liked."
      : "None of the entropy is this browser's, so the proof holds only for the players who added some.";
  return limited("The shuffle fits the seed", `${checked} ${caveat}`);
}

const failed = (text) => ({ grade: "bad", title: "The check failed", text });
const limited = (title, text) => ({ grade: "limited", title, text });

export function fairnessPanel(game, { grade, title, text }) {
  const file = `rommi-${game.id}.json`;
  const note = noteOf(game.id);
  const noted =
    note && game.you !== null ? ` --commitment ${note.commitment} --entropy ${note.entropy}` : "";
  return panel(
    "Shuffle",
    h("p.verdict", { class: grade }, title),
    h("p", text),
    h(
      "p.muted",
      "No check can show that the server kept the cards to itself. To check the moves and scores as well:",
    ),
    h("code.command", `rommi verify ${file}${noted}`),
    h("a.button", { href: recordUrl(game.id), download: file }, "Download the record"),
  );
}
