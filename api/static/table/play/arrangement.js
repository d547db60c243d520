// The player's own order and groups for the hand, which the browser remembers for the deal.

import { chooseOrder, chosenOrder, codeOf, newId, sortedHand } from "../board/hand-order.js";
import { recall, remember } from "../client/storage.js";

const GAMES_REMEMBERED = 50;
// A hand is kept as one row of the cards' ids, with these marks among them.
const [GAP, NEXT_CARD] = ["|", "+"];

export class Arrangement {
  #game;

  constructor(game) {
    this.#game = game;
  }

  /** Whether there is an order of the player's own, though the hand may be shown sorted. */
  get exists() {
    return Boolean(this.#saved);
  }

  get order() {
    return this.#saved?.shown ? "own" : chosenOrder(this.#game);
  }

  /** The hand as groups of ids. */
  get groups() {
    const saved = this.#saved;
    return saved?.shown ? groupsIn(fitted(saved, this.#game.deal.hand)) : sortedHand(this.#game);
  }

  /** Sorting does not lose the player's own order. */
  choose(order) {
    if (order !== "own") chooseOrder(this.#game, order);
    if (this.exists) this.#save({ ...this.#saved, shown: order === "own" });
  }

  /** Puts cards on one `side` of another, `before` or `after`, and in its group. */
  move(ids, neighbour, side) {
    if (ids.includes(neighbour)) return;
    this.#insert(ids, (rest) => rest.indexOf(neighbour) + (side === "after" ? 1 : 0));
  }

  /** Moves cards past one card or one gap. Past the end of the hand they make a group. */
  nudge(ids, step) {
    const first = this.#row.findIndex((id) => ids.includes(id));
    this.#insert(ids, () => first + step);
  }

  /** The new group comes before the last one, where the loose cards are. */
  group(ids) {
    this.#insert(ids, (rest) => rest.lastIndexOf(GAP, -2), [GAP]);
  }

  /** Says where the card that is being drawn goes. A sorted hand stays sorted. */
  keepPlace(neighbour, side) {
    if (this.order === "own") this.move([NEXT_CARD], neighbour, side);
  }

  /** With two packs, the server's reply does not say which of two like cards was played. */
  notePlayed(ids) {
    if (this.order === "own") this.#save({ shown: true, row: this.#row, played: ids });
  }

  get #row() {
    return [GAP, ...this.groups.flatMap((group) => [...group, GAP])];
  }

  #insert(ids, placeIn, before = []) {
    const row = this.#row;
    const rest = row.filter((id) => !ids.includes(id));
    const moved = ids.toSorted((a, b) => row.indexOf(a) - row.indexOf(b));
    const changed = rest.toSpliced(placeIn(rest), 0, ...before, ...moved);
    this.#save({ shown: true, row: changed, played: [] });
  }

  get #saved() {
    const { id, deal } = this.#game;
    return recall("hands")?.find((each) => each.game === id && each.deal === deal.number);
  }

  #save(hand) {
    const { id, deal } = this.#game;
    const others = (recall("hands") ?? []).filter(({ game }) => game !== id);
    const hands = [{ ...hand, game: id, deal: deal.number }, ...others];
    remember("hands", hands.slice(0, GAMES_REMEMBERED));
  }
}

/** The row without the cards that have left the hand, and with those that have come. */
function fitted({ row, played }, hand) {
  const unplaced = [...hand];
  const playedLast = row.toSorted((a, b) => played.includes(a) - played.includes(b));
  const held = playedLast.filter((id) => {
    const index = unplaced.indexOf(codeOf(id));
    return index >= 0 && unplaced.splice(index, 1);
  });
  const kept = row.filter((id) => [GAP, NEXT_CARD, ...held].includes(id));
  for (const code of unplaced) {
    const end = kept.findLastIndex((id) => id !== GAP) + 1;
    kept.splice(kept.includes(NEXT_CARD) ? kept.indexOf(NEXT_CARD) : end, 0, newId(code, kept));
  }
  return kept.filter((id) => id !== NEXT_CARD);
}

function groupsIn(row) {
  const groups = [[]];
  for (const id of row) {
    if (id === GAP) groups.push([]);
    else groups.at(-1).push(id);
  }
  return groups.filter((group) => group.length > 0);
}
