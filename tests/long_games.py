"""Long games of six `random` bots, played once and then stored as often as a test needs."""

import random
import zlib
from dataclasses import replace
from functools import cache
from itertools import chain

from rommi.domain.audit import SigningKey
from rommi.domain.game import create, decide, legal_moves, replay, variant_named
from rommi.domain.game.commands import Conclude, CreateGame, Play
from rommi.domain.game.events import Entry, Player
from rommi.domain.game.evolve import after
from rommi.domain.services.write_path import WritePath, now
from rommi.domain.store import codec, keys

KEY = SigningKey.generate()
HOST = Player("a" * 16, "host")
STEPS_PER_APPEND = 400


def command_for(game_id, deals):
    variant = variant_named("rummy", {"deals": deals, "max_turns": 1000})
    return CreateGame(game_id, variant, ("bot:random",) * 6, bytes(32), HOST)


@cache
def steps_of(deals):
    """The events of each command after the creation. A deal has about 1,000 events."""
    game, chance, steps = replay(_timed([create(command_for("any", deals))])), random.Random(0), []
    while game.status != "finished":
        moves = legal_moves(game)
        steps.append(decide(game, Play(game.turn, chance.choice(moves)) if moves else Conclude()))
        game = after(game, steps[-1])
    return steps


def store_live(store, deals, steps_left=1):
    """Append all but the last steps, which jobs then make. Returns the game's id."""
    steps, writer = steps_of(deals)[:-steps_left], WritePath(store)
    game = writer.create(command_for(keys.new_id(), deals)).game
    for start in range(0, len(steps), STEPS_PER_APPEND):
        events = list(chain(*steps[start : start + STEPS_PER_APPEND]))
        writer.apply(game.id, lambda *_, events=events: events)
    return game.id


def store_as_first_release(store, deals):
    """A finished game as version 0.1.0 packed it, in one block. Returns its log."""
    game_id = keys.new_id()
    log = _timed([create(command_for(game_id, deals)), *steps_of(deals)])
    log[-1] = log[-1]._replace(event=replace(log[-1].event, signature=KEY.sign_log(log)))
    times = [0, *(entry.at for entry in log)]
    rows = [codec.row_from(entry._replace(at=entry.at - times[entry.seq - 1])) for entry in log]
    packed = b"%d:" % len(rows) + zlib.compress(codec.pack(rows), 9)
    store.connection.call("SET", keys.log(game_id), packed)
    store.public_keys.publish(KEY.key_id, KEY.public_key)
    return log


def _timed(steps):
    """A log with one step in each millisecond, which ends now."""
    timed = ((at, event) for at, step in enumerate(steps, now() - len(steps)) for event in step)
    return [Entry(seq, at, event) for seq, (at, event) in enumerate(timed, 1)]
