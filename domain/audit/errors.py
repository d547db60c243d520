"""Why a record is not accepted: it cannot be checked, or it is wrong."""

from .comparison import shown

MAX_REASON_LENGTH = 400


class Unreadable(ValueError):
    """The input is not a record, or not a list of keys, so nothing could be checked."""


class UnknownRules(Unreadable):
    """The record is of rules that are not installed, so it may well be right."""


class NewerRecord(UnknownRules):
    """A later Rommi wrote the record, so this one cannot tell whether it is right."""

    def __init__(self, field: str, found: int, known: int) -> None:
        super().__init__(
            f'It comes from a newer Rommi: its "{field}" is {shown(found)}, and this one knows '
            f"up to {known}. To check it, upgrade Rommi."
        )


class Fault(ValueError):
    """What is wrong with a record, and at which `seq`. A wrong signature has no `seq`."""

    def __init__(self, seq: int | None, reason: str) -> None:
        if len(reason) > MAX_REASON_LENGTH:
            reason = f"{reason[:MAX_REASON_LENGTH]}..."
        super().__init__(seq, reason)
        self.seq = seq
        self.reason = reason

    def __str__(self) -> str:
        return self.reason if self.seq is None else f"seq {self.seq}: {self.reason}"
