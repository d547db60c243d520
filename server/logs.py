"""Logs: one JSON object a line, on standard error, and never a token, a seed or a hand."""

import logging
import os
import sys
import threading
import time
import traceback
from contextlib import suppress
from pathlib import Path

import msgspec
import structlog
from structlog.typing import EventDict, WrappedLogger

from rommi.domain.game.times import format_time


def configure_logs(level: str, process: str) -> None:
    def render(_: WrappedLogger, method: str, fields: EventDict) -> bytes:
        at = format_time(time.time_ns() // 1_000_000)
        line = {"at": at, "level": method, "process": process, "pid": os.getpid(), "event": None}
        if error := fields.pop("exc_info", None):
            fields.update(_described(error))
        line |= {name: value for name, value in fields.items() if value is not None}
        return msgspec.json.encode(line, enc_hook=str)

    structlog.configure(
        processors=[render],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=lambda *_: _StderrLogger(),
        cache_logger_on_first_use=True,
    )
    logging.basicConfig(level=logging.WARNING, handlers=[LibraryHandler()], force=True)
    logging.captureWarnings(True)
    sys.excepthook = lambda kind, error, trace: _crashed(error)
    threading.excepthook = lambda crash: _crashed(crash.exc_value)


class _StderrLogger:
    """Drops a line that cannot be written, so that a log on a full disk stops no process."""

    def info(self, line: bytes) -> None:
        with suppress(OSError):
            os.write(sys.stderr.fileno(), line + b"\n")

    debug = warning = error = critical = info


def _crashed(error: BaseException | None) -> None:
    structlog.get_logger().error("crashed", exc_info=error)


class LibraryHandler(logging.Handler):
    """Turns the log records of gunicorn, RQ and redis-py into Rommi's JSON lines."""

    def emit(self, record: logging.LogRecord) -> None:
        error = record.exc_info[1] if record.exc_info else None
        level = logging.ERROR if record.levelno >= logging.ERROR else logging.WARNING
        message = record.getMessage().partition("\n")[0]
        structlog.get_logger().log(level, "library", name=record.name, says=message, exc_info=error)


def _described(error: BaseException) -> dict[str, object]:
    """An exception's type and stack. Its message is left out, because it could name cards."""
    frames = traceback.extract_tb(error.__traceback__)
    stack = [f"{'/'.join(Path(at.filename).parts[-2:])}:{at.lineno} {at.name}" for at in frames]
    cause = error.strerror if isinstance(error, OSError) else None
    return {"error": type(error).__name__, "cause": cause, "stack": stack}
