"""Plays one game between bots, and holds each to the rules."""

import random
import time
from collections.abc import Sequence
from ctypes import c_double
from typing import BinaryIO

from rommi.domain import Refusal
from rommi.domain.bots import BOTS, Choose
from rommi.domain.game import Json, parse_move

from ..bot_file import BotFailure, ask, built_in
from .contest import Contest, Forfeit, GameResult
from .journal import Step, write_step


class GameRunner:
    """`asked_at` holds the time at which a bot was asked for the move that it still owes, or 0."""

    def __init__(
        self, contest: Contest, game: int, bots: Sequence[Choose], asked_at: c_double
    ) -> None:
        self.contest, self.bots, self.asked_at = contest, bots, asked_at
        self.table = contest.table(game)
        self.entries = [contest.entry_at(game, seat) for seat in range(len(bots))]
        self.result = GameResult(game, [0.0] * len(bots), [0] * len(bots))
        self._seen: dict[int, list[Json]] = {}

    def play(self, earlier: Sequence[Step], journal: BinaryIO) -> GameResult:
        """Play to the end, after the steps that a process before this one had got through."""
        # A bot that uses the `random` module plays the same whichever process it is in.
        random.seed(f"{self.contest.seed}:{self.result.game}")
        for step in earlier:
            write_step(journal, self._carry_out(step))
        while not self.table.finished:
            write_step(journal, self._carry_out(self._next_step()))
        self.result.winners = [self.entries[seat] for seat in self.table.winners]
        return self.result

    @property
    def _seat(self) -> int:
        return self.table.state.current_deal.turn

    def _next_step(self) -> Step:
        seat, entry = self._seat, self.entries[self._seat]
        game, events = self.table.view(seat), self._events(seat)
        if self.table.state.seats[seat].resigned:
            return BOTS["greedy"].choose(game, events)
        self.asked_at.value = asked_at = time.monotonic()
        try:
            return ask(self.bots[entry], game, events).body()
        except BotFailure as failure:
            return {"forfeit": str(failure)}
        finally:
            self.asked_at.value = 0
            self.result.seconds[entry] += time.monotonic() - asked_at
            self.result.moves[entry] += 1

    def _events(self, seat: int) -> list[Json]:
        """Built-in bots leave their arguments alone, so their events need be made only once."""
        if not built_in(self.contest.bots[self.entries[seat]]):
            return self.table.events(seat)
        seen = self._seen.get(seat)
        if seen and seen[0]["seq"] == self.table.state.current_deal.first_seq:
            seen += self.table.events(seat, after=seen[-1]["seq"])
        else:
            seen = self._seen[seat] = self.table.events(seat)
        return seen

    def _carry_out(self, step: Step) -> Step:
        """Returns the step as it turned out: an illegal move is a forfeit."""
        if "forfeit" not in step:
            move = parse_move(step)
            try:
                self.table.play(move)
                return step
            except Refusal as refusal:
                step = {"forfeit": f"played an illegal move, {move}: {refusal.detail}"}
        seat = self._seat
        position = self.table.view(seat), self.table.events(seat)
        self.result.forfeits.append(Forfeit(self.entries[seat], step["forfeit"], *position))
        self.table.play("resign")
        return step
