"""Logs when a Redis goes away and when it is back, not each attempt in between."""

import structlog

RETRY_SECONDS = 0.25

logger = structlog.get_logger()


class Outage:
    def __init__(self, of: str) -> None:
        self._of = of
        self.is_lasting = False

    def note(self, error: Exception) -> None:
        if not self.is_lasting:
            logger.warning(f"{self._of}_unavailable", reason=str(error))
        self.is_lasting = True

    def end(self) -> None:
        if self.is_lasting:
            logger.info(f"{self._of}_available")
        self.is_lasting = False
