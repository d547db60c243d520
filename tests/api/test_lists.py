import json

from tests.api.tables import id_of, idle_turn, resigned, seated


def listed(client, **query):
    return [game["id"] for game in client.all_items("/v1/games", **query)]


def records(client, query):
    reply = client.request("GET", f"/v1/records?{query}")
    return [json.loads(line) for line in reply.raw.splitlines()]


def test_a_game_moves_from_list_to_list_at_once(north, south):
    path = north.create(["me", "open"], variant="gin")

    def statuses():
        every = ("open", "active", "finished")
        return [each for each in every if listed(south, player=north.id, status=each)]

    assert statuses() == ["open"]
    assert id_of(path) in listed(south, status="open", variant="gin")
    assert id_of(path) not in listed(south, status="open", variant="rummy")
    south.post(f"{path}/join")
    assert statuses() == ["active"]
    assert id_of(path) not in listed(south, status="open")
    resigned(north, path)
    assert statuses() == ["finished"]


def test_pages_give_each_game_once_newest_first(north):
    made = [north.get(north.create(["me", "open"])) for _ in range(7)]

    assert len(north.get("/v1/games", player="me", limit=3)["items"]) == 3
    assert north.get("/v1/games", player="me", limit=7)["next"] is None
    newest_first = sorted(made, key=lambda game: (game["created_at"], game["id"]), reverse=True)
    assert north.all_items("/v1/games", player="me", limit=3) == newest_first


def test_my_turn_follows_the_turn(north, south):
    path = seated([north, south])
    assert (listed(north, turn="me"), listed(south, turn="me")) == ([id_of(path)], [])

    idle_turn(north, path)

    assert (listed(north, turn="me"), listed(south, turn="me")) == ([], [id_of(path)])
    assert listed(south, turn="me", player=north.id) == [id_of(path)]
    assert listed(south, turn="me", player="a" * 16) == []
    resigned(north, path)
    assert listed(south, turn="me") == []


def test_an_unlisted_game_is_only_in_its_own_players_lists(north, south, spectator):
    path = north.create(["me", f"player:{south.id}"], listed=False)
    assert listed(south, player="me") == listed(north, player=north.id) == [id_of(path)]
    assert id_of(path) not in listed(spectator, status="open")
    south.post(f"{path}/join")
    assert listed(spectator, player=north.id) == []

    resigned(south, path)

    assert records(spectator, f"player={north.id}") == []
    assert [record["game"] for record in records(south, "player=me")] == [id_of(path)]


def test_my_games_has_those_that_i_created_for_others_and_not_those_that_i_left(north, south):
    path = north.create(["open", "open", "open"])
    south.post(f"{path}/join")
    south.post(f"{path}/leave")

    assert (listed(north, player="me"), listed(south, player="me")) == ([id_of(path)], [])


def test_my_lists_need_a_token(spectator):
    for path in ("/v1/games?player=me", "/v1/games?turn=me", "/v1/records?player=me"):
        assert spectator.request("GET", path).code == "unauthorized"


def test_records_come_in_the_order_of_their_ends(north, south, spectator):
    paths = [seated([north, south], variant=variant) for variant in ("rummy", "gin", "rummy")]
    ends = [resigned(south, path)["updated_at"] for path in reversed(paths)]
    wanted = [north.get(f"{path}/record") for path in reversed(paths)]
    theirs = f"player={north.id}"

    assert records(spectator, theirs) == wanted
    assert records(spectator, f"{theirs}&since={ends[1]}") == wanted[1:]
    assert records(spectator, f"{theirs}&since={ends[1].replace('Z', '+00:00')}") == wanted[1:]
    assert records(spectator, f"{theirs}&variant=gin") == wanted[1:2]
    assert records(spectator, f"{theirs}&limit=2") == wanted[:2]
