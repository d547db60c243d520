"""What the operator has done. It is a sorted set by time, so adding a backup's log merges them."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct, json

from . import keys
from .backup import Id
from .connection import Connection
from .ratings import in_rank_order

Kind = Literal["ban", "unban", "rename", "delete", "abort", "void", "invite", "recover", "cancel"]
GAME_ACTS = ("abort", "void")


class Act(Struct):
    at: Annotated[int, Meta(gt=0, lt=2**47)]
    act: Kind
    target: Id  # Of a game, a tournament or a player, who may be yet to sign up by invitation.
    reason: str


class AdminLog:
    def __init__(self, connection: Connection) -> None:
        self._redis = connection

    def record(self, kind: Kind, target: str, reason: str, now: int) -> None:
        """The act comes after all others, even if this machine's clock is behind."""
        at = max([now, *(act.at + 1 for act in self.latest(1))])
        self.add([Act(at, kind, target, reason)])

    def add(self, acts: Sequence[Act]) -> int:
        """Returns how many were new."""
        commands = [("ZADD", keys.ADMIN_LOG, act.at, json.encode(act)) for act in acts]
        return sum(self._redis.call_all(commands))

    def latest(self, count: int) -> list[Act]:
        """Oldest first."""
        stored = self._redis.call("ZRANGE", keys.ADMIN_LOG, -count, -1)
        return [json.decode(each, type=Act) for each in stored]

    def __iter__(self) -> Iterator[Act]:
        return (json.decode(each, type=Act) for each in in_rank_order(self._redis, keys.ADMIN_LOG))
