"""What a variant can tell a learner: how to play, and what a move would do."""

from typing import NamedTuple

from ..moves import Move


class Example(NamedTuple):
    cards: str  # With blanks between them.
    caption: str


class Lesson(NamedTuple):
    """One short section of "How to play". It describes the default rules."""

    title: str
    text: str
    examples: tuple[Example, ...] = ()


class Note(NamedTuple):
    """A remark on a legal move. It may use only what the seat in turn can see."""

    move: Move
    note: str
    confirm: str | None = None  # A question to ask before the move is played.
    deadwood: int | None = None
