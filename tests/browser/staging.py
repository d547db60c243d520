"""Events that a test cannot ask for, written to a game's log as a worker would write them."""

from rommi.domain.game.events import CardDrawn, ClockRestarted
from rommi.domain.services.write_path import WritePath
from rommi.server.data.data_folder import DataFolder


def draw_four(server, store, path):
    """No variant deals 13 cards, so this is how a hand of 10 comes to hold 14."""

    def draws(game, _):
        return [CardDrawn(game.turn, "stock", card) for card in game.deal.stock[:4]]

    _append(server, store, path, draws)


def restart_clock(server, store, path):
    _append(server, store, path, lambda game, _: [ClockRestarted(game.turn, 600_000)])


def _append(server, store, path, plan):
    WritePath(store, DataFolder(server.data).signing_key()).apply(path.split("/")[-1], plan)
