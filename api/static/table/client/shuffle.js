// Works out every shuffle of a record again from its seed, as docs/audit.md defines them.

import { fromHex, toHex } from "./hex.js";

const FRESH_PACK = [..."CDHS"].flatMap((suit) => [..."A23456789TJQK"].map((rank) => rank + suit));

/** Browsers keep their hash functions from pages that came over plain http from another host. */
export const canCheckShuffles = () => Boolean(crypto.subtle);

/** Gives `{fault}`, naming the first thing that is wrong, or `{shuffles}`, the number checked. */
export async function checkShuffles(events) {
  const [created] = events;
  const seed = fromHex(events.at(-1).seed);
  if (toHex(await crypto.subtle.digest("SHA-256", seed)) !== created.commitment) {
    return { fault: "The seed is not the one that the server committed to." };
  }
  const key = await hmacKey(await hmac(await hmacKey(seed), entropyOf(events).join(",")));
  let shuffles = 0;
  for (const { what, label, items, found } of claimedShuffles(events)) {
    const expected = await shuffled(items, label, key);
    if (String(label === "dealer" ? expected[0] : expected) !== String(found)) {
      return { fault: `${what} does not follow from the seed.` };
    }
    if (label !== "dealer") shuffles++;
  }
  return { shuffles };
}

export const entropyOf = (events) => events.find(({ type }) => type === "game_started").entropy;

function* claimedShuffles(events) {
  const { seats, practice, setup } = events[0];
  const fixed = (practice && setup) || {};
  const pack = packLike(events.find(({ type }) => type === "deal_started").deck);
  let deal, pile, reshuffles;
  for (const event of events) {
    if (event.type === "deal_started") {
      [deal, pile, reshuffles] = [event.deal, [event.upcard], 0];
      if (deal === 1 && fixed.dealer === undefined) {
        const items = [...seats.keys()];
        yield { what: "The first dealer", label: "dealer", items, found: event.dealer };
      }
      if (deal > (fixed.decks?.length ?? 0)) {
        const what = `The pack of deal ${deal}`;
        yield { what, label: `deal:${deal}`, items: pack, found: event.deck };
      }
    } else if (event.type === "card_discarded") {
      pile.push(event.card);
    } else if (event.type === "card_drawn" && event.source === "discard") {
      pile.splice(-(event.cards?.length ?? 1));
    } else if (event.type === "stock_turned") {
      if (event.reshuffled) {
        const label = `deal:${deal}:reshuffle:${++reshuffles}`;
        yield { what: `A reshuffle in deal ${deal}`, label, items: pile, found: event.stock };
      }
      pile = [];
    }
  }
}

/** The page knows no rules, so it takes the number of packs and jokers from the first deal. */
function packLike(deck) {
  const copies = (card) => deck.filter((each) => each === card);
  return [...copies(FRESH_PACK[0]).flatMap(() => FRESH_PACK), ...copies("JK")];
}

async function shuffled(items, label, key) {
  const tags = await Promise.all(
    items.map(async (_, i) => toHex(await hmac(key, `${label}:${i}`))),
  );
  return [...items.keys()].sort((a, b) => (tags[a] < tags[b] ? -1 : 1)).map((i) => items[i]);
}

function hmacKey(bytes) {
  return crypto.subtle.importKey("raw", bytes, { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
}

function hmac(key, text) {
  return crypto.subtle.sign("HMAC", key, new TextEncoder().encode(text));
}
