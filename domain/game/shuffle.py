"""The verifiable shuffle: every order follows from the seed and the players' entropy."""

import hashlib
import hmac
from collections.abc import Sequence
from typing import TypeVar

Item = TypeVar("Item")


def commitment_to(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


def seed_from(text: str) -> bytes:
    """The seed of a practice game that was given one as text."""
    return hashlib.sha256(text.encode()).digest()


def shuffled(
    items: Sequence[Item], label: str, seed: bytes, entropy: Sequence[str]
) -> tuple[Item, ...]:
    key = hmac.digest(seed, ",".join(entropy).encode(), "sha256")
    labelled = hmac.new(key, f"{label}:".encode(), "sha256")

    def tag(position: int) -> bytes:
        mac = labelled.copy()
        mac.update(b"%d" % position)
        return mac.digest()

    return tuple([items[position] for position in sorted(range(len(items)), key=tag)])
