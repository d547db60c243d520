"""What the server has to do in a game now: bot moves, scoring, and the clock."""

import time
from collections.abc import Callable, Iterable, Mapping

import structlog

from rommi.domain.bots import BOTS, Bot
from rommi.domain.game import Game, Json, decide, event_view, evolve, game_view, parse_move
from rommi.domain.game.clock import default_move, timeout_at
from rommi.domain.game.commands import CheckClock, Conclude, Play
from rommi.domain.game.events import DealStarted, Entry, Event
from rommi.domain.game.scheduling import bot_in_turn
from rommi.domain.game.scoring import awaits_conclusion
from rommi.domain.store import Store
from rommi.domain.store.outside_variants import OutsideVariants

SLICE_SECONDS = 0.015  # What a person may have to wait behind a table of bots.
LAST_CALL_MS = 120_000

logger = structlog.get_logger()

ReadLog = Callable[[str, int], Iterable[Entry]]


class DealHistory:
    """The events of the current deal as each seat sees them, read only if a bot asks."""

    def __init__(self, game: Game, read_log: ReadLog) -> None:
        self._stored: Game | None = game
        self._read_log = read_log
        self._entries: list[Entry] = []
        self._seen: dict[int, list[Json]] = {}

    def add(self, entry: Entry) -> None:
        if isinstance(entry.event, DealStarted):
            self._stored, self._entries, self._seen = None, [], {}
        self._entries.append(entry)

    def seen_by(self, seat: int) -> list[Json]:
        if game := self._stored:
            stored = self._read_log(game.id, game.current_deal.first_seq - 1)
            self._entries[:0] = [entry for entry in stored if entry.seq <= game.version]
            self._stored = None
        seen = self._seen.setdefault(seat, [])
        seen += [event_view(entry, seat) for entry in self._entries[len(seen) :]]
        return seen


class Planner:
    def __init__(self, store: Store, bots: Mapping[str, Bot] = BOTS) -> None:
        self._store, self._outside = store, OutsideVariants(store.connection)
        self._bots = bots

    def plan(self, game: Game, now: int) -> list[Event]:
        """All that can be done without a person, or one time slice of it, for a single append."""
        stop_at = time.monotonic() + SLICE_SECONDS
        history = DealHistory(game, self._store.log.entries)
        events: list[Event] = []
        while step := self._next_step(game, now, history):
            for event in step:
                game = evolve(game, event, now)
                history.add(Entry(game.version, now, event))
            events += step
            if time.monotonic() > stop_at:
                break
        return events

    def _next_step(self, game: Game, now: int, history: DealHistory) -> list[Event]:
        if awaits_conclusion(game):
            return decide(game, Conclude())
        if (bot := bot_in_turn(game)) is not None:
            return self._bot_move(game, bot, history)
        return self._check_clock(game, now)

    def _check_clock(self, game: Game, now: int) -> list[Event]:
        limit = timeout_at(game)
        if limit and now >= limit and game.deal is None and self._is_owed_time(game, limit, now):
            return []
        if limit is None or now < limit or game.deal is None:
            return decide(game, CheckClock(now))
        began = game.deal.turn_started_at
        if (downtime := self._store.availability.downtime(began, limit, now)) is None:
            return []
        without_package = self._outside.missing_until(game.variant.name) - began
        return decide(game, CheckClock(now, max(downtime, without_package)))

    def _is_owed_time(self, game: Game, join_by: int, now: int) -> bool:
        """Nobody loses a tournament's game by an outage at the end of their time to join it."""
        if game.created.fixture is None:
            return False
        since = max(game.created_at, join_by - LAST_CALL_MS)
        downtime = self._store.availability.downtime(since, join_by, now)
        return downtime is None or now < join_by + downtime

    def _bot_move(self, game: Game, bot: str, history: DealHistory) -> list[Event]:
        seat = game.current_deal.turn
        view, events = game_view(game, seat, stand_in=True), history.seen_by(seat)
        try:
            return decide(game, Play(seat, parse_move(self._bots[bot].choose(view, events))))
        except Exception as error:
            logger.error("bot_failed", game=game.id, bot=bot, seq=game.version, exc_info=error)
            return decide(game, Play(seat, default_move(game)))
