"""Games with known cards, set up through the API. Seat 0 plays first."""

import threading
from concurrent.futures import ThreadPoolExecutor

from rommi.domain.game import variant_named
from rommi.domain.game.cards import names

DRAW = {"type": "draw", "source": "stock"}
TAKE = {"type": "draw", "source": "discard"}
RESIGN = {"type": "resign"}


def discard(card):
    return {"type": "discard", "card": card}


def meld(cards):
    return {"type": "meld", "cards": cards.split()}


def deck_with(hands, upcard="9S", stock="", variant="rummy", rules=None):
    """A whole pack that deals these cards. Short hands are filled up from what is left."""
    played = variant_named(variant, rules)
    spare = names(played.pack(len(hands)))
    for card in " ".join([*hands, upcard, stock]).split():
        spare.remove(card)
    size = played.hand_size(len(hands))
    full = [hand.split() + [spare.pop() for _ in range(size - len(hand.split()))] for hand in hands]
    dealt = [hand[index] for index in range(size) for hand in full]
    return [*dealt, upcard, *stock.split(), *spare]


def seated(players, hands=None, upcard="9S", stock="", deck=None, **settings):
    """The path of a started game of these players."""
    cards = {name: settings[name] for name in ("variant", "rules") if name in settings}
    deck = deck or deck_with(hands or [""] * len(players), upcard, stock, **cards)
    practice = {"dealer": len(players) - 1, "decks": [deck], "seed": "fixed"}
    path = players[0].create(["me"] + ["open"] * (len(players) - 1), practice=practice, **settings)
    for player in players[1:]:
        player.post(f"{path}/join")
    return path


def idle_turn(player, path):
    """Draw from the stock, and discard that card."""
    drawn = player.move(path, DRAW)["events"][-1]["card"]
    return player.move(path, discard(drawn))


def resigned(player, path):
    player.move(path, RESIGN)
    return player.wait_for_end(path)


def id_of(path):
    return path.rpartition("/")[2]


def at_once(calls):
    """The results of functions that are all let go at the same moment."""
    gate = threading.Barrier(len(calls))

    def call_at_the_gate(call):
        gate.wait()
        return call()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(call_at_the_gate, calls))
