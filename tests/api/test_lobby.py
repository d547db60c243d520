from functools import partial

import pytest

from tests.api.tables import at_once, deck_with, id_of, resigned, seated


def refusal(player, path, body=None):
    return player.request("POST", path, body).code


def test_a_game_starts_in_the_request_that_takes_its_last_seat(north, south):
    reply = north.request("POST", "/v1/games", {"seats": ["open", "me", "bot:random"]})
    assert (reply.json["status"], reply.json["you"], reply.json["deal"]) == ("open", 1, None)

    game = south.post(f"{reply.headers['Location']}/join", {"entropy": "dice"})

    assert (game["status"], game["you"], len(game["deal"]["hand"])) == ("active", 0, 7)
    assert south.events(reply.headers["Location"])[3]["entropy"] == ["dice"]


def test_without_auto_start_the_creator_starts_a_full_table(north, south):
    path = north.create(["me", "open"], auto_start=False)
    assert refusal(north, f"{path}/start") == "seats_open"
    assert south.post(f"{path}/join")["status"] == "open"
    assert refusal(south, f"{path}/start") == "forbidden"

    assert north.post(f"{path}/start", {"entropy": "last"})["status"] == "active"

    assert refusal(north, f"{path}/start") == "game_not_open"


def test_a_kept_seat_waits_for_its_player(server, north, south):
    path = north.create(["me", f"player:{south.id}", "open"])
    assert north.get(path)["seats"][1]["reserved_for"] == south.id

    assert server.player("east").post(f"{path}/join")["you"] == 2
    assert refusal(server.player("west"), f"{path}/join") == "game_full"
    assert refusal(north, f"{path}/join") == "already_seated"
    assert south.post(f"{path}/join")["you"] == 1


def test_a_seat_that_is_left_is_open_again(server, north, south):
    path = north.create(["me", "open", "open"])
    assert refusal(south, f"{path}/leave") == "not_seated"
    south.post(f"{path}/join")

    assert south.post(f"{path}/leave")["you"] is None

    assert server.player("east").post(f"{path}/join")["you"] == 1


@pytest.mark.parametrize("seats", [["me", "open"], ["open", "open"]])
def test_the_creators_leaving_cancels_the_game(north, south, seats):
    path = north.create(seats)

    north.post(f"{path}/leave")

    assert refusal(south, f"{path}/join") == "game_not_open"
    game = north.wait_for_end(path)
    assert (game["end_reason"], game["winners"]) == ("cancelled", [])


def test_a_started_game_cannot_be_left(north, south):
    assert refusal(south, f"{seated([north, south])}/leave") == "game_not_open"


def test_a_game_has_one_rematch_and_asking_again_joins_it(server, north, south):
    path = seated([north, south], variant="gin", rules={"deals": 2})
    assert refusal(north, f"{path}/rematch") == "game_not_finished"
    old = resigned(south, path)
    assert old["rematch"] is None
    assert refusal(server.player("east"), f"{path}/rematch") == "not_seated"

    new = south.post(f"{path}/rematch")

    assert (new["status"], new["you"], new["rules"]) == ("open", 1, old["rules"])
    assert (new["seats"][0]["reserved_for"], new["rematch_of"]) == (north.id, old["id"])
    assert new["commitment"] != old["commitment"]
    assert north.get(path)["rematch"] == south.post(f"{path}/rematch")["id"] == new["id"]
    joined = north.post(f"{path}/rematch")
    assert (joined["id"], joined["status"]) == (new["id"], "active")


def test_entropy_for_a_rematch_is_used_or_refused_and_never_dropped(north, south):
    path = seated([north, south])
    resigned(south, path)
    assert north.post(f"{path}/rematch", {"entropy": "early"}, expect=422)["field"] == "entropy"
    north.post(f"{path}/rematch")

    rematch = south.post(f"{path}/rematch", {"entropy": "his"})

    assert south.events(f"/v1/games/{rematch['id']}")[3]["entropy"] == ["his"]


@pytest.mark.parametrize("how", ["leave", "decline"])
def test_a_rematch_that_was_called_off_can_be_offered_again(north, south, how):
    path = seated([north, south])
    resigned(south, path)
    first = north.post(f"{path}/rematch")["id"]
    (north if how == "leave" else south).post(f"/v1/games/{first}/{how}")
    assert north.get(path)["rematch"] is None

    second = south.post(f"{path}/rematch")["id"]

    assert first != second == north.get(path)["rematch"]
    assert north.post(f"{path}/rematch")["status"] == "active"


def test_racing_requests_for_a_rematch_meet_in_one_game(north, south):
    path = seated([north, south])
    resigned(south, path)

    games = at_once(
        [partial(each.new_connection().post, f"{path}/rematch") for each in [north, south] * 4]
    )

    (rematch,) = {game["id"] for game in games}
    assert north.get(f"/v1/games/{rematch}")["status"] == "active"


def test_of_many_racing_for_one_seat_one_gets_it(server, north):
    path = north.create(["me", "open"])
    rivals = [server.player(f"rival {number}") for number in range(12)]

    codes = at_once([partial(refusal, rival, f"{path}/join") for rival in rivals])

    assert (codes.count(None), codes.count("game_full")) == (1, 11)
    assert north.get(path)["seats"][1]["player"]["id"] == rivals[codes.index(None)].id


def test_a_practice_seed_repeats_a_game(north):
    first, second = (north.create(["me", "open"], practice={"seed": "é"}) for _ in range(2))

    assert id_of(first) != id_of(second)
    assert north.get(first)["commitment"] == north.get(second)["commitment"]
    assert north.get(first)["practice"] is True


def test_the_rules_of_a_game_can_be_posted_again(north):
    rules = north.get(north.create(rules={"deals": 3, "ace": "LOW"}))["rules"]

    assert (rules["deals"], rules["target_score"], rules["ace"]) == (3, None, "low")
    assert north.get(north.create(["ME", "Bot:Greedy"], rules=rules))["rules"] == rules


@pytest.mark.parametrize(
    ("settings", "field", "says"),
    [
        ({"seats": ["me"]}, "seats", "2 to 6"),
        ({"seats": ["me"] + ["open"] * 6}, "seats", "not 7"),
        ({"seats": ["me", "me"]}, "seats", "once"),
        ({"seats": ["me", "bot:clever"]}, "seats", "clever"),
        ({"seats": ["me", f"player:{'a' * 16}"]}, "seats", "no player"),
        ({"seats": ["me", "you"]}, "seats", "you"),
        ({"variant": "canasta"}, "variant", "gin"),
        ({"variant": "gin", "seats": ["me", "open", "open"]}, "seats", "Gin Rummy is for 2"),
        ({"variant": "gin", "rules": {"jokers": 2}}, "rules.jokers", "no such rule"),
        ({"rules": {"oklahoma": True}}, "rules.oklahoma", "no such rule"),
        ({"rules": {"jockers": 2}}, "rules.jockers", "jokers"),
        ({"rules": {"jokers": 5}}, "rules.jokers", "4"),
        ({"rules": {"jokers": 1.5}}, "rules.jokers", "whole number"),
        ({"rules": {"jokers": True}}, "rules.jokers", "whole number"),
        ({"rules": {"final_discard": "yes"}}, "rules.final_discard", "true or false"),
        ({"rules": {"deals": 1, "target_score": 50}}, "rules.deals", "not both"),
        ({"practice": {"dealer": 2}}, "practice.dealer", "0 to 1"),
        ({"practice": {"decks": [deck_with(["", ""])[:-1]]}}, "practice.decks.0", "Missing"),
        ({"practice": {"decks": [["1H"]]}}, "practice.decks.0.0", "not a card"),
        ({"colour": "red"}, "colour", "Unknown"),
    ],
)
def test_a_game_that_cannot_be_is_refused_by_name(north, settings, field, says):
    problem = north.post("/v1/games", {"seats": ["me", "open"], **settings}, expect=422)

    assert (problem["code"], problem["field"]) == ("invalid_request", field)
    assert says in problem["detail"]
    assert north.get("/v1/games", player="me")["items"] == []


def test_every_listed_rule_is_accepted_over_its_whole_range(north):
    for variant in north.get("/v1/variants")["items"]:
        seats = ["open"] * variant["max_seats"]
        defaults = north.get(north.create(seats, variant=variant["name"]))["rules"]
        assert defaults == {rule["name"]: rule["default"] for rule in variant["rules"]}
        for rule in variant["rules"]:
            ends = [rule.get("minimum", False), rule.get("maximum", True)]
            for value in rule.get("choices", ends):
                path = north.create(seats, variant=variant["name"], rules={rule["name"]: value})
                assert north.get(path)["rules"][rule["name"]] == value


def test_every_listed_bot_takes_a_seat(north):
    bots = [bot["name"] for bot in north.get("/v1/bots")["items"]]

    game = north.get(north.create(["open", *(f"bot:{bot}" for bot in bots)]))

    assert [seat["bot"] for seat in game["seats"][1:]] == bots
    assert {"random", "greedy"} <= set(bots)
