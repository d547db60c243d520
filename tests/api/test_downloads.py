"""A download that is cut off is an error for every reader."""

import http.client
import json
import os
import signal
import socket
import sqlite3
from contextlib import closing, suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rommi.api.http.downloads import _never_at_a_lines_end
from rommi.domain.store import Store
from tests.api.tables import id_of
from tests.client import Client
from tests.nginx import Nginx
from tests.server import Server, eventually, rommi

GAMES = 6


@pytest.fixture(scope="module")
def archived(tmp_path_factory):
    """A server whose games are all archived, and their ids in the order of their ends."""
    server = Server(tmp_path_factory.mktemp("downloads"), ARCHIVE_AFTER_SECONDS=0)
    try:
        server.host = host = server.start().player()
        paths = [host.create(["bot:greedy"] * 2, rules={"deals": 2}) for _ in range(GAMES)]
        with closing(Store(server.redis_url)) as store:
            eventually(lambda: all(store.log.is_archived(id_of(path)) for path in paths))
        records = host.request("GET", "/v1/records").raw.splitlines()
        yield server, [json.loads(record)["game"] for record in records]
    finally:
        server.kill()


@pytest.fixture(scope="module")
def proxy(archived, tmp_path_factory):
    with Nginx(tmp_path_factory.mktemp("nginx"), archived[0].url) as nginx:
        yield nginx


@pytest.fixture
def last_game_lost(archived):
    """The archive fails in the middle of a download."""
    server, games = archived
    with closing(sqlite3.connect(server.data / "archive.sqlite", isolation_level=None)) as archive:
        archive.execute("UPDATE blocks SET game = 'away' WHERE game = ?", games[-1:])
        yield
        archive.execute("UPDATE blocks SET game = ? WHERE game = 'away'", games[-1:])


def test_a_whole_download_passes_through_nginx(proxy):
    verified = rommi("verify", f"{proxy.url}/v1/records", "--json")

    assert (verified.returncode, len(verified.stdout.splitlines())) == (0, GAMES)


def test_a_failing_archive_is_an_error_behind_nginx(proxy, last_game_lost):
    with pytest.raises(ConnectionError):
        Client(proxy.url).request("GET", "/v1/records")
    assert rommi("verify", f"{proxy.url}/v1/records").returncode == 2


def test_a_failing_archive_resets_a_connection_of_http_1_0(archived, last_game_lost):
    with socket.create_connection(("127.0.0.1", archived[0].port)) as connection:
        connection.sendall(b"GET /v1/records HTTP/1.0\r\n\r\n")
        with connection.makefile("rb") as reply, pytest.raises(ConnectionResetError):
            reply.read()


def test_an_export_is_an_error_if_the_archive_fails(archived, last_game_lost):
    """Whether it has begun by then depends on the length of the earlier games."""
    server, _ = archived
    with suppress(ConnectionError):
        reply = Client(server.url, server.host.token).request("GET", "/v1/players/me/export")
        assert reply.code == "store_unavailable"


def test_a_killed_api_is_an_error_behind_nginx(archived, proxy):
    server, _ = archived
    with closing(http.client.HTTPConnection("127.0.0.1", proxy.port)) as connection:
        api, host = max(server.children("http_server")), server.player()
        for path in [host.create(["bot:greedy"] * 2, rules={"deals": 20}) for _ in range(10)]:
            host.wait_for_end(path)
        connection.request("GET", "/v1/records?played=true")
        reply = connection.getresponse()
        os.kill(api, signal.SIGKILL)

        with pytest.raises(http.client.IncompleteRead):
            reply.read()


@settings(derandomize=True)
@given(st.lists(st.lists(st.integers(), min_size=1), min_size=1))
def test_what_has_been_sent_parses_only_at_the_end(records):
    """So a proxy that hides the reset still cannot make a download look whole."""
    pieces = [
        piece
        for events in records
        for piece in (b'{"events":', json.dumps(events).encode(), b',"signature":{}}', b"\n")
    ]

    *early, _ = sent = list(_never_at_a_lines_end(iter(pieces)))

    assert b"".join(sent) == b"".join(pieces)
    for count in range(1, len(early) + 1):
        with pytest.raises(json.JSONDecodeError):
            json.loads(b"".join(early[:count]).splitlines()[-1])
