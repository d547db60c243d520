"""From a state and a command to events, or a refusal. All validation is behind this function."""

from . import abort, clock, play, scoring, seating
from .commands import (
    Abort,
    CheckClock,
    Command,
    Conclude,
    Decline,
    Join,
    Leave,
    Play,
    Start,
    Submit,
)
from .events import Event
from .state import Game


def decide(game: Game, command: Command) -> list[Event]:
    """A worker's command that finds nothing to do gives no events, so repeating it is harmless."""
    match command:
        case Play():
            return play.play(game, command)
        case Submit():
            return play.submit(game, command)
        case Conclude():
            return scoring.conclude(game)
        case CheckClock():
            return clock.check_clock(game, command)
        case Join():
            return seating.join(game, command)
        case Leave():
            return seating.leave(game, command)
        case Start():
            return seating.start(game, command)
        case Decline():
            return seating.decline(game, command)
        case Abort():
            return abort.abort(game, command)
