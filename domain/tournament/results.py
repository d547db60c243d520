"""A pairing's game: how it is set up, how a leaver gives it up, and what its end is worth."""

from ..game import Game, after, decide
from ..game.commands import Abort, Conclude, CreateGame, Play
from ..game.events import Event, Fixture
from ..game.moves import Resign
from ..game.scoring import is_decided
from .commands import Record, Void
from .cross_table import as_number, share
from .events import GameDecided, GameVoided, Result
from .state import Pairing, Tournament


def game_for(tournament: Tournament, pairing: Pairing, seed: bytes) -> CreateGame:
    assert pairing.game is not None, "a bye has no game"
    terms = tournament.terms
    return CreateGame(
        game=pairing.game,
        variant=terms.variant,
        seats=tuple([f"player:{player}" for player in pairing.players]),
        seed=seed,
        rated=terms.rated,
        rules_version=tournament.created.rules_version,
        fixture=Fixture(tournament.id, pairing.round, terms.join_seconds),
    )


def giving_up(pairing: Pairing, game: Game) -> list[Event]:
    """The events in a game that is no longer wanted.

    It is called off if it has not started. Otherwise the first who withdrew resigns, if any did.
    """
    if is_decided(game):
        return []
    if game.status == "open":
        return decide(game, Abort(None))
    if not pairing.given_up:
        return []
    scored = decide(game, Conclude())  # Nobody can resign while a deal waits to be scored.
    seat = pairing.players.index(pairing.given_up[0][0])
    return scored + decide(after(game, scored), Play(seat, Resign()))


def result_of(pairing: Pairing, game: Game) -> Result:
    """What a finished game is worth. One that the operator aborted gives nobody a point."""
    if game.deal is None:
        return Result(tuple(map(int, _walkover(pairing, game))), "walkover")
    points = tuple([as_number(share(seat, game.winners)) for seat in (0, 1)])
    margin = game.variant.merit(game.scores[0] - game.scores[1]) if game.winners else 0
    return Result(points, "played", margin)


def record(tournament: Tournament, command: Record) -> list[Event]:
    """A game that outlasts a cancelled tournament does not count."""
    pairing = tournament.pairing_of(command.game)
    if pairing is None or pairing.result or tournament.status == "finished":
        return []
    return [GameDecided(command.game, command.result)]


def void(tournament: Tournament, command: Void) -> list[Event]:
    pairing = tournament.pairing_of(command.game)
    return [GameVoided(command.game)] if pairing and pairing.result and not pairing.void else []


def _walkover(pairing: Pairing, game: Game) -> list[bool]:
    """Nobody loses for staying away from a game that their opponent has given up."""
    if left := {player for player, at in pairing.given_up if at <= game.updated_at}:
        return [player not in left for player in pairing.players]
    return [game.end_reason == "abandoned" and seat.taken for seat in game.seats]
