"""A progress bar for reading records."""

from collections.abc import Sequence

from rich.progress import BarColumn, DownloadColumn, TextColumn, TimeRemainingColumn

from ..terminal.progress_bar import ProgressBar
from .sources import Source


class ReadingProgress(ProgressBar):
    """It counts bytes, because the number of records in a file is not known in advance."""

    def __init__(self, sources: Sequence[Source]) -> None:
        super().__init__(
            TextColumn("{task.fields[records]:,} records"),
            BarColumn(),
            DownloadColumn(),
            TimeRemainingColumn(),
        )
        sizes = [source.size for source in sources]
        total = None if None in sizes else sum(filter(None, sizes))
        self._reading = self.add_task("", total=total, records=0)

    def bytes_read(self, count: int) -> None:
        self.advance(self._reading, count)

    def records_done(self, count: int) -> None:
        self.update(self._reading, records=count)
