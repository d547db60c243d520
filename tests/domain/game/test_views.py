import hashlib

import pytest

from rommi.domain import Table
from rommi.domain.game import event_view, game_view
from rommi.domain.game.events import Entry, Event
from rommi.domain.game.times import format_time, parse_time
from tests.positions import given, played, scored


def test_a_seat_sees_its_hand_the_table_and_counts_of_the_rest():
    game = given("7H 2C", melds=["4H JK:5H 6H"], pile="4C 9D", turn_seconds=90)
    view = game_view(game, 0)
    assert view["deal"] == {
        "number": 1,
        "first_seq": 5,
        "dealer": 1,
        "turn": 0,
        "phase": "play",
        "deadline": "1970-01-01T00:01:30.000Z",
        "hand": ["2C", "7H"],
        "stock": 4,
        "discard": ["4C", "9D"],
        "spread": False,
        "melds": [{"id": 0, "seat": 1, "kind": "run", "cards": ["4H", "JK:5H", "6H"]}],
        "score": None,
        "terms": [],
    }
    assert (view["you"], [seat["cards"] for seat in view["seats"]]) == (0, [2, 2])
    assert view["legal_moves"] == [
        {"type": "lay_off", "card": "7H", "meld": 0},
        {"type": "discard", "card": "2C"},
        {"type": "discard", "card": "7H"},
    ]


@pytest.mark.parametrize(("viewer", "you", "hand"), [(1, 1, ["KC", "QD"]), (None, None, None)])
def test_others_have_no_moves_and_a_spectator_no_hand(viewer, you, hand):
    view = game_view(given(), viewer)
    assert (view["you"], view["deal"]["hand"], view["legal_moves"]) == (you, hand, [])
    assert "hands" not in view["deal"]


def test_all_opens_every_hand():
    assert game_view(given(), "all")["deal"]["hands"] == [["2C", "9D"], ["KC", "QD"]]


def test_a_gin_player_sees_their_own_best_melds_and_deadwood():
    game = given("4H 5H 6H 9C", variant="gin", pile="7S", oklahoma=True)
    facts = [
        [
            game_view(game, viewer)["deal"][name]
            for name in ("best_melds", "deadwood", "knock_limit")
        ]
        for viewer in (0, 1, None)
    ]
    assert facts == [[[["4H", "5H", "6H"]], 9, 7], [[], 20, 7], [None, None, 7]]


def test_results_keep_the_last_twenty_deals():
    game = given(max_turns=1, deals=25)
    for _ in range(25):
        game = game if game.deal.phase == "play" else played(game, "draw stock")
        game = scored(game, f"discard {game.deal.hand[0]}")
    results = game_view(game, None)["results"]
    assert [result["deal"] for result in results] == list(range(6, 26))
    assert results[0] == {
        "deal": 6,
        "winner": None,
        "points": 0,
        "reason": "blocked",
        "added": [0, 0],
    }


def test_changing_a_view_changes_no_game():
    game = given()
    view = game_view(game, 0)
    view["rules"].clear()
    view["legal_moves"][0].clear()
    assert game_view(game, 0) == game_view(given(), 0) != view


@pytest.fixture(scope="module")
def table():
    """Seat 0 takes the upcard; then both draw blind until seat 0 turns the pile over."""
    table = Table(rules={"deals": 1, "max_turns": 33}, seed="secret", dealer=1)
    table.play("draw discard")
    while not table.finished:
        table.play("draw stock" if table.state.deal.phase == "draw" else table.legal_moves()[-1])
    return table


@pytest.mark.parametrize(
    ("kind", "index", "field", "viewers"),
    [
        ("game_created", 0, "setup", ["all"]),
        ("game_created", 0, "seed", []),
        ("deal_started", 0, "upcard", [0, 1, None, "all"]),
        ("deal_started", 0, "hand", [0, 1]),
        ("deal_started", 0, "deck", ["all"]),
        ("card_drawn", 0, "card", [0, 1, None, "all"]),
        ("card_drawn", 1, "card", [1, "all"]),
        ("card_drawn", -1, "card", [0, "all"]),
        ("stock_turned", 0, "stock", ["all"]),
        ("deal_ended", 0, "hands", [0, 1, None, "all"]),
        ("game_ended", 0, "seed", [0, 1, None, "all"]),
    ],
)
def test_who_sees_which_field_also_after_the_end(table, kind, index, field, viewers):
    entry = [entry for entry in table.log if entry.event.type == kind][index]
    assert [each for each in (0, 1, None, "all") if field in event_view(entry, each)] == viewers


def test_the_seed_is_shown_last_and_matches_the_commitment(table):
    *earlier, last = table.events("all", after=0)
    assert last["seed"] not in str(earlier)
    assert hashlib.sha256(bytes.fromhex(last["seed"])).hexdigest() == earlier[0]["commitment"]


def test_an_event_that_no_view_names_is_not_shown():
    class Peeked(Event):
        type = "peeked"
        card = "AS"

    with pytest.raises(NotImplementedError, match="peeked has no view"):
        event_view(Entry(1, 0, Peeked()), "all")


def test_times_are_rfc_3339_in_utc():
    assert format_time(1_700_000_000_007) == "2023-11-14T22:13:20.007Z"
    for text in ("2023-11-14t22:13:20.007z", "2023-11-14T23:13:20.007+01:00"):
        assert parse_time(text) == 1_700_000_000_007
