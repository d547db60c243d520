import socket
import time
from itertools import count

import pytest

from rommi.domain.store.rate_limits import Rate
from tests.client import Client
from tests.server import Server, eventually

ORIGIN = "https://cards.example"
_addresses = count(1)


class ProxiedClient(Client):
    """A caller at an address of its own, as the one trusted proxy reports it."""

    def __init__(self, server, address=None):
        super().__init__(server.url)
        self.address = address or f"192.0.2.{next(_addresses)}"

    def _headers(self, more):
        return {"X-Forwarded-For": self.address} | super()._headers(more)


@pytest.fixture(scope="module")
def limited(tmp_path_factory):
    server = Server(
        tmp_path_factory.mktemp("limited"),
        RATE_LIMIT="on",
        LIMIT_PLAYER="40/40000",
        LIMIT_SPECTATOR="5/5000",
        LIMIT_SIGN_UPS="2/2000",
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
    fast = ProxiedClient(limited).sign_up("fast")
    neighbour = ProxiedClient(limited, fast.address).sign_up("neighbour")

    assert allowed_before_refusal(fast, "GET", "/v1/players/me") == 40
    assert neighbour.get("/v1/players/me")


def test_spectators_and_wrong_tokens_are_counted_by_address(limited):
    spectator = ProxiedClient(limited)

    assert allowed_before_refusal(spectator, "GET", "/v1/games") == 5
    assert (
        allowed_before_refusal(
            ProxiedClient(limited), "GET", "/v1/keys", None, {"Authorization": "x"}
        )
        == 5
    )
    assert spectator.get("/healthz")


def test_only_the_trusted_proxy_says_where_a_caller_is(limited):
    allowed_before_refusal(ProxiedClient(limited, "2001:db8::1"), "GET", "/v1/games")

    for disguise in ("198.51.100.7, 2001:db8::1", "2001:db8::2"):
        assert ProxiedClient(limited, disguise).request("GET", "/v1/games").status == 429


@pytest.mark.parametrize(
    ("address", "with_port"),
    [
        ("203.0.113.9", "203.0.113.9:{}"),
        ("2001:db8:1::1", "[2001:db8:1::1]:{}"),
        ("203.0.113.10", "[::ffff:203.0.113.10]:{}"),
        ("2001:db8:2::1", "[2001:db8:2::{}]"),
    ],
)
def test_the_port_is_no_part_of_an_address(limited, address, with_port):
    callers = [ProxiedClient(limited, with_port.format(port)) for port in range(5000, 5005)]
    assert {each.request("GET", "/v1/keys").status for each in callers} == {200}

    assert ProxiedClient(limited, address).request("GET", "/v1/keys").status == 429


@pytest.mark.parametrize("body", [b"{", b" " * 70_000], ids=["malformed", "too large"])
def test_bad_bodies_are_counted(limited, body):
    player = ProxiedClient(limited).sign_up("north")

    assert allowed_before_refusal(player, "POST", "/v1/games", body) == 40
    assert allowed_before_refusal(ProxiedClient(limited), "POST", "/v1/games", body) == 5


def test_sign_ups_are_counted_by_address(limited):
    assert allowed_before_refusal(ProxiedClient(limited), "POST", "/v1/players", {"name": "x"}) == 2


def test_after_the_stated_wait_a_request_is_allowed_again(store):
    def wait_ms():
        return store.rate_limits.spend("192.0.2.1", "requests", Rate(1, 1))

    time.sleep(eventually(wait_ms) / 1000)

    assert wait_ms() == 0


def test_unfinished_games_are_capped_but_retries_and_invitations_are_not(limited):
    north, south = (ProxiedClient(limited).sign_up(name) for name in ("north", "south"))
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
    north = ProxiedClient(limited).sign_up("north")
    path = north.create(["me", "open"])
    poll = f"{path}/events?after=2&wait=0.2"
    with north.stream(f"{path}/stream") as first:
        with north.stream("/v1/players/me/stream") as second:
            assert (first.status, second.status) == (200, 200)
            assert north.request("GET", f"{path}/stream").json["limit"] == "streams"
            assert north.request("GET", poll).json["limit"] == "streams"

        def has_a_place():
            time.sleep(0.5)  # Each try counts against the player's 40 requests.
            return north.request("GET", poll).status == 200

        eventually(has_a_place)


def test_a_reader_that_stops_reading_is_dropped(limited):
    north = ProxiedClient(limited).sign_up("north")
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


@pytest.mark.parametrize("length", [4095, 8000])
def test_a_browser_can_read_that_its_url_is_too_long(limited, length):
    caller, url = ProxiedClient(limited), "/v1/games?cursor=".ljust(length, "a")
    headers = {"Origin": ORIGIN, "X-Request-Id": "mine"}

    preflight, reply = (caller.request(each, url, None, headers) for each in ("OPTIONS", "GET"))

    assert (preflight.status, reply.code) == (200, "bad_request")
    assert reply.json["detail"] == "The URL is too long."
    assert reply.headers["Access-Control-Allow-Origin"] == ORIGIN
    assert reply.headers["X-Request-Id"] == "mine"


def test_origins_can_be_named(limited):
    def allowed(origin):
        reply = limited.spectator().request("GET", "/healthz", headers={"Origin": origin})
        return reply.headers["Access-Control-Allow-Origin"]

    assert (allowed(ORIGIN), allowed("https://other.example")) == (ORIGIN, None)
