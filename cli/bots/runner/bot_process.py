"""A bot as the command line names it: a built-in name, a Python file, or `exec:COMMAND`."""

import json
import shlex
import shutil
import sys
import time
from pathlib import Path
from typing import Any, Self

import orjson

from rommi.domain.bots import BOTS
from rommi.domain.game import Json, Move, Refusal, parse_move
from rommi.domain.game.refusal import quoted

from .errors import BotFailure, BotLoadError, BotTimeout
from .program import Program

PYTHON_HOST = Path(__file__).resolve().with_name("python_host.py")
LOAD_SECONDS = 60
EXIT_SECONDS = 1
# A program does not say when it is ready, so its first move gets this much longer.
START_SECONDS = 3


def built_in(name: str) -> str | None:
    """The built-in bot that a name means, in any letter case."""
    name = name.lower().removeprefix("bot:")
    return name if name in BOTS else None


class BotProcess:
    """Any thread may use it, one at a time. A built-in bot is trusted, and needs no process."""

    def __init__(
        self, name: str, *, move_seconds: float, load_seconds: float = LOAD_SECONDS
    ) -> None:
        self.name, self.move_seconds, self.load_seconds = name, move_seconds, load_seconds
        self._built_in = built_in(name)
        self._is_python = not name.lower().startswith("exec:")
        self._program: Program | None = None
        self._extra_seconds = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def start(self) -> None:
        """Load the bot unless it is running, or raise `BotLoadError`."""
        if self._built_in or self._program:
            return
        self._program = Program(self._python_command() if self._is_python else self._command())
        if not self._is_python:
            self._extra_seconds = START_SECONDS
            return
        try:
            reason = self._reply(time.monotonic() + self.load_seconds).get("failure")
        except TimeoutError:
            reason = f"has not loaded in {self.load_seconds:g} s."
        except BotFailure as failure:
            reason = f"{failure} as it loaded."
        if reason:
            self._stop()
            raise BotLoadError(self.name, str(reason))

    def ask(self, game: Json, events: list[Json], seed: str | None = None) -> Move:
        """The bot's move, which may yet prove illegal, or a `BotFailure`.

        A `seed` goes to the `random` module of a Python bot first.
        """
        if self._built_in:
            return parse_move(BOTS[self._built_in].choose(game, events))
        request: Json = {"game": game, "events": events}
        if seed and self._is_python:
            request["seed"] = seed
        reply = self._exchange(request)
        if "failure" in reply:
            raise BotFailure(reply["failure"])
        try:
            return parse_move(reply.get("move"))
        except Refusal as refusal:
            raise BotFailure(f"returned no move: {refusal.detail}") from None

    def close(self) -> None:
        """End the bot, and all that it started."""
        self._stop(EXIT_SECONDS)

    def _stop(self, grace_seconds: float = 0) -> None:
        program, self._program = self._program, None
        if program:
            program.stop(grace_seconds)

    def _exchange(self, request: Json) -> Json:
        try:
            self.start()
        except BotLoadError as error:
            raise BotFailure(error.reason) from None
        assert self._program
        deadline = time.monotonic() + self.move_seconds + self._extra_seconds
        self._extra_seconds = 0
        try:
            self._program.write_line(orjson.dumps(request), deadline)
            return self._reply(deadline)
        except TimeoutError:
            self._stop()
            raise BotTimeout(f"took over {self.move_seconds:g} s for a move") from None
        except BaseException:
            self._stop()  # Its next line might be the answer to this request.
            raise

    def _reply(self, deadline: float) -> Json:
        assert self._program
        line = self._program.read_line(deadline)
        try:
            value: Any = json.loads(line)
        except (ValueError, RecursionError):
            text = quoted(line.decode(errors="replace").strip())
            raise BotFailure(f"answered {text}, which is not one line of JSON") from None
        return value if self._is_python and isinstance(value, dict) else {"move": value}

    def _python_command(self) -> list[str]:
        path = Path(self.name).expanduser()
        try:
            path.open("rb").close()
        except OSError as error:
            known = ", ".join(BOTS)
            reason = (
                f"is no built-in bot ({known}), and cannot be read as a file: {error.strerror}."
            )
            raise BotLoadError(self.name, reason) from None
        return [sys.executable, "-P", "-u", str(PYTHON_HOST), str(path.resolve())]

    def _command(self) -> list[str]:
        try:
            words = shlex.split(self.name[len("exec:") :])
        except ValueError as error:
            raise BotLoadError(self.name, f"is no command: {error}.") from None
        if not words:
            raise BotLoadError(self.name, "names no program. Write, say, 'exec:node bot.js'.")
        if not shutil.which(words[0]):
            raise BotLoadError(
                self.name, f"cannot be run: {words[0]} is not an executable program."
            )
        return words
