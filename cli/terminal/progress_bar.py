"""A progress bar on standard error, shown only if that is a terminal."""

from rich.console import Console
from rich.progress import Progress, ProgressColumn

from .console import plain_console


class ProgressBar(Progress):
    def __init__(self, *columns: ProgressColumn) -> None:
        console, self._output = plain_console(stderr=True), plain_console()
        super().__init__(
            *columns,
            console=console,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
            disable=not console.is_interactive,
        )

    def console_for_output(self) -> Console:
        """Lines for the same screen have to go through the bar's console, to appear above it."""
        return self.console if self._output.file.isatty() and not self.disable else self._output
