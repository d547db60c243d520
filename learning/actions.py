"""Every move that can ever be legal at a table, numbered. Trained policies depend on the order."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations, product

from rommi.domain.game import Move, Variant
from rommi.domain.game.cards import CARDS, JOKER, NATURALS, Cards, joker_for
from rommi.domain.game.melds import MeldRules, kind_of
from rommi.domain.game.moves import (
    DRAW_FROM_STOCK,
    TAKE_DISCARD,
    Knock,
    LayMeld,
    LayOff,
    Pass,
    SwapJoker,
)
from rommi.domain.game.turn import discards_of
from rommi.domain.game.variants import Rummy


class Actions:
    """Action n is `moves[n]`, and `numbers` maps back."""

    def __init__(self, *moves: Move) -> None:
        self.moves = moves
        self.numbers = {move: number for number, move in enumerate(moves)}


def actions_for(variant: Variant, seats: int) -> Actions:
    if not isinstance(variant, Rummy):
        return _gin_actions()
    longest, melds = most_cards(variant, seats), most_melds(variant, seats)
    return _rummy_actions(variant.meld_rules, variant.decks, variant.jokers, longest, melds)


def most_cards(variant: Variant, seats: int) -> int:
    """A hand is largest after its first draw, as every turn gives a card back."""
    return variant.hand_size(seats) + 1


def most_melds(variant: Variant, seats: int) -> int:
    return seats * (most_cards(variant, seats) // 3)


@cache
def _gin_actions() -> Actions:
    discards, knocks = discards_of(NATURALS), map(Knock, NATURALS)
    return Actions(DRAW_FROM_STOCK, TAKE_DISCARD, *discards, *knocks, Pass())


@lru_cache(maxsize=8)  # With four jokers, one of these takes tens of megabytes.
def _rummy_actions(rules: MeldRules, decks: int, jokers: int, longest: int, melds: int) -> Actions:
    in_hand = (*NATURALS, JOKER) if jokers else NATURALS
    on_table = [card for card in CARDS if card is not JOKER] if jokers else NATURALS
    return Actions(
        DRAW_FROM_STOCK,
        TAKE_DISCARD,
        *discards_of(in_hand),
        *(LayOff(card, meld) for meld in range(melds) for card in on_table),
        *(SwapJoker(card, meld) for meld in range(melds) for card in NATURALS if jokers),
        *map(LayMeld, _sets(rules, decks, jokers)),
        *map(LayMeld, _runs(rules, jokers, longest)),
    )


def _sets(rules: MeldRules, decks: int, jokers: int) -> Iterator[Cards]:
    for rank in range(13):
        melds = rules.melds_in((*sorted(NATURALS[rank::13] * decks), *[JOKER] * jokers))
        yield from sorted(meld for meld in melds if kind_of(meld) == "set")


def _runs(rules: MeldRules, jokers: int, longest: int) -> Iterator[Cards]:
    for suit, first, size in product(range(4), range(13), range(3, longest + 1)):
        run = tuple(NATURALS[suit * 13 + (first + step) % 13] for step in range(size))
        if rules.readings(run):
            for count in range(min(jokers, size - 1) + 1):
                for wild in combinations(run, count):
                    yield tuple(joker_for(c.rank, suit) if c in wild else c for c in run)
