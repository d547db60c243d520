"""Runs a bot in a process of its own, for the arena and for `rommi bot`."""

from .bot_process import LOAD_SECONDS, BotProcess, built_in
from .errors import BotFailure, BotLoadError, BotTimeout

__all__ = ["LOAD_SECONDS", "BotFailure", "BotLoadError", "BotProcess", "BotTimeout", "built_in"]
