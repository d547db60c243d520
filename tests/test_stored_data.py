"""Every version opens what earlier ones stored. No worker runs here, so time changes nothing."""

import json
import stat
from contextlib import closing

import pytest

from rommi.domain.audit import SigningKey, read_keys, read_records, verify
from rommi.domain.game import VARIANTS
from rommi.domain.store import Store
from rommi.server.data.data_folder import DataFolder
from rommi.server.data.private_redis import PrivateRedis
from tests.client import Client
from tests.fixtures.release import FIRST, RELEASES
from tests.fixtures.replies import ask
from tests.fixtures.stopped import Stopped, succeeds
from tests.server import ROMMI, Process, eventually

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


@each_release
def test_it_gives_the_replies_that_it_gave(release, location):
    client = location.client()
    for name, replies in release.replies.items():
        client.token = release.facts["tokens"].get(name)
        for path, then in replies.items():
            assert as_known_then(ask(client, path), then) == then, (name, path)

    for sent in release.facts["requests"]:
        client.token = release.facts["tokens"][sent["player"]]
        assert as_known_then(client.post(**sent["request"]), sent["reply"]) == sent["reply"]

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


def test_a_server_adds_earlier_games_to_the_newer_indexes_by_itself(start_server, tmp_path):
    FIRST.copy_to(tmp_path / "data")
    with Stopped(tmp_path / "data") as location:
        north = location.client(FIRST.facts["tokens"]["north"])
        (rating, *_) = north.get("/v1/players/me")["ratings"]

    server = start_server(tmp_path)

    north = Client(server.url, north.token)
    route = f"/v1/players/me/ratings?variant={rating['variant']}"
    history = eventually(lambda: north.get(route)["items"])
    assert history[-rating["games"]]["rating"] == rating["rating"]
    with closing(Store(server.redis_url)) as store:
        eventually(lambda: not store.server.needs_rebuild())


@each_release
def test_a_rebuild_keeps_the_ratings_that_its_games_gave(release, location):
    def boards():
        return [location.client().get("/v1/leaderboard", variant=each) for each in VARIANTS]

    before = boards()

    succeeds("rebuild", "--data", location.data)

    assert boards() == before
    assert all(board["items"] for board in before)


@pytest.mark.parametrize("release", RELEASES[1:], ids=lambda each: each.folder.name)
def test_its_review_is_read(release, location):
    assert location.client().get(f"/v1/games/{release.facts['games']['gin']}/review")["decisions"]
