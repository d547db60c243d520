"""Short secrets that a person types: invitations, device codes and recovery codes."""

import re
import secrets

from . import keys
from .connection import Connection
from .players import hash_of

_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's Base32, which has no look-alikes.
_LOOK_ALIKES = str.maketrans("OIL", "011")
_ID_ALPHABET = "abcdefghijklmnopqrstuvwxyz234567"  # See `keys.id_from`.


def new_code(groups: int) -> str:
    """Each group of four characters has 20 bits."""
    return "-".join("".join(secrets.choice(_ALPHABET) for _ in range(4)) for _ in range(groups))


def code_hash(code: str) -> str:
    """The same however the code was typed."""
    return hash_of(_bare(code))


def new_recovery_code(player_id: str) -> str:
    """The player's id in four groups, so that no index has to be kept, and 80 random bits."""
    owner = player_id.translate(str.maketrans(_ID_ALPHABET, _ALPHABET))
    return "-".join([*re.findall("....", owner), new_code(groups=4)])


def owner_of_recovery_code(code: str) -> str | None:
    """None if it has not the form of a recovery code."""
    match = re.fullmatch(f"([{_ALPHABET}]{{16}}).{{16}}", _bare(code))
    return match[1].translate(str.maketrans(_ALPHABET, _ID_ALPHABET)) if match else None


def _bare(code: str) -> str:
    return re.sub(r"[^0-9A-Z]", "", code.upper()).translate(_LOOK_ALIKES)


class Invitations:
    """An invitation fixes the id of the player who signs up with it, so it admits one person."""

    def __init__(self, connection: Connection) -> None:
        self._redis = connection

    def create(self, expires_at: int) -> str:
        code = new_code(groups=4)
        self._redis.call("HSET", keys.INVITATIONS, invited_id(code), expires_at)
        return code

    def is_valid(self, code: str, now: int) -> bool:
        """Whether it was issued and has not expired. It may have been used."""
        return now < int(self._redis.call("HGET", keys.INVITATIONS, invited_id(code)) or 0)


def invited_id(code: str) -> str:
    return keys.id_from(bytes.fromhex(code_hash(code)))
