"""The example of docs/add-a-variant.md: installed, played, taken away, and put back."""

import json
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from types import SimpleNamespace

import pytest

from rommi.domain.store import keys
from tests import spec
from tests.api.tables import DRAW, RESIGN, id_of, resigned
from tests.archiving import archive_all
from tests.fixtures.stopped import Stopped, command, succeeds
from tests.knock_rummy import FOLDER
from tests.server import Server, eventually, rommi

UNKNOWN = "Unknown variant 'knock'"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A folder with the package. This process never has it on its path."""
    folder = tmp_path_factory.mktemp("site")
    offline = ["--no-index", "--no-build-isolation", "--disable-pip-version-check"]
    pip = [sys.executable, "-m", "pip", "install", "-q", *offline, "--target", folder, FOLDER]
    subprocess.run(pip, check=True)
    return folder


@pytest.fixture(scope="module", autouse=True)
def any_rule_in_replies():
    """The committed spec, which replies are held against, lacks the package's rule."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(spec.spec()["components"]["schemas"], "Rules", {"type": "object"})
        spec._validator.cache_clear()
        yield
    spec._validator.cache_clear()


def start_with(site, server):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(site))
        return server.start()


def errors_of(server):
    return [line for line in server.log_lines() if line["level"] == "error"]


def knock_or_else(game):
    return max(game["legal_moves"], key=lambda move: move["type"] == "knock")


@pytest.fixture(scope="module")
def club(site, tmp_path_factory):
    """A stopped server that had the package: games of bots, a rated one, and two unfinished."""
    server = Server(folder := tmp_path_factory.mktemp("club"))
    try:
        north, south = start_with(site, server).player("north"), server.player("south")
        offered = north.get("/v1/variants")["items"]
        seats = ["me", "bot:random", "bot:greedy", "bot:expert"]
        with_bots = north.create(seats, variant="knock", rules={"deals": 2, "wait": 8})
        north.play_out(with_bots, knock_or_else)
        (folder / "record.json").write_bytes(north.request("GET", f"{with_bots}/record").raw)
        rated, gin = (north.create(["me", "open"], variant=each) for each in ("knock", "gin"))
        for path in (rated, gin):
            south.post(f"{path}/join")
            resigned(south, path)
        eventually(lambda: len(north.get("/v1/players/me")["ratings"]) == 2)
        waiting = north.create(["me", "open"], variant="knock")
        timed = north.create(variant="knock", rules={"turn_seconds": 3}, practice={"dealer": 1})
    finally:
        server.kill()
    assert errors_of(server) == []
    return SimpleNamespace(**locals())


def test_it_is_offered_and_its_record_verifies(club, site, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(site))

    verified = rommi("verify", club.folder / "record.json")

    assert (club.offered[-1]["title"], club.offered[-1]["max_seats"]) == ("Knock Rummy", 4)
    assert (verified.returncode, "Knock Rummy" in verified.stdout) == (0, True)


def test_the_package_may_be_imported_before_rommi(site, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(site))
    program = "import knock_rummy; from rommi.domain import Table; print(Table('knock'))"

    shown = subprocess.check_output([sys.executable, "-P", "-c", program], text=True)

    assert shown.startswith("Knock Rummy")


def test_a_broken_package_stops_the_server_with_one_line(site, tmp_path, monkeypatch):
    (tmp_path / "knock_rummy.py").write_text("KnockRummy = None")
    monkeypatch.setenv("PYTHONPATH", f"{tmp_path}:{site}")

    done = rommi("serve", "--port", 0, "--data", tmp_path / "data")

    assert done.returncode == 1
    assert done.stderr.splitlines()[-1].startswith("Error: The package knock-rummy is broken")
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize("name", ["verify", "replay", "review", "export"])
def test_without_it_a_record_is_neither_right_nor_wrong(club, tmp_path, name):
    if name == "export":
        pytest.importorskip("pyarrow")
    output = [tmp_path / "positions.parquet"] * (name == "export")

    result = command(name, club.folder / "record.json", *output)

    assert (result.exit_code, UNKNOWN in result.stderr) == (2, True)


def test_without_it_the_operator_loses_nothing(club, tmp_path):
    with Stopped(club.server.data) as old, Stopped(tmp_path / "new") as new:
        ratings, lists = ratings_in(old), old.contents("rommi:{*}:list:*")
        audit = command("audit", "--data", old.data)
        assert (audit.exit_code, audit.stdout.count(UNKNOWN)) == (2, 4)
        assert "1 finished and signed, 0 right so far, 0 wrong" in audit.stdout
        assert id_of(club.rated) in succeeds("admin", "show", "north", "--data", old.data)
        assert UNKNOWN in command("admin", "abort", id_of(club.timed), "--data", old.data).output

        archive_all(old)
        succeeds("rebuild", "--data", old.data)
        succeeds("backup", tmp_path / "backup.zip", "--data", old.data)
        succeeds("restore", tmp_path / "backup.zip", "--data", new.data)

        assert lists and b"rommi:{ratings}:board:knock" in ratings
        for each in (old, new):
            assert (ratings_in(each), each.contents("rommi:{*}:list:*")) == (ratings, lists)
        for game_id in old.store.log.game_ids():
            assert [*new.store.log.rows(game_id)] == [*old.store.log.rows(game_id)]
        with closing(sqlite3.connect(old.data / "archive.sqlite")) as archive:
            rules = archive.execute("SELECT rules FROM games WHERE variant = 'knock'")
            assert sorted(json.loads(each)["wait"] for (each,) in rules) == [4, 8]

        succeeds("admin", "ban", "south", "--data", new.data)
        assert [name for name, _ in new.store.ratings.board("knock", 0, 9)[0]] == [
            f"player:{club.north.id}"
        ]


def ratings_in(location):
    redis = location.redis
    found = {key: redis.hgetall(key) for key in (keys.RATINGS, keys.RATING_HISTORY)}
    return found | {key: redis.zrange(key, 0, -1) for key in redis.scan_iter(keys.leaderboard("*"))}


def test_its_games_wait_for_it_and_then_go_on(club, site):
    server, north = club.server, club.north
    try:
        server.start()
        for path in (club.rated, club.timed, club.waiting):
            for method, route, body in (
                *[("GET", each, None) for each in ("", "/events", "/stream", "/record", "/guide")],
                *[("POST", each, None) for each in ("/join", "/abort", "/rematch", "/review")],
                ("POST", "/moves", RESIGN),
            ):
                reply = north.request(method, path + route, body)
                assert (reply.code, UNKNOWN in reply.json["detail"]) == ("unknown_variant", True)
        assert [each["variant"] for each in north.all_items("/v1/games", player="me")] == ["gin"]
        assert len(north.request("GET", "/v1/records").raw.splitlines()) == 1
        assert len(north.get("/v1/players/me")["ratings"]) == 2
        assert club.south.request("DELETE", "/v1/players/me").status == 204
        eventually(lambda: server.logged("unknown_variant"))
        server.kill()
        with Stopped(server.data) as stopped:
            in_a_year = int(time.time() + 365 * 86400) * 1000
            assert id_of(club.timed) not in stopped.store.due.due_by("people", in_a_year, 9)

        start_with(site, server)

        eventually(lambda: north.events(club.timed)[-1]["type"] != "deal_started")
        assert "clock_restarted" in [each["type"] for each in north.events(club.timed)][:5]
        north.move(club.timed, DRAW)
        assert len(north.all_items("/v1/games", variant="knock")) == 4
    finally:
        server.kill()
    assert errors_of(server) == []
