"""Every version opens what earlier ones stored. No worker runs here, so time changes nothing."""

import json
import stat
from contextlib import closing
from itertools import product

import pytest

from rommi.domain.audit import SigningKey, read_keys, read_records, verify
from rommi.domain.game import VARIANTS
from rommi.domain.ratings import SIGMA
from rommi.domain.store import Store
from rommi.server.data.data_folder import DataFolder
from rommi.server.data.private_redis import PrivateRedis
from tests.client import Client
from tests.fixtures.release import FIRST, RELEASES
from tests.fixtures.replies import ask, without_cursor
from tests.fixtures.stopped import Stopped, id_in, succeeds
from tests.server import ROMMI, Process, eventually

OF_RATINGS = {"rated", "ratings", "games", "wins"}

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda each: each.folder.name)


@pytest.fixture(params=["data folder", "backup"])
def location(request, release, tmp_path):
    data = tmp_path / "data"
    if request.param == "backup":
        succeeds("restore", release.backup, "--data", data)
    else:
        release.copy_to(data)
    with Stopped(data) as opened:
        yield opened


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
def test_it_gives_the_replies_that_it_gave(release, location):
    client = location.client()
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

    for sent in release.facts["requests"]:
        client.token = release.facts["tokens"][sent["player"]]
        now = as_known_then(client.post(**sent["request"]), sent["reply"])
        assert without_ratings(now) == without_ratings(sent["reply"])

    assert location.client(release.facts["offered_token"]).get("/v1/players/me")["name"] == "南"
    assert ", 0 wrong." in succeeds("audit", "--data", location.data)


@each_release
def test_its_unfinished_game_plays_on(release, location):
    north = location.client(release.facts["tokens"]["north"])
    path = f"/v1/games/{release.facts['games']['active']}"

    for _ in range(2):
        while (game := north.get(path))["legal_moves"]:
            north.move(path, game["legal_moves"][0])
        location.work_on(path)
        assert north.get(path)["version"] > game["version"]
    north.move(path, {"type": "resign"})
    location.work_on(path)

    assert verify(north.get(f"{path}/record"), north.get("/v1/keys")).ok


@each_release
def test_its_records_verify(release):
    records, keys = release.folder / "records.ndjson", release.folder / "keys.json"

    verdicts = succeeds("verify", records, "--keys", keys, "--json").splitlines()

    assert len(verdicts) == len(records.read_bytes().splitlines()) > 5
    assert all(json.loads(each)["ok"] and json.loads(each)["signed_by"] for each in verdicts)


@each_release
def test_its_records_are_served_as_they_were_signed(release, tmp_path):
    with (
        release.opened_in(tmp_path / "data") as location,
        (release.folder / "records.ndjson").open("rb") as file,
    ):
        assert ask(location.client(), "/v1/records") == list(read_records(file))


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
    north.move(path := north.create(), {"type": "resign"})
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
            north.move(path := north.create(), {"type": "resign"})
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


@each_release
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


@each_release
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


@pytest.mark.parametrize("release", RELEASES[1:], ids=lambda each: each.folder.name)
def test_its_review_is_read(release, location):
    assert location.client().get(f"/v1/games/{release.facts['games']['gin']}/review")["decisions"]
