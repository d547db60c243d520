"""Twin games differ only in cards that some viewers cannot see. To them, nothing may differ."""

import re
from itertools import islice

import pytest

from tests.api.tables import DRAW, TAKE, deck_with, discard, id_of, meld, seated
from tests.receiver import WEBHOOK, Receiver

OWN = "2C 3C 4C 9D 9H JS QS KD 5S 6D"
HIDDEN = [
    {"hand": "7S AC AD AH 2D 3D 4D 5D TC JC", "stock": "8C 8D 8H"},
    {"hand": "7S KC KH QH QD TH TS 6C 6H 3S", "stock": "AS 8D 2H"},
]
TIMES = re.compile(rb"\d{4}-\d\d-\d\dT[\d:.]+Z")


def attempts():
    cards = ["AC", "KC", "8C", "AS", "8H", "2H", "2C", "7S"]
    yield from (discard(card) for card in cards)
    yield from ({"type": "knock", "card": card} for card in cards)
    yield from ({"type": "lay_off", "card": card, "meld": 0} for card in cards)
    yield from ({"type": "swap_joker", "card": card, "meld": 0} for card in cards)
    yield from ({"moves": [DRAW, discard(card)]} for card in cards)
    yield from ({"moves": [TAKE, discard(card), DRAW]} for card in cards)
    yield from (meld("AC AD AH"), meld("8C 8D 8H"), {**DRAW, "expected_version": 1})


class Witness:
    """Notes all that the server tells seat 1 and a spectator, but for ids and times."""

    def __init__(self, server, receiver, variant, hidden):
        self.north, self.south = server.player("north"), server.player("south")
        self.spectator, self.notes = server.spectator(), []
        self.receiver = receiver
        receiver.subscribe(self.south)
        deck = deck_with([hidden["hand"], OWN], stock=hidden["stock"])
        self.path = seated([self.north, self.south], deck=deck, variant=variant)

    def note(self, status, raw):
        for name in (id_of(self.path), self.north.id, self.south.id):
            raw = raw.replace(name.encode(), b"ID")
        self.notes.append((status, TIMES.sub(b"TIME", raw)))

    def ask(self, viewer, method, path, body=None):
        reply = viewer.request(method, path, body)
        self.note(reply.status, reply.raw)
        return reply

    def look_everywhere(self):
        path, north = self.path, self.north.id
        version = self.south.get(path)["version"]
        routes = ["", "/events", *(f"?at={seq}" for seq in range(1, version + 1))]
        shown = [path + each for each in routes]
        shown += [f"/v1/{each}" for each in (f"games?player={north}", f"records?player={north}")]
        shown += [f"/v1/players/{north}", f"/v1/players/{north}/ratings", "/v1/server"]
        shown += [f"/v1/games?player={north}&opponent={self.south.id}"]
        own = [f"{path}/guide", "/v1/games?player=me", "/v1/games?turn=me", "/v1/players/me/tokens"]
        withheld = [
            "?seat=0",
            "?seat=all",
            "/events?seat=0",
            "/record",
            "/review",
            "/stream?seat=0",
        ]
        for route in own:
            assert self.ask(self.south, "GET", route).status == 200
            assert self.ask(self.spectator, "GET", route).status == 401
        for viewer in (self.south, self.spectator):
            for route in shown:
                assert self.ask(viewer, "GET", route).status == 200
            for route in withheld:
                assert self.ask(viewer, "GET", path + route).code == "game_not_finished"
            for action in ("join", "start", "leave", "decline", "rematch", "review"):
                assert self.ask(viewer, "POST", f"{path}/{action}").code
            assert self.ask(viewer, "GET", f"{path}/hint").code
            with viewer.stream(f"{path}/stream") as stream:
                self.note(200, repr(list(islice(stream, version))).encode())
        self.use_the_account()
        for body in attempts():
            assert self.ask(self.south, "POST", f"{path}/check", body).status == 200
            if body != discard("2C"):
                assert self.ask(self.south, "POST", f"{path}/moves", body).code

    def use_the_account(self):
        """Tokens and codes are random, so of their replies only the fields are noted."""
        south, label = self.south, {"label": "phone"}
        assert self.ask(south, "PATCH", "/v1/players/me", {"name": "south"}).status == 200
        assert self.ask(south, "POST", "/v1/seeks", {"seats": 6}).status == 200
        assert self.ask(south, "DELETE", "/v1/seeks").status == 204
        code = south.post("/v1/players/me/codes", expect=201)["code"]
        for route, body in (("tokens", {**label, "code": code}), ("players/me/tokens", label)):
            added = south.post(f"/v1/{route}", body, expect=201)
            self.note(201, repr([*added]).encode())
            assert self.ask(south, "DELETE", f"/v1/players/me/tokens/{added['id']}").status == 204

    def use_the_webhook(self):
        assert self.ask(self.south, "DELETE", WEBHOOK).status == 204
        reply = self.south.request("PUT", WEBHOOK, {"url": self.receiver.url})
        self.note(reply.status, repr([*reply.json]).encode())
        assert self.ask(self.south, "GET", WEBHOOK).status == 200

    def watch_a_round(self, variant):
        with self.south.stream("/v1/players/me/stream") as notices:
            notices.response.readline()
            self.look_everywhere()
            if variant == "gin":
                self.north.move(self.path, {"type": "pass"})
                self.note(200, repr(next(notices)).encode())
                self.ask(self.south, "POST", f"{self.path}/moves", {"type": "pass"})
            self.north.move(self.path, DRAW)
            self.look_everywhere()
            self.north.move(self.path, discard("7S"))
            self.note(200, repr(next(notices)).encode())
            self.look_everywhere()
            self.ask(self.south, "POST", f"{self.path}/moves", DRAW)
            self.look_everywhere()
        sent = self.receiver.notices(self.south, 3 if variant == "gin" else 2)
        self.note(200, repr(sent).encode())
        self.use_the_webhook()
        return self.notes


@pytest.mark.parametrize("variant", ["rummy", "gin"])
def test_twin_games_look_the_same_on_every_route(start_server, variant):
    with Receiver() as receiver:
        server = start_server(WEBHOOK_HOSTS=receiver.host)
        twins = [Witness(server, receiver, variant, hidden) for hidden in HIDDEN]

        first, second = (twin.watch_a_round(variant) for twin in twins)

    hands = [twin.north.get(twin.path)["deal"]["hand"] for twin in twins]
    for twin in twins:
        aborted = twin.south.request("POST", f"{twin.path}/abort").json
        twin.note(
            200, repr(aborted.get("deal", aborted) | {"phase": "as the worker left it"}).encode()
        )
        assert twin.ask(twin.south, "DELETE", "/v1/players/me").status == 204
    assert first == second
    assert not set(hands[0]) & set(hands[1]), "the twins do differ"
