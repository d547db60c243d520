import socket
import time
from itertools import count

import pytest

from tests.client import Client
from tests.server import Server, eventually

ORIGIN = "https://cards.example"
_households = count(1)


class Behind(Client):
    """A caller at an address of its own, as the one trusted proxy reports it."""

    def __init__(self, server, address=None):
        super().__init__(server.url)
        self.address = address or f"192.0.2.{next(_households)}"

    def _headers(self, more):
        return {"X-Forwarded-For": self.address} | super()._headers(more)


@pytest.fixture(scope="module")
def limited(tmp_path_factory):
    server = Server(
        tmp_path_factory.mktemp("limited"),
        RATE_LIMIT="on",
        LIMIT_PLAYER="40/400",
        LIMIT_SPECTATOR="5/50",
        LIMIT_SIGN_UPS="2/4",
        LIMIT_GAMES=2,
        LIMIT_STREAMS=2,
        TRUSTED_PROXIES=1,
        CORS_ORIGINS=ORIGIN,
        SLOW_CLIENT_SECONDS=1,
    )
    try:
        yield server.start()
    finally:
        server.kill()


def allowed_before_refusal(client, method, path, body=None, headers=None):
    for allowed in range(100):
        if (reply := client.request(method, path, body, headers)).status == 429:
            assert int(reply.headers["Retry-After"]) == reply.json["retry_after"] >= 1
            return allowed
    raise AssertionError("never refused")


def test_each_player_has_a_rate_of_their_own(limited):
    fast = Behind(limited).sign_up("fast")
    neighbour = Behind(limited, fast.address).sign_up("neighbour")

    assert allowed_before_refusal(fast, "GET", "/v1/players/me") == 40
    assert neighbour.get("/v1/players/me")


def test_spectators_and_wrong_tokens_are_counted_by_address(limited):
    spectator = Behind(limited)

    assert allowed_before_refusal(spectator, "GET", "/v1/games") == 5
    assert (
        allowed_before_refusal(Behind(limited), "GET", "/v1/keys", None, {"Authorization": "x"})
        == 5
    )
    assert spectator.get("/healthz")


def test_only_the_trusted_proxy_says_where_a_caller_is(limited):
    allowed_before_refusal(Behind(limited, "2001:db8::1"), "GET", "/v1/games")

    for disguise in ("198.51.100.7, 2001:db8::1", "2001:db8::2"):
        assert Behind(limited, disguise).request("GET", "/v1/games").status == 429


def test_after_retry_after_a_sign_up_is_allowed_again(limited):
    caller, body = Behind(limited), {"name": "many"}
    assert allowed_before_refusal(caller, "POST", "/v1/players", body) == 2

    time.sleep(int(caller.request("POST", "/v1/players", body).headers.get("Retry-After", 2)))

    assert caller.post("/v1/players", body, expect=201)


def test_unfinished_games_are_capped_but_retries_and_invitations_are_not(limited):
    north, south = (Behind(limited).sign_up(name) for name in ("north", "south"))
    invitation = south.create(["me", f"player:{north.id}"])
    new_game, key = {"seats": ["me", "open"]}, {"Idempotency-Key": "k"}
    first = north.create(["me", "open"])
    second = north.post("/v1/games", new_game, 201, key)

    assert north.post("/v1/games", new_game, 429)["limit"] == "games"
    assert north.post(f"{invitation}/join", None, 429)["limit"] == "games"
    assert north.post("/v1/games", new_game, 201, key) == second
    north.post(f"{first}/leave")
    north.wait_for_end(first)
    assert north.post(f"{invitation}/join")["status"] == "active"


def test_open_streams_are_capped_and_a_closed_one_frees_its_place(limited):
    north = Behind(limited).sign_up("north")
    path = north.create(["me", "open"])
    poll = f"{path}/events?after=2&wait=0.2"
    with north.stream(f"{path}/stream") as first:
        with north.stream("/v1/players/me/stream") as second:
            assert (first.status, second.status) == (200, 200)
            assert north.request("GET", f"{path}/stream").json["limit"] == "streams"
            assert north.request("GET", poll).json["limit"] == "streams"
        time.sleep(0.1)

        assert eventually(lambda: north.request("GET", poll).status == 200, seconds=10)


def test_a_reader_that_stops_reading_is_dropped(limited):
    north = Behind(limited).sign_up("north")
    rules = {"deals": 150, "max_turns": 1, "decks": 2}
    path = north.create(["bot:random"] * 2, rules=rules)
    eventually(lambda: any(line.get("game") in path for line in finished(limited)))
    request = f"GET {path}/stream?seat=all HTTP/1.1\r\nHost: x\r\n"
    request += f"Authorization: Bearer {north.token}\r\n\r\n"
    with socket.socket() as stalled:
        # A small segment size keeps the server's send buffer small as well.
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        stalled.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
        stalled.connect(("127.0.0.1", limited.port))
        stalled.sendall(request.encode() * 10)

        eventually(lambda: "slow_client_dropped" in limited.log.read_text())


def finished(server):
    return [line for line in server.log_lines() if line["event"] == "game_finished"]


def test_browsers_of_other_origins_may_call(spectator):
    asking = {"Origin": ORIGIN, "Access-Control-Request-Method": "POST"}

    preflight = spectator.request("OPTIONS", "/v1/games/x/moves", headers=asking).headers
    refusal = spectator.request("GET", "/v1/games/x", headers={"Origin": ORIGIN}).headers

    assert preflight["Access-Control-Allow-Origin"] == refusal["Access-Control-Allow-Origin"] == "*"
    for header in ("Authorization", "Idempotency-Key", "Last-Event-ID"):
        assert header in preflight["Access-Control-Allow-Headers"]
    assert "Retry-After" in refusal["Access-Control-Expose-Headers"]


def test_origins_can_be_named(limited):
    def allowed(origin):
        reply = limited.spectator().request("GET", "/healthz", headers={"Origin": origin})
        return reply.headers["Access-Control-Allow-Origin"]

    assert (allowed(ORIGIN), allowed("https://other.example")) == (ORIGIN, None)
