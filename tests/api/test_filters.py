"""The filters that let a lobby show what matters, whatever strangers do."""

from rommi.api.services import Services
from rommi.api.settings import ApiSettings
from rommi.api.streams import player_feed
from rommi.api.streams.hub import ANYTHING
from tests.api.tables import id_of, seated


def found(caller, **query):
    return {f"/v1/games/{game['id']}" for game in caller.all_items("/v1/games", **query)}


def test_joinable_finds_only_tables_with_a_seat_for_the_caller(stopped):
    north, south, east = map(stopped.player, ("north", "south", "east"))
    free = north.create(["me", "open"])
    invitation = north.create(["me", f"player:{south.id}"])
    north.create(["me", "open"], listed=False)
    north.create(["me", "bot:greedy"], auto_start=False)
    north.create(["me", f"player:{east.id}"])
    own = {south.create(["me", "open"]) for _ in range(6)}

    assert found(south, joinable="true") == {free, invitation}
    assert found(stopped.client(), joinable="true") == {free, *own}
    page = south.get("/v1/games", joinable="true", invited="false", limit=1)
    assert ([game["id"] for game in page["items"]], page["next"]) == ([id_of(free)], None)


def test_played_and_until(stopped):
    north, south = stopped.player("north"), stopped.player("south")
    first, second = stopped.won(north, south), stopped.won(north, south)
    undealt = north.create(["me", "open"])

    assert found(north, played="true", limit=1) == {first, second}
    assert found(north, played="false") == {undealt}
    assert found(north, until=north.get(second)["updated_at"], status="finished") == {first}


def test_invitations_hide_neither_a_players_games_nor_their_turns(stopped, monkeypatch):
    monkeypatch.setattr(player_feed, "MAX_GAMES_FOLLOWED", 3)
    north, south = stopped.player("north"), stopped.player("south")
    own = seated([north, south])
    invitations = {south.create(["me", f"player:{north.id}"]) for _ in range(5)}

    feed = player_feed.PlayerFeed(Services(stopped.store, ApiSettings()), north.id)

    assert f'"type":"your_turn","game":"{id_of(own)}"' in feed.messages({ANYTHING}).decode()
    assert found(north, player="me", invited="false") == {own}
    assert found(north, player="me", invited="true") == invitations


def test_games_are_found_by_opponent(stopped):
    north, south, east = map(stopped.player, ("north", "south", "east"))
    listed, unlisted = stopped.won(north, south), stopped.won(south, north, listed=False)
    stopped.won(north, east)
    against_a_bot = north.create()

    assert found(north, player="me", opponent=south.id, limit=1) == {listed, unlisted}
    assert found(north, player=south.id, opponent="me") == {listed, unlisted}
    assert found(east, player=north.id, opponent=south.id) == {listed}
    assert found(east, player=north.id, opponent="bot:greedy") == {against_a_bot}
    assert found(east, player=north.id, opponent=north.id) == set()
    records = east.request("GET", f"/v1/records?player={north.id}&opponent={south.id}")
    assert records.json["game"] == id_of(listed)
    assert east.request("GET", f"/v1/games?opponent={south.id}").json["field"] == "opponent"
