"""How long work reports to whoever started it."""

from collections.abc import Iterable, Iterator
from typing import Protocol, TypeVar

from ..store import Store

Item = TypeVar("Item")


class Progress(Protocol):
    def through(
        self, doing: str, items: Iterable[Item], total: int | None = None
    ) -> Iterator[Item]:
        """Yield the items, and count each as one step."""

    def through_games(self, doing: str, store: Store) -> Iterator[str]:
        """Yield the id of every stored game, and count each as one step."""

    def say(self, line: str) -> None:
        """Report something that was done, or skipped."""

    def warn(self, line: str) -> None:
        """Report a fault that does not stop the work."""
