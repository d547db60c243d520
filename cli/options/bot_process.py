"""The options that `rommi arena` and `rommi bot` share: how a bot's process runs."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from rommi.arena.runner import LOAD_SECONDS

MEMORY_MB = 1024

Command = TypeVar("Command", bound=Callable[..., Any])

forfeits_option = click.option(
    "--forfeits",
    "forfeits_folder",
    type=click.Path(file_okay=False, path_type=Path),
    default="forfeits",
    show_default=True,
    help="Where to save the positions in which a bot failed.",
)


def process_options(move_seconds: float) -> Callable[[Command], Command]:
    options = [
        _seconds_option("--move-seconds", move_seconds, "A bot that thinks for longer forfeits."),
        _seconds_option("--load-seconds", LOAD_SECONDS, "The time that a Python bot has to load."),
        click.option("--sandbox", is_flag=True, help="Shut each bot in with bubblewrap."),
        click.option(
            "--memory-mb",
            type=click.IntRange(64, 1 << 30),
            help=f"The memory of each bot process in a sandbox.  [default: {MEMORY_MB}]",
        ),
    ]

    def add_all(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return add_all


def sandbox_memory(sandbox: bool, memory_mb: int | None) -> int | None:
    """In MB, or None if there is no sandbox."""
    if memory_mb and not sandbox:
        raise click.UsageError("--memory-mb is for --sandbox.")
    return (memory_mb or MEMORY_MB) if sandbox else None


def _seconds_option(name: str, default: float, meaning: str) -> Callable[[Command], Command]:
    return click.option(
        name, type=_seconds, metavar="SECONDS", default=default, show_default=True, help=meaning
    )


def _seconds(text: str) -> float:
    if not (seconds := float(text)) > 0:  # This refuses `nan` too.
        raise click.BadParameter("Give a number of seconds above 0.")
    return seconds
