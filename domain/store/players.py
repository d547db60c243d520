"""Players. Each is one hash, which also holds their tokens."""

import hashlib
import secrets
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from ..game.events import Player
from ..look_alikes import search_keys
from . import keys
from .connection import Connection, Script

DELETED_NAME = "Deleted player"
TAG_LENGTH = 6

Status = Literal["active", "banned", "deleted"]

_REGISTER = Script("register", uses=["names"])
_UPDATE = Script("update_player", uses=["fields", "names"])
_DELETE = Script("delete_player", flags="allow-oom", uses=["names"])
_STATUSES: dict[bytes | None, Status] = {None: "active", b"banned": "banned", b"deleted": "deleted"}


class Profile(NamedTuple):
    player: Player
    created_at: int
    program: bool
    status: Status


class Players:
    def __init__(self, connection: Connection) -> None:
        self._redis = connection

    def register(
        self, player: Player, now: int, *, program: bool = False, invited: bool = False
    ) -> str | None:
        """The new player's token. None if the id is taken.

        An invited player takes their id only when they first use the token.
        """
        token = new_token(player.id)
        fields = ["name", player.name, "created_at", str(now), "salt", secrets.token_hex(16)]
        fields += ["token", hash_of(token), *(["program", "1"] if program else [])]
        fields += ["code", "invitation"] if invited else []
        # A script that reached Redis twice has found the player that it added itself.
        added = self._redis.run(_REGISTER, _keys(player.id), search_words(player.name), *fields)
        return token if added or self.field(player.id, "token") == hash_of(token) else None

    def profiles(self, player_ids: Sequence[str]) -> dict[str, Profile]:
        """The profiles of those of these players that exist, or did until they were deleted."""
        wanted = [each for each in player_ids if keys.ID.fullmatch(each)]
        fields = "name", "created_at", "program", "status"
        rows = self._redis.read_all([("HMGET", keys.player(each), *fields) for each in wanted])
        return {
            player_id: Profile(
                Player(player_id, name.decode() if name else DELETED_NAME),
                int(created_at),
                bool(program),
                _STATUSES[status],
            )
            for player_id, (name, created_at, program, status) in zip(wanted, rows, strict=True)
            if created_at is not None
        }

    def profile(self, player_id: str) -> Profile | None:
        return self.profiles([player_id]).get(player_id)

    def field(self, player_id: str, name: str) -> str | None:
        stored = self._redis.call("HGET", keys.player(player_id), name)
        return None if stored is None else str(stored.decode())

    def update(self, player_id: str, **fields: str) -> bool:
        """An empty value removes its field. False if there is no such player, or no longer."""
        words = search_words(fields["name"]) if "name" in fields else ""
        pairs = [word for pair in fields.items() for word in pair]
        return bool(
            self._redis.run(_UPDATE, _keys(player_id), keys.token_channel(player_id), words, *pairs)
        )

    def delete(self, player_id: str) -> None:
        self._redis.run(_DELETE, _keys(player_id), keys.token_channel(player_id))

    def ids(self) -> Iterator[str]:
        """Every player, in no order. One may come twice."""
        return (key.rpartition(":")[2] for key in self._redis.scan("rommi:{*}:player:*"))


def tag_of(player_id: str) -> str:
    """It tells equal names apart. Nobody can choose an id, so nobody can choose a tag."""
    return player_id[:TAG_LENGTH]


def search_words(name: str) -> str:
    return " ".join(sorted(search_keys(name)))


def new_token(player_id: str, token_id: str = "") -> str:
    """A token contains its player's id, and any but the first its own, so a check reads one key."""
    return f"rommi_{player_id}_{token_id}{secrets.token_hex(24)[len(token_id) :]}"


def hash_of(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def _keys(player_id: str) -> list[str]:
    return keys.player_and_index(keys.partition_of(player_id), player_id)
