"""An API client for tests. It holds every reply against `openapi.yaml`."""

import http.client
import json
import select
import time
import weakref
from dataclasses import dataclass
from urllib.parse import urlencode, urlsplit

from tests.spec import check_item, check_reply


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    raw: bytes

    @property
    def json(self):
        return json.loads(self.raw)

    @property
    def code(self):
        """The code of a refusal, or None."""
        return self.json["code"] if self.status >= 400 else None


class Client:
    """One caller on one kept-alive connection, for one thread. A spectator until it signs up."""

    def __init__(self, url, token=None, player_id=None):
        self.url, self.token, self.id = url, token, player_id
        self._connection = http.client.HTTPConnection(urlsplit(url).netloc, timeout=60)
        weakref.finalize(self, self._connection.close)

    def sign_up(self, name):
        player = self.post("/v1/players", {"name": name}, expect=201)
        self.token, self.id = player["token"], player["id"]
        return self

    def new_connection(self, url=None):
        """The same player on another connection."""
        return Client(url or self.url, self.token, self.id)

    def request(self, method, path, body=None, headers=None):
        """A dict or a list is sent as JSON, bytes as they are, an iterator of bytes in chunks."""
        data = json.dumps(body).encode() if isinstance(body, dict | list) else body
        connection = self._connection
        if connection.sock and _is_readable(connection.sock):
            connection.close()  # The server has closed it.
        try:
            connection.request(method, path, data, self._headers(headers))
            response = connection.getresponse()
            reply = Reply(response.status, response.headers, response.read())
        except (OSError, http.client.HTTPException) as error:
            connection.close()
            raise ConnectionError(error) from error
        check_reply(method, urlsplit(path).path, reply)
        return reply

    def get(self, path, **query):
        return _expect(self.request("GET", f"{path}?{urlencode(query)}" if query else path), 200)

    def post(self, path, body=None, expect=200, headers=None):
        return _expect(self.request("POST", path, body, headers), expect)

    def all_items(self, path, **query):
        items = []
        while (page := self.get(path, **query))["next"]:
            items += page["items"]
            query["cursor"] = page["next"]
        return items + page["items"]

    def create(self, seats=("me", "bot:greedy"), **settings):
        """Create a game, and return its path."""
        game = self.post("/v1/games", {"seats": list(seats), **settings}, expect=201)
        return f"/v1/games/{game['id']}"

    def move(self, path, move):
        return self.post(f"{path}/moves", move)

    def events(self, path, **query):
        return self.all_items(f"{path}/events", **query)

    def wait_for(self, path, wanted, seconds=60):
        """The game, as soon as `wanted(game)` is true."""
        give_up_at = time.monotonic() + seconds
        while not wanted(game := self.get(path)):
            assert time.monotonic() < give_up_at, f"the game stays like this: {game}"
            self.get(f"{path}/events", after=game["version"], wait=0.5)
        return game

    def wait_for_turn(self, path):
        """The game, once the caller has a move or it has finished."""
        return self.wait_for(path, lambda game: game["legal_moves"] or game["status"] == "finished")

    def wait_for_end(self, path):
        return self.wait_for(path, lambda game: game["status"] == "finished")

    def play_out(self, path, choose=lambda game: game["legal_moves"][0]):
        """Play against bots to the end."""
        while (game := self.wait_for_turn(path))["status"] != "finished":
            self.move(path, choose(game))
        return game

    def stream(self, path, headers=None):
        return Stream(self.url, path, self._headers(headers))

    def _headers(self, more):
        return ({"Authorization": f"Bearer {self.token}"} if self.token else {}) | (more or {})


class Stream:
    """Server-Sent Events on a connection of their own. Iterating gives each message's data."""

    def __init__(self, url, path, headers):
        self._path = urlsplit(path).path
        self.connection = http.client.HTTPConnection(urlsplit(url).netloc, timeout=60)
        self.connection.request("GET", path, headers=headers)
        self.response = self.connection.getresponse()
        self.status, self.last_id = self.response.status, None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.response.close()
        self.connection.close()

    def __iter__(self):
        return self

    def __next__(self):
        assert self.status == 200, self.response.read()
        while line := self.response.readline():
            field, _, value = line.decode().rstrip("\n").partition(": ")
            if field == "id":
                self.last_id = value
            elif field == "data":
                check_item(self._path, data := json.loads(value))
                return data
        raise StopIteration


def _is_readable(connection):
    poller = select.poll()
    poller.register(connection, select.POLLIN)
    return bool(poller.poll(0))


def _expect(reply, status):
    assert reply.status == status, reply.raw
    return reply.json
