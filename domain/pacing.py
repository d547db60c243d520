"""Lets other requests run while one works through many events.

Under gevent a request keeps the whole process until it waits for something.
"""

from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from itertools import islice
from typing import TypeVar

EVENTS_PER_SLICE = 100

Item = TypeVar("Item")

pause_hook: ContextVar[Callable[[], object] | None] = ContextVar("pause_hook", default=None)
"""The API sets it for each request. Elsewhere a pause does nothing."""


def paced(items: Iterable[Item], first_slice: int = EVENTS_PER_SLICE) -> Iterator[Item]:
    """The items, with a pause before each slice but the first."""
    remaining = iter(items)
    yield from islice(remaining, first_slice)
    for item in remaining:
        pause()
        yield item
        yield from islice(remaining, EVENTS_PER_SLICE - 1)


def pause() -> None:
    if hook := pause_hook.get():
        hook()
