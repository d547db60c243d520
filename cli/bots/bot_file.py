"""A bot as the command line names it: a built-in name, or a Python file with `choose`."""

import inspect
import sys
import traceback
from itertools import count
from pathlib import Path
from types import ModuleType

import click

from rommi.domain.bots import BOTS, Choose
from rommi.domain.game import Json, Move, Refusal, parse_move

from ..terminal.plain_text import printable

_loaded = count()


class BotFileError(click.ClickException):
    exit_code = 2


class BotFailure(Exception):
    """Its text goes on from "it", as in "raised KeyError"."""


def built_in(name: str) -> str | None:
    """The built-in bot that a name means, in any letter case."""
    name = name.lower().removeprefix("bot:")
    return name if name in BOTS else None


def load_bot(name: str) -> Choose:
    """Every load of a file has globals of its own, so that a bot can play against itself."""
    if known := built_in(name):
        return BOTS[known].choose
    choose: Choose | None = getattr(_run_file(name), "choose", None)
    if choose is None or not callable(choose):
        raise BotFileError(f"{printable(name)} has no function choose(game, events).")
    if inspect.iscoroutinefunction(choose) or not _takes_two_arguments(choose):
        raise BotFileError(f"In {printable(name)}, choose must be a plain def of (game, events).")
    return choose


def ask(choose: Choose, game: Json, events: list[Json]) -> Move:
    """A bot's move, which may yet prove illegal."""
    try:
        answer = choose(game, events)
    except BaseException as error:
        raise BotFailure(f"raised {type(error).__name__}\n{_account_of(error)}") from None
    try:
        return parse_move(answer.body() if isinstance(answer, Move) else answer)
    except Refusal as refusal:
        raise BotFailure(f"returned no move: {refusal.detail}") from None


def _account_of(error: BaseException) -> str:
    """The traceback of a bot's exception, from the bot's own code down."""
    frames = error.__traceback__
    lines = traceback.format_exception(type(error), error, frames and frames.tb_next)
    return "\n".join(map(printable, "".join(lines).splitlines()))


def _run_file(name: str) -> ModuleType:
    path = Path(name).expanduser().absolute()
    try:
        source = path.read_bytes()
    except OSError as error:
        raise BotFileError(
            f"{printable(name)} is no built-in bot ({', '.join(BOTS)}), "
            f"and cannot be read as a file: {error.strerror}."
        ) from None
    module = ModuleType(f"rommi_bot_{next(_loaded)}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # Dataclasses look their module up.
    sys.path.append(str(path.parent))  # The bot may import the files beside it.
    try:
        exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        raise BotFileError(f"{printable(name)} does not load:\n{_account_of(error)}") from None
    return module


def _takes_two_arguments(choose: Choose) -> bool:
    try:
        inspect.signature(choose).bind({}, [])
    except TypeError:
        return False
    except ValueError:  # Compiled functions may have no signature to check.
        pass
    return True
