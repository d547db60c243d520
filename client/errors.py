"""What the client raises."""

from typing import Any

Json = dict[str, Any]


class ClientError(Exception):
    """The base of the client's errors."""


class ApiError(ClientError):
    """The server refused a request, or failed at it. Branch on `code`."""

    def __init__(self, status: int, problem: Json) -> None:
        super().__init__(status, problem)
        self.status = status
        self.code: str = problem["code"]
        self.detail: str = problem["detail"]
        self.problem = problem  # The whole body, with fields such as `field` and `limit`.
        self.after_lost_reply = False  # If true, an earlier attempt may have taken effect.

    def __str__(self) -> str:
        return f"{self.detail} ({self.code})"


class UnexpectedReply(ApiError):
    """The reply is not one that Rommi gives: it may be a proxy's, or another program's."""

    def __str__(self) -> str:
        return self.detail


class Unreachable(ClientError):
    """No whole reply came. The request may or may not have taken effect."""

    def __init__(self, url: str, reason: str) -> None:
        super().__init__(url, reason)
        self.url, self.reason = url, reason

    def __str__(self) -> str:
        return f"Cannot reach {self.url}: {self.reason}"
