"""Cards: small integers that know their rank, suit and value, and print as `TH` or `JK:5H`."""

from bisect import insort
from collections.abc import Iterable
from typing import Any

from .refusal import quoted

RANKS = "A23456789TJQK"
SUITS = "CDHS"
ACE, KING = 1, 13
NO_RANK, NO_SUIT = 0, 4
SPADES = SUITS.index("S")


class Card(int):
    """A card in a hand or on the table. Cards sort in the order of a fresh pack.

    A joker on the table has the rank that it stands for, and in a run the suit as well.
    Each card exists once: get it from `parse_card` or `CARDS`. Its number is what the log stores.
    """

    name: str
    rank: int
    suit: int
    is_joker: bool
    points: int
    in_hand: "Card"  # The card as it is held: off the table, a joker stands for nothing.

    def __repr__(self) -> str:
        return self.name

    def __str__(self) -> str:
        return self.name

    def __bool__(self) -> bool:
        return True  # Otherwise the ace of clubs, which is number 0, would be false.

    def __reduce__(self) -> tuple[Any, ...]:
        return parse_card, (self.name,)


Cards = tuple[Card, ...]


def _every_card() -> Cards:
    naturals = [(rank, suit) for suit in range(4) for rank in range(ACE, KING + 1)]
    ranks_alone = [(rank, NO_SUIT) for rank in range(ACE, KING + 1)]
    faces = [*naturals, (NO_RANK, NO_SUIT), *naturals, *ranks_alone]
    cards = tuple(_make_card(number, *face) for number, face in enumerate(faces))
    for card in cards:
        card.in_hand = cards[min(card, 52)]
    return cards


def _make_card(number: int, rank: int, suit: int) -> Card:
    card = Card(number)
    card.rank, card.suit, card.is_joker = rank, suit, number >= 52
    face = RANKS[rank - 1 : rank] + SUITS[suit : suit + 1]
    card.name = f"JK:{face}".rstrip(":") if card.is_joker else face
    card.points = 15 if card.is_joker else min(rank, 10)
    return card


CARDS = _every_card()
NATURALS = CARDS[:52]
JOKER = CARDS[52]

_BY_NAME = {card.name: card for card in CARDS}
_JOKERS = {(card.rank, card.suit): card for card in CARDS if card.is_joker}
_SUIT_SIGNS = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2, "\ufe0e\ufe0f")


def natural(rank: int, suit: int) -> Card:
    return NATURALS[suit * 13 + rank - 1]


def joker_for(rank: int, suit: int = NO_SUIT) -> Card:
    """The joker that stands for one card (in a run) or for a rank (in a set)."""
    return _JOKERS[rank, suit]


def fresh_pack(decks: int = 1, jokers: int = 0) -> Cards:
    return NATURALS * decks + (JOKER,) * jokers


def parse_card(text: str) -> Card:
    """Read a card as people type it: `TH`, `10h`, `t♥`, `joker`, `JK:5H`."""
    if text in _BY_NAME:
        return _BY_NAME[text]
    plain = text.strip().translate(_SUIT_SIGNS).upper().replace("JOKER", "JK").replace("10", "T")
    if plain not in _BY_NAME:
        raise ValueError(
            f"{quoted(text)} is not a card. Write a rank (A 2-9 T J Q K) and a suit (C D H S), "
            "as in TH, or JK for a joker."
        )
    return _BY_NAME[plain]


def cards_named(names: Iterable[str]) -> Cards:
    return tuple(map(parse_card, names))


def parse_cards(text: str) -> Cards:
    """Read cards with blanks between them."""
    return tuple(map(parse_card, text.split()))


def names(cards: Iterable[Card]) -> list[str]:
    return [card.name for card in cards]


def spell(cards: Iterable[Card]) -> str:
    return " ".join(names(cards))


def points(cards: Iterable[Card]) -> int:
    return sum([card.points for card in cards])


def without(hand: Cards, *played: Card) -> Cards:
    """The hand after these cards have left it."""
    kept = list(hand)
    for card in played:
        kept.remove(card.in_hand)
    return tuple(kept)


def with_card(hand: Cards, card: Card) -> Cards:
    """The hand, which is in order, with one more card in its place."""
    held = list(hand)
    insort(held, card)
    return tuple(held)
