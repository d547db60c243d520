"""The variant gives the sum behind each score, and the view offers it."""

import pytest

from rommi.domain import Table
from rommi.domain.game import game_view, replay
from tests.domain.game.random_games import positions
from tests.positions import given, played, scored

KNOCKER = "AC 2C 3C 4D 5D 6D 9H 9S 9C 8D KD"  # Discarding KD leaves 8.
GIN = "AC 2C 3C 4D 5D 6D 9H 9S 9C 9D KD"
LEFT_WITH_2 = "7H 7S 7C TS JS QS JH QH KH 2H"
LEFT_WITH_12 = "7H 7S 7C TS JS QS KS 7D QH 2H"


def score(game):
    shown = game_view(game, None)["deal"]["score"]
    return shown["winner"], shown["points"], [tuple(line.values()) for line in shown["lines"]]


def knocked(hand, defender, upcard, **rules):
    return played(given(hand, others=[defender], pile=upcard, variant="gin", **rules), "knock KD")


@pytest.mark.parametrize(
    ("hand", "defender", "winner", "lines"),
    [
        (KNOCKER, LEFT_WITH_12, 0, [("deadwood 12 - 8", 4)]),
        (KNOCKER, LEFT_WITH_2, 1, [("deadwood 8 - 2", 6), ("undercut bonus", 25)]),
        (GIN, LEFT_WITH_2, 0, [("deadwood 2 - 0", 2), ("gin bonus", 25)]),
    ],
)
def test_a_spade_upcard_doubles_the_deal_with_its_bonus(hand, defender, winner, lines):
    points = sum(points for _, points in lines)
    assert score(knocked(hand, defender, "5S")) == (winner, points, lines)
    assert score(knocked(hand, defender, "5H", spades_double=True)) == (winner, points, lines)

    doubled = knocked(hand, defender, "5S 5H", spades_double=True)
    assert score(doubled) == (winner, 2 * points, [*lines, ("doubled for a spade upcard", points)])
    assert scored(doubled).scores[winner] == 2 * points


def test_the_end_bonuses_are_named_and_not_doubled():
    rules = {"deals": 1, "game_bonus": 100, "box_bonus": 20, "spades_double": True}
    game = scored(knocked(KNOCKER, LEFT_WITH_12, "5S", **rules))
    assert game.scores == (128, 0)
    assert game_view(game, None)["bonuses"] == [
        {"seat": 0, "label": "game bonus", "points": 100},
        {"seat": 0, "label": "box bonus 1 × 20", "points": 20},
    ]


def test_a_resignation_pays_no_bonus():
    game = scored(given(variant="gin", game_bonus=100), "resign")
    assert game_view(game, None)["bonuses"] == []


def test_rummy_adds_up_the_other_hands():
    game = played(given("2C", others=["KC 3D", "AH"]), "discard 2C")
    assert score(game) == (0, 14, [("13 + 1 left in hand", 14)])
    assert game_view(game, None)["deal"]["score"]["hands"] == [0, 13, 1]


def test_a_blocked_deal_has_no_lines_and_a_deal_in_play_no_score():
    assert score(played(given(max_turns=1), "discard 2C")) == (None, 0, [])
    assert game_view(given(), None)["deal"]["score"] is None


@pytest.mark.parametrize(
    ("variant", "rules"),
    [
        ("rummy", {"rummy_bonus": True, "jokers": 4}),
        ("gin", {"knock_limit": 60, "spades_double": True}),
    ],
)
def test_the_lines_add_up_to_what_is_logged(variant, rules):
    *_, table = positions(variant, 2, {"deals": 6, **rules}, 1)
    logged = [event for event in table.events(after=0) if event["type"] == "deal_scored"]
    assert any(event["points"] for event in logged)
    for event in logged:
        winner, points, lines = score(replay(table.log[: event["seq"]]))
        assert (winner, points) == (event["winner"], event["points"])
        assert sum(points for _, points in lines) == points


def test_a_deal_says_from_the_start_that_it_is_doubled():
    deals = [Table("gin", rules={"spades_double": True}, seed=n).view(0)["deal"] for n in range(12)]

    assert [deal["doubled"] for deal in deals] == ["S" in deal["discard"][0] for deal in deals]
    assert len({deal["doubled"] for deal in deals}) == 2
