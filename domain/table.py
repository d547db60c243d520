"""A game in one process, under the same `decide` and `evolve` as on the server."""

import secrets
from collections.abc import Mapping
from typing import Any, Self

from .game import (
    Game,
    Json,
    Move,
    Viewer,
    create,
    decide,
    event_view,
    evolve,
    game_view,
    legal_moves,
    parse_move,
    replay,
    variant_named,
)
from .game.commands import Command, Conclude, CreateGame, Join
from .game.events import Entry, Player, Setup
from .game.play import make_move
from .game.scoring import awaits_conclusion


class Table:
    """A game to play by method calls. Deals are scored and dealt as soon as they end."""

    def __init__(
        self,
        variant: str = "rummy",
        seats: int = 2,
        rules: Mapping[str, Any] | None = None,
        seed: int | str | None = None,
    ) -> None:
        command = CreateGame(
            game="table",
            variant=variant_named(variant, rules),
            seats=("open",) * seats,
            seed=secrets.token_bytes(32),
            setup=None if seed is None else Setup(seed=str(seed)),
        )
        self.log = [Entry(seq, 0, event) for seq, event in enumerate(create(command), 1)]
        self.state: Game = replay(self.log)
        for seat in range(seats):
            self._run(Join(Player(f"seat{seat}", f"Seat {seat}")))

    @property
    def finished(self) -> bool:
        return self.state.status == "finished"

    @property
    def turn(self) -> int | None:
        return self.state.turn

    @property
    def scores(self) -> tuple[int, ...]:
        return self.state.scores

    @property
    def winners(self) -> tuple[int, ...]:
        return self.state.winners

    def legal_moves(self) -> list[Move]:
        return legal_moves(self.state)

    def play(self, move: Move | Mapping[str, Any] | str, seat: int | None = None) -> None:
        """Make a move for the seat in turn, or raise `Refusal` and change nothing."""
        if not isinstance(move, Move):
            move = parse_move(move)
        state, log = self.state, self.log
        for event in make_move(state, move, seat):
            state = evolve(state, event)
            log.append(tuple.__new__(Entry, (state.version, 0, event)))
        self.state = state
        if awaits_conclusion(state):
            self._run(Conclude())

    def view(self, seat: Viewer = None) -> Json:
        """The game as the API would show it to a seat, to a spectator, or with `all` cards open."""
        return game_view(self.state, seat, stand_in=True)

    def events(self, seat: Viewer = None, after: int | None = None) -> list[Json]:
        """The events of the current deal, or all after a `seq`, as that viewer may see them."""
        if after is None:
            after = self.state.current_deal.first_seq - 1
        return [event_view(entry, seat) for entry in self.log[after:]]

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.state, twin.log = self.state, self.log.copy()
        return twin

    def _run(self, command: Command) -> None:
        for event in decide(self.state, command):
            self.state = evolve(self.state, event)
            self.log.append(Entry(self.state.version, 0, event))
