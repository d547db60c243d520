"""Which failures are worth another attempt, and how long to wait for it."""

import logging
import random
import time

from .errors import ApiError, ClientError

FEW_ATTEMPTS = 8  # With about six seconds of pauses in all.
FIRST_PAUSE_SECONDS = 0.05
MAX_PAUSE_SECONDS = 5

log = logging.getLogger("rommi.client")
_jitter = random.SystemRandom()  # Using the `random` module would disturb a caller's seed.


class Retries:
    """The failed attempts of one request."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._reply_lost = False
        self.reset()

    def reset(self) -> None:
        self._give_up_at: float | None = None
        self._pause = FIRST_PAUSE_SECONDS
        self._suspicious_failures = 0

    def pause_or_raise(self, error: ClientError, retry_after: str, server_known: bool) -> None:
        """`server_known` says whether a Rommi server has ever answered at this address."""
        status = error.status if isinstance(error, ApiError) else None
        if isinstance(error, ApiError):
            error.after_lost_reply = self._reply_lost
            if error.problem.get("limit") == "games":  # Waiting does not finish a game.
                raise error
        if status not in (None, 429, 500, 502, 503, 504):
            raise error
        self._reply_lost |= status != 429

        # An outage ends, but a fault in the server or a wrong address does not.
        self._suspicious_failures += status == 500 or not server_known
        pause = int(retry_after) if retry_after.isdecimal() else self._pause
        self._give_up_at = self._give_up_at or time.monotonic() + self._seconds
        if (
            self._suspicious_failures >= FEW_ATTEMPTS
            or time.monotonic() + pause >= self._give_up_at
        ):
            raise error

        if pause > FIRST_PAUSE_SECONDS:  # One failure is often just a closed idle connection.
            trouble = f"asks for a pause ({status})" if status else "does not answer"
            log.info("The server %s. Waiting to try again.", trouble)
        time.sleep(pause * _jitter.uniform(1, 1.25))
        self._pause = min(2 * self._pause, MAX_PAUSE_SECONDS)
