"""From a state and a command to events, or a refusal. All validation is behind this function."""

from ..game.events import Event
from . import entering, results, rounds
from .commands import Cancel, Command, Enter, Proceed, Record, Start, Void, Withdraw
from .state import Tournament


def decide(tournament: Tournament, command: Command) -> list[Event]:
    """A command that finds its work done gives no events, so repeating it is harmless."""
    match command:
        case Enter():
            return entering.enter(tournament, command)
        case Withdraw():
            return entering.withdraw(tournament, command)
        case Start():
            return rounds.start(tournament, command)
        case Cancel():
            return rounds.cancel(tournament, command)
        case Proceed():
            return rounds.proceed(tournament, command)
        case Record():
            return results.record(tournament, command)
        case Void():
            return results.void(tournament, command)
