"""Times are whole milliseconds since 1970 inside, and RFC 3339 in UTC outside."""

from datetime import UTC, datetime, timedelta
from functools import lru_cache

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


@lru_cache(maxsize=4096)
def format_time(at: int) -> str:
    return f"{_format_second(at // 1000)}.{at % 1000:03}Z"


def parse_time(text: str) -> int:
    """Read an RFC 3339 time or a date. Without an offset it is UTC."""
    moment = datetime.fromisoformat(text.upper())
    return (moment.replace(tzinfo=moment.tzinfo or UTC) - _EPOCH) // timedelta(milliseconds=1)


@lru_cache(maxsize=4096)
def _format_second(second: int) -> str:
    return f"{_EPOCH + timedelta(seconds=second):%Y-%m-%dT%H:%M:%S}"
