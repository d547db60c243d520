"""Lets other requests run while one works through many events.

Under gevent a request keeps the whole process until it waits for something.
"""

import threading
import time
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from typing import TypeVar

EVENTS_PER_SLICE = 100

Item = TypeVar("Item")


def paced(items: Iterable[Item], first_slice: int = EVENTS_PER_SLICE) -> Iterator[Item]:
    """The items, with a pause before each slice but the first."""
    remaining = iter(items)
    yield from islice(remaining, first_slice)
    for item in remaining:
        pause()
        yield item
        yield from islice(remaining, EVENTS_PER_SLICE - 1)


def pause() -> None:
    """Long requests leave this one at a time, so a short one waits for one slice, not one each."""
    with _turnstile():
        time.sleep(0.0001)


@cache
def _turnstile() -> threading.Lock:
    """Made at first use, when gevent has replaced `threading.Lock`: a real one would deadlock."""
    return threading.Lock()
