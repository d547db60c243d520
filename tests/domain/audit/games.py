"""Signed games of every kind, played as a server would play them, but in this process."""

import hashlib
import json
import random
from dataclasses import replace
from functools import cache

from rommi.domain.audit import SigningKey, make_record
from rommi.domain.game import create, decide, legal_moves, parse_move, replay, variant_named
from rommi.domain.game.cards import parse_cards, without
from rommi.domain.game.clock import DAY, SECOND, default_move, timeout_at
from rommi.domain.game.commands import (
    Abort,
    CheckClock,
    Conclude,
    CreateGame,
    Decline,
    Join,
    Leave,
    Play,
    Start,
)
from rommi.domain.game.deadwood import least_deadwood, mask_of
from rommi.domain.game.events import Entry, GameEnded, Player, Setup
from rommi.domain.game.moves import Discard, Draw, Pass

KEY = SigningKey.from_text("A" * 43 + "=")
KEYS = {"items": [{"key_id": KEY.key_id, "public_key": KEY.public_key}], "next": None}
NORTH, EAST, SOUTH = Player("n", "north"), Player("e", "Zoë 🂡"), Player("s", "south")
NOON = 1_800_014_400_000


class ScriptedGame:
    """A log that grows by one command at a time."""

    def __init__(self, name, seats, variant="rummy", rules=None, creator=NORTH, **options):
        self.log, self.game, self.now = [], None, NOON
        self.random = random.Random(name)
        seed = hashlib.sha256(name.encode()).digest()
        variant = variant_named(variant, rules)
        self.append(create(CreateGame(name, variant, tuple(seats), seed, creator, **options)))

    def append(self, events):
        for event in events:
            entry = Entry(len(self.log) + 1, self.now, event)
            if isinstance(event, GameEnded):
                signed = replace(event, signature=KEY.sign_log([*self.log, entry]))
                entry = entry._replace(event=signed)
            self.log.append(entry)
            self.game = replay([entry], self.game)

    def run(self, *commands):
        for command in commands:
            self.now += self.random.choice([0, 250])
            self.append(decide(self.game, command))
        return self

    def play(self, *moves):
        for move in moves:
            self.run(Play(self.game.turn, parse_move(move)))
        return self

    def resign(self, seat):
        return self.run(Play(seat, parse_move("resign")))

    def let_the_clock_run_out(self, late_by=0, downtime=0):
        self.now = timeout_at(self.game) + late_by
        self.append(decide(self.game, CheckClock(self.now, downtime)))
        return self

    def finish(self):
        while self.game.status != "finished":
            turn = self.game.turn
            self.run(Conclude() if turn is None else Play(turn, self._eager_move()))
        return self

    def _eager_move(self):
        moves = legal_moves(self.game)
        laying = [move for move in moves if not isinstance(move, Draw | Discard | Pass)]
        if not laying and self.game.variant.name == "gin" and isinstance(moves[0], Discard):
            hand = set(self.game.deal.hand)
            return min(moves, key=lambda move: least_deadwood(mask_of(hand - {move.card})))
        return self.random.choice(laying or moves)


def stacked(first, second, rest, variant="gin"):
    """A practice setup that deals `first` to seat 0, `second` to seat 1, and then `rest`."""
    pairs = zip(parse_cards(first), parse_cards(second), strict=True)
    top = [*(card for pair in pairs for card in pair), *parse_cards(rest)]
    others = without(variant_named(variant).pack(2), *top)
    return Setup(dealer=1, decks=((*top, *others),))


def _jokers():
    rules = {"jokers": 4, "deals": 2, "max_turns": 30}
    script = ScriptedGame("jokers", ["me", "open", "bot:greedy"], rules=rules, auto_start=False)
    script.run(Join(SOUTH, "gone"), Leave(SOUTH), Join(EAST, "east-1"), Start("n", "north_1"))
    return script


def _empty_stock(rule):
    rules = {"deals": 1, "max_turns": 34, "empty_stock": rule}
    script = ScriptedGame(rule, ["bot:random"] * 6, rules=rules, creator=None)
    while script.game.turn is not None:
        script.play("draw discard" if script.game.deal.discards == 3 else "draw stock")
        if script.game.turn is not None:
            script.run(Play(script.game.turn, default_move(script.game)))
    return script


def _gin():
    rules = {"deals": 2, "box_bonus": 20, "game_bonus": 100}
    script = ScriptedGame("gin", ["me", "player:e"], "gin", rules, rematch_of="earlier")
    return script.run(Join(EAST, "luck")).play("pass", "pass")


def _clocks():
    rules = {"deals": 1, "turn_seconds": 5, "max_turns": 14}
    script = ScriptedGame("clocks", ["me", "open", "open"], rules=rules).run(
        Join(EAST), Join(SOUTH)
    )
    script.let_the_clock_run_out(late_by=11 * SECOND, downtime=12 * SECOND)
    while len(script.game.contenders) == 3:
        script.let_the_clock_run_out()
    return script


def _first_rules():
    """A game of `rules_version` 1, which a later version's event ends."""
    rules = {"turn_seconds": 5}
    script = ScriptedGame(
        "first", ["me", "bot:greedy"], rules=rules, rules_version=1, setup=Setup(1)
    )
    return script.let_the_clock_run_out(late_by=11 * SECOND).run(Abort(NORTH))


def _packs():
    setup = stacked("AC 2C 3C 4D 5D 6D 9H 9S 9C KD", "4C 5C 7H 7S 7D TS JS QS 2H 8D", "3S")
    script = ScriptedGame("packs", ["me", "bot:greedy"], "gin", {"deals": 2}, setup=setup)
    return script.play("draw discard", "knock KD")


def _bots(variant, seats, **rules):
    return ScriptedGame(variant, ["bot:random"] * seats, variant, rules, creator=None)


def _rummy500():
    script = _bots("rummy500", 2, deals=1, jokers=2)
    while not (deep := legal_moves(script.game)[2:]) or script.game.deal.phase != "draw":
        script.run(Play(script.game.turn, default_move(script.game)))
    return script.play(str(deep[-1]))


def _indian():
    winner, loser = (
        "3S 4S 5S JD QD 7C 4C 4D 4H AS AH AD AC",
        "3H 4H 5H KS KD KH 2S 2D 2C 9S 9D 9C 9H",
    )
    setup = stacked(winner, loser, "KC 7D", "indian")
    script = ScriptedGame("indian", ["me", "bot:greedy"], "indian", setup=setup)
    return script.play("draw stock", f"declare {script.game.deal.stock[0]}")


def _for_two(name, **options):
    return ScriptedGame(name, ["me", "open"], **options)


_OPENINGS = {
    "jokers": _jokers,
    "reshuffle": lambda: _empty_stock("reshuffle"),
    "turn_over": lambda: _empty_stock("turn_over"),
    "block": lambda: _empty_stock("block"),
    "gin": _gin,
    "rummy500": _rummy500,
    "romme": lambda: _bots("romme", 2, deals=1, max_turns=24),
    "indian": _indian,
    "knocked out": lambda: _bots("indian", 3, target_score=30),
    "clocks": _clocks,
    "packs": _packs,
    "seeded": lambda: _for_two("seeded", setup=Setup(seed="again")).run(Join(EAST)).resign(0),
    "resigned": lambda: _for_two("resigned").run(Join(EAST, "x")).play("draw stock").resign(1),
    "silent": lambda: _for_two("silent").run(Join(EAST)).let_the_clock_run_out(late_by=DAY),
    "cancelled": lambda: _for_two("cancelled").run(Leave(NORTH)),
    "declined": lambda: ScriptedGame("declined", ["me", "player:e"]).run(Decline(EAST)),
    "aborted": lambda: _for_two("aborted", auto_start=False).run(
        Start("n", "early", when_full=True), Join(EAST, "late"), Abort(EAST)
    ),
    "first rules": _first_rules,
    "abandoned": lambda: _for_two("abandoned").let_the_clock_run_out(),
}
GAMES = tuple(_OPENINGS)


@cache
def log_of(name):
    return tuple(_OPENINGS[name]().finish().log)


@cache
def text_of(name):
    return json.dumps(make_record(log_of(name)), ensure_ascii=False)


def record_of(name):
    """A copy that the caller may spoil."""
    return json.loads(text_of(name))


def first(record, kind):
    return next(event for event in record["events"] if event["type"] == kind)
