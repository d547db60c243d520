"""`greedy` and `expert` in the variants for which they have no play of their own."""

from dataclasses import dataclass, replace
from itertools import islice

import pytest

from rommi.domain import Table
from rommi.domain.bots import BOTS, general
from rommi.domain.bots.general.traits import traits_of
from rommi.domain.bots.sight import sight_of
from rommi.domain.game import VARIANTS, parse_move, variant_named
from rommi.domain.game.variants import Gin, Rummy
from rommi.domain.review import review
from tests.domain.game.random_games import positions, settings
from tests.domain.review.positions import dealt
from tests.knock_rummy import KnockRummy

SEVENS = "7D"  # The card that makes sevens wild.
ONE_SHORT = "3H 4H 5H 9C TC JC 2S 2D 2C KS KD 8S 4D"
NOTHING = "AC 4C 8C QC 2D 6D TD 3H 9H KH 5S JS JS"


@dataclass(frozen=True)
class HouseGin(Gin):
    name = "house_gin"


@dataclass(frozen=True)
class HouseRummy(Rummy):
    name = "house_rummy"


@pytest.fixture(autouse=True)
def outside_variants(monkeypatch):
    for variant in (KnockRummy, HouseGin, HouseRummy):
        monkeypatch.setitem(VARIANTS, variant.name, variant)


def move_of(bot, table):
    return str(parse_move(BOTS[bot].choose(table.view(table.turn), table.events(table.turn))))


def turn_of(bot, table):
    moves, deal = [], table.state.deal
    while table.turn == deal.turn and table.state.deal.number == deal.number:
        moves.append(move_of(bot, table))
        table.play(moves[-1])
    return moves


def start(variant, hand, upcard, stock="", **rules):
    other = "AD 3C 5D 6C 8H TS JD QH KC 6S 9D AH QS"
    return dealt(hand, upcard, variant=variant, stock=stock, other=other, **rules)


@pytest.mark.parametrize("setting", [*settings()][::4], ids=lambda each: f"{each[0]}-{each[3]}")
def test_a_seat_rebuilds_all_of_the_deal_that_it_can_see(setting):
    for table in islice(positions(*setting), 0, 150, 5):
        if not table.finished:
            deal, seat = table.state.deal, table.turn
            sight = sight_of(table.view(seat), table.events(seat))
            seen = sight.game.current_deal
            hidden = {"hands": deal.hands, "stock": deal.stock, "first_seq": deal.first_seq}
            assert replace(seen, **hidden) == deal
            assert (seen.hand, len(seen.stock)) == (deal.hand, len(deal.stock))
            assert [*map(len, seen.hands)] == [*map(len, deal.hands)]
            assert all(
                {*known} <= {*hand} for known, hand in zip(sight.known, deal.hands, strict=True)
            )


def test_the_expert_finds_out_how_each_game_scores():
    five, romme, indian = (traits_of(variant_named(n)) for n in ("rummy500", "romme", "indian"))

    assert (five.laid, five.to_winner, five.to_loser, five.if_blocked) == (1, 0, -1, -1)
    assert (romme.lays_melds, romme.laid, romme.to_loser, romme.in_one_turn) == (True, 0, 1, 2)
    assert (indian.lays_melds, indian.runs, indian.pure_run) == (False, 2, True)
    assert (indian.full_count, romme.full_count) == (80, float("inf"))
    assert traits_of(variant_named("romme", {"rummy_bonus": False})).in_one_turn == 1


@pytest.mark.parametrize("bot", ["greedy", "expert"])
@pytest.mark.parametrize("name", [KnockRummy.name, "house_gin", "house_rummy"])
def test_an_outside_variant_is_played_to_its_end_and_reviewed(bot, name):
    table = Table(name, 2, {"deals": 1}, seed=1)
    while not table.finished:
        table.play(move_of(bot, table))

    assert table.state.results[0].winner is not None
    assert review(table.log)["decisions"]
    assert BOTS["expert"].way_to_play(name) is general.play


@pytest.mark.parametrize("bot", ["greedy", "expert"])
def test_it_takes_the_card_that_lets_it_declare(bot):
    table = start("indian", ONE_SHORT.replace("8S", "7S"), "6H", SEVENS)
    assert turn_of(bot, table) == ["draw discard", "declare 4D"]


@pytest.mark.parametrize("bot", ["greedy", "expert"])
def test_it_keeps_a_wild_card(bot):
    table = start("indian", NOTHING.replace("AC", "7S"), "KD", f"{SEVENS} 7C")
    table.play("draw stock")
    assert move_of(bot, table) not in ("discard 7S", "discard 7C")


@pytest.mark.parametrize("bot", ["greedy", "expert"])
def test_it_digs_for_a_meld(bot):
    table = start("rummy500", "KS KD 2C 4C 7C 9C 2D 7D TD 2H 5H 7H 4S", "KH", "8S 3S")
    for move in ("draw stock", "discard 8S", "draw stock", "discard 3S"):
        table.play(move)
    assert turn_of(bot, table)[:2] == ["draw discard 3", "meld KD KH KS"]


def test_only_the_expert_drops_and_only_to_stay_in_the_game():
    table = start("indian", NOTHING, "KD", SEVENS, first_drop=1, target_score=30)
    assert (move_of("expert", table), move_of("greedy", table)) == ("drop", "draw stock")
    table = start("indian", NOTHING, "KD", SEVENS, first_drop=1, target_score=1)
    assert move_of("expert", table) != "drop"


def test_the_expert_goes_out_in_one_turn_with_its_jokers():
    table = start("romme", "2C 3C JK 5C 9D 9H JK TS JS QS KS 4H 4D", "4S")
    turn_of("expert", table)
    assert table.state.results[0].winner == 0
