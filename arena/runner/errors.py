"""The ways in which a bot fails."""

from rommi.domain.plain_text import printable
from rommi.domain.user_error import UserError


class BotFailure(Exception):
    """A bot gave no move. The text goes on from "it", as in "raised KeyError"."""


class BotTimeout(BotFailure):
    """A bot gave no answer in time."""


class BotLoadError(UserError):
    """A bot cannot be started. `reason` goes on from "it", as in "does not load"."""

    exit_code = 2

    def __init__(self, name: str, reason: str) -> None:
        lines = [printable(line) for line in f"{printable(name)} {reason}".split("\n")]
        super().__init__("\n".join(lines))
        self.reason = reason
