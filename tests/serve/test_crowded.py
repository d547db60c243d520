"""An API that has more clients than it may open files."""

import socket
from contextlib import ExitStack

from tests.client import Client
from tests.deployment import Api
from tests.server import eventually

FILES = 256


def test_those_who_are_too_many_are_told_so_and_the_others_play_on(server, tmp_path, request):
    api = Api(tmp_path / "api.log", REDIS_URL=server.redis_url, RATE_LIMIT="off")
    api.command[:0] = ["sh", "-c", f'ulimit -n {FILES} && exec "$@"', "sh"]
    request.addfinalizer(api.start().kill)
    eventually(api.is_up)
    north = Client(api.url).sign_up("north")

    with ExitStack() as crowd:
        for _ in range(FILES + 50):
            crowd.enter_context(socket.create_connection(("127.0.0.1", api.port)))

        reply = Client(api.url).request("GET", "/v1/games")
        assert (reply.status, reply.code, reply.headers["Retry-After"]) == (503, "busy", "1")
        assert north.get(north.create(["me", "open"]))["status"] == "open"

    eventually(api.is_up)
    assert "Traceback" not in api.log.read_text()
    assert [line for line in api.log_lines() if line["level"] == "error"] == []
