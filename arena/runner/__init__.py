"""Runs a bot in a process of its own, for the arena and for `rommi bot`."""

from .bot_process import LOAD_SECONDS, BotProcess
from .errors import BotFailure, BotLoadError, BotTimeout
from .names import built_in, command_for
from .sandbox import Sandbox

__all__ = [
    "LOAD_SECONDS",
    "BotFailure",
    "BotLoadError",
    "BotProcess",
    "BotTimeout",
    "Sandbox",
    "built_in",
    "command_for",
]
