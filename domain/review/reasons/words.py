"""Cards and melds in a sentence."""

from collections.abc import Collection

from ...game.cards import JOKER, Card, Cards, spell
from ...game.melds import MeldRules, kind_of

MAX_LISTED = 6
_LENIENT = MeldRules("around")


def name(card: Card) -> str:
    return "joker" if card is JOKER else card.name


def wild(card: Card) -> str:
    return "joker" if card is JOKER else f"wild {card}"


def named(meld: Cards) -> str:
    """Where a wild card has a rank of its own, the cards alone do not tell a set from a run."""
    kind = kind_of(meld) if _LENIENT.readings(meld) else "meld"
    return f"the {kind} {spell(meld)}"


def listed(cards: Collection[Card], word: str = "and") -> str:
    names = [card.name for card in sorted(cards) if card is not JOKER]
    if jokers := len(cards) - len(names):
        names.append("jokers" if jokers > 1 else "joker")
    *others, last = names
    return f"{', '.join(others)} {word} {last}" if others else last


def any_of(cards: Collection[Card]) -> str:
    if len(cards) > MAX_LISTED:
        return f"any of {len(cards)} unseen cards"
    return f"the {listed(cards, 'or')}"
