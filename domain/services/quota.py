"""Bounds what one account stores: its unfinished games, and all that it added in the last day.

A game is charged as it grows, to each person who still plays in it, or else to its creator. It
waits while all of those are over their quota, so nobody is held up by an opponent's.
"""

from ..game import Game, Refusal
from ..store import Store

# Each price is above what Redis or the archive takes, receipts and lists included.
EVENT_BYTES = 100
GAME_BYTES = 4000
FIXED_CARD_BYTES = 4
# A tournament stays in Redis for good, so these two are many times what it takes.
TOURNAMENT_BYTES = 40_000
ENTRY_BYTES = 20_000
EVENTS_PER_CHARGE = 250
RETRY_SECONDS = 300


class OverQuota(Refusal):
    def __init__(self, megabytes: int | None) -> None:
        detail = (
            f"Your unfinished games, with the games and reviews of the last day, take {megabytes} "
            "MB, which is the limit. Abort or resign long games, and wait for up to a day."
        )
        super().__init__("rate_limited", detail, limit="storage", retry_after=RETRY_SECONDS)


class Quota:
    def __init__(self, store: Store, megabytes: int | None = None) -> None:
        self._usage, self._megabytes = store.usage, megabytes
        self._limit = megabytes and megabytes * 10**6

    def charge_change(self, before: Game | None, after: Game) -> None:
        """Before the change is stored. Giving a game up is never refused."""
        if before is None and after.created.fixture:  # A round does not wait for room.
            for each in _payers(after) if self._limit else ():
                self._usage.charge(each, spent=GAME_BYTES, limit=None)
        elif before is None:
            decks = after.created.setup.decks if after.created.setup else ()
            self._charge(_payers(after), spent=GAME_BYTES + FIXED_CARD_BYTES * sum(map(len, decks)))
        elif before.version // EVENTS_PER_CHARGE < after.version // EVENTS_PER_CHARGE:
            gives_up = after.called_off or after.contenders != before.contenders
            if after.status != "finished" and not gives_up:
                self._charge(_payers(after), after.id, held=after.version * EVENT_BYTES)

    def spend(self, player_id: str, size: int) -> None:
        """For what no game's log has, such as a review or a tournament."""
        self._charge([player_id], spent=size)

    def settle(self, game: Game) -> None:
        """A finished game counts for one more day."""
        if self._limit is None:
            return
        seated = {seat.player.id for seat in game.seats if seat.player}
        for each in filter(None, {*seated, game.created.creator}):
            spent = game.version * EVENT_BYTES if each in _payers(game) else 0
            self._usage.charge(each, game.id, spent=spent, limit=None)

    def _charge(self, payers: list[str], game_id: str = "", **sizes: int) -> None:
        if self._limit is None or not payers:
            return
        paid = [self._usage.charge(each, game_id, **sizes, limit=self._limit) for each in payers]
        if not any(paid):
            raise OverQuota(self._megabytes)


def _payers(game: Game) -> list[str]:
    """Until the deal it is the creator alone, because the others can leave. Seekers have none."""
    people = [seat.person.id for seat in game.seats if seat.person and game.deal]
    if people:
        return people
    if game.created.creator:
        return [game.created.creator]
    return [seat.reserved_for for seat in game.seats if seat.reserved_for]
