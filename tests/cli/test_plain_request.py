"""The shortcut reads a connection just as gunicorn's parser does, faults included."""

from gunicorn.config import Config
from gunicorn.http import RequestParser
from hypothesis import given
from hypothesis import strategies as st

from rommi.server.http.plain_request import PlainRequest, read_request

CONFIG = Config()
MOVE = (
    b"POST /v1/games/abc/moves?a=1&b=%20 HTTP/1.1\r\nHost: rommi:8000\r\n"
    b"Authorization: Bearer rommi_a_b \r\nConnection: keep-alive\r\n"
    b"content-length: 11\r\n\r\n"
    b'{"a": true}'
)
PAGE = b"GET / HTTP/1.1\r\nHost: rommi\r\nAccept: */*\r\n\r\n"
LINES = [
    b"Content-Length: 2",
    b"Content-Length: +2",
    b"Content_Length: 2",
    b"Transfer-Encoding: chunked",
    b"Connection: close",
    b"Expect: more",
    b"Host: other",
    b" folded",
    b"X: " + b"a" * 9000,
    b"\r\n".join([b"X: a"] * 101),
]


class WithShortcut(RequestParser):
    mesg_class = staticmethod(read_request)


def read_by(parser, packets):
    seen = []
    try:
        for each in parser(CONFIG, packets, ("203.0.113.9", 1)):
            line = each.method, each.uri, each.path, each.query, each.version
            seen.append((*line, each.headers, each.should_close(), each.body.read()))
    except Exception as error:
        seen.append(type(error))
    return seen


@st.composite
def connections(draw):
    data = b"".join(draw(st.lists(st.sampled_from([MOVE, PAGE]), min_size=1, max_size=3)))
    for line in draw(st.lists(st.sampled_from(LINES), max_size=1)):
        data = data.replace(b"\r\n\r\n", b"\r\n%b\r\n\r\n" % line, 1)
    for _ in range(draw(st.integers(0, 2))):
        at, new = draw(st.integers(0, len(data))), draw(st.sampled_from(b"\r\n\t\0 :/?#_0\xb2\x7f"))
        data = data[:at] + bytes([new]) + data[at + draw(st.integers(0, 1)) :]
    cut = draw(st.integers(1, len(data)))
    return [packet for packet in (data[:cut], data[cut:]) if packet]


@given(connections())
def test_it_agrees_with_gunicorn(packets):
    assert read_by(WithShortcut, packets) == read_by(RequestParser, packets)


def test_ordinary_requests_take_it_wherever_their_bodies_are_cut():
    parser = WithShortcut(CONFIG, [MOVE, PAGE + MOVE[:-5], MOVE[-5:]], ("203.0.113.9", 1))

    assert [(type(each), each.body.read()) for each in parser] == [
        (PlainRequest, body) for body in (b'{"a": true}', b"", b'{"a": true}')
    ]
