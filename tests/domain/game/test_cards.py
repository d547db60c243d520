import copy
import pickle

import pytest

from rommi.domain.game.cards import CARDS, fresh_pack, parse_card, parse_cards, points, spell


@pytest.mark.parametrize(
    ("typed", "card"),
    [
        ("TH", "TH"),
        ("th", "TH"),
        ("10h", "TH"),
        ("a♣", "AC"),
        ("2♦", "2D"),
        ("10♥", "TH"),
        ("K♠\ufe0f", "KS"),
        ("Q♡", "QH"),
        (" 7s\t\r\n", "7S"),
        ("joker", "JK"),
        ("jk", "JK"),
        ("Joker:10♥", "JK:TH"),
        ("jk:5", "JK:5"),
    ],
)
def test_cards_are_read_as_people_type_them(typed, card):
    assert parse_card(typed).name == card


@pytest.mark.parametrize(
    "typed", ["", " ", "H", "5", "1H", "11H", "H5", "5X", "5 H", "JK:", "JK:JK", "5H:5H", "5H5H"]
)
def test_what_is_no_card_is_named_in_the_error(typed):
    with pytest.raises(ValueError, match=f"{typed!r} is not a card"):
        parse_card(typed)


def test_an_error_quotes_little_and_escapes_it():
    with pytest.raises(ValueError, match=r"'\\x1bx+\.\.\. is not a card"):
        parse_card("\x1b" + "x" * 10_000)


def test_every_card_survives_its_name_a_copy_and_a_pickle():
    for card in CARDS:
        assert parse_card(str(card)) is copy.deepcopy(card) is card
        assert pickle.loads(pickle.dumps(card)) is card


def test_a_fresh_pack_is_suit_by_suit_from_the_ace_then_the_jokers():
    one = [rank + suit for suit in "CDHS" for rank in "A23456789TJQK"]
    assert spell(fresh_pack()).split() == one
    assert spell(fresh_pack(2, 3)).split() == one + one + ["JK"] * 3


def test_card_values():
    cards = parse_cards("AS 2S 9S TS JS QS KS JK")
    assert [points([card]) for card in cards] == [1, 2, 9, 10, 10, 10, 10, 15]
