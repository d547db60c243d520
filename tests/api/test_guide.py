from tests.api.tables import DRAW, TAKE, discard, seated


def test_a_check_gives_the_reason_and_plays_nothing(north, south):
    path = seated([north, south])
    before = north.get(path)

    assert north.post(f"{path}/check", DRAW) == {"legal": True, "code": None, "detail": None}
    refused = north.post(f"{path}/check", {"moves": [TAKE, discard("9S")]})

    assert (refused["legal"], refused["code"]) == (False, "just_taken")
    assert "You took 9S" in refused["detail"]
    assert north.get(path) == before


def test_a_guide_is_for_a_seated_player(server, north, south):
    path = seated([north, south], variant="gin")
    north.move(path, TAKE)

    assert len(north.get(f"{path}/guide")["moves"]) >= 10
    assert south.get(f"{path}/guide")["moves"] == []
    stranger = server.player("east")
    assert stranger.request("GET", f"{path}/guide").code == "not_seated"
    assert stranger.request("POST", f"{path}/check", DRAW).code == "not_seated"
