"""`itertools.batched`, which Python 3.11 lacks."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

Item = TypeVar("Item")


def batches(items: Iterable[Item], size: int = 200) -> Iterator[list[Item]]:
    """The default size suits one round trip to Redis."""
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch
