// Drawing cards. Each has a classic face, and a bolder one that cards.css shows when it is small.

import { RANKS, cardName, cardNames, inHand, rankIndex, readCard } from "./card-names.js";
import { h, icon, svg } from "./dom.js";

const [LEFT, MIDDLE, RIGHT] = [35, 50, 65];
const pairs = (...rows) =>
  rows.flatMap((y) => [
    [LEFT, y],
    [RIGHT, y],
  ]);
const singles = (...rows) => rows.map((y) => [MIDDLE, y]);
const PIPS = {
  2: singles(32, 108),
  3: singles(32, 70, 108),
  4: pairs(32, 108),
  5: [...pairs(32, 108), ...singles(70)],
  6: pairs(32, 70, 108),
  7: [...pairs(32, 70, 108), ...singles(51)],
  8: [...pairs(32, 70, 108), ...singles(51, 89)],
  9: [...pairs(28, 56, 84, 112), ...singles(70)],
  T: [...pairs(28, 56, 84, 112), ...singles(42, 98)],
};
const UPSIDE_DOWN = { transform: "rotate(180 50 70)" };
const CARD_IN_TEXT = /\b(JK(?::[A2-9TJQK][CDHS]?)?|[A2-9TJQK][CDHS])\b([.,:]?)/;

const faces = new Map();

export function card(code) {
  if (!faces.has(code)) faces.set(code, face(readCard(code)));
  const attributes = { ...labelled(code), "data-key": code, "data-face": inHand(code) };
  return h("span.card", attributes, faces.get(code).cloneNode(true));
}

export const cardBack = () => h("span.back", { "aria-hidden": true });

/** Overlapping cards, which a screen reader takes as one picture. */
export function fan(codes) {
  return h("span.fan", { role: "img", "aria-label": cardNames(codes) }, codes.map(card));
}

/** A card the size of a word, for use in a sentence. */
export function cardChip(code) {
  const { joker, rank, suit } = readCard(code);
  const parts = [joker && icon("star"), rank && rankIndex(rank), suit && icon(`suit-${suit}`)];
  return h("span.chip", labelled(code), parts);
}

/** A text from the server, with each card that it names as a chip that keeps its punctuation. */
export function withChips(text) {
  const [words, ...rest] = text.split(CARD_IN_TEXT);
  const parts = [words];
  while (rest.length > 0) {
    const [code, punctuation, after] = rest.splice(0, 3);
    parts.push(h("span.unbroken", cardChip(code), punctuation), after);
  }
  return parts;
}

function labelled(code) {
  const { joker, suit } = readCard(code);
  return { class: joker ? "joker" : `suit-${suit}`, role: "img", "aria-label": cardName(code) };
}

function face(parts) {
  return svg("svg", { viewBox: "0 0 100 140", "aria-hidden": true }, classic(parts), bold(parts));
}

function classic(parts) {
  const corner = () => index(parts, { x: 13, size: 21 });
  return svg("g.classic", corner(), svg("g", UPSIDE_DOWN, corner()), centre(parts));
}

function bold(parts) {
  const figure = figureOf(parts);
  const picture = figure ? art(figure, 65, 105, 66) : art(`suit-${parts.suit}`, 67, 106, 46);
  return svg("g.bold", index(parts, { x: 23, size: 39 }), svg("g.picture", picture));
}

function index({ joker, rank, suit }, { x, size }) {
  if (!rank) return art("star", x, size * 0.65, size * 0.85);
  const squeezed = rank === "T" && { textLength: size * 0.95, lengthAdjust: "spacingAndGlyphs" };
  const marks = [suit && `suit-${suit}`, joker && "star"].filter(Boolean);
  return [
    svg("text", { x, y: size * 0.78 + 7, "font-size": size, ...squeezed }, rankIndex(rank)),
    marks.map((mark, row) => art(mark, x, size * (1.28 + 0.85 * row) + 7, size * 0.72)),
  ];
}

function centre(parts) {
  const figure = figureOf(parts);
  const pip = `suit-${parts.suit}`;
  if (parts.joker) return art(figure, 52, 72, 64);
  if (figure) {
    const frame = svg("rect.frame", { x: 25, y: 16, width: 50, height: 108, rx: 4 });
    const bust = () => art(figure, 50, 45.3, 50);
    return [frame, bust(), svg("g", UPSIDE_DOWN, bust())];
  }
  if (parts.rank === RANKS[0]) return art(pip, 50, 70, 46);
  return PIPS[parts.rank].map(([x, y]) =>
    y > 70 ? svg("g", UPSIDE_DOWN, art(pip, x, 140 - y, 18)) : art(pip, x, y, 18),
  );
}

function figureOf({ joker, rank }) {
  if (joker) return "figure-joker";
  return "JQK".includes(rank) ? `figure-${rank}` : null;
}

function art(name, x, y, size) {
  const box = { x: x - size / 2, y: y - size / 2, width: size, height: size };
  return svg("use", { href: `#${name}`, ...box });
}
