"""Real servers, whose workers move games as soon as they have ended."""

import sqlite3
import subprocess
import sys
import threading
from contextlib import closing

from structlog.testing import capture_logs

from rommi.domain.archive import ArchiveLocation
from rommi.domain.audit import verify
from rommi.domain.store import Store
from rommi.server.data.data_folder import DataFolder
from rommi.server.data.private_redis import PrivateRedis
from rommi.server.startup import check_archive
from tests.deployment import RedisServer, metrics_of
from tests.fixtures.release import FIRST
from tests.fixtures.stopped import id_in, refusal
from tests.server import ROMMI, Process, eventually, rommi

SHORT = {"deals": 2, "max_turns": 10}


def played_and_archived(server, player):
    """The API has never seen its end, so it has to read the archive."""
    path = player.create(["bot:greedy", "bot:random"], rules=SHORT)
    with closing(Store(server.redis_url)) as store:
        eventually(lambda: store.log.is_archived(id_in(path)))
    return path


def assert_only_archived_games_wait(north, live, archived):
    """A move is answered while a request for the archive still waits."""
    replies = []
    asking = threading.Thread(
        target=lambda: replies.append(north.new_connection().request("GET", archived))
    )
    asking.start()
    answered = 0
    while asking.is_alive():
        north.get(live)
        answered += 1
        asking.join(0.05)
    assert (replies[0].status, replies[0].code) == (503, "store_unavailable")
    assert answered > 2
    north.move(live, {"type": "resign"})
    assert north.wait_for_end(live)["end_reason"] == "resigned"


def assert_verifies(client, path):
    eventually(lambda: client.request("GET", path).status == 200)
    assert verify(client.get(f"{path}/record"), client.get("/v1/keys")).ok


def test_serve_archives_into_its_folder_and_refuses_to_start_without_it(start_server, tmp_path):
    FIRST.copy_to(tmp_path / "data")
    server = start_server(tmp_path, ARCHIVE_AFTER_SECONDS=0)
    north, file = server.player(), server.data / "archive.sqlite"
    live, archived = north.create(), played_and_archived(server, north)
    with closing(Store(server.redis_url)) as store:
        eventually(lambda: store.log.is_archived(FIRST.facts["games"]["gin"]))
    assert_verifies(north, f"/v1/games/{FIRST.facts['games']['gin']}")

    with closing(sqlite3.connect(file, timeout=60)) as operator:
        operator.execute("BEGIN EXCLUSIVE")
        assert_only_archived_games_wait(north, live, archived)

    assert_verifies(north, archived)
    eventually(lambda: metrics_of(north)["rommi_unarchived_games"] == 0)
    assert server.stop() == 0
    assert [line for line in server.log_lines() if line["level"] == "error"] == []
    file.unlink()
    refused = rommi("serve", "--port", 0, "--data", server.data)
    assert (refused.returncode, len(refused.stderr.splitlines())) == (1, 1)
    assert "is missing or empty" in refused.stderr


def test_games_are_played_archived_and_read_on_postgresql(start_server, postgres, tmp_path):
    with RedisServer(tmp_path) as redis:
        settings = {"REDIS_URL": redis.url, "ARCHIVE_URL": postgres.new_database()}
        server = start_server(**settings, ARCHIVE_AFTER_SECONDS=0)
        north = server.player()
        assert_verifies(north, played_and_archived(server, north))
        live, archived = north.create(), played_and_archived(server, north)

        with postgres.paused():
            assert_only_archived_games_wait(north, live, archived)
        assert_verifies(north, archived)
        with postgres.killed():
            assert north.request("GET", f"{archived}/record").status == 503
            assert "Cannot use the archive" in refusal("audit", **settings)
            with closing(Store(redis.url)) as store, capture_logs() as logged:
                check_archive(store, ArchiveLocation.parse(settings["ARCHIVE_URL"]))
            assert [line["event"] for line in logged] == ["archive_unavailable"]
        assert_verifies(north, archived)
        assert_verifies(north, played_and_archived(server, north))

        assert not (server.data / "archive.sqlite").exists()
        assert [line for line in server.log_lines() if line["level"] == "error"] == []
        refused = rommi("worker", REDIS_URL=redis.url)
        assert (refused.returncode, len(refused.stderr.splitlines())) == (1, 1)
        assert "Set ROMMI_ARCHIVE_URL" in refused.stderr


def test_a_worker_on_its_own_moves_the_first_releases_games_with_no_rebuild(tmp_path):
    with FIRST.opened_in(tmp_path / "data") as location:
        urls = {
            "REDIS_URL": PrivateRedis(DataFolder(location.data)).url,
            "ARCHIVE_URL": location.store.log.archive.location.url,
        }
        line = [*ROMMI, "worker", "--no-dispatcher", "--data", location.data]
        worker = Process(line, tmp_path / "log", **urls, ARCHIVE_AFTER_SECONDS=0)
        location.callback(worker.start().kill)

        eventually(lambda: location.store.log.is_archived(FIRST.facts["games"]["gin"]))

        assert location.store.data_version.needs_rebuild()


def test_no_part_imports_sqlalchemy_in_order_to_start():
    modules = "rommi.cli.commands.serve, rommi.server.processes.worker, rommi.server.http.wiring"
    code = f"import sys, {modules}; sys.exit('sqlalchemy' in sys.modules)"

    assert subprocess.run([sys.executable, "-P", "-c", code]).returncode == 0
