"""A position with what led to it, and a way to play the turn from there."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from ..game import Game, Json, Move, event_view, evolve
from ..game.cards import Card, Cards, points
from ..game.deadwood import arrange
from ..game.events import CardDrawn, DealEnded, Entry
from ..game.melds import extended
from ..game.moves import Discard, Knock, LayMeld, LayOff, SwapJoker
from ..game.play import make_move

# `won` is a sure win of the deal, `shown` leaves its result to the others' cards, and `blocked`
# ends it with no winner.
Outcome = Literal["won", "shown", "blocked", "open"]


class Position(NamedTuple):
    game: Game
    events: list[Json]  # Those of the deal, as the seat in turn saw them.

    def after(self, move: Move, drawing: Card | None = None) -> "Position":
        """After a move that does not end the turn, and as if it drew this card."""
        game, events = self.game, self.events.copy()
        for event in make_move(game, move):
            if drawing is not None and isinstance(event, CardDrawn):
                event = CardDrawn(event.seat, event.source, drawing)
            game = evolve(game, event)
            events.append(event_view(Entry(game.version, 0, event), game.turn))
        return Position(game, events)


class Line(NamedTuple):
    """The moves of a turn after its draw, and what they leave."""

    moves: tuple[Move, ...]
    before_last: Game
    outcome: Outcome
    chance: float  # Of winning the game, from all that the seat has seen.


def with_whole_melds(moves: Iterable[Move], first_new_meld: int) -> tuple[Move, ...]:
    """The expert lays three cards and adds the rest one by one, where a player lays them all."""
    joined: list[Move] = []
    for move in moves:
        if isinstance(move, LayOff) and move.meld >= first_new_meld:
            melds = [(at, each) for at, each in enumerate(joined) if isinstance(each, LayMeld)]
            at, meld = melds[move.meld - first_new_meld]
            cards = extended(meld.cards, move.card)
            # A joker from a later swap was not in the hand yet, and a new meld may not take many.
            swaps = any(isinstance(each, SwapJoker) for each in joined[at:])
            waits = any(isinstance(x, LayOff) and x.meld == move.meld for x in joined[at:])
            if not (swaps or waits) and 2 * sum(card.is_joker for card in cards) <= len(cards):
                joined[at] = LayMeld(cards)
                continue
        joined.append(move)
    return tuple(joined)


def ending_of(game: Game, move: Move) -> str | None:
    """Why the move ends the deal, if it does. Never ask about a knock: its result is hidden."""
    last = make_move(game, move)[-1]
    return last.reason if isinstance(last, DealEnded) else None


def ends_turn(game: Game, move: Move) -> bool:
    return isinstance(move, Discard | Knock) or ending_of(game, move) is not None


def deadwood_shown(kept: Cards, melds: tuple[Cards, ...]) -> int:
    """Of a knock. If it names no melds, the rules choose the best."""
    return points(kept) - sum(map(points, melds or arrange(kept).melds))
