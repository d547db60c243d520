"""The exception for every command that is refused."""

from typing import Any

RETRY_AT_A_CAP_SECONDS = 10


class Refusal(Exception):
    """A command that changes nothing: a stable `code`, and a `detail` that a player can act on."""

    def __init__(self, code: str, detail: str, **facts: Any) -> None:
        super().__init__(code, detail)
        self.code = code
        self.detail = detail
        self.facts = facts

    def __str__(self) -> str:
        return self.detail


def invalid(field: str, problem: str) -> Refusal:
    """Refuse a request that is wrong in any position, and name the field."""
    return Refusal("invalid_request", f"{field}: {problem}", field=field)


def at_cap(limit: str, detail: str) -> Refusal:
    """Refuse a caller who already has as many of something as the operator allows."""
    return Refusal("rate_limited", detail, limit=limit, retry_after=RETRY_AT_A_CAP_SECONDS)


def not_seated() -> Refusal:
    return Refusal("not_seated", "You have no seat in this game.")


def quoted(value: object) -> str:
    """A caller's own input, escaped and cut to a length that fits in a message."""
    text = repr(value)
    return text if len(text) <= 40 else f"{text[:37]}..."
