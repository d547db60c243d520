"""The ways in which a bot fails."""

import click

from rommi.cli.terminal.plain_text import printable


class BotFailure(Exception):
    """A bot gave no move. The text goes on from "it", as in "raised KeyError"."""


class BotTimeout(BotFailure):
    """A bot gave no answer in time."""


class BotLoadError(click.ClickException):
    """A bot cannot be started. `reason` goes on from "it", as in "does not load"."""

    exit_code = 2

    def __init__(self, name: str, reason: str) -> None:
        lines = [printable(line) for line in f"{printable(name)} {reason}".split("\n")]
        super().__init__("\n".join(lines))
        self.reason = reason
