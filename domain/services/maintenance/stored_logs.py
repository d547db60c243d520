"""Reading logs that may be damaged, so that one bad game stops no work on the others."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from ...game import Game
from ...game.events import Entry
from ...game.variants import UnknownVariant
from ...store import Store, StoreUnavailable, keys
from ...store.codec import UnknownFormat, entries_to_keep
from ...store.log_reader import NotInArchive
from ...tournament import Tournament, replay
from ...user_error import UserError
from ..game_cache import GameCache, replay_with_checkpoints


class Damaged(Exception):
    """Why a log cannot be used, as a sentence."""


class Replayed(NamedTuple):
    game: Game
    before_deal: Game | None  # The state that a snapshot holds, once there is a second deal.
    checkpoints: list[Game]

    @property
    def snapshots(self) -> list[Game]:
        """The checkpoints, and the state before the last deal unless it is one of them."""
        last = self.before_deal
        return (
            [*self.checkpoints, last]
            if last and last not in self.checkpoints[-1:]
            else self.checkpoints
        )


@contextmanager
def expecting_damage() -> Iterator[None]:
    """Decoding and replaying check nothing, so wrong bytes can raise any error at all."""
    try:
        yield
    except (UnknownFormat, UnknownVariant, NotInArchive) as error:
        raise Damaged(str(error)) from error
    except (StoreUnavailable, Damaged, UserError):
        raise
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"[:200]
        raise Damaged(f"Its log cannot be read ({cause}).") from error


def stored_entries(store: Store, game_id: str) -> Iterator[Entry]:
    """A whole log, read as it is taken, even if its variant's package is missing."""
    last = None
    with expecting_damage():
        for last in entries_to_keep(store.log.rows(game_id)):
            yield last
        if last is None:
            raise Damaged("Its key holds no log.")
        if last.event.type == "game_ended" and (length := store.log.version(game_id)) != last.seq:
            raise Damaged(f"Its log claims {length:,} events, and has {last.seq:,}.")


def replayed(game_id: str, entries: Iterable[Entry]) -> Replayed:
    checkpoints: list[Game] = []
    with expecting_damage():
        game, before_deal = replay_with_checkpoints(entries, None, checkpoints.append)
    require_own(game_id, game.id)
    return Replayed(game, before_deal, checkpoints)


def replayed_tournament(tournament_id: str, entries: Iterable[Entry]) -> Tournament:
    with expecting_damage():
        tournament = replay(entries)
    require_own(tournament_id, tournament.id)
    return tournament


def kept_tournament(store: Store, tournament_id: str) -> Tournament:
    """A tournament as it is now, even if its variant's package is missing."""
    return replayed_tournament(tournament_id, stored_entries(store, tournament_id))


def kept_game(store: Store, cache: GameCache, game_id: str) -> Game | None:
    """A game as it is now, even if its variant's package is missing."""
    with expecting_damage():
        try:
            return cache.find(game_id)
        except UnknownVariant:
            return replayed(game_id, stored_entries(store, game_id)).game


def require_own(log_id: str, logged_id: str) -> None:
    if logged_id != log_id:
        raise Damaged(f"Its log is that of the {keys.kind_of(logged_id)} {logged_id}.")
