"""The public half of every key that has signed records here."""

from . import keys
from .connection import Connection


class PublicKeys:
    def __init__(self, connection: Connection) -> None:
        self._redis = connection

    def publish(self, key_id: str, public_key: str) -> None:
        self._redis.call("HSETNX", keys.SIGNING_KEYS, key_id, public_key)

    def all(self) -> dict[str, str]:
        stored = self._redis.call("HGETALL", keys.SIGNING_KEYS)
        return {key_id.decode(): key.decode() for key_id, key in sorted(stored.items())}
