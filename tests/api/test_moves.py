from functools import partial

import pytest

from tests.api.tables import DRAW, RESIGN, TAKE, at_once, discard, meld, resigned, seated


@pytest.fixture
def path(north, south):
    return seated([north, south], ["4H 5H 6H 7H JK 2C", "AC"], stock="KD", rules={"jokers": 1})


def refused(player, path, body, status):
    before = player.get(path)
    problem = player.post(f"{path}/moves", body, expect=status)
    assert player.get(path) == before
    return problem


def test_a_move_is_answered_with_its_events_and_the_game_after_them(north, south, path):
    reply = north.move(path, DRAW)

    assert [(event["type"], event["card"]) for event in reply["events"]] == [("card_drawn", "KD")]
    assert reply["game"] == north.get(path)
    assert reply["events"] == north.events(path)[-1:]
    assert "card" not in south.events(path)[-1]


def test_every_legal_move_can_be_posted_as_it_is(north, south):
    def position():
        path = seated([north, south], ["4H 5H JK 4C 2C 9C JD KD 7S AS", ""], rules={"jokers": 1})
        return path, north.move(path, TAKE)["game"]["legal_moves"]

    _, moves = position()
    assert {move["type"] for move in moves} == {"meld", "discard"}
    for move in moves:
        assert north.move(position()[0], move)["events"]


def test_a_batch_is_played_in_order(north, path):
    lay_off = {"type": "lay_off", "card": " 7♥ ", "meld": 0}

    reply = north.move(path, {"moves": [TAKE, meld("6h 4H 5H"), lay_off, discard("joker")]})

    kinds = [event["type"] for event in reply["events"]]
    assert kinds == ["card_drawn", "meld_laid", "card_laid_off", "card_discarded"]
    assert reply["game"]["deal"]["melds"][0]["cards"] == ["4H", "5H", "6H", "7H"]


def test_a_batch_with_one_bad_move_plays_none(north, path):
    problem = refused(north, path, {"moves": [TAKE, meld("4H 5H 6H"), discard("9S")]}, 422)

    assert (problem["code"], problem["move"]) == ("just_taken", 2)


@pytest.mark.parametrize("guess", ["KD", "QD"])
def test_nothing_follows_a_draw_from_the_stock(north, path, guess):
    assert refused(north, path, {"moves": [DRAW, discard(guess)]}, 422)["code"] == "invalid_request"


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({}, "type"),
        ([], "body"),
        ({"type": "fold"}, "type"),
        ({"type": ["draw"]}, "type"),
        ({"type": "draw"}, "source"),
        ({"type": "draw", "sauce": "stock"}, "sauce"),
        (discard("1X"), "card"),
        (discard(7), "card"),
        ({"type": "meld", "cards": "4H 5H 6H"}, "cards"),
        ({"type": "lay_off", "card": "7H", "meld": "0"}, "meld"),
        ({**DRAW, "expected_version": 1.5}, "expected_version"),
        ({"moves": []}, "moves"),
        ({"moves": [TAKE] * 33}, "moves"),
        ({"moves": [TAKE, None]}, "moves.1"),
        ({"moves": [{**TAKE, "expected_version": 5}]}, "moves.0.expected_version"),
        ({"moves": [TAKE], "type": "draw"}, "type"),
    ],
)
def test_a_body_that_is_no_move_names_its_field(north, path, body, field):
    problem = refused(north, path, body, 422)

    assert (problem["code"], problem["field"]) == ("invalid_request", field)


def test_an_ambiguous_joker_comes_with_its_readings(north, path):
    problem = refused(north, path, {"moves": [TAKE, meld("5H 6H JK")]}, 422)

    assert problem["readings"] == [["JK:4H", "5H", "6H"], ["5H", "6H", "JK:7H"]]


def test_an_expected_version_must_be_the_latest(north, path):
    version = north.get(path)["version"]

    problem = refused(north, path, {**DRAW, "expected_version": version - 1}, 409)

    assert (problem["code"], problem["version"]) == ("version_conflict", version)
    assert north.move(path, {"moves": [DRAW], "expected_version": version})["events"]


def test_of_several_codes_the_first_is_given(server, north, south, spectator, path):
    def code(player, body, at=path):
        return player.request("POST", f"{at}/moves", body).code

    assert code(spectator, b"{") == "malformed_json"
    assert code(spectator, {}) == "unauthorized"
    assert code(server.player("east"), {}) == "not_seated"
    assert code(south, {}, at="/v1/games/nosuchgame") == "not_found"
    assert code(south, {"moves": [DRAW, DRAW], "expected_version": 1}) == "invalid_request"
    assert code(south, {**discard("KS"), "expected_version": 1}) == "version_conflict"
    assert code(south, discard("KS")) == "not_your_turn"
    assert code(north, discard("AC")) == "wrong_phase"
    resigned(north, path)
    assert code(south, discard("KS")) == "game_not_active"


def test_of_many_racing_requests_for_one_move_one_wins(north, path):
    post = [
        partial(north.new_connection().request, "POST", f"{path}/moves", DRAW) for _ in range(16)
    ]

    codes = [reply.code for reply in at_once(post)]

    assert (codes.count(None), codes.count("wrong_phase")) == (1, 15)
    assert len(north.get(path)["deal"]["hand"]) == 11


def test_a_worker_scores_the_deal_and_not_the_request(north, south):
    run = "AH 2H 3H 4H 5H 6H 7H 8H 9H TH"
    path = seated([north, south], [run, ""], upcard="JH", rules={"deals": 1})

    reply = north.move(path, {"moves": [TAKE, meld(f"{run} JH")]})

    assert (reply["events"][-1]["type"], reply["game"]["deal"]["phase"]) == (
        "deal_ended",
        "scoring",
    )
    assert north.wait_for_end(path)["winners"] == [0]


def test_a_bot_plays_on_for_a_seat_that_resigned(server, north, south):
    path = seated([north, south, server.player("east")])

    assert north.move(path, RESIGN)["game"]["legal_moves"] == []

    assert south.wait_for_turn(path)["status"] == "active"
    assert refused(north, path, DRAW, 409)["code"] == "not_your_turn"
