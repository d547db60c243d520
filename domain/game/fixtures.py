"""How a tournament's game differs: who deals, how long it waits, and that no player can undo it."""

from .events import Fixture
from .moves import Json
from .refusal import Refusal
from .state import SECOND, Game
from .times import format_time

FIRST_DEALER = 1  # So a tournament that shares out the seats shares out the first deals too.


def join_by(game: Game) -> int | None:
    """When a player who has not joined loses, if it is a tournament's game."""
    fixture = game.created.fixture
    return _join_by(fixture, game.created_at) if fixture else None


def refuse_in_a_tournament(game: Game, undone: str) -> None:
    if game.created.fixture:
        advice = "Play it, resign it once it has started, or withdraw from the tournament."
        raise Refusal("forbidden", f"A tournament's game cannot be {undone}. {advice}")


def fixture_view(fixture: Fixture, created_at: int) -> Json:
    deadline = format_time(_join_by(fixture, created_at))
    return {"id": fixture.tournament, "round": fixture.round, "join_by": deadline}


def _join_by(fixture: Fixture, created_at: int) -> int:
    return created_at + fixture.join_seconds * SECOND
