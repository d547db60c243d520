"""Games of `greedy` against itself, worked out before the measuring starts."""

from typing import NamedTuple

from rommi.domain import Table
from rommi.domain.bots import BOTS
from rommi.domain.game import Game, Json
from rommi.domain.game.commands import CreateGame
from rommi.domain.game.events import Event, Player, PlayerJoined
from rommi.domain.store import keys
from rommi.domain.write_path import WritePath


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


def stored(writer: WritePath, table: Table, players: list[Player]) -> Game:
    """Put a table's game into a store, with these players in its seats."""
    created = table.state.created
    command = CreateGame(keys.new_id(), created.variant, created.seats, b"", setup=created.setup)
    outcome = writer.create(command)
    assert outcome is not None
    events: list[Event] = [
        PlayerJoined(event.seat, players[event.seat]) if isinstance(event, PlayerJoined) else event
        for _, _, event in table.log[1:]
    ]
    return writer.apply(command.game, lambda *_: events).game
