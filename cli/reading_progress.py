"""A progress bar for reading records, shown on standard error if that is a terminal."""

from collections.abc import Sequence

from rich.console import Console
from rich.progress import (
    BarColumn,
    DownloadColumn,
    Progress,
    TextColumn,
    TimeRemainingColumn,
)

from .plain_text import plain_console
from .record_sources import Source


class ReadingProgress(Progress):
    """It goes by bytes, since nobody knows how many records a file has before it is read."""

    def __init__(self, sources: Sequence[Source]) -> None:
        console = plain_console(stderr=True)
        super().__init__(
            TextColumn("{task.fields[records]:,} records"),
            BarColumn(),
            DownloadColumn(),
            TimeRemainingColumn(),
            console=console,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
            disable=not console.is_interactive,
        )
        sizes = [source.size for source in sources]
        total = None if None in sizes else sum(filter(None, sizes))
        self._reading = self.add_task("", total=total, records=0)

    def console_for_output(self) -> Console:
        """Lines for the same screen have to go through the bar's console, to appear above it."""
        output = plain_console()
        return self.console if output.file.isatty() and not self.disable else output

    def bytes_read(self, count: int) -> None:
        self.advance(self._reading, count)

    def records_done(self, count: int) -> None:
        self.update(self._reading, records=count)
