"""The notices of recent appends, until a dispatcher has passed them on to webhooks.

An append cannot see who has a webhook, because players are in other partitions than their games.
"""

from collections.abc import Sequence
from typing import NamedTuple, Self

from ..game import Game
from ..game.notices import Notice, audience_of, facts_for, notices_of
from . import keys
from .connection import Connection


class Message(NamedTuple):
    """A notice for one player."""

    at: int
    player_id: str
    notice: Notice

    def to_text(self) -> str:
        """These sort in the order in which they happened."""
        kind, game_id, version = self.notice
        return f"{self.at:013} {version:010} {kind} {game_id} {self.player_id}"

    @classmethod
    def from_text(cls, text: str) -> Self:
        at, version, kind, game_id, player_id = text.split()
        return cls(int(at), player_id, Notice(kind, game_id, int(version)))


def messages_between(before: Game | None, after: Game) -> list[Message]:
    return [
        Message(after.updated_at, player_id, notice)
        for player_id in audience_of(after)
        for notice in notices_of(
            after, facts_for(player_id, after), facts_for(player_id, before) if before else ()
        )
    ]


class Outbox:
    def __init__(self, connection: Connection) -> None:
        self._redis = connection

    def oldest(self, per_partition: int) -> list[Message]:
        shares = self._redis.call_all(
            [("ZRANGE", keys.outbox(each), 0, per_partition - 1) for each in keys.PARTITIONS]
        )
        return [Message.from_text(text.decode()) for share in shares for text in share]

    def remove(self, messages: Sequence[Message]) -> None:
        shares: dict[str, list[str]] = {}
        for each in messages:
            outbox = keys.outbox(keys.partition_of(each.notice.game))
            shares.setdefault(outbox, []).append(each.to_text())
        self._redis.call_all([("ZREM", outbox, *texts) for outbox, texts in shares.items()])
