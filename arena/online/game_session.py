"""One game on a server, played from wherever it stands until it ends or the bot fails."""

import time
from dataclasses import dataclass
from threading import Event

from rommi.client import ApiError, Client, Json, LiveGame

from ..runner import BotFailure
from .pool import BotPool

IDLE_SECONDS = 10
FIRST_TURN_SECONDS = 60


@dataclass(frozen=True)
class OnlineForfeit:
    reason: str  # It goes on from "it", as in "raised KeyError".
    events: list[Json]


class GameSession:
    """Between turns it waits for `wake`, so a game that nobody plays holds no connection."""

    def __init__(self, client: Client, bots: BotPool, game: Json) -> None:
        self.forfeit: OnlineForfeit | None = None
        self.changed_at = time.monotonic()
        self._live, self._bots = LiveGame(client, game), bots
        self._woken = Event()
        self._stopped = False

    @property
    def game(self) -> Json:
        return self._live.game

    @property
    def is_idle(self) -> bool:
        """Whether the others have kept the bot waiting for a while."""
        return not self.game["legal_moves"] and time.monotonic() - self.changed_at > IDLE_SECONDS

    @property
    def is_stalled(self) -> bool:
        """Whether it is idle before it has really begun, so that leaving it costs nothing."""
        if is_pairing(self.game):
            return False
        is_late = time.monotonic() - self.changed_at > FIRST_TURN_SECONDS
        has_clock = self.game["rules"]["turn_seconds"] is not None
        is_overdue = not has_clock or any(seat["missed_turns"] for seat in self.game["seats"])
        return self.is_idle and (
            self.game["status"] == "open" or (self.game["abortable"] and is_late and is_overdue)
        )

    def wake(self) -> None:
        self._woken.set()

    def stop(self) -> None:
        self._stopped = True
        self.wake()

    def play(self) -> None:
        self.wake()  # A notice may have come before this session existed.
        while is_playing(self.game) and not (self.forfeit or self._stopped):
            version = self.game["version"]
            try:
                self._step()
            except ApiError as error:
                if error.status == 401:
                    raise
                self.forfeit = OnlineForfeit(f"cannot go on, because of the server: {error}", [])
            if self.game["version"] != version:
                self.changed_at = time.monotonic()

    def _step(self) -> None:
        if self.game["legal_moves"]:
            self._move()
        else:
            self._woken.wait()
            self._woken.clear()
            if not self._stopped:
                self._live.refresh()

    def _move(self) -> None:
        events = self._live.deal_events()
        try:
            move = self._bots.ask(self.game, events)
            self._live.play(move.body())
        except BotFailure as failure:
            self.forfeit = OnlineForfeit(str(failure), events)
        except ApiError as error:
            if error.status != 422 and error.code != "wrong_phase":
                raise
            self.forfeit = OnlineForfeit(f"played an illegal move, {move}: {error.detail}", events)


def is_pairing(game: Json) -> bool:
    """Whether it is a tournament's game, which nobody can decline, leave or abort."""
    return game.get("tournament") is not None


def is_playing(game: Json) -> bool:
    """Whether the caller has a seat in the game, and may yet have to move."""
    if game["status"] == "finished" or game["you"] is None:
        return False
    seat = game["seats"][game["you"]]
    return not (seat["resigned"] or seat.get("out"))
