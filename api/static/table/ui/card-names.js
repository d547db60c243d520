// Reading the API's cards: `TH`, `JK`, and on the table `JK:5H` or `JK:5`.

export const RANKS = "A23456789TJQK";
const RANK_NAMES = "ace two three four five six seven eight nine ten jack queen king".split(" ");
const SUIT_NAMES = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };

/** A joker has the rank and suit that it stands for, as far as it stands for any. */
export function readCard(card) {
  const joker = card.startsWith("JK");
  const [rank, suit] = joker ? card.slice("JK:".length) : card;
  return { joker, rank, suit };
}

/** The card as it is held: a joker stands for nothing until it is on the table. */
export const inHand = (card) => (readCard(card).joker ? "JK" : card);

export const rankIndex = (rank) => (rank === "T" ? "10" : rank);

export function cardName(card) {
  const { joker, rank, suit } = readCard(card);
  if (!rank) return "joker";
  const name = RANK_NAMES[RANKS.indexOf(rank)] + (suit ? ` of ${SUIT_NAMES[suit]}` : "");
  return joker ? `joker as ${name}` : name;
}

export const cardNames = (cards) => cards.map(cardName).join(", ");
