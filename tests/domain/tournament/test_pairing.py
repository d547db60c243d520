"""The pairing rules hold for any field, any results and any pattern of entries and withdrawals."""

import random
from collections import Counter
from contextlib import suppress
from itertools import combinations

import pytest

from rommi.domain.game import Refusal
from rommi.domain.tournament.commands import Enter, Record, Void, Withdraw
from rommi.domain.tournament.entering import MAX_SWISS_FIELD
from rommi.domain.tournament.events import Result
from rommi.domain.tournament.round_robin import round_robin
from tests.domain.tournament.desk import DRAW, LOSS, WIN, Desk

RESULTS = [WIN, LOSS] * 4 + [DRAW, Result((1, 0), "walkover"), Result((0, 0), "walkover")]


def named(count):
    return [f"p{number}" for number in range(count)]


def stir(desk, chance, pool):
    """Decides the round's games, with entries, withdrawals and voids between them."""
    for game in desk.state.undecided:
        with suppress(Refusal):
            if chance.random() < 0.3:
                desk.do(chance.choice([Enter, Withdraw])(chance.choice(pool)))
        desk.do(Record(game, chance.choice(RESULTS)))
        if chance.random() < 0.05:
            desk.do(Void(game))


def all_rounds(players, met):
    """Every way to pair these players without a repeat or a second bye, by brute force."""
    if not players:
        yield []
        return
    first, *rest = players
    for other in [*rest, *[first] * (len(players) % 2)]:
        if (table := frozenset({first, other})) not in met:
            others = [each for each in rest if each != other]
            yield from ([table, *more] for more in all_rounds(others, met))


def seat_leads(pairings):
    leads = Counter()
    for first, second in (each.players for each in pairings if each.game):
        leads[first] += 1
        leads[second] -= 1
    return leads


def faults(tables, points, leads):
    """What the rules want least, the worst first."""
    pairs = [tuple(table) for table in tables if len(table) == 2]
    alike = [(a, b) for a, b in pairs if leads[a] * leads[b] > 0]
    return (
        sum(min(abs(leads[a]), abs(leads[b])) >= 2 for a, b in alike),
        sum(points[player] for table in tables if len(table) == 1 for player in table),
        sum((points[a] - points[b]) ** 2 for a, b in pairs),
        len(alike),
    )


@pytest.mark.parametrize("seed", range(4))
def test_a_swiss_keeps_its_rules_whoever_comes_and_goes(seed):
    chance, ends = random.Random(seed), Counter()
    for _ in range(40):
        size = chance.choice([*range(2, 10), chance.randrange(10, 40)])
        desk = Desk(named(size), seed=chance.randbytes(32), rounds=chance.randint(1, 9)).start()
        while desk.state.status == "active":
            stir(desk, chance, named(size + 2))
            before = desk.state.pairings
            points = {player: points for _, player, points, *_ in desk.standings}
            state, met = desk.proceed().state, {frozenset(each.players) for each in before}
            tables = [frozenset(each.players) for each in state.pairings[len(before) :]]
            if tables:
                assert sorted(each for table in tables for each in table) == sorted(state.active)
                assert not met.intersection(tables)
                assert sum(len(table) == 1 for table in tables) == len(state.active) % 2
            if tables and len(state.active) < 9:
                rest = points, seat_leads(before)
                best = min(faults(each, *rest) for each in all_rounds(state.active, met))
                assert faults(tables, *rest) == best
            if state.end_reason == "no_pairing":
                assert next(all_rounds(state.active, met), None) is None
        ends[desk.state.end_reason] += 1
    assert ends["completed"] and ends["no_pairing"]


@pytest.mark.parametrize("size", [8, 9, 16, 33])
def test_a_swiss_shares_out_the_seats(size):
    chance = random.Random(size)
    for _ in range(10):
        desk = Desk(named(size), seed=chance.randbytes(32)).start()
        desk.play_out(lambda *_: chance.choice([WIN, LOSS]))

        assert desk.state.end_reason == "completed"
        assert max(map(abs, seat_leads(desk.state.pairings).values())) <= 2


def test_the_largest_field_pairs_its_winners_with_each_other():
    desk = Desk(named(MAX_SWISS_FIELD), rounds=2).start().play_out()

    assert Counter(points for _, _, points, *_ in desk.standings) == {2: 64, 1: 128, 0: 64}


def test_the_seed_decides_the_pairings_and_the_order_of_entry_does_not():
    def first_round(players, seed):
        return Desk(players, seed=seed).start().state.pairings

    assert first_round(named(11), b"a") == first_round(named(11)[::-1], b"a")
    assert first_round(named(11), b"a") != first_round(named(11), b"b")


@pytest.mark.parametrize("size", [*range(2, 14), 63, 64])
def test_a_round_robin_has_each_pair_once_and_shares_out_the_seats(size):
    rounds = round_robin(range(size))
    pairs = [table for tables in rounds for table in tables if len(table) == 2]
    firsts, seconds = map(Counter, zip(*pairs, strict=True))

    assert all(sorted(sum(tables, ())) == [*range(size)] for tables in rounds)
    assert sorted(map(sorted, pairs)) == [*map(list, combinations(range(size), 2))]
    assert {abs(firsts[each] - seconds[each]) for each in range(size)} == {1 - size % 2}


@pytest.mark.parametrize("simultaneous", [False, True])
def test_a_round_robin_keeps_its_schedule_whoever_comes_and_goes(simultaneous):
    chance = random.Random(1)
    for size in [*range(2, 12)] * 3:
        terms = {"format": "round_robin", "simultaneous": simultaneous}
        desk = Desk(named(size), seed=chance.randbytes(32), **terms).start()
        while desk.state.status == "active":
            for pairing in desk.state.undecided.values():
                assert all(map(desk.state.is_active, pairing.players))
            stir(desk, chance, named(size + 2))
            desk.proceed()

        pairs = [sorted(each.players) for each in desk.state.pairings if len(each.players) == 2]
        assert sorted(pairs) == sorted(map(sorted, combinations(named(size), 2)))
        assert all(each.result for each in desk.state.pairings)
