"""Asking a bot for moves, and starting it again when it has failed."""

import json
import time
from typing import Any, Self

import msgspec

from rommi.domain.bots import BOTS
from rommi.domain.game import Json, Move, Refusal, parse_move
from rommi.domain.game.refusal import quoted

from .errors import BotFailure, BotLoadError, BotTimeout
from .names import built_in, command_for, is_program
from .program import Program
from .sandbox import Sandbox

LOAD_SECONDS = 60
EXIT_SECONDS = 1
# A program does not say when it is ready, so its first move gets this much longer.
START_SECONDS = 3


class BotProcess:
    """Any thread may use it, one at a time. A built-in bot is trusted, and needs no process."""

    def __init__(
        self,
        name: str,
        *,
        move_seconds: float,
        load_seconds: float = LOAD_SECONDS,
        sandbox: Sandbox | None = None,
    ) -> None:
        self.name, self.move_seconds, self.load_seconds = name, move_seconds, load_seconds
        self._sandbox, self._built_in = sandbox, built_in(name)
        self._is_python = not is_program(name)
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
        self._program = Program(command_for(self.name), self._sandbox)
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

    def interrupt(self) -> None:
        """Kill the bot from another thread, so that a `start` or `ask` in progress fails."""
        if program := self._program:
            program.interrupt()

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
            self._program.write_line(msgspec.json.encode(request), deadline)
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
