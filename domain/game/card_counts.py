"""The natural cards of up to two packs as one integer, with two bits for each card's count."""

from collections.abc import Iterable

from .cards import CARDS, NATURALS, Card, Cards

_ONE = {card: 0 if card.is_joker else 1 << 2 * card for card in CARDS}
_ONE_OF_EACH = sum(_ONE.values())


def counts_of(cards: Iterable[Card]) -> int:
    """Jokers are left out."""
    return sum(map(_ONE.__getitem__, cards))


def distinct(counts: int) -> int:
    """One of each card that is there."""
    return (counts | counts >> 1) & _ONE_OF_EACH


def lowest(counts: int) -> Card:
    return NATURALS[((counts & -counts).bit_length() - 1) // 2]


def cards_in(counts: int) -> Cards:
    cards = []
    while counts:
        cards.append(lowest(counts))
        counts -= _ONE[cards[-1]]
    return tuple(cards)
