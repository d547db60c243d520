"""Going through a log, and gathering its moves into decisions: a draw, or all that follows it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..game import Game, Json, Move, event_view, evolve, replay
from ..game import events as ev
from ..game.cards import without
from ..game.deadwood import arrange
from ..game.logged_moves import move_starting
from ..game.moves import Knock
from .chances import Chances
from .position import Position, deadwood_shown, ends_turn


class Step(NamedTuple):
    position: Position
    move: Move


class Moment(NamedTuple):
    """Just after an event."""

    event: ev.Event
    game: Game
    chances: Chances
    decision: Sequence[Step]  # The one that the event completes, if any.


def moments(log: Sequence[ev.Entry]) -> Iterator[Moment]:
    """From the first deal on."""
    game, chances = replay(log[:1]), None
    seen: list[list[Json]] = []  # By seat, the events of this deal.
    steps: list[Step] = []
    for entry in log[1:]:
        before, event, game = game, entry.event, evolve(game, entry.event, entry.at)
        decision: list[Step] = []
        if isinstance(event, ev.DealStarted):
            seen, steps = [[] for _ in game.seats], []
        if isinstance(event, ev.DealStarted | ev.PlayerResigned):
            chances = Chances(game)
        if move := _move_in(event, before):
            deal = before.current_deal
            steps.append(Step(Position(before, seen[deal.turn].copy()), move))
            if deal.phase != "play" or ends_turn(before, move):
                decision, steps = steps, []
        for seat, events in enumerate(seen):
            events.append(event_view(entry, seat))
        if chances:
            yield Moment(event, game, chances, decision)


def _move_in(event: ev.Event, game: Game) -> Move | None:
    """A knock names its melds only if they are worse than those that the rules would choose."""
    if isinstance(event, ev.Knocked):
        kept = without(game.current_deal.hand, event.card)
        if deadwood_shown(kept, event.melds) > arrange(kept).deadwood:
            return Knock(event.card, event.melds)
    return move_starting(event, game)
