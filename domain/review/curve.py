"""The chances of winning through a game. Unlike a verdict, they draw on every seat's cards."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..game import Game, Json
from ..game import events as ev
from .chances import Chances
from .judge import Judge
from .turns import moments


class Point(NamedTuple):
    game: Game
    chances: Chances
    own: Sequence[float | None]  # By seat: its chance as it saw it, after its last turn.


def curve(log: Sequence[ev.Entry]) -> Iterator[Json]:
    for game, chances, own in points(log):
        yield {"seq": game.version, "win": [round(each, 4) for each in chances.given(own)]}
    if isinstance(end := log[-1].event, ev.GameEnded) and end.winners:
        shares = [(seat in end.winners) / len(end.winners) for seat in range(len(end.scores))]
        yield {"seq": log[-1].seq, "win": shares}


def points(log: Sequence[ev.Entry]) -> Iterator[Point]:
    """At the start of each deal, after each turn but its last, and when a seat resigns."""
    own: list[float | None] = []
    for event, game, chances, steps in moments(log):
        if isinstance(event, ev.DealStarted):
            own = [None] * len(game.seats)
        elif steps and steps[0].position.game.current_deal.phase == "play":
            judge, moves = Judge(steps[0].position, chances), [step.move for step in steps]
            line = judge.line(moves, steps[-1].position.game)
            if line.outcome != "open":
                continue
            own[judge.seat] = line.chance
        elif isinstance(event, ev.PlayerDropped) and len(game.current_deal.playing) > 1:
            judge = Judge(steps[0].position, chances)
            own[judge.seat] = judge.draws()[steps[0].move]
        elif not isinstance(event, ev.PlayerResigned):
            continue
        yield Point(game, chances, tuple(own))
