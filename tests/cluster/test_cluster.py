"""Whole games on a Redis Cluster of three masters, through two APIs."""

import json
from functools import partial

import pytest

from rommi.domain.audit import verify
from rommi.domain.bots import BOTS
from rommi.domain.store import Store, StoreUnavailable
from tests.api.tables import at_once
from tests.client import Client
from tests.deployment import Cluster, Deployment, metrics_of
from tests.fixtures.stopped import Stopped, succeeds
from tests.oauth import App
from tests.server import eventually, rommi
from tests.tournaments import once, open_games, points_in, set_up, win_by_resignation

SHORT = {"deals": 2, "max_turns": 20}


@pytest.fixture(scope="module")
def deployment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cluster")
    with Deployment(folder, Cluster(folder), dispatcher=False) as running:
        yield running
    assert [line for line in running.log_lines() if line["level"] == "error"] == []


@pytest.fixture
def north(deployment):
    return Client(deployment.apis[0].url).sign_up("north")


@pytest.fixture
def south(deployment):
    return Client(deployment.apis[1].url).sign_up("south")


def ids(games):
    return {f"/v1/games/{game['id']}" for game in games}


def test_a_player_recovers_an_account_and_lends_it_to_an_app(north, south):
    code = north.post("/v1/players/me/recovery", expect=201)["code"]
    back = Client(north.url, south.post("/v1/tokens", {"code": code, "label": "x"}, 201)["token"])
    app = App(south.url)

    signed_in = app.sign_in(back)

    assert signed_in.get(signed_in.create())["creator"] == north.id
    app.post("/oauth/revoke", {"token": signed_in.token})
    assert signed_in.request("GET", "/v1/players/me").status == 401


def test_a_search_spans_all_masters_and_follows_renames(north, south):
    players = [Client(north.url).sign_up("Ines") for _ in range(12)]
    players.pop().request("PATCH", "/v1/players/me", {"name": "Eve"})
    players.pop().request("DELETE", "/v1/players/me")

    found = south.all_items("/v1/players", name="INE", limit=3)

    assert [each["id"] for each in found] == sorted(each.id for each in players)


@pytest.mark.parametrize(("variant", "bots"), [("rummy", ["bot:greedy"]), ("gin", [])])
def test_two_people_play_through_different_apis(north, south, variant, bots):
    with south.stream("/v1/players/me/stream") as notices:
        path = north.create(["me", f"player:{south.id}", *bots], variant=variant, rules=SHORT)
        assert next(notices)["type"] == "invited"
    with north.stream(f"{path}/stream") as stream:
        south.post(f"{path}/join", {})

        def needs_a_person(game):
            playing = game["deal"]["phase"] != "scoring" and game["deal"]["turn"] in (0, 1)
            return playing or game["status"] == "finished"

        while (game := north.wait_for(path, needs_a_person))["status"] != "finished":
            player = (north, south)[game["deal"]["turn"]]
            player.move(path, BOTS["greedy"].choose(player.get(path), []))

        assert list(stream) == north.events(path)
    record = south.get(f"{path}/record")
    assert record == north.get(f"{path}/record")
    assert verify(record, north.get("/v1/keys")).ok
    assert ids(north.all_items("/v1/games", player=south.id, status="finished")) == {path}


def test_a_retry_at_the_other_api_gets_the_first_reply(north, south):
    elsewhere, key = north.new_connection(south.url), {"Idempotency-Key": "once"}
    table = {"seats": ["me", "bot:greedy"]}
    (path,) = ids(each.post("/v1/games", table, 201, key) for each in (north, elsewhere))
    move = north.wait_for_turn(path)["legal_moves"][0]
    assert ids(elsewhere.all_items("/v1/games", turn="me")) == {path}

    first, second = (each.post(f"{path}/moves", move, 200, key) for each in (north, elsewhere))

    assert first == second


def test_lists_records_and_ratings_span_all_masters(deployment, north, south):
    # A bot could knock on its first turn, after which it is too late to abort.
    paths = {north.create(["me", "open"], variant="gin") for _ in range(40)}
    for path in paths:
        south.post(f"{path}/join")
        north.post(f"{path}/abort")
    counted = sum(south.wait_for_end(path)["rated"] for path in paths)

    assert paths <= ids(south.all_items("/v1/games", status="finished", limit=7))
    records = [json.loads(line) for line in south.request("GET", "/v1/records").raw.splitlines()]
    assert paths <= {f"/v1/games/{record['game']}" for record in records}

    eventually(lambda: north.get("/v1/players/me")["games"] == counted > 0)
    assert all(master.call("KEYS", "*:game:*") for master in deployment.store.masters)
    assert metrics_of(north)["rommi_failing_games"] == 0


def test_a_tournament_runs_through_two_apis_and_a_restore(deployment, north, south, tmp_path):
    players = {each.id: each for each in (north, south, Client(north.url).sign_up("west"))}
    path = set_up(north, players.values(), format="round_robin")
    north.post(f"{path}/start")
    once(south, path, round=1)
    url, file = deployment.store.url, tmp_path / "backup.zip"
    succeeds("backup", file, "--data", tmp_path, REDIS_URL=url)
    with Stopped(tmp_path, url) as location:
        location.delete("rommi:*:tournament:*", "rommi:*:list:tournaments*")
    assert "1 tournament." in succeeds("restore", file, "--data", tmp_path, REDIS_URL=url)

    for number in (1, 2, 3):
        ((game, seated),) = open_games(once(south, path, round=number)).items()
        win_by_resignation(game, *map(players.get, seated))

    assert points_in(once(south, path, status="finished")) == dict.fromkeys(players, 2)
    assert "results of 3 games" in succeeds("verify", south.url + path)


def test_a_list_gets_503_when_one_master_is_frozen(deployment):
    spectator = Client(deployment.apis[0].url)
    spectator.get("/v1/games")

    with deployment.store.masters[1].paused():
        assert spectator.request("GET", "/v1/games").status == 503
    # The API's own deadline ended the call, and not the last of the client's many timeouts.
    assert "The cluster did not answer in time." in deployment.apis[0].log.read_text()

    eventually(lambda: spectator.request("GET", "/v1/games").status == 200)


def test_a_user_who_may_not_see_the_clusters_slots_is_told_so(deployment):
    deployment.store.masters[0].call("ACL SETUSER", "app", "on", ">secret", "+@all", "-cluster")

    with pytest.raises(StoreUnavailable, match=r"no permissions to run the 'cluster\|slots'"):
        Store(deployment.store.url.replace("//", "//app:secret@"))


def test_the_queue_cannot_be_on_the_cluster(deployment):
    done = rommi("dispatcher", REDIS_URL=deployment.store.url)

    assert done.returncode == 1
    assert "Set ROMMI_QUEUE_URL to a plain Redis" in done.stderr


@pytest.mark.parametrize("an_api_dies", [False, True])
def test_200_seekers_through_two_apis_make_100_games(deployment, north, an_api_dies):
    urls, matched = [api.url for api in deployment.apis], set()
    terms = {"rules": {"target_score": 200 + an_api_dies}, "wait": 5}
    players = [Client(urls[number % 2]).sign_up("seeker") for number in range(200)]

    def seek(player):
        while True:
            try:
                if game_id := player.request("POST", "/v1/seeks", terms).json.get("game"):
                    matched.add(game_id)
                    return game_id
            except ConnectionError:
                player = player.new_connection(urls[0])

    def kill_an_api():
        if an_api_dies:
            eventually(lambda: len(matched) >= 5)
            deployment.apis[1].kill()

    try:
        *found, _ = at_once([*(partial(seek, player) for player in players), kill_an_api])
    finally:
        if an_api_dies:
            eventually(deployment.apis[1].start().is_up)

    games = [
        each
        for each in north.all_items("/v1/games")
        if terms["rules"].items() < each["rules"].items()
    ]
    kept = [(seat["reserved_for"], game["id"]) for game in games for seat in game["seats"]]
    assert len(games) == 100
    assert sorted(kept) == sorted(zip((player.id for player in players), found, strict=True))
