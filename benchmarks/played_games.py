"""Games of `greedy` against itself, worked out before the measuring starts."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from rommi.domain import Table
from rommi.domain.bots import BOTS
from rommi.domain.game import Game, Json, replay
from rommi.domain.game.events import Entry, Event, GameCreated, Player, PlayerJoined
from rommi.domain.store import Store, keys
from rommi.domain.store.log import Change


class Step(NamedTuple):
    seat: int
    move: Json
    ends_deal: bool


def play(table: Table, until_deal: int | None = None) -> list[Step]:
    steps = []
    while not table.finished and (deal := table.state.current_deal).number != until_deal:
        move = BOTS["greedy"].choose(table.view(deal.turn), table.events(deal.turn))
        table.play(move)
        steps.append(
            Step(deal.turn, move, table.finished or table.state.current_deal.number > deal.number)
        )
    return steps


def log_of(table: Table, players: Sequence[Player], times: Iterable[int]) -> list[Entry]:
    """A table's log as that of a new game, with these players in its seats, at these times."""
    game_id = keys.new_id()

    def recast(event: Event) -> Event:
        if isinstance(event, PlayerJoined):
            return replace(event, player=players[event.seat])
        return replace(event, game=game_id) if isinstance(event, GameCreated) else event

    return [
        Entry(seq, at, recast(event)) for (seq, _, event), at in zip(table.log, times, strict=False)
    ]


def stored(store: Store, log: list[Entry]) -> Game:
    """Append a whole log, with the snapshot that it would have had."""
    game = replay(log)
    deal = game.current_deal
    before_deal = replay(log[: deal.first_seq - 1]) if deal.number > 1 else None
    assert store.log.append(Change(None, log, game, before_deal))
    return game
