// What the player last chose for a new game. Every form and list starts from it.

import { recall, remember } from "../client/storage.js";
import { DEFAULT_OPPONENT } from "./opponents.js";

/** `{variant, programs, bot}`. Before any choice, the variant is the one that they play most. */
export function lastChoices(profile) {
  return { variant: mostPlayed(profile), bot: DEFAULT_OPPONENT, ...recall("quick-start") };
}

export const keepChoices = (made) => remember("quick-start", { ...recall("quick-start"), ...made });

export const mostPlayed = (profile) =>
  profile?.ratings.toSorted((a, b) => b.games - a.games)[0]?.variant;
