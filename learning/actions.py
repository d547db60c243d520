"""Every move that can ever be legal at a table, numbered. Trained policies depend on the order."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, product
from typing import NoReturn

from rommi.domain.game import Json, Move
from rommi.domain.game.cards import CARDS, JOKER, NATURALS, Card, Cards, joker_for, natural
from rommi.domain.game.melds import kind_of
from rommi.domain.game.moves import (
    DRAW_FROM_STOCK,
    TAKE_DISCARD,
    Declare,
    Draw,
    Drop,
    Knock,
    LayMeld,
    LayOff,
    Pass,
    SwapJoker,
)
from rommi.domain.game.refusal import invalid
from rommi.domain.game.turn import discards_of

from .layout import Layout


@dataclass(frozen=True, repr=False)
class JokerFor(Move):
    """A step towards a run, which says that a joker will stand for this card. No game takes it."""

    type = "joker_for"
    card: Card

    def body(self) -> Json:
        return {"type": self.type, "card": self.card.name}


class _Numbers(dict[Move, int]):
    def __missing__(self, move: Move) -> NoReturn:
        why = f"`{move}` is never in legal_moves, by this table's rules and `features`."
        raise invalid("move", why)


class Actions:
    """Action n is `moves[n]`, and `numbers` maps back."""

    def __init__(self, *moves: Move) -> None:
        self.moves = moves
        self.numbers = _Numbers((move, number) for number, move in enumerate(moves))


@lru_cache(maxsize=8)  # With four jokers, one of these takes tens of megabytes.
def actions_for(layout: Layout) -> Actions:
    has, in_hand = layout.features, CARDS[: layout.plane]
    depths = range(2, layout.pack_size) if "deep_draw" in has else ()
    return Actions(
        DRAW_FROM_STOCK,
        TAKE_DISCARD,
        *discards_of(in_hand),
        *(_moves_to_the_table(layout) if "meld" in has else ()),
        *(show(card) for show in (Knock, Declare) if show.type in has for card in in_hand),
        *(move for move in (Pass(), Drop()) if move.type in has),
        *(Draw("discard", count) for count in depths),
    )


def steps_of(move: Move) -> list[Move]:
    """A run as its jokers, from its low end, and then the run without them."""
    if not isinstance(move, LayMeld) or kind_of(move.cards) == "set":
        return [move]
    run = tuple([natural(card.rank, card.suit) for card in move.cards])
    return [*(JokerFor(card) for card in run if card not in move.cards), LayMeld(run)]


def _moves_to_the_table(layout: Layout) -> Iterator[Move]:
    melds = range(layout.most_melds)
    on_table = [card for card in CARDS if card is not JOKER] if layout.jokers else NATURALS
    yield from (LayOff(card, meld) for meld in melds for card in on_table)
    if layout.has_swaps:
        yield from (SwapJoker(card, meld) for meld in melds for card in NATURALS)
    yield from map(LayMeld, _sets(layout))
    yield from map(LayMeld, _runs(layout))
    if layout.has_runs_in_steps:
        yield from map(JokerFor, NATURALS)


def _sets(layout: Layout) -> Iterator[Cards]:
    for rank in range(13):
        cards = (*sorted(NATURALS[rank::13] * layout.copies), *[JOKER] * layout.jokers)
        melds = layout.meld_rules.melds_in(cards)
        yield from sorted(meld for meld in melds if kind_of(meld) == "set")


def _runs(layout: Layout) -> Iterator[Cards]:
    jokers = 0 if layout.has_runs_in_steps else layout.jokers
    sizes = range(3, min(layout.most_cards, 13) + 1)
    for suit, first, size in product(range(4), range(13), sizes):
        run = tuple(NATURALS[suit * 13 + (first + step) % 13] for step in range(size))
        if run in layout.meld_rules.readings(run):
            for count in range(min(jokers, size - 1) + 1):
                for wild in combinations(run, count):
                    yield tuple(joker_for(c.rank, suit) if c in wild else c for c in run)
