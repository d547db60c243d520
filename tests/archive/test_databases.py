"""The archive in databases as operators set them up, and as they query them."""

import socket
import sqlite3
import struct
import threading
from contextlib import closing

import pytest

from rommi.domain.archive import ArchiveLocation, engines, schema
from rommi.server.startup import check_archive
from tests.archiving import archive_all, archived
from tests.fixtures.release import RELEASES
from tests.fixtures.stopped import Stopped, id_in, refusal


def won_and_archived(location):
    path = location.won(location.player("north"), location.player("south"))
    archive_all(location)
    assert id_in(path) in archived(location)
    return location.client().get(path)


@pytest.mark.parametrize("migrated_by", ["the start", "an archiver"])
def test_sqlite_has_times_as_the_api_writes_them_also_in_an_old_archive(tmp_path, migrated_by):
    with (
        RELEASES[1].opened_in(tmp_path / "data") as location,
        closing(sqlite3.connect(location.data / "archive.sqlite")) as db,
    ):
        if migrated_by == "the start":
            check_archive(location.store, location.store.log.archive.location)
        else:
            won_and_archived(location)

        assert db.execute("SELECT schema_version FROM rommi_archive").fetchall() == [
            (schema.VERSION,)
        ]
        assert archived(location)
        for game_id in archived(location):
            first, *_, last = location.client().events(f"/v1/games/{game_id}")
            query = "SELECT game FROM games WHERE created_at = ? AND ended_at BETWEEN ? AND ?"
            assert (game_id,) in db.execute(query, [first["at"], last["at"], last["at"]]).fetchall()


def test_games_move_to_a_sqlite_file_with_a_write_ahead_log_and_a_reader(tmp_path):
    with Stopped(tmp_path) as location:
        won_and_archived(location)
        with closing(sqlite3.connect(tmp_path / "archive.sqlite")) as db:
            assert db.execute("PRAGMA journal_mode = wal").fetchall() == [("wal",)]
            db.execute("SELECT * FROM games").fetchall()

            won_and_archived(location)

            assert db.execute("SELECT count(*) FROM games").fetchall() == [(2,)]


def test_a_postgresql_database_in_sql_ascii_works(tmp_path, postgres):
    url = postgres.new_database("ENCODING 'SQL_ASCII' TEMPLATE template0")

    with Stopped(tmp_path, archive_url=url) as location:
        assert won_and_archived(location)["status"] == "finished"


@pytest.mark.parametrize(
    ("set_to", "used"),
    [("off", "on"), ("local", "on"), ("remote_write", "on"), ("remote_apply", "remote_apply")],
)
def test_a_commit_is_at_least_synchronous(postgres, set_to, used):
    where = ArchiveLocation.parse(f"{postgres.url}?options=-csynchronous_commit%3D{set_to}")
    engine = engines.engine_for(where)

    with engines.connected(engine, where) as connection, engines.transaction(connection, where):
        assert connection.exec_driver_sql("SHOW synchronous_commit").scalar() == used
    engine.dispose()


def test_a_name_that_pgbouncer_does_not_know_is_a_mistake_in_the_url(stopped):
    def answer_as_pgbouncer():
        with listener.accept()[0] as client:
            client.recv(1000)
            fields = b"SFATAL\0C08P01\0Mno such database: romi\0\0"
            client.sendall(b"E" + struct.pack(">I", 4 + len(fields)) + fields)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=answer_as_pgbouncer, daemon=True).start()
        address = f"127.0.0.1:{listener.getsockname()[1]}"
        url = f"postgresql://rommi@{address}/romi?sslmode=disable&gssencmode=disable"

        line = refusal("audit", "--data", stopped.data, ARCHIVE_URL=url)

    assert line.endswith("no such database: romi. Check ROMMI_ARCHIVE_URL.")
