"""Where commands print."""

import io
import sys

from rich.console import Console


def plain_console(*, stderr: bool = False) -> Console:
    """A console that finds no markup in text, breaks no line, and survives any encoding."""
    stream = sys.stderr if stderr else sys.stdout
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(errors="backslashreplace")
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, soft_wrap=True)
