import pytest

from rommi.domain.bots import BOTS


@pytest.mark.parametrize("variant", ["rummy", "gin"])
def test_a_person_plays_a_bot_to_the_end(north, variant):
    path = north.create(variant=variant, rules={"deals": 2})

    def choose(game):
        events = north.events(path, after=game["deal"]["first_seq"] - 1)
        return BOTS["greedy"].choose(game, events)

    game = north.play_out(path, choose)

    assert [result["deal"] for result in game["results"]] == [1, 2]
    assert game["end_reason"] == "deals_played"
    events = north.events(path)
    assert [event["seq"] for event in events] == list(range(1, game["version"] + 1))
    assert len(north.get(f"{path}/record")["events"]) == game["version"]


def test_bots_play_a_game_alone(north):
    rules = {"decks": 2, "jokers": 4, "target_score": 50}
    path = north.create(["bot:greedy", "bot:random", "bot:greedy"], rules=rules)

    game = north.wait_for_end(path)

    (winner,) = game["winners"]
    assert game["seats"][winner]["score"] >= 50
    assert game["you"] is None
