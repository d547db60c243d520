"""A position with what led to it, and a way to play the turn from there."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from ..game import Game, Json, Move, Variant, event_view, evolve
from ..game.cards import JOKER, Card, Cards, points, without
from ..game.deadwood import arrange
from ..game.events import DealEnded, Entry
from ..game.melds import extended
from ..game.moves import Discard, Knock, LayMeld, LayOff, SwapJoker
from ..game.play import make_move
from ..game.variants.rummy import Rummy


class Position(NamedTuple):
    game: Game
    events: list[Json]  # Those of the deal, as the seat in turn saw them.

    def after(self, move: Move) -> "Position":
        """After a move that does not end the turn."""
        game, events = self.game, self.events.copy()
        for event in make_move(game, move):
            game = evolve(game, event)
            events.append(event_view(Entry(game.version, 0, event), game.turn))
        return Position(game, events)


class Line(NamedTuple):
    """The moves of a turn after its draw, and what they leave."""

    moves: tuple[Move, ...]
    before_last: Game
    outcome: Literal["won", "knocked", "blocked", "open"]
    worth: float  # In the expert's units.

    @property
    def discard(self) -> Card:
        """Of a line that does not go out."""
        last = self.moves[-1]
        assert isinstance(last, Discard | Knock)
        return last.card

    @property
    def kept(self) -> Cards:
        return without(self.before_last.current_deal.hand, self.discard)

    @property
    def table(self) -> list[Cards]:
        return [meld.cards for meld in self.before_last.current_deal.melds]


def with_whole_melds(moves: Iterable[Move], first_new_meld: int) -> tuple[Move, ...]:
    """The expert lays three cards and adds the rest one by one, where a player lays them all."""
    joined: list[Move] = []
    for move in moves:
        if isinstance(move, LayOff) and move.meld >= first_new_meld:
            melds = [(at, each) for at, each in enumerate(joined) if isinstance(each, LayMeld)]
            at, meld = melds[move.meld - first_new_meld]
            # A joker from a later swap was not in the hand yet.
            if not any(isinstance(each, SwapJoker) for each in joined[at:]):
                joined[at] = LayMeld(extended(meld.cards, move.card))
                continue
        joined.append(move)
    return tuple(joined)


def ending_of(game: Game, move: Move) -> str | None:
    """Why the move ends the deal, if it does. Never ask about a knock: its result is hidden."""
    last = make_move(game, move)[-1]
    return last.reason if isinstance(last, DealEnded) else None


def ends_turn(game: Game, move: Move) -> bool:
    return isinstance(move, Discard | Knock) or ending_of(game, move) is not None


def loose_cards(variant: Variant, hand: Cards) -> Cards:
    """In Gin the deadwood, and otherwise the cards that are in no meld of natural cards."""
    if not isinstance(variant, Rummy):
        return arrange(hand).unmatched
    naturals = tuple(card for card in hand if card is not JOKER)
    melded = {card for meld in variant.meld_rules.melds_in(naturals) for card in meld}
    return tuple(card for card in naturals if card not in melded)


def deadwood_shown(kept: Cards, melds: tuple[Cards, ...]) -> int:
    """Of a knock. If it names no melds, the rules choose the best."""
    return points(kept) - sum(map(points, melds or arrange(kept).melds))
