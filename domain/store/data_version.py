"""How new the stored data is: which version of Rommi it needs, and how far it has come."""

from contextlib import suppress

from . import keys
from .connection import Connection, Script, WriteRefused

DATA_VERSION = 3  # Goes up when Rommi stores something that its last release would misread.
INDEX_VERSION = 3  # Goes up when stored data needs a rebuild to be in a new list or history.

_RAISE_TO = Script("raise_to", flags="allow-oom")


class DataVersion:
    def __init__(self, connection: Connection) -> None:
        self._redis = connection

    def is_newer(self) -> bool:
        """Whether a later version of Rommi has used this data."""
        known = {keys.DATA_VERSION: DATA_VERSION, keys.INDEX_VERSION: INDEX_VERSION}
        return any(self._number(key) > version for key, version in known.items())

    def note_in_use(self) -> None:
        """From now on, earlier versions refuse this data."""
        self._redis.run(_RAISE_TO, [keys.DATA_VERSION], DATA_VERSION)

    def mark(self) -> int:
        """A number that only goes up, so that an older copy of the data has a lower one."""
        return self._number(keys.MARK)

    def raise_mark(self, to: int) -> None:
        self._redis.run(_RAISE_TO, [keys.MARK], to)

    def needs_rebuild(self) -> bool:
        """Whether an earlier version left games or players here, which lack later indexes."""
        if self._number(keys.INDEX_VERSION) >= INDEX_VERSION:
            return False
        if any(any(self._redis.scan(f"rommi:{{*}}:{kind}:*")) for kind in ("game", "player")):
            return True
        with suppress(WriteRefused):
            self.note_indexes_built()
        return False

    def note_indexes_built(self) -> None:
        self.note_in_use()
        self._redis.call("SET", keys.INDEX_VERSION, INDEX_VERSION)

    def _number(self, key: str) -> int:
        return int(self._redis.call("GET", key) or 0)
