"""Reading logs that may be damaged, so that one bad game stops no work on the others."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from ..game import Game, replay
from ..game.events import DealStarted, Entry
from ..store import Store, StoreUnavailable
from ..store.codec import UnknownFormat


class Damaged(Exception):
    """Why a log cannot be used, as a sentence."""


class Replayed(NamedTuple):
    game: Game
    before_deal: Game | None  # The state that a snapshot holds, once there is a second deal.


@contextmanager
def expecting_damage() -> Iterator[None]:
    """Decoding and replaying check nothing, so wrong bytes can raise any error at all."""
    try:
        yield
    except (StoreUnavailable, Damaged):
        raise
    except UnknownFormat as error:
        raise Damaged(str(error)) from error
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"[:200]
        raise Damaged(f"Its log cannot be read ({cause}).") from error


def whole_log(store: Store, game_id: str) -> list[Entry]:
    with expecting_damage():
        entries = list(store.log.entries(game_id))
        if not entries:
            raise Damaged("Its key holds no log.")
        closed = entries[-1].event.type == "game_ended"
        if closed and (length := store.log.version(game_id)) != len(entries):
            raise Damaged(f"Its log claims {length:,} events, and has {len(entries):,}.")
    return entries


def replayed(game_id: str, entries: Sequence[Entry]) -> Replayed:
    with expecting_damage():
        starts = (
            seq for seq, _, event in entries if isinstance(event, DealStarted) and event.deal > 1
        )
        earlier = max(starts, default=1) - 1
        before_deal = replay(entries[:earlier]) if earlier else None
        game = replay(entries[earlier:], before_deal)
    require_own(game_id, game.id)
    return Replayed(game, before_deal)


def require_own(game_id: str, logged_id: str) -> None:
    if logged_id != game_id:
        raise Damaged(f"Its log is that of the game {logged_id}.")
