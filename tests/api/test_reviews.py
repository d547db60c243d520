import json
from contextlib import closing

from rommi.domain.store import Store
from tests.api.tables import DRAW, RESIGN, deck_with, idle_turn, resigned, seated
from tests.server import eventually, rommi


def done(caller, path):
    return eventually(lambda: (got := caller.get(f"{path}/review"))["status"] == "done" and got)


def test_a_player_asks_once_and_anybody_reads_what_the_command_prints(server, north, south):
    path, spectator = seated([north, south]), server.spectator()
    idle_turn(north, path)
    assert north.request("POST", f"{path}/review").code == "game_not_finished"
    resigned(north, path)
    assert spectator.request("GET", f"{path}/review").code == "not_found"
    assert spectator.request("POST", f"{path}/review").code == "unauthorized"

    assert north.post(f"{path}/review", expect=202)["status"] == "pending"
    south.post(f"{path}/review", expect=202)
    review = done(spectator, path)

    assert len(review["decisions"]) == 2
    assert review == json.loads(rommi("review", server.url + path, "--json").stdout)
    assert north.post(f"{path}/review", expect=202) == review
    assert [line["game"] for line in server.logged("game_reviewed")].count(review["game"]) == 1


def test_a_failed_review_says_why_until_somebody_asks_again(server, north):
    resigned(north, path := north.create())
    with closing(Store(server.redis_url)) as store:
        store.reviews.put_failure(path.split("/")[-1], "It broke.")

    failed = north.get(f"{path}/review")
    assert (failed["status"], failed["why"], failed["decisions"]) == ("failed", "It broke.", [])
    assert north.post(f"{path}/review", expect=202)["status"] == "pending"
    assert "why" not in done(north, path)


def test_only_new_reviews_count_against_the_limit(start_server):
    server = start_server(RATE_LIMIT="on", LIMIT_REVIEWS="1/600")
    north, south = server.player(), server.player("south")
    first, second = north.create(), north.create()
    for path in (first, second):
        resigned(north, path)

    north.post(f"{first}/review", expect=202)
    north.post(f"{first}/review", expect=202)
    assert north.post(f"{second}/review", expect=429)["limit"] == "reviews"
    south.post(f"{second}/review", expect=202)


def test_a_hint_is_for_your_turn_in_an_unrated_game_against_bots(north, south):
    learning, rated = north.create(rated=False), north.create()
    game, _ = north.wait_for_turn(learning), north.wait_for_turn(rated)

    hint = north.get(f"{learning}/hint")
    assert (hint["move"] in game["legal_moves"], hint["version"]) == (True, game["version"])
    assert south.request("GET", f"{learning}/hint").code == "not_seated"
    north.move(learning, RESIGN)
    refused = {
        "rated": rated,
        "every other seat": seated([north, south]),
        "a move to make": learning,
        "when you have": north.create(rated=False, auto_start=False),
    }
    for words, path in refused.items():
        reply = north.request("GET", f"{path}/hint")
        assert (reply.status, words in reply.json["detail"]) == (403, True)


def test_twin_games_give_the_same_hints(north):
    def hints(other, stock):
        deck = deck_with(["2C 3C 4C 9D 9H JS QS KD 5S 6D", other], stock=stock)
        path = north.create(practice={"dealer": 1, "decks": [deck]})
        before = north.get(f"{path}/hint")
        north.move(path, DRAW)
        return before, north.get(f"{path}/hint")

    assert hints("KC KH QH QD", "8C TS 9C") == hints("AC AD TS 9C", "8C KC KH")
