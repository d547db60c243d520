"""The filters of `/v1/records`."""

import json

import pytest


@pytest.fixture
def games(north):
    """North's finished games, in order: one played, one never dealt, and one played."""
    paths = [north.create(), north.create(["me", "open"]), north.create()]
    ended = []
    for path in paths:
        if north.get(path)["status"] == "open":
            north.post(f"{path}/leave")
        else:
            north.move(path, {"type": "resign"})
        ended.append(north.wait_for_end(path))
    return ended


def test_records_can_be_chosen_by_their_end_and_by_whether_cards_were_dealt(north, games):
    def chosen(query):
        lines = north.request("GET", f"/v1/records?player=me&{query}").raw.splitlines()
        return [ids.index(json.loads(line)["game"]) for line in lines]

    ids = [game["id"] for game in games]

    assert chosen("played=true") == [0, 2]
    assert chosen("played=true&limit=1") == [0]
    assert chosen("played=false") == [1]
    assert chosen(f"until={games[2]['updated_at']}") == [0, 1]
    assert chosen(f"since={games[1]['updated_at']}&until={games[2]['updated_at']}") == [1]
