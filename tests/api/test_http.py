"""How requests are read and replies are framed, for clients of all ages."""

import socket

import h11
import psutil
import pytest

from tests.api.tables import resigned, seated


def everything_after(server, raw):
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection:
        connection.sendall(raw)
        return connection.makefile("rb").read()


def replies_to(server, requests):
    """Send them all at once, the last one closing. A strict parser reads what comes back."""
    *others, last = requests
    last = h11.Request(
        method=last.method, target=last.target, headers=[*last.headers, ("Connection", "close")]
    )
    raw = b"".join(h11.Connection(h11.CLIENT).send(each) for each in (*others, last))
    client, replies = h11.Connection(h11.CLIENT), []
    client.receive_data(everything_after(server, raw))
    for request in (*others, last):
        if replies:
            client.start_next_cycle()
        client.send(request)
        client.send(h11.EndOfMessage())
        head, body = client.next_event(), b""
        while isinstance(event := client.next_event(), h11.Data):
            body += event.data
        assert isinstance(event, h11.EndOfMessage)
        replies.append((head.status_code, dict(head.headers), body))
    assert client.trailing_data[0] == b""
    return replies


def asking(method, target, *headers):
    return h11.Request(method=method, target=target, headers=[("Host", "x"), *headers])


@pytest.fixture
def finished(north, south):
    resigned(north, path := seated([north, south]))
    return path


def test_replies_of_every_framing_follow_each_other_on_one_connection(server, finished):
    ((_, page_headers, page),) = replies_to(server, [asking("GET", "/")])
    stream = f"{finished}/stream"
    requests = [
        asking("HEAD", finished),
        asking("GET", stream),
        asking("HEAD", stream),
        asking("GET", "/", ("If-None-Match", page_headers[b"etag"])),
        asking("GET", "/"),
        asking("GET", finished),
    ]

    statuses, headers, bodies = zip(*replies_to(server, requests), strict=True)

    assert statuses == (200, 200, 200, 304, 200, 200)
    assert (bodies[0], bodies[2], bodies[3], bodies[4]) == (b"", b"", b"", page)
    assert b"game_ended" in bodies[1]
    assert int(headers[0][b"content-length"]) == len(bodies[5])
    assert [each[b"connection"] for each in headers] == [b"keep-alive"] * 5 + [b"close"]


def test_a_stream_to_a_proxy_that_speaks_http_1_0_ends_with_the_connection(server, finished):
    raw = f"GET {finished}/stream HTTP/1.0\r\nConnection: keep-alive\r\n\r\n".encode()

    head, _, body = everything_after(server, raw).partition(b"\r\n\r\n")

    ((_, _, unchunked),) = replies_to(server, [asking("GET", f"{finished}/stream")])
    assert body == unchunked
    assert b"Connection: close" in head
    assert b"Transfer-Encoding" not in head


def test_a_path_is_decoded_once(server):
    requests = [asking("GET", "/v1/%76ariants"), asking("GET", "/Zo%C3%AB%2541")]

    (status, _, _), (_, _, missing) = replies_to(server, requests)

    assert status == 200
    assert "/Zoë%41" in missing.decode()


def test_a_header_with_underscores_cannot_pass_for_another(server):
    requests = [
        asking("GET", "/healthz", (name, "mine")) for name in ("X-Request-Id", "X_Request_Id")
    ]

    ids = [headers[b"x-request-id"] for _, headers, _ in replies_to(server, requests)]

    assert ids[0] == b"mine" != ids[1]


@pytest.mark.parametrize("host", ["", "a..b", "[::1]:8000", "a" * 70])
def test_any_host_is_served(server, host):
    raw = f"GET /healthz HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n".encode()

    assert everything_after(server, raw).startswith(b"HTTP/1.1 200 ")


def test_refused_bodies_do_not_pile_up_in_memory(server, north):
    processes = [psutil.Process(pid) for pid in server.children("http_server")]
    megabytes = []

    for _ in range(400):
        assert north.request("POST", "/v1/games", {"x": ["ab"] * 10_000}).status == 422
        megabytes.append(sum(each.memory_info().rss for each in processes) / 1e6)

    assert max(megabytes) - min(megabytes) < 100
