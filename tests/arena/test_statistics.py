"""The arena's intervals and its sequential test, in seeded simulations."""

import random
from statistics import mean

import pytest

from rommi.arena.contests.intervals import paired_interval
from rommi.arena.contests.sprt import ERROR, Sprt


def rounds(rng, rate, split):
    """A bot's wins in rounds of two games, of which the share `split` end one all."""
    both = rate - split / 2
    while True:
        yield from rng.choices([0, 1, 2], [1 - split - both, split, both], k=100)


def trial(rng, rate, split):
    """The verdict, and the games that it took."""
    sprt = Sprt(0.05)
    for played, wins in enumerate(rounds(rng, rate, split), 1):
        sprt.add(wins / 2)
        if sprt.verdict:
            return sprt.verdict, 2 * played
    raise AssertionError


def test_for_single_games_the_interval_is_wilsons():
    assert paired_interval([(1, 1), (0, 1)] * 50) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert paired_interval([(0, 1)] * 20) == pytest.approx((0, 0.1611), abs=1e-4)
    assert paired_interval([]) == (0, 1)


@pytest.mark.parametrize("count", [5, 20, 100])
@pytest.mark.parametrize(("rate", "split"), [(0.5, 0.5), (0.55, 0.9), (0.85, 0.25), (0.3, 0)])
def test_the_interval_covers_the_true_rate(rate, split, count):
    scores = rounds(random.Random(1), rate, split)
    intervals = [paired_interval([(next(scores), 2) for _ in range(count)]) for _ in range(1000)]
    # Wins come in whole numbers, so even Wilson's interval covers a little under 95% at some rates.
    assert mean(low <= rate <= high for low, high in intervals) > 0.92


@pytest.mark.parametrize("split", [0, 0.5, 0.9])
@pytest.mark.parametrize(("rate", "wrong"), [(0.5, "better"), (0.55, "not_better")])
def test_sprt_errs_no_more_often_than_it_says(rate, wrong, split):
    rng = random.Random(1)
    assert mean(trial(rng, rate, split)[0] == wrong for _ in range(500)) <= ERROR


def test_sprt_needs_fewer_games_than_a_test_of_fixed_length():
    fixed_length = (2 * 1.645 * 0.5 / 0.05) ** 2  # The same errors, for independent games.
    rng = random.Random(1)
    assert mean(trial(rng, 0.55, 0.5)[1] for _ in range(100)) < 0.7 * fixed_length
