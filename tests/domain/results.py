"""Finished games with no cards behind them, for simulating ratings."""

from rommi.domain.game import begin, variant_named
from rommi.domain.game.events import GameCreated, Player
from rommi.domain.game.state import Seat, replace

_GAME = begin(GameCreated("game", variant_named("rummy"), (), b""))


def game_between(*names, winners=(0,), resigned_early=()):
    """A name is a player's id, or `bot:NAME`."""
    seats = [
        Seat(bot=name[4:]) if name.startswith("bot:") else Seat(Player(name, name))
        for name in names
    ]
    for seat in resigned_early:
        seats[seat] = replace(seats[seat], resigned=True, resigned_early=True)
    scored = len(names) - len(resigned_early) > 1
    return replace(_GAME, seats=tuple(seats), status="finished", winners=winners, scored=scored)
