"""Keeping names out of stored logs, and putting them into records.

A log has only a commitment to a name. The name and its salt come from the player's account, so
deleting that takes them out of every record at once, and no guess can be tested afterwards.
"""

import hmac
import secrets
from collections.abc import Iterable, Iterator
from functools import cache, partial

from ..audit.names import DELETED, WITHHELD, commitment_to_name, player_of, with_player
from ..game.events import Entry, Player
from ..store import Store


def sealed(store: Store, entry: Entry) -> Entry:
    """The entry as it is stored. A player who never had an account has none to delete."""
    if (player := player_of(entry.event)) is None:
        return entry
    if (secret := store.played_names.add(player.id, player.name)) is None:
        return entry
    salt = _salt(secret or secrets.token_bytes(32), player.name)
    return with_player(entry, Player(player.id, WITHHELD, commitment_to_name(player.name, salt)))


def named(store: Store, entries: Iterable[Entry]) -> Iterator[Entry]:
    """A stored log, with the names and salts that the accounts still have."""
    opened = cache(partial(_opened, store))
    for entry in entries:
        if (player := player_of(entry.event)) and player.commitment:
            yield with_player(entry, opened(player.id, player.commitment))
        else:
            yield entry


def _opened(store: Store, player_id: str, commitment: bytes) -> Player:
    known = store.played_names.of(player_id)
    for name in reversed(known.names):
        if commitment_to_name(name, salt := _salt(known.salt, name)) == commitment:
            return Player(player_id, name, commitment, salt)
    return Player(player_id, DELETED if known.deleted else WITHHELD, commitment)


def _salt(secret: bytes, name: str) -> bytes:
    """Each name has its own, so a record gives away nothing about the player's other names."""
    return hmac.digest(secret, b"name\0" + name.encode(), "sha256")
