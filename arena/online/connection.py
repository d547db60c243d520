"""A bot's client, which waits out any outage and reports its troubles on the terminal."""

import logging
import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rommi.client import Client, ClientError
from rommi.domain.plain_text import printable
from rommi.domain.user_error import UserError

REPEAT_SECONDS = 60


@contextmanager
def connected(url: str, say: Callable[[str], None]) -> Iterator[Client]:
    log, handler = logging.getLogger("rommi.client"), _Troubles(say)
    log.setLevel(logging.INFO)
    log.addHandler(handler)
    try:
        with Client(url, retry_seconds=math.inf) as client:
            yield client
    except ClientError as error:
        raise UserError(printable(str(error), 500)) from None
    finally:
        log.removeHandler(handler)


class _Troubles(logging.Handler):
    """Every game meets the same outage, so a line is not repeated for a while."""

    def __init__(self, say: Callable[[str], None]) -> None:
        super().__init__()
        self._say = say
        self._quiet_until: dict[str, float] = {}

    def emit(self, record: logging.LogRecord) -> None:
        if time.monotonic() >= self._quiet_until.get(line := record.getMessage(), 0):
            self._quiet_until[line] = time.monotonic() + REPEAT_SECONDS
            self._say(line)
