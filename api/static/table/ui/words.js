// The API's names, in the words that a player reads.

import * as api from "../client/api.js";

const variants = new Map();

/** Every page waits for this, so that it can name a variant as the server does. */
export async function loadVariants() {
  for (const variant of await api.variants()) variants.set(variant.name, variant);
}

export const variantTitle = (name) => variants.get(name)?.title ?? inWords(name);

/** `final_discard` becomes `Final discard`. */
export const inWords = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");

export const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** With a true minus sign, which a screen reader speaks. */
export const number = (value) => String(value).replace("-", "−");

export const signed = (value) => `${value > 0 ? "+" : ""}${number(value)}`;

export const listOf = (names) => new Intl.ListFormat("en-GB").format(names);

/** Seats that would go by one name, as bots often do, are numbered. */
export function seatName(game, index) {
  const nameOf = ({ player, bot }) =>
    player ? nameAtTable(player) : bot ? inWords(bot) : "Open seat";
  const seat = game.seats[index];
  const namesakes = game.seats.filter((each) => nameOf(each) === nameOf(seat));
  const numbered = namesakes.length > 1 && (seat.player || seat.bot);
  return numbered ? `${nameOf(seat)} ${namesakes.indexOf(seat) + 1}` : nameOf(seat);
}

/** A game gives a `tag` only to players whose names look alike. */
export const nameAtTable = ({ name, tag }) => (tag ? `${name} #${tag}` : name);

/** Marks a program where there can be text alone. */
export const withMark = (name, player) => (player?.program ? `${name} (program)` : name);

/** What a rule of `/v1/variants` means when it has this value. */
export const ruleMeaning = (rule, value) =>
  (rule.meanings?.[value] ?? rule.description).replaceAll("`", "");

/** For a game or a seek. */
export function gameLength({ variant, rules: { deals, target_score } }) {
  if (variants.get(variant)?.wins === "lowest") {
    return `${deals ? plural(deals, "deal") : `to ${target_score}`}, lowest wins`;
  }
  return deals ? plural(deals, "deal") : `first to ${target_score}`;
}

export function dealNumber(game) {
  const { deals } = game.rules;
  return `Deal ${game.deal.number}${deals ? ` of ${deals}` : ` · ${gameLength(game)}`}`;
}

export function timeAgo(time, now) {
  const minutes = Math.floor((now - Date.parse(time)) / 60_000);
  if (minutes < 1) return "just now";
  if (minutes < 60) return `${minutes} min ago`;
  const hours = Math.floor(minutes / 60);
  return `${hours < 24 ? plural(hours, "hour") : plural(Math.floor(hours / 24), "day")} ago`;
}

export const dateOf = (time) => new Date(time).toLocaleDateString("en-GB", { dateStyle: "medium" });

export const momentOf = (time) =>
  new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });

export const SECONDS_IN = { second: 1, minute: 60, hour: 3600, day: 86_400 };

/** In the largest unit that needs no fraction. */
export function duration(seconds) {
  const [unit, length] = Object.entries(SECONDS_IN).findLast(([, each]) => seconds % each === 0);
  return plural(seconds / length, unit);
}

export const PROVISIONAL =
  "A rating with a ? is provisional. Three wins against Greedy, Expert or invited players establish it.";

/** To one decimal, and never as "-0.0". */
export const tenths = (number) => (Math.round(number * 10) / 10).toFixed(1);

export const percent = (share, decimals = 0) => `${(100 * share).toFixed(decimals)}%`;

export const ratingOf = ({ rating, provisional }) => `${tenths(rating)}${provisional ? "?" : ""}`;
