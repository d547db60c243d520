"""`narrate` as release 0.1.0 exported it, for programs that import that."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from rommi.domain.game import Viewer
from rommi.domain.game.events import Entry

from .records.narration import narrate

__all__ = ["account"]


def account(
    log: Sequence[Entry], viewer: Viewer, *, stop_at: int | None = None, suit_signs: bool = False
) -> Iterator[Text]:
    lines = narrate(log, viewer, stop_at=stop_at, suit_signs=suit_signs, colour=True)
    return map(Text.from_ansi, lines)
