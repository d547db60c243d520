"""Plays one game between bots, and holds each to the rules."""

import time
from dataclasses import dataclass, field

from rommi.domain import Refusal
from rommi.domain.bots import BOTS
from rommi.domain.game import Json
from rommi.domain.plain_text import printable

from ..runner import BotFailure, BotLoadError, BotTimeout
from .contest import Contest, Round
from .results import FailedPosition, Forfeit, GameResult
from .rotation_processes import RotationProcesses

MAX_REASON_LENGTH = 200


@dataclass(frozen=True)
class Withdrawn:
    """The entries that forfeit without being asked."""

    not_loaded: dict[int, str] = field(default_factory=dict)
    hanging: frozenset[int] = frozenset()


class GameRunner:
    def __init__(
        self,
        contest: Contest,
        round_: Round,
        rotation: int,
        processes: RotationProcesses,
        withdrawn: Withdrawn,
    ) -> None:
        self._contest, self._withdrawn = contest, withdrawn
        self._number, self._seating = round_.games[rotation], round_.seating(rotation)
        self._bots = [processes.bot(entry, rotation) for entry in self._seating]
        self._seen: dict[int, list[Json]] = {}
        # The true commitment is the same in every rotation, and would let a bot test a seed.
        token = contest.token(f"game {self._number}")
        self._identity = {"id": token[:16], "commitment": token}
        self.table = contest.table(round_)
        self.result = GameResult(self._seating, [0.0] * contest.seats, [0] * contest.seats)
        self.positions: list[FailedPosition] = []

    def play(self) -> None:
        """If no bot has loaded, the game is not played, and nobody wins."""
        not_loaded = self._withdrawn.not_loaded
        absent = [entry for entry in self._seating if entry in not_loaded]
        self.result.forfeits += [Forfeit(entry, _summary(not_loaded[entry])) for entry in absent]
        if len(absent) == len(self._seating):
            return
        for entry in absent:
            self.table.play("resign", self._seating.index(entry))
        while (seat := self.table.turn) is not None:
            self._move(seat)
        self.result.winners = [self._seating[seat] for seat in self.table.winners]

    def record(self) -> Json:
        """The record, under the game's number and with the bots' names."""
        record = self.table.record()
        record["game"] = str(self._number)
        # The setup would show the contest's seed, from which all later packs follow.
        record["events"][0] |= {"game": record["game"], "setup": {}}
        for event in record["events"]:
            if event["type"] == "player_joined":
                event["player"]["name"] = printable(self._bots[event["seat"]].name)
        return record

    def _move(self, seat: int) -> None:
        game, events = self.table.view(seat) | self._identity, self._events(seat)
        if self.table.state.seats[seat].resigned:
            self.table.play(BOTS["greedy"].choose(game, events))
            return
        try:
            self._play_bots_move(seat, game, events)
        except BotFailure as failure:
            entry, reason = self._seating[seat], str(failure)
            timeout = isinstance(failure, BotTimeout)
            self.result.forfeits.append(Forfeit(entry, _summary(reason), timeout))
            self.positions.append(FailedPosition(entry, self._number, reason, game, [*events]))
            self.table.play("resign")

    def _play_bots_move(self, seat: int, game: Json, events: list[Json]) -> None:
        bot, result = self._bots[seat], self.result
        if self._seating[seat] in self._withdrawn.hanging:
            raise BotTimeout("was withdrawn after timing out in every game")
        try:
            bot.start()  # Loading does not count as thought.
        except BotLoadError as error:
            raise BotFailure(error.reason) from None
        # Seeded at its first move, a bot that uses `random` plays the same in any process.
        seed = None if result.moves[seat] else self._contest.token(f"random {self._number} {seat}")
        asked_at = time.monotonic()
        try:
            move = bot.ask(game, events, seed)
        finally:
            result.seconds[seat] += time.monotonic() - asked_at
            result.moves[seat] += 1
        try:
            self.table.play(move)
        except Refusal as refusal:
            raise BotFailure(f"played an illegal move, {move}: {refusal.detail}") from None

    def _events(self, seat: int) -> list[Json]:
        """The events of this deal. The view of each is made only once."""
        seen = self._seen.get(seat)
        if seen and seen[0]["seq"] == self.table.state.current_deal.first_seq:
            seen += self.table.events(seat, after=seen[-1]["seq"])
        else:
            seen = self._seen[seat] = self.table.events(seat)
        return seen


def _summary(reason: str) -> str:
    return printable(reason.partition("\n")[0], MAX_REASON_LENGTH)
