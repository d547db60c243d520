import pytest

from rommi.domain.bots import BOTS
from rommi.domain.game import game_view, parse_move
from tests.positions import given, played

TURNED = {"type": "stock_turned", "reshuffled": False}
GIN_HAND = "AC 2C 3C 7D 7H 7S 9C 9D KH QS"


def move_in(game, events=()):
    return str(parse_move(BOTS["greedy"].choose(game_view(game, 0), list(events))))


def drawn(source):
    return {"type": "card_drawn", "seat": 1, "source": source}


@pytest.mark.parametrize(
    ("position", "source"),
    [
        ({"hand": "6S 7S KD"}, "discard"),
        ({"hand": "8C 8D KD"}, "discard"),
        ({"hand": "8C JK KD"}, "discard"),
        ({"hand": "7S 8D KD"}, "stock"),
        ({"melds": ["5S 6S 7S"]}, "discard"),
        ({"melds": ["7S JK:8S 9S"]}, "discard"),
        ({"melds": ["5S 6S 7S"], "meld_before_lay_off": True}, "stock"),
        ({"hand": "6S 7S", "final_discard": True}, "stock"),
        ({"hand": "8S 8D KD", "decks": 2}, "discard"),
        ({"hand": "8S 8D KD", "decks": 2, "distinct_suits": True}, "stock"),
        ({"hand": "QS KS 4D", "pile": "AS"}, "discard"),
        ({"hand": "QS KS 4D", "pile": "AS", "ace": "low"}, "stock"),
    ],
)
def test_it_takes_the_discard_only_to_put_it_on_the_table(position, source):
    assert move_in(given(phase="draw", **position)) == f"draw {source}"


@pytest.mark.parametrize(
    ("stock", "events", "source"),
    [
        ("", [TURNED, drawn("stock")], "discard"),
        ("", [TURNED, drawn("discard")], "stock"),
        ("", [drawn("stock")], "stock"),
        ("3S", [TURNED, drawn("stock")], "stock"),
    ],
)
def test_it_takes_the_discard_when_the_cards_go_round(stock, events, source):
    assert move_in(given(phase="draw", stock=stock), events) == f"draw {source}"


@pytest.mark.parametrize(
    ("hand", "melds", "move"),
    [
        ("5H 9C 9D 9S", ["4H JK:5H 6H"], "swap_joker 5H 0"),
        ("2C 3C 4C 5C KD KH KS", [], "meld 2C 3C 4C 5C"),
        ("2C 3C 4C KD KH KS 7H", ["4H 5H 6H"], "meld KD KH KS"),
        ("7H KS", ["4H 5H 6H"], "lay_off 7H 0"),
        ("KS KD JH 9H 4C", [], "discard 4C"),
        ("KS KD JH 9H", [], "discard KS"),
        ("AS KS 2D", [], "discard KS"),
        ("TC TD 7S 4S", [], "discard 7S"),
        ("JK AC", [], "discard AC"),
    ],
)
def test_it_swaps_melds_lays_off_and_discards_in_that_order(hand, melds, move):
    assert move_in(given(hand, melds=melds)) == move


def test_it_keeps_the_card_that_it_took_for_a_turn():
    game = played(given("2C 5D", pile="KS", phase="draw"), "draw discard")
    assert move_in(game) == "discard 5D"


@pytest.mark.parametrize(
    ("phase", "pile", "move"),
    [
        ("upcard", "9S", "draw discard"),
        ("upcard", "AS", "pass"),
        ("draw", "4C", "draw discard"),
        ("draw", "AS", "draw stock"),
    ],
)
def test_in_gin_it_takes_only_what_goes_into_a_meld(phase, pile, move):
    assert move_in(given(GIN_HAND, variant="gin", phase=phase, pile=pile)) == move


def test_in_gin_it_sheds_deadwood_and_knocks_as_soon_as_it_may():
    assert move_in(given(f"{GIN_HAND} 2D", variant="gin")) == "discard KH"
    assert move_in(given(f"{GIN_HAND} 9S", variant="gin")) == "knock KH"
