import pytest

from rommi.domain import Table
from rommi.domain.bots.objective import Race, chance_of_winning, prospect_of, race_of


def chances(totals, target=0, deals_left=0, lowest_wins=False, out=0):
    race = Race(target, deals_left, 20, lowest_wins, out)
    return [chance_of_winning(race, totals, seat) for seat in range(len(totals))]


def test_a_game_that_is_over_goes_to_the_best_total():
    assert chances([1, 0]) == chances([100, 99], target=100, deals_left=9) == [1, 0]
    assert chances([7, 7, 3]) == [0.5, 0.5, 0]
    assert chances([200, 30, 40], target=200, deals_left=9, lowest_wins=True) == [0, 1, 0]
    assert chances([50, 7, 3], out=0b001) == [0, 1, 0]


@pytest.mark.parametrize("lowest_wins", [False, True])
def test_a_lead_counts_for_more_the_nearer_the_end_is(lowest_wins):
    for far, near in [((0, 9), (0, 1)), ((500, 99), (100, 99))]:
        slight, clear = (chances([40, 10], *end, lowest_wins) for end in (far, near))

        assert 0.5 < slight[lowest_wins] < clear[lowest_wins] < 1
        assert sum(clear) == pytest.approx(1)


def test_a_deal_decides_all_of_a_short_game_and_nothing_of_one_that_is_won():
    last, first = Race(0, 0, 20, False, 0), Race(100, 499, 20, False, 0)

    assert prospect_of(last, [0, 0], 0) == pytest.approx((0.5, 0.5))
    assert prospect_of(last, [500, 0], 0) == pytest.approx((1, 0), abs=1e-7)
    assert 0.1 < prospect_of(first, [0, 0], 0).stake < 0.2


def test_the_race_is_read_from_a_view():
    table = Table("rummy", 3, {"deals": 4})
    table.play("resign", seat=2)

    assert race_of(table.view(), 20) == Race(0, 3, 20, False, 0b100)
