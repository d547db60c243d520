"""Exporting and importing the data that a rebuild cannot make again.

The fields of these structs are those of a backup's lines. Nothing here overwrites anything.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count, islice
from typing import Annotated, TypeVar

from msgspec import Meta, Struct, structs

from ..game import Game
from ..game.events import Entry
from . import codec, keys, packing
from .connection import Connection, Script
from .whole_logs import WholeLogs

BATCH = 200
Item = TypeVar("Item")
Id = Annotated[str, Meta(pattern=rf"^{keys.ID.pattern}\Z")]
Hex = Annotated[str, Meta(pattern=r"^[0-9a-f]+\Z")]
Positive = Annotated[int, Meta(gt=0, lt=2**53)]

_ADD_PLAYER = Script("add_player")


class PublicKey(Struct):
    key_id: str
    public_key: str


class StoredPlayer(Struct):
    id: Id
    name: str
    created_at: int
    salt: Hex
    token: Hex  # Both tokens are hashes.
    next_token: Hex | None = None


class StoredGame(Struct):
    id: Id
    log: bytes

    @classmethod
    def of(cls, game: Game, rows: Iterable[codec.Row]) -> "StoredGame":
        return cls(game.id, packing.block_of(rows, game.version, game.version))

    def entries(self) -> Iterator[Entry]:
        return map(codec.entry_from, count(1), packing.rows_in(self.log))


class StoredReceipt(Struct):
    partition: Annotated[int, Meta(ge=0, lt=len(keys.PARTITIONS))]
    request: Hex
    body: Hex
    first_seq: Positive
    last_seq: Positive
    expires_at: Positive


_PLAYER_FIELDS = StoredPlayer.__struct_fields__[1:]


class Transfer:
    """The methods that add return how many things were new."""

    def __init__(self, connection: Connection) -> None:
        self._redis = connection

    def players(self) -> Iterator[StoredPlayer]:
        for batch in batches(self._redis.scan("rommi:{*}:player:*")):
            rows = self._redis.call_all([("HMGET", key, *_PLAYER_FIELDS) for key in batch])
            for key, row in zip(batch, rows, strict=True):
                name, created_at, *secrets = (value and value.decode() for value in row)
                yield StoredPlayer(key.rpartition(":")[2], name, int(created_at or 0), *secrets)

    def receipts(self) -> Iterator[StoredReceipt]:
        for batch in batches(self._redis.scan("rommi:{*}:receipt:*")):
            ends = self._redis.call_all([("PEXPIRETIME", key) for key in batch])
            values = self._redis.call_all([("GET", key) for key in batch])
            for key, expires_at, value in zip(batch, ends, values, strict=True):
                if value is not None and expires_at > 0:
                    _, tag, _, request = key.split(":")
                    body, first, last = value.decode().split()
                    partition = int(tag.strip("{}"))
                    yield StoredReceipt(partition, request, body, int(first), int(last), expires_at)

    def add_public_keys(self, public_keys: Sequence[PublicKey]) -> int:
        return sum(
            self._redis.call("HSETNX", keys.SIGNING_KEYS, key.key_id, key.public_key)
            for key in public_keys
        )

    def add_players(self, players: Sequence[StoredPlayer]) -> int:
        commands = []
        for player in players:
            pairs = zip(_PLAYER_FIELDS, structs.astuple(player)[1:], strict=True)
            fields = [word for pair in pairs if pair[1] is not None for word in pair]
            commands.append(("EVAL", _ADD_PLAYER.source, 1, keys.player(player.id), *fields))
        return sum(self._redis.call_all(commands))

    def add_receipts(self, receipts: Sequence[StoredReceipt]) -> int:
        commands = []
        for receipt in receipts:
            key = keys.in_partition(receipt.partition, f"receipt:{receipt.request}")
            value = f"{receipt.body} {receipt.first_seq} {receipt.last_seq}"
            commands.append(("SET", key, value, "NX", "PXAT", receipt.expires_at))
        return sum(map(bool, self._redis.call_all(commands)))

    def add_game(self, stored: StoredGame, game: Game) -> bool:
        """Only the log is added: a rebuild then lists the game, and rates it in its turn."""
        if self._redis.call("EXISTS", keys.log(game.id)):
            return False
        logs, rows = WholeLogs(self._redis), packing.rows_in(stored.log)
        if game.status == "finished":
            return logs.write_packed(game.id, rows, replacing=0)
        return logs.write_stream(game.id, rows)


def batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    remaining = iter(items)
    while batch := list(islice(remaining, BATCH)):
        yield batch
