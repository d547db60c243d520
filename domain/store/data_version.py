"""Which version of Rommi the stored data is fit for."""

from contextlib import suppress

from . import keys
from .connection import Connection, WriteRefused

INDEX_VERSION = 3  # Goes up when stored games need a rebuild to be in a new list or history.


class DataVersion:
    def __init__(self, connection: Connection) -> None:
        self._redis = connection

    def needs_rebuild(self) -> bool:
        """Whether an earlier version stored games here, which lack the indexes added since."""
        if int(self._redis.call("GET", keys.INDEX_VERSION) or 1) >= INDEX_VERSION:
            return False
        if any(self._redis.scan("rommi:{*}:game:*")):
            return True
        with suppress(WriteRefused):
            self.note_indexes_built()
        return False

    def note_indexes_built(self) -> None:
        self._redis.call("SET", keys.INDEX_VERSION, INDEX_VERSION)
