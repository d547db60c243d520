"""What an operator sees: a progress bar on standard error if that is a terminal, and lines."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from rich.progress import BarColumn, MofNCompleteColumn, TextColumn, TimeElapsedColumn

from rommi.domain.plain_text import printable
from rommi.domain.store import Store

from .progress_bar import ProgressBar

Item = TypeVar("Item")


class Terminal(ProgressBar):
    def __init__(self) -> None:
        super().__init__(
            TextColumn("{task.description}"),
            BarColumn(),
            MofNCompleteColumn(),
            TimeElapsedColumn(),
        )

    def through(
        self, doing: str, items: Iterable[Item], total: int | None = None
    ) -> Iterator[Item]:
        task = self.add_task(doing, total=total)
        for item in items:
            yield item
            self.advance(task)
        self.remove_task(task)

    def through_games(self, doing: str, store: Store) -> Iterator[str]:
        total = None if self.disable else sum(1 for _ in store.log.game_ids())
        return self.through(doing, store.log.game_ids(), total)

    def say(self, line: str) -> None:
        self.console_for_output().print(printable(line))

    def warn(self, line: str) -> None:
        self.console.print(printable(line))
