"""The key with which a server signs the record of each game that ends."""

import base64
import hashlib
import json
from collections.abc import Iterable
from typing import Self

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from ..game import Json
from ..game.events import Entry, Signature
from .names import has_names, without_names, without_salts
from .record import RecordParts

KEY_BYTES = 32


class SigningKey:
    """An Ed25519 key. Only `to_text` gives the secret away."""

    def __init__(self, secret: Ed25519PrivateKey) -> None:
        public = secret.public_key().public_bytes_raw()
        self._secret = secret
        self.public_key = base64.b64encode(public).decode()
        self.key_id = hashlib.sha256(public).hexdigest()[:16]

    @classmethod
    def generate(cls) -> Self:
        return cls(Ed25519PrivateKey.generate())

    @classmethod
    def from_text(cls, text: str) -> Self:
        secret = from_base64(text.lstrip("\ufeff").strip(), KEY_BYTES)
        if secret is None:
            raise ValueError(
                f"A signing key is {KEY_BYTES} bytes in Base64 (44 characters), and this is not. "
                f"Make one with `openssl rand -base64 {KEY_BYTES}`."
            )
        return cls(Ed25519PrivateKey.from_private_bytes(secret))

    def to_text(self) -> str:
        return base64.b64encode(self._secret.private_bytes_raw()).decode()

    def sign_log(self, entries: Iterable[Entry]) -> Signature:
        """Sign the record of a whole log, from `game_created` to `game_ended`."""
        # Ed25519 needs the whole text at once, but not the events, which take far more memory.
        parts, text = RecordParts(entries), bytearray(b'{"events":[')
        for batch in parts:
            text += canonical(without_names(batch, parts.names, batch[0]["seq"]))[1:-1] + b","
        rest = parts.heading
        if has_names(rest):
            rest = rest | {"names": without_salts(parts.names.values())}
        text[-1:] = b"]," + canonical(rest)[1:]
        return Signature(self.key_id, self._secret.sign(text))

    def __repr__(self) -> str:
        return f"<SigningKey {self.key_id}>"


def canonical(record: Json | list[Json]) -> bytes:
    """The RFC 8785 form of a sound record, several times quicker than a general encoder.

    The two differ only on floats, huge numbers and keys outside ASCII, and no event has those.
    """
    return json.dumps(record, ensure_ascii=False, separators=(",", ":"), sort_keys=True).encode()


def from_base64(text: object, size: int) -> bytes | None:
    """The bytes, if `text` is Base64 of just that many."""
    try:
        decoded = base64.b64decode(text, validate=True) if isinstance(text, str) else b""
    except ValueError:
        return None
    return decoded if len(decoded) == size else None
