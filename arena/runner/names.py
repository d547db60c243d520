"""A bot as the command line names it: a built-in name, a Python file, or `exec:COMMAND`."""

import ast
import shlex
import shutil
import sys
from pathlib import Path

from rommi.domain.bots import BOTS

from .errors import BotLoadError

PYTHON_HOST = Path(__file__).resolve().with_name("python_host.py")


def built_in(name: str) -> str | None:
    """The built-in bot that a name means, in any letter case."""
    name = name.lower().removeprefix("bot:")
    return name if name in BOTS else None


def is_program(name: str) -> bool:
    return name.lower().startswith("exec:")


def command_for(name: str) -> list[str]:
    """What runs a file or a program. Raises `BotLoadError` if there is no such thing."""
    return _program(name) if is_program(name) else _python(name)


def _python(name: str) -> list[str]:
    path = Path(name).expanduser()
    try:
        source = path.read_bytes()
    except OSError as error:
        reason = f"is no built-in bot ({', '.join(BOTS)}), and cannot be read as a file"
        raise BotLoadError(name, f"{reason}: {error.strerror}.") from None
    if path.suffix.lower() != ".py":
        try:
            ast.parse(source)
        except (SyntaxError, ValueError):
            advice = f"To run a program, write exec: and its command, as in 'exec:node {name}'."
            raise BotLoadError(name, f"is not Python. {advice}") from None
    return [sys.executable, "-P", "-u", str(PYTHON_HOST), str(path.resolve())]


def _program(name: str) -> list[str]:
    try:
        words = shlex.split(name.partition(":")[2])
    except ValueError as error:
        raise BotLoadError(name, f"is no command: {error}.") from None
    if not words:
        raise BotLoadError(name, "names no program. Write, say, 'exec:node bot.js'.")
    if not shutil.which(words[0]):
        raise BotLoadError(name, f"cannot be run: {words[0]} is not an executable program.")
    return words
