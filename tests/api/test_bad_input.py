import codecs
import json
import re
import socket
from http.client import HTTPResponse

import pytest

from rommi.api.routes import RESOURCES
from tests.client import Reply

NAME = json.dumps({"name": "Zoë"}, ensure_ascii=False)


@pytest.mark.parametrize(
    "body",
    [NAME.encode(), codecs.BOM_UTF8 + NAME.encode(), f"{NAME}\r\n".encode(), NAME.encode("utf-16")],
)
@pytest.mark.parametrize("content_type", ["application/x-www-form-urlencoded", "text/plain"])
def test_an_ordinary_body_just_works(spectator, body, content_type):
    reply = spectator.request("POST", "/v1/players", body, {"Content-Type": content_type})

    assert reply.json["name"] == "Zoë"


def test_a_chunked_body_just_works(spectator):
    assert spectator.post("/v1/players", iter([b'{"name"', b':"x"}']), expect=201)["name"] == "x"


@pytest.mark.parametrize(
    ("body", "code", "says"),
    [
        (b"{name}", "malformed_json", "byte 1"),
        (b'{"name": "\xff"}', "malformed_json", "UTF-8"),
        (b'{"name": "\\ud800 alone"}', "malformed_json", "surrogate"),
        (b'{"name": NaN}', "malformed_json", "not JSON"),
        (b'{"name": ' + b"9" * 5000 + b"}", "malformed_json", "out of range"),
        (b"[" * 100 + b"]" * 100, "malformed_json", "nested"),
        (b"[" * 30_000 + b"]" * 30_000, "malformed_json", "depth"),
        (b" " * 65_537, "too_large", "64 KiB"),
        ((b" " * 1000,) * 70, "too_large", "64 KiB"),
        (b"null", "invalid_request", "object"),
        (b'"north"', "invalid_request", "object"),
        (b"", "invalid_request", "name"),
        (b'{"name": "x", "_schema": 1}', "invalid_request", "_schema"),
    ],
    ids=lambda value: value if isinstance(value, str) else "body",
)
def test_a_bad_body_is_refused_with_its_cause(spectator, body, code, says):
    reply = spectator.request("POST", "/v1/players", iter(body) if type(body) is tuple else body)

    assert reply.code == code
    assert says in reply.json["detail"]
    assert spectator.get("/healthz"), "and the connection is still good"


@pytest.mark.parametrize(
    "odd", ["x", "%00", "%ff%fe", "%7B1%7D", "*", "a" * 2000, "%F0%9F%83%8F", "..%2F..", "a%0Ab"]
)
def test_an_odd_id_is_not_found(north, odd):
    for path in (f"/v1/games/{odd}", f"/v1/games/{odd}/events", f"/v1/players/{odd}"):
        reply = north.request("GET", path)
        assert (reply.code, len(reply.raw) < 300) == ("not_found", True)
    assert north.request("GET", f"/v1/players/{odd}/ratings").code == "not_found"
    assert north.request("DELETE", f"/v1/players/me/tokens/{odd}").code == "not_found"
    assert north.request("POST", f"/v1/games/{odd}/join").code == "not_found"
    for method, route in (("GET", "hint"), ("GET", "review"), ("POST", "review")):
        assert north.request(method, f"/v1/games/{odd}/{route}").code == "not_found"
    assert north.request("GET", f"/static/{odd}").code == "not_found"


def test_an_id_may_be_in_upper_case(north):
    game = north.get(north.create(["me", "open"]))

    assert north.get(f"/v1/games/{game['id'].upper()}") == game


@pytest.mark.parametrize(
    ("route", "field"),
    [
        ("/v1/games", "cursor"),
        ("/v1/games", "limit"),
        ("/v1/games", "status"),
        ("/v1/games", "player"),
        ("/v1/games", "turn"),
        ("/v1/games", "opponent"),
        ("/v1/records", "opponent"),
        ("/v1/players/me/ratings", "cursor"),
        ("/v1/players/me/ratings", "variant"),
        ("/v1/leaderboard", "cursor"),
        ("/v1/leaderboard", "variant"),
        ("/v1/records", "since"),
        ("GAME", "at"),
        ("GAME", "seat"),
        ("GAME/events", "after"),
        ("GAME/events", "cursor"),
        ("GAME/events", "wait"),
        ("GAME/stream", "after"),
    ],
)
def test_an_odd_parameter_is_named(north, route, field):
    path = route.replace("GAME", north.create(["me", "open"]))

    for odd in ("", "-1", "9" * 400, "nan", "1e999", "%00", "%ff", "(", "1%0A2"):
        assert north.request("GET", f"{path}?{field}={odd}").json["field"] == field, odd


@pytest.mark.parametrize(
    ("route", "good", "fields"),
    [
        ("POST /v1/players", {"name": "x"}, "name program invitation"),
        ("PATCH /v1/players/me", {}, "name program"),
        ("POST /v1/players/me/tokens", {}, "label"),
        ("POST /v1/players/me/codes", {}, ""),
        ("POST /v1/tokens", {"code": "x", "label": "x"}, "code label"),
        ("PUT /v1/players/me/webhook", {"url": "x"}, ""),  # Odd URLs are in test_webhooks.py.
        ("POST /v1/seeks", {}, "variant seats rules rated programs wait"),
        ("POST /v1/games", {"seats": ["me", "open"]}, "rated"),
    ],
)
def test_an_odd_field_is_named(north, route, good, fields):
    for field in [*fields.split(), "unknown"]:
        for odd in (None, -1, 1e99, "9" * 400, "\0" * 101, [[]]):
            reply = north.request(*route.split(), good | {field: odd})
            assert (reply.status, reply.json["field"]) == (422, field), odd


def test_an_odd_last_event_id_is_named(north):
    reply = north.request("GET", f"{north.create()}/stream", headers={"Last-Event-ID": "x"})

    assert reply.json["field"] == "Last-Event-ID"


def test_routes_and_methods_that_do_not_exist_are_problems_too(spectator):
    assert spectator.request("GET", "/v2/games").code == "not_found"
    reply = spectator.request("DELETE", "/v1/games")
    assert (reply.code, reply.headers["Allow"]) == (
        "method_not_allowed",
        "GET, HEAD, OPTIONS, POST",
    )


@pytest.mark.parametrize(
    ("raw", "says"),
    [
        (b"GET /" + b"a" * 66_000 + b" HTTP/1.1\r\nHost: x\r\n\r\n", b"URL is too long"),
        (b"GET / HTTP/1.1\r\nHost: x\r\nX: " + b"a" * 9000 + b"\r\n\r\n", b"too long"),
        (b"hello\r\n\r\n", b"not valid HTTP"),
        (b"POST /v1/players HTTP/1.1\r\nHost: x\r\nContent-Length: -1\r\n\r\n", b"not valid HTTP"),
        (
            b"POST /v1/players HTTP/1.1\r\nHost: x\r\nOrigin: https://cards.example\r\n"
            b"Transfer-Encoding: chunked\r\n\r\nzz\r\n",
            b"chunks",
        ),
    ],
    ids=["url", "header", "request line", "length", "chunk"],
)
def test_broken_http_gets_a_problem(server, raw, says):
    reply = reply_to(server, raw)

    assert (reply.status, reply.headers["Content-Type"]) == (400, "application/problem+json")
    assert says in reply.raw
    assert reply.headers["Access-Control-Allow-Origin"] == "*"
    logged = {line.get("request"): line.get("code") for line in server.log_lines()}
    assert logged[reply.headers["X-Request-Id"]] == reply.code


@pytest.mark.parametrize(
    "rest",
    [
        b"Content-Length: 27\r\n\r\n",
        b"Content-Length: 27\r\n\r\n{}",
        b"Transfer-Encoding: chunked\r\n\r\n2\r\n{}\r\n",
    ],
    ids=["no body", "short body", "no last chunk"],
)
@pytest.mark.parametrize("action", ["join", "leave"])
def test_a_request_that_is_cut_off_changes_nothing(server, north, south, action, rest):
    path = north.create(["me", "open"])
    before, token = north.get(path), (south if action == "join" else north).token
    head = f"POST {path}/{action} HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {token}\r\n"

    reply = reply_to(server, head.encode() + rest)

    assert (reply.status, reply.code) == (400, "malformed_json")
    assert "cut off" in reply.json["detail"]
    assert north.get(path) == before


def test_a_bad_body_takes_precedence_over_a_bad_token(spectator):
    for headers in ({}, {"Authorization": "Bearer wrong"}):
        assert spectator.request("POST", "/v1/games", b"{", headers).code == "malformed_json"
        assert spectator.request("POST", "/v1/games", b"{}", headers).code == "unauthorized"


def test_a_wrong_token_is_called_invalid_and_a_missing_one_is_not(north, spectator):
    def challenge(headers):
        return spectator.request("GET", "/v1/players/me", None, headers).headers["WWW-Authenticate"]

    for wrong in ("x", f"rommi_{north.id}_{'0' * 48}"):
        assert challenge({"Authorization": f"Bearer {wrong}"}) == 'Bearer error="invalid_token"'
    assert challenge({}) == "Bearer"


def reply_to(server, raw):
    """Send these bytes and no more."""
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection:
        connection.sendall(raw)
        connection.shutdown(socket.SHUT_WR)
        with HTTPResponse(connection) as response:
            response.begin()
            return Reply(response.status, response.headers, response.read())


@pytest.mark.parametrize(
    "operation",
    [operation for resource in RESOURCES for operation, _ in resource.operations],
    ids=lambda operation: f"{operation.method} {operation.path}",
)
def test_an_unknown_query_parameter_is_refused_by_name(north, operation):
    path = re.sub(r"{\w+}", "a" * 16, operation.path)

    reply = north.request(operation.method, f"{path}?_=1&varaint=gin")

    assert (reply.code, reply.json["field"]) == ("invalid_request", "varaint")


def test_a_query_parameter_that_begins_with_an_underscore_is_let_through(spectator):
    assert spectator.request("GET", "/v1/games?_=1&_t=2").status == 200


def test_a_refusal_of_a_seat_or_an_abort_says_what_would_work(north):
    by_name = north.request("POST", "/v1/games", {"seats": ["me", "player:Ben"]})
    with_no_seat = north.request("POST", f"{north.create(['open', 'open'])}/abort")

    assert "a player's id, not a name" in by_name.json["detail"]
    assert "/leave" in with_no_seat.json["detail"]
