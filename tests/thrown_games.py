"""Games that count for ratings, with the winner chosen in advance."""

from rommi.domain.bots import BOTS
from rommi.domain.game import decide, game_view, parse_move
from rommi.domain.game.clock import default_move
from rommi.domain.game.commands import Conclude, Play
from rommi.domain.game.evolve import after
from rommi.domain.game.moves import Resign
from rommi.domain.game.scoring import is_decided
from rommi.domain.services.write_path import WritePath


def thrown(game, winner):
    """The events up to the end, which is left to a worker.

    `greedy` plays the winner's seat. The others only draw and discard, and resign after a score.
    """
    events = []
    while not is_decided(game):
        loser = next(seat for seat in game.contenders if seat != winner)
        if game.turn is None:
            command = Conclude()
        elif game.scored and game.seats[loser].player:
            command = Play(loser, Resign())
        elif game.turn == winner:
            command = Play(winner, parse_move(BOTS["greedy"].choose(game_view(game, winner), [])))
        else:
            command = Play(game.turn, default_move(game))
        game = after(game, step := decide(game, command))
        events += step
    return events


def throw(store, path, winner=0):
    WritePath(store).apply(path.rpartition("/")[2], lambda game, _: thrown(game, winner))
