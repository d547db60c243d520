"""Exporting and importing the data that a rebuild cannot make again.

The fields of these structs are those of a backup's lines. Nothing here overwrites anything.
"""

import struct
from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, convert

from ..batches import batches
from ..game import Game
from ..game.events import Entry
from . import codec, keys, packing
from .connection import Connection, Script
from .players import Players
from .receipts import Receipt, Receipts
from .whole_logs import WholeLogs

Id = Annotated[str, Meta(pattern=rf"^{keys.ID.pattern}\Z")]
Hex = Annotated[str, Meta(pattern=r"^[0-9a-f]+\Z")]
Hash = Annotated[str, Meta(pattern=r"^([0-9a-f]{16})+\Z")]
Positive = Annotated[int, Meta(gt=0, lt=2**53)]

_ADD_PLAYER = Script("add_player")


class PublicKey(Struct):
    key_id: str
    public_key: str


class StoredPlayer(Struct):
    """A player's hash. A deleted player has only `created_at` and `status`."""

    id: Id
    created_at: int
    name: str | None = None
    salt: Hex | None = None
    token: Hex | None = None  # Both tokens are hashes.
    next_token: Hex | None = None
    status: Literal["banned", "deleted"] | None = None
    more: dict[str, str] = {}  # All other fields, such as further tokens.

    def __post_init__(self) -> None:
        if self.status != "deleted" and not (self.name and self.salt):
            raise ValueError("A player needs a name and a salt")
        if not self.more.keys().isdisjoint(_PLAYER_FIELDS):
            raise ValueError("A field stands twice")

    @classmethod
    def of(cls, player_id: str, stored: dict[bytes, bytes]) -> "StoredPlayer":
        """Raises `ValueError` for a damaged hash. A pending code is left out."""
        more = {name.decode(): value.decode() for name, value in stored.items() if name != b"code"}
        known = {name: more.pop(name) for name in _PLAYER_FIELDS if name in more}
        return convert({"id": player_id, "more": more, **known}, cls, strict=False)

    def fields(self) -> dict[str, str | int]:
        known = {name: getattr(self, name) for name in _PLAYER_FIELDS}
        return {name: value for name, value in (known | self.more).items() if value is not None}


class StoredInvitation(Struct):
    id: Id  # That of the player who signs up with it.
    expires_at: Positive


class VoidedGame(Struct):
    id: Id


class StoredGame(Struct, omit_defaults=True):
    id: Id
    log: bytes
    review: dict[str, Any] | None = None

    @classmethod
    def of(cls, game: Game, rows: Iterable[codec.Row]) -> "StoredGame":
        return cls(game.id, packing.block_of(rows, game.version, game.version))

    def entries(self) -> Iterator[Entry]:
        return codec.entries_to_keep(packing.rows_in(self.log))


class StoredTournament(Struct):
    id: Annotated[str, Meta(pattern=rf"^(?={keys.TOURNAMENT_PREFIX}){keys.ID.pattern}\Z")]
    log: bytes

    def entries(self) -> Iterator[Entry]:
        return codec.entries_to_keep(packing.rows_in(self.log))


class StoredReceipt(Struct, omit_defaults=True):
    partition: Annotated[int, Meta(ge=0, lt=len(keys.PARTITIONS))]
    request: Hash
    body: Hash
    first_seq: Positive
    last_seq: Positive
    expires_at: Positive
    game: Id | None = None  # None for a receipt of version 0.1.0.

    def __post_init__(self) -> None:
        try:
            if self.game:
                self.in_a_bucket().packed()
        except struct.error:
            raise ValueError("A number is out of range") from None

    def in_a_bucket(self) -> Receipt:
        seqs = self.first_seq, self.last_seq
        return Receipt(self.request, self.body, *seqs, self.expires_at // 1000)


_PLAYER_FIELDS = StoredPlayer.__struct_fields__[1:-1]


class BackupStore:
    """The methods that add return how many things were new."""

    def __init__(self, connection: Connection) -> None:
        self._redis = connection

    def players(self) -> Iterator[tuple[str, dict[bytes, bytes]]]:
        """Each player's id and hash."""
        for batch in batches(Players(self._redis).ids()):
            hashes = self._redis.call_all([("HGETALL", keys.player(each)) for each in batch])
            yield from zip(batch, hashes, strict=True)

    def invitations(self) -> list[StoredInvitation]:
        stored = self._redis.call("HGETALL", keys.INVITATIONS)
        return [StoredInvitation(each.decode(), int(end)) for each, end in stored.items()]

    def voided_games(self) -> list[VoidedGame]:
        return [VoidedGame(each.decode()) for each in self._redis.call("SMEMBERS", keys.VOIDED)]

    def receipts(self) -> Iterator[StoredReceipt]:
        for game_id, receipt in Receipts(self._redis).in_buckets():
            partition, expires_at = keys.partition_of(game_id), receipt.expires_at * 1000
            yield StoredReceipt(partition, *receipt[:4], expires_at, game_id)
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
            fields = [word for pair in player.fields().items() for word in pair]
            commands.append(("EVAL", _ADD_PLAYER.source, 1, keys.player(player.id), *fields))
        return sum(self._redis.call_all(commands))

    def add_invitations(self, invitations: Sequence[StoredInvitation]) -> int:
        commands = [("HSETNX", keys.INVITATIONS, each.id, each.expires_at) for each in invitations]
        return sum(self._redis.call_all(commands))

    def add_voided_games(self, games: Sequence[VoidedGame]) -> int:
        return int(self._redis.call("SADD", keys.VOIDED, *(game.id for game in games)))

    def add_receipts(self, receipts: Sequence[StoredReceipt]) -> int:
        return sum(map(self._add_receipt, receipts))

    def add_game(self, stored: StoredGame, game: Game) -> bool:
        """Only the log is added: a rebuild then lists the game, and rates it in its turn."""
        if self._redis.call("EXISTS", keys.log(game.id)):
            return False
        logs, rows = WholeLogs(self._redis), packing.rows_in(stored.log)
        if game.status == "finished":
            return logs.write_packed(game.id, rows, replacing=0)
        return logs.write_stream(game.id, rows)

    def add_tournament(self, stored: StoredTournament) -> bool:
        """A finished one stays a stream too, because voiding a game adds to it."""
        return WholeLogs(self._redis).write_stream(stored.id, packing.rows_in(stored.log))

    def _add_receipt(self, receipt: StoredReceipt) -> bool:
        if receipt.game:
            return Receipts(self._redis).add(receipt.game, receipt.in_a_bucket())
        key = keys.in_partition(receipt.partition, f"receipt:{receipt.request}")
        value = f"{receipt.body} {receipt.first_seq} {receipt.last_seq}"
        return bool(self._redis.call("SET", key, value, "NX", "PXAT", receipt.expires_at))
