import pytest

from tests.positions import command_for, given, hand_of, melds_of, moves, played, refusal, refused

HEARTS = "AH 2H 3H 4H 5H 6H 7H 8H 9H TH JH QH KH"


def holding(cards, **position):
    held = " ".join(card.partition(":")[0] for card in cards.split())
    return given(f"{held} 2C", **position)


@pytest.mark.parametrize(
    ("cards", "shown"),
    [
        ("9S 9C 9H", "9C 9H 9S"),
        ("9S 9D 9C 9H", "9C 9D 9H 9S"),
        ("9S 9S 9H", "9H 9S 9S"),
        ("6H 4H 5H", "4H 5H 6H"),
        ("3H AH 2H", "AH 2H 3H"),
        ("AH KH QH", "QH KH AH"),
        ("JK 9S 9C", "9C 9S JK:9"),
        ("6H JK 4H", "4H JK:5H 6H"),
        ("JK AH 2H", "AH 2H JK:3H"),
        ("JK AH KH", "JK:QH KH AH"),
        ("JK:7H 5H 6H", "5H 6H JK:7H"),
        ("JK:5 JK 5H", "5H JK:5 JK:5"),
        ("JK:3H JK 5H", "JK:3H JK:4H 5H"),
    ],
)
def test_a_meld_is_laid_in_any_order_and_shown_in_one(cards, shown):
    assert melds_of(played(holding(cards), f"meld {cards}")) == [shown]


@pytest.mark.parametrize(
    "cards",
    [
        "",
        "9C 9D",
        "9C 9D 9H 9S 9C",
        "9C 9D 9H 9S JK",
        "4H 5H 6S",
        "4H 5H 7H",
        "4H 5H 5H 6H",
        "KH AH 2H",
        "KH JK 2H",
        "JK JK JK",
        "JK:4H JK:5H JK:6H",
        "4H 5H JK:7H",
        "4H 5H JK:6S",
        "4H 5H JK:6",
        "9C 9D JK:9H",
        "9C 9D JK:8",
    ],
)
def test_what_is_no_meld(cards):
    assert refusal(holding(cards), f"meld {cards}") == "invalid_meld"


@pytest.mark.parametrize(
    ("move", "readings"),
    [
        ("meld JK 5H 6H", ["JK:4H 5H 6H", "5H 6H JK:7H"]),
        ("meld JK JK AS", ["AS JK:A JK:A", "AS JK:2S JK:3S", "JK:QS JK:KS AS"]),
        ("lay_off JK 0", ["JK:3D", "JK:7D"]),
    ],
)
def test_a_bare_joker_with_several_readings_is_refused_with_them(move, readings):
    game = given("JK JK 5H 6H AS", melds=["4D 5D 6D"])
    error = refused(game, command_for(game, move))
    assert error.code == "ambiguous_joker"
    assert error.facts["readings"] == [reading.split() for reading in readings]


@pytest.mark.parametrize(
    ("meld", "card", "shown"),
    [
        ("4H 5H 6H", "7H", "4H 5H 6H 7H"),
        ("4H 5H 6H", "3H", "3H 4H 5H 6H"),
        ("2H 3H 4H", "AH", "AH 2H 3H 4H"),
        ("JH QH KH", "AH", "JH QH KH AH"),
        ("JK:4H 5H 6H", "3H", "3H JK:4H 5H 6H"),
        ("9C 9H JK:9", "9D", "9C 9D 9H JK:9"),
        ("9C 9H 9S", "9H", "9C 9H 9H 9S"),
        ("9C 9H 9S", "JK", "9C 9H 9S JK:9"),
        ("QH KH AH", "JK", "JK:JH QH KH AH"),
        ("4H 5H 6H", "JK:3H", "JK:3H 4H 5H 6H"),
        (HEARTS[3:], "AH", HEARTS),
        (HEARTS[3:], "JK", f"JK:{HEARTS}"),
        (f"{HEARTS[6:]} AH", "2H", HEARTS),
    ],
)
def test_a_lay_off_goes_to_its_place(meld, card, shown):
    assert melds_of(played(holding(card, melds=[meld]), f"lay_off {card} 0")) == [shown]


@pytest.mark.parametrize(
    ("meld", "card"),
    [
        ("4H 5H 6H", "8H"),
        ("4H 5H 6H", "7S"),
        ("4H 5H 6H", "5H"),
        ("4H 5H 6H", "JK:7"),
        ("JK:4H 5H 6H", "4H"),
        ("QH KH AH", "2H"),
        ("AH 2H 3H", "KH"),
        ("9C 9D 9H", "8S"),
        ("9C 9D 9H 9S", "9S"),
        ("9C 9D 9H 9S", "JK"),
        (HEARTS, "AH"),
        (HEARTS, "JK"),
    ],
)
def test_what_does_not_fit(meld, card):
    game = holding(card, melds=[meld])
    assert refusal(game, f"lay_off {card} 0") == "does_not_fit"


def test_a_joker_in_a_run_is_freed_by_its_one_card():
    game = given("4H 7H 4S", melds=["JK:4H 5H 6H"])
    assert moves(game, "swap") == {"swap_joker 4H 0"}
    assert refusal(game, "swap_joker 7H 0") == refusal(game, "swap_joker 4S 0") == "does_not_fit"
    game = played(game, "swap_joker 4H 0")
    assert (melds_of(game), hand_of(game)) == (["4H 5H 6H"], "7H 4S JK")
    assert refusal(game, "swap_joker 7H 0") == "no_joker_to_swap"


def test_a_joker_in_a_set_is_freed_by_any_card_of_the_rank():
    game = given("9C 9S JK", melds=["9C 9D JK:9 JK:9"])
    assert moves(game, "swap") == {"swap_joker 9C 0", "swap_joker 9S 0"}
    assert refusal(game, "swap_joker JK 0") == "does_not_fit"
    assert melds_of(played(game, "swap_joker 9S 0")) == ["9C 9D 9S JK:9"]


def test_legal_moves_spell_each_joker_out():
    assert moves(given("5H 6H JK"), "meld") == {"meld JK:4H 5H 6H", "meld 5H 6H JK:7H"}
