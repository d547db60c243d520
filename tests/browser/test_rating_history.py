import pytest
from playwright.sync_api import expect

from tests.server import eventually
from tests.thrown_games import throw


def test_each_change_has_its_opponents_its_result_and_its_reason(ada, north, store):
    def rated(games):
        eventually(lambda: north.get("/v1/players/me")["games"] == games)

    throw(store, north.create(listed=False))
    rated(1)
    ada.api.post(f"{(path := north.create(['me', 'open']))}/join")
    throw(store, path)
    rated(2)
    north.post(f"{north.create()}/abort")
    rated(3)
    changes = north.get("/v1/players/me/ratings")["items"]

    ada.open(f"/players/{north.id}")

    rating = ada.region("Rating")
    expect(rating).to_contain_text("is provisional")
    expect(rating).to_contain_text("a lead of 50 wins ten games to one")
    expect(rating.get_by_role("img", name="over 3 games: from 0.0 to")).to_be_visible()
    rating.get_by_text("Every change").click()
    entries = rating.get_by_role("listitem")
    expect(entries).to_contain_text(["Aborted against Greedy", "Won against Ada", "Unlisted"])
    expect(entries.first).to_contain_text("This loss comes out of the next gains")
    shown = [float(text) for text in entries.locator("b").all_inner_texts()]
    assert shown == pytest.approx([each["rating"] for each in changes], abs=0.06)
