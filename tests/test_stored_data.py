"""Every version opens what earlier ones stored. No worker runs here, so time changes nothing."""

import json
import stat
from contextlib import closing
from itertools import product

import pytest

from rommi.domain.audit import SigningKey, read_keys, read_records, verify
from rommi.domain.game import VARIANTS
from rommi.domain.ratings import SIGMA
from rommi.domain.services.tournaments import Tournaments
from rommi.domain.store import Store
from rommi.domain.store.data_version import INDEX_VERSION
from rommi.domain.tournament.commands import Start
from rommi.server.data.data_folder import DataFolder
from rommi.server.data.private_redis import PrivateRedis
from tests.client import Client
from tests.fixtures.release import FIRST, RELEASES
from tests.fixtures.replies import ask, without_cursor
from tests.fixtures.stopped import Stopped, id_in, succeeds
from tests.server import ROMMI, Process, eventually
from tests.tournaments import open_games, win_by_resignation

OF_RATINGS = {"rated", "ratings", "games", "wins"}
ME, NO_SCOPE, RESIGN = "/v1/players/me", "insufficient_scope", {"type": "resign"}


def each_of(releases):
    return pytest.mark.parametrize("release", releases, ids=lambda each: each.folder.name)


def is_outdated(release):
    return release.facts.get("index_version", 0) < INDEX_VERSION


each_release, each_outdated = each_of(RELEASES), each_of([*filter(is_outdated, RELEASES)])
since_0_2, since_0_3 = each_of(RELEASES[1:]), each_of(RELEASES[2:])


@pytest.fixture(params=["data folder", "backup"])
def source(request):
    return request.param


def opened(release, source, data):
    if source == "data folder":
        return release.opened_in(data)
    succeeds("restore", release.backup, "--data", data)
    return Stopped(data)


@pytest.fixture(scope="module")
def _locations():
    locations = {}
    yield locations
    for each in locations.values():
        each.close()


@pytest.fixture
def location(_locations, release, source, tmp_path):
    """Tests share it, so each leaves alone the games, tournaments and codes of the others."""
    if (key := (release.folder, source)) not in _locations:
        _locations[key] = opened(release, source, tmp_path / "data")
    return _locations[key]


@pytest.fixture
def untouched(release, source, tmp_path):
    with opened(release, source, tmp_path / "data") as location:
        yield location


def players_in(location, release):
    return {name: location.client(token) for name, token in release.facts["tokens"].items()}


def game_in(release, name):
    return f"/v1/games/{release.facts['games'][name]}"


def tournament_in(release, name):
    return f"/v1/tournaments/{release.facts['tournaments'][name]}"


def as_known_then(now, then):
    """A reply without the fields that later versions have added."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {name: as_known_then(now[name], then[name]) for name in then if name in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return [as_known_then(*pair) for pair in zip(now, then, strict=True)]
    return now


def without_ratings(reply):
    """Each version rates games by its own rule. These fields only have to be there."""
    if isinstance(reply, list):
        return [without_ratings(each) for each in reply]
    if not isinstance(reply, dict):
        return reply
    return {name: name in OF_RATINGS or without_ratings(each) for name, each in reply.items()}


@each_release
def test_it_gives_the_replies_that_it_gave(release, untouched):
    client = untouched.client()
    for name, replies in release.replies.items():
        client.token = release.facts["tokens"].get(name)
        for path, then in replies.items():
            then = [*map(without_cursor, then)]
            now = as_known_then(ask(client, path), then)
            if "/leaderboard" in path or "/ratings" in path:
                pairs = product(now[0]["items"], then[0]["items"])
                assert all(new.keys() >= old.keys() for new, old in pairs), (name, path)
            elif "/record" in path or "/events" in path:
                assert now == then, (name, path)
            else:
                assert without_ratings(now) == without_ratings(then), (name, path)

    with (release.folder / "records.ndjson").open("rb") as file:
        assert ask(untouched.client(), "/v1/records") == list(read_records(file))

    for sent in release.facts["requests"]:
        client.token = release.facts["tokens"][sent["player"]]
        now = as_known_then(client.post(**sent["request"]), sent["reply"])
        assert without_ratings(now) == without_ratings(sent["reply"])

    assert untouched.client(release.facts["offered_token"]).get("/v1/players/me")["name"] == "南"
    assert ", 0 wrong." in succeeds("audit", "--data", untouched.data)


@each_release
def test_its_unfinished_game_plays_on(release, location):
    north = location.client(release.facts["tokens"]["north"])
    path = game_in(release, "active")

    for _ in range(2):
        while (game := north.get(path))["legal_moves"]:
            north.move(path, game["legal_moves"][0])
        location.work_on(path)
        assert north.get(path)["version"] > game["version"]
    north.move(path, RESIGN)
    location.work_on(path)

    assert verify(north.get(f"{path}/record"), north.get("/v1/keys")).ok


@each_release
def test_its_records_verify(release):
    records, keys = release.folder / "records.ndjson", release.folder / "keys.json"

    verdicts = succeeds("verify", records, "--keys", keys, "--json").splitlines()

    assert len(verdicts) == len(records.read_bytes().splitlines()) > 5
    assert all(json.loads(each)["ok"] and json.loads(each)["signed_by"] for each in verdicts)


@each_release
def test_its_signing_key_is_read(release):
    key = SigningKey.from_text((release.folder / "folder/signing.key").read_text())

    with (release.folder / "keys.json").open("rb") as file:
        assert read_keys(file) == {key.key_id: key.public_key}


def test_the_signing_key_is_its_owners_alone_and_survives_a_restart(start_server):
    server = start_server()
    key_file, keys = server.data / "signing.key", server.spectator().get("/v1/keys")
    assert stat.S_IMODE(key_file.stat().st_mode) == 0o600

    server.kill()
    north = server.start().player()
    north.move(path := north.create(), RESIGN)
    north.wait_for_end(path)

    signer = verify(north.get(f"{path}/record"), keys).signed_by
    assert signer == SigningKey.from_text(key_file.read_text()).key_id
    assert north.get("/v1/keys") == keys


def test_workers_share_a_new_key_and_old_records_still_verify(tmp_path):
    key, homes = SigningKey.generate(), [tmp_path / "one", tmp_path / "other"]
    with FIRST.opened_in(tmp_path / "data") as location:
        location.delete("rommi:*:due:*")  # Or the workers would end the games whose time is up.
        north, url = location.player("north"), PrivateRedis(DataFolder(location.data)).url
        for home in homes:
            north.move(path := north.create(), RESIGN)
            line = [*ROMMI, "worker", "--data", home]
            worker = Process(line, tmp_path / "log", REDIS_URL=url, SIGNING_KEY=key.to_text())
            location.callback(worker.start().kill)
            eventually(lambda path=path: north.get(path)["status"] == "finished")
            worker.kill()
        records, keys = ask(north, "/v1/records"), north.get("/v1/keys")

    (old_key,) = {each["key_id"] for each in keys["items"]} - {key.key_id}
    assert [verify(each, keys).signed_by for each in records] == [old_key] * 7 + [key.key_id] * 2
    assert not any(home.exists() for home in homes)


def ratings_in(client, release):
    """The leaderboards, and the history of each player in each variant."""
    found = {each: client.get("/v1/leaderboard", variant=each)["items"] for each in VARIANTS}
    for (name, token), variant in product(release.facts["tokens"].items(), VARIANTS):
        client.token = token
        found[name, variant] = client.get("/v1/players/me/ratings", variant=variant)["items"]
    return found


@each_outdated
def test_a_server_rates_earlier_games_again_by_itself(release, start_server, tmp_path):
    with release.opened_in(tmp_path / "data") as location:
        assert location.store.data_version.needs_rebuild()

    server = start_server(tmp_path)

    with closing(Store(server.redis_url)) as store:
        eventually(lambda: not store.data_version.needs_rebuild())
    (north,) = Client(server.url).all_items("/v1/players", name="NOR")
    assert north["id"] in release.facts["tokens"]["north"]
    found = ratings_in(Client(server.url), release)
    entries = [each for key in found.keys() - VARIANTS for each in found[key]]
    assert all(each["opponents"] and (each["change"] or each["reason"]) for each in entries)
    assert entries
    assert {each["sigma"] for variant in VARIANTS for each in found[variant]} == {SIGMA}


@each_outdated
def test_games_are_rated_on_top_of_its_standings_until_a_rebuild(release, tmp_path):
    with release.opened_in(tmp_path / "data") as location:
        north, south = (
            location.client(release.facts["tokens"][each]) for each in ("north", "south")
        )
        path = location.won(north, south)

        assert ratings_in(location.client(), release)["north", "rummy"][0]["game"] == id_in(path)


@each_release
def test_a_rebuild_and_a_restore_give_the_same_ratings(release, tmp_path):
    succeeds("restore", release.backup, "--data", tmp_path / "restored")
    with release.opened_in(tmp_path / "data") as rebuilt, Stopped(tmp_path / "restored") as other:
        succeeds("rebuild", "--data", rebuilt.data)

        found = ratings_in(rebuilt.client(), release)

        assert found == ratings_in(other.client(), release)
        assert any(found.values())


@since_0_2
def test_its_review_is_read(release, location):
    assert location.client().get(f"{game_in(release, 'gin')}/review")["decisions"]


@since_0_3
def test_it_is_indexed_or_asks_for_a_rebuild(release, source, location):
    needs_rebuild = location.store.data_version.needs_rebuild()

    assert needs_rebuild == (source == "data folder" and is_outdated(release))
    assert needs_rebuild or len(location.client().all_items("/v1/players", name="WES")) == 1


@since_0_3
@pytest.mark.parametrize("variant", ["rummy500", "romme", "indian"])
def test_its_later_variants_play_on(release, location, variant):
    north, east, south, _ = players_in(location, release).values()
    path = game_in(release, f"active {variant}")
    player = north if north.get(path)["legal_moves"] else east
    if variant == "indian":
        assert south.get(path)["seats"][2]["out"]
    else:
        assert player.get(f"{path}/guide")["duty"]

    while moves := player.get(path)["legal_moves"]:
        player.move(path, moves[0])
    location.work_on(path)
    north.move(path, RESIGN)
    location.work_on(path)

    assert verify(north.get(f"{path}/record"), north.get("/v1/keys")).ok


@since_0_3
def test_its_open_tournament_takes_its_code_and_starts(release, location):
    north, east, *_ = players_in(location, release).values()
    path = tournament_in(release, "open")

    assert east.request("POST", f"{path}/join", {"entry_code": "red"}).code == "entry_code_needed"
    east.post(f"{path}/join", {"entry_code": release.facts["entry_code"]})
    # The route would wait for a worker.
    Tournaments(location.store).execute(id_in(path), Start(north.get(ME)["id"]))
    location.work_on(path)

    (game,) = open_games(north.get(path))
    assert east.get(game)["status"] == "open"


@since_0_3
def test_its_running_tournament_plays_to_the_end(release, location, tmp_path):
    players = {each.get(ME)["id"]: each for each in players_in(location, release).values()}
    path, spectator = tournament_in(release, "running"), location.client()

    for _ in range(3):
        ((game, (winner, loser)),) = open_games(spectator.get(path)).items()
        if spectator.get(game)["status"] == "open":
            win_by_resignation(game, players[winner], players[loser])
        else:
            players[loser].move(game, RESIGN)
        location.work_on(game)
        location.work_on(path)

    assert spectator.get(path)["end_reason"] == "completed"
    records = ask(spectator, f"{path}/record") + ask(
        spectator, f"/v1/records?tournament={id_in(path)}"
    )
    (tmp_path / "records").write_text("\n".join(map(json.dumps, records)))
    assert_is_proved(id_in(path), tmp_path / "records")


def assert_is_proved(tournament_id, *arguments):
    verdicts = map(json.loads, succeeds("verify", *arguments, "--json").splitlines())
    (verdict,) = (each for each in verdicts if each.get("tournament") == tournament_id)
    assert verdict["ok"]
    assert not verdict["missing_games"]


@since_0_3
def test_its_finished_tournament_verifies(release):
    files = (release.folder / each for each in ("tournament.json", "records.ndjson"))
    keys = release.folder / "keys.json"

    assert_is_proved(release.facts["tournaments"]["finished"], *files, "--keys", keys)


@since_0_3
@pytest.mark.parametrize(
    ("game", "names"), [("renamed", {"earlier", "南"}), ("sought", {"banned", "Deleted player"})]
)
def test_its_records_keep_an_earlier_name_and_not_a_deleted_one(release, location, game, names):
    record = location.client().get(f"{game_in(release, game)}/record")

    assert {each["player"]["name"] for each in record["events"] if "player" in each} == names


@since_0_3
def test_its_tokens_keep_their_scopes(release, location):
    reader, app = (location.client(release.facts[each]) for each in ("reading_token", "app_token"))

    assert reader.get(ME)["name"] == "north"
    assert reader.request("POST", "/v1/games", {"seats": ["me", "open"]}).code == NO_SCOPE
    assert app.create(["me", "open"])
    assert app.request("GET", f"{ME}/tokens").code == NO_SCOPE


@since_0_3
def test_its_recovery_code_lets_its_player_in(release, location):
    body = {"code": release.facts["recovery_code"], "label": "new phone"}

    token = location.client().post("/v1/tokens", body, expect=201)["token"]

    assert location.client(token).get(ME)["name"] == "Zoë 🂡"


@since_0_3
def test_its_block_holds(release, location):
    north, *_, west = players_in(location, release).values()
    seats = ["me", f"player:{north.get(ME)['id']}"]

    assert west.request("POST", "/v1/games", {"seats": seats}).code == "invitation_refused"
