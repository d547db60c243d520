"""The two ways in which an audit says no."""

LONGEST_REASON = 400


class Unreadable(ValueError):
    """The input is not a record, or not a list of keys, so nothing could be checked."""


class Fault(ValueError):
    """What is wrong with a record, and at which `seq`. A wrong signature has no `seq`."""

    def __init__(self, seq: int | None, reason: str) -> None:
        if len(reason) > LONGEST_REASON:
            reason = f"{reason[:LONGEST_REASON]}..."
        super().__init__(seq, reason)
        self.seq = seq
        self.reason = reason

    def __str__(self) -> str:
        return self.reason if self.seq is None else f"seq {self.seq}: {self.reason}"
