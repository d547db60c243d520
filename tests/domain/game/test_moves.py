import pytest

from rommi.domain.game import Refusal, parse_move

BODIES = {
    "draw stock": {"type": "draw", "source": "stock"},
    "draw discard": {"type": "draw", "source": "discard"},
    "meld 4H JK:5H 6H": {"type": "meld", "cards": ["4H", "JK:5H", "6H"]},
    "lay_off 7H 0": {"type": "lay_off", "card": "7H", "meld": 0},
    "swap_joker 5H 2": {"type": "swap_joker", "card": "5H", "meld": 2},
    "discard KS": {"type": "discard", "card": "KS"},
    "resign": {"type": "resign"},
    "pass": {"type": "pass"},
    "knock KS": {"type": "knock", "card": "KS"},
    "knock KS AC,2C,3C": {"type": "knock", "card": "KS", "melds": [["AC", "2C", "3C"]]},
}


@pytest.mark.parametrize(("text", "body"), BODIES.items())
def test_a_move_has_one_body_and_one_text(text, body):
    move = parse_move(body)
    assert (move.body(), str(move)) == (body, text)
    assert parse_move(text) == parse_move(f" {text.upper()}\n") == move
    assert parse_move(body | {"type": body["type"].upper()}) == move


@pytest.mark.parametrize(
    ("move", "field"),
    [
        ("", "move"),
        ("discard", "move"),
        ("lay_off 7H first", "move"),
        ("lay_off 7H " + "9" * 5000, "move"),
        (7, "move"),
        ({}, "type"),
        ({"type": ["draw"]}, "type"),
        ({"type": "draw"}, "source"),
        ({"type": "draw", "source": "sleeve"}, "source"),
        ({"type": "pass", "card": "KS"}, "card"),
        ({"type": "discard", "card": "ZZ"}, "card"),
        ({"type": "discard", "card": None}, "card"),
        ({"type": "meld", "cards": "4H 5H 6H"}, "cards"),
        ({"type": "lay_off", "card": "7H", "meld": True}, "meld"),
        ({"type": "knock", "card": "7H", "melds": ["AC"]}, "melds.0"),
        ({"type": "meld", "cards": ["4H", "5X"]}, "cards.1"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_malformed_move_is_refused_with_its_field(move, field):
    with pytest.raises(Refusal) as caught:
        parse_move(move)
    assert (caught.value.code, caught.value.facts) == ("invalid_request", {"field": field})
