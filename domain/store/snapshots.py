"""What carries over from deal to deal, so that a replay can start at the latest one.

A snapshot is only a cache: one that is missing, or in another format, is not used.
"""

import zlib
from typing import Any

from ..game import Game, begin
from ..game.events import Entry, GameCreated
from ..game.state import Result, Seat, replace
from .codec import AS_IS, PLAYER, many, optional, pack, record, unpack

FORMAT = 1

_CARRIED_OVER = record(
    dict,
    version=AS_IS,
    updated_at=AS_IS,
    entropy=many(AS_IS),
    seats=many(
        record(
            Seat,
            player=optional(PLAYER),
            bot=AS_IS,
            reserved_for=AS_IS,
            score=AS_IS,
            deals_won=AS_IS,
            resigned=AS_IS,
            turns_missed=AS_IS,
            has_moved=AS_IS,
            forfeited=AS_IS,
            resigned_early=AS_IS,
            out_after=AS_IS,
        )
    ),
    results=many(
        record(Result, deal=AS_IS, winner=AS_IS, points=AS_IS, reason=AS_IS, added=many(AS_IS))
    ),
    starts_when_full=AS_IS,
    scored=AS_IS,
)


def snapshot_of(game: Game) -> bytes:
    """`FORMAT:VERSION:` and the state of a game whose next event starts a deal."""
    return b"%d:%d:" % (FORMAT, game.version) + zlib.compress(pack(_CARRIED_OVER.store(game)))


def seq_of(snapshot: bytes) -> int:
    return int(snapshot.split(b":", 2)[1])


def game_from(snapshot: bytes, first: Entry) -> Game:
    assert isinstance(first.event, GameCreated)
    state: dict[str, Any] = _CARRIED_OVER.load(unpack(zlib.decompress(snapshot.split(b":", 2)[2])))
    state["results"] = tuple([_whole(each, len(state["seats"])) for each in state["results"]])
    return replace(begin(first.event, first.at), status="active", **state)


def _whole(result: Result, seats: int) -> Result:
    """Up to version 0.2.0 only a deal's winner scored, so `added` was not stored."""
    added = tuple([result.points if seat == result.winner else 0 for seat in range(seats)])
    return result if result.added else replace(result, added=added)
