"""A variant that the engine has never heard of needs one class and one entry point."""

import sys
from dataclasses import dataclass

import pytest

from rommi.api.schemas.lobby import NewGame
from rommi.domain import Refusal, Table
from rommi.domain.game import VARIANTS, replay, variant_named
from rommi.domain.game.commands import CheckClock
from rommi.domain.game.state import replace
from rommi.domain.game.variants import UnknownVariant
from rommi.domain.game.variants.registry import BrokenPackage, Registry
from rommi.domain.narration import narrate
from rommi.domain.store import codec
from rommi.domain.variant_kit import Gin, Indian, Romme, Rummy500, number
from tests.domain.game.random_games import positions
from tests.knock_rummy import KnockRummy
from tests.positions import run


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setitem(VARIANTS, KnockRummy.name, KnockRummy)


def test_it_plays_to_its_end_and_replays():
    *_, table = positions("knock", 3, {"wait": 6, "target_score": 300}, 1)
    assert table.scores[table.winners[0]] >= 300
    assert {result["reason"] for result in table.view()["results"]} == {"knock"}
    assert replay(table.log) == table.state
    assert table.events("all", after=0)[0]["rules"]["wait"] == 6
    assert str(table).startswith("Knock Rummy, won by")


def test_its_rules_and_seats_are_checked():
    with pytest.raises(Refusal, match=r"rules\.wait: .* from 0 to 20"):
        Table("knock", rules={"wait": 21})
    with pytest.raises(Refusal, match="Knock Rummy is for 2 to 4 players"):
        Table("knock", seats=5)


def test_it_has_a_clock():
    game = Table("knock", rules={"turn_seconds": 1}, dealer=1).state
    assert run(game, CheckClock(1000)).turn == 1


def test_its_score_is_told_as_it_gives_it_and_not_guessed():
    *_, table = positions("knock", 3, {"deals": 1}, 1)
    told = "\n".join(narrate(table.log, "all"))
    assert f"scores {max(table.scores)}: for winning the deal." in told


def test_its_rules_do_not_change_those_of_the_same_name_in_another_variant(monkeypatch):
    @dataclass(frozen=True)
    class ThreePacks(KnockRummy):
        name = "three"
        decks: int = number(2, 2, 3, "Packs of 52 cards.")

    monkeypatch.setitem(VARIANTS, ThreePacks.name, ThreePacks)
    for variant, decks in (("rummy", 1), ("three", 3)):
        body = NewGame().load({"seats": ["me", "open"], "rules": {"decks": decks}})
        assert variant_named(variant, body["rules"]).decks == decks


class Widdershins(Rummy500):
    def next_seat(self, deal):
        return (deal.turn - 1) % len(deal.hands)


@pytest.mark.parametrize(
    ("base", "seats", "rules"),
    [
        (Gin, 2, {"deals": 2, "max_turns": 6}),
        (Romme, 3, {"deals": 2, "max_turns": 20}),
        (Indian, 4, {"target_score": 30, "max_turns": 20}),
        (Widdershins, 3, {"deals": 2, "max_turns": 20}),
    ],
)
def test_without_its_package_a_log_replays_to_the_same_state(monkeypatch, base, seats, rules):
    monkeypatch.setitem(VARIANTS, "other", type("Other", (base,), {"name": "other"}))
    *_, table = positions("other", seats, rules, 1)
    rows = [codec.unpack(codec.pack(codec.row_from(entry))) for entry in table.log]
    monkeypatch.delitem(VARIANTS, "other")

    kept = list(codec.entries_to_keep(rows))

    game, played = replay(kept), table.state
    assert [codec.pack(codec.row_from(entry)) for entry in kept] == [*map(codec.pack, rows)]
    assert (game.seats, game.results) == (played.seats, played.results)
    assert replace(game.deal, turn=played.deal.turn) == played.deal
    assert game.variant.wins == base.wins
    with pytest.raises(UnknownVariant, match="Unknown variant 'other'"):
        codec.entry_from(1, rows[0])


def test_a_package_that_lacks_a_logged_rule_is_as_good_as_missing(monkeypatch):
    row = codec.row_from(Table("knock").log[0])
    monkeypatch.setitem(VARIANTS, "knock", type("Earlier", (Gin,), {"name": "knock"}))

    with pytest.raises(UnknownVariant, match="'knock' with the rule 'wait'"):
        codec.entry_from(1, row)


@pytest.mark.parametrize(
    ("source", "flaw"),
    [
        ("import nothing_at_all", "cannot be loaded .*No module named 'nothing_at_all'"),
        ("", "cannot be loaded .*no attribute 'Mine'"),
        ("Mine = Gin()", "is no subclass of Variant"),
        ("class Mine(Variant): name = 'a'", "lacks title, seat_counts, legal_moves, play, score"),
        ("class Mine(Gin): name = 'a:b/c'", "has the name 'a:b/c'"),
        ("class Mine(Gin): pass", "takes the name 'gin', which Rommi has"),
        ("class Mine(Gin): name = 'a'; seat_counts = range(2, 9)", "has seat_counts"),
        ("class Mine(Gin): name = 'a'; b: bool = switch('')", "has rules, and lacks @dataclass"),
        ("class Mine(Gin): name = 'a'", "takes the name 'a', which my-games has"),
    ],
)
def test_a_broken_package_is_named(tmp_path, monkeypatch, source, flaw):
    (tmp_path / "my_games.py").write_text(f"from rommi.domain.variant_kit import *\n{source}")
    (about := tmp_path / "my_games-1.dist-info").mkdir()
    (about / "METADATA").write_text("Name: my-games\nVersion: 1\n")
    points = "[rommi.variants]\none = my_games:Mine\ntwo = my_games:Mine\n"
    (about / "entry_points.txt").write_text(points)
    monkeypatch.syspath_prepend(tmp_path)
    sys.modules.pop("my_games", None)
    variants = Registry([Gin])

    assert variants["gin"] is Gin, "a built-in variant loads no package"
    with pytest.raises(BrokenPackage, match=f"my-games is broken: .* my_games:Mine {flaw}"):
        list(variants)
