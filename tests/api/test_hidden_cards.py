"""Twin games differ only in cards that some viewers cannot see. To them, nothing may differ."""

import random
import re
from itertools import islice

import pytest

from rommi.domain.game import VARIANTS, variant_named
from rommi.domain.game.cards import names
from rommi.domain.store.players import tag_of
from tests.api.tables import DRAW, TAKE, discard, id_of, meld, seated
from tests.domain.game.random_games import random_rules
from tests.receiver import WEBHOOK, Receiver
from tests.server import Server

TIMES = re.compile(rb"\d{4}-\d\d-\d\d(T[\d:.]+Z| at [\d:]+ UTC)")
TEXT = {"Accept": "text/plain"}
WITHHELD = "?seat=0", "?seat=all", "/events?seat=0", "/record", "/review", "/stream?seat=0"


@pytest.fixture(scope="module")
def receiver():
    with Receiver() as running:
        yield running


@pytest.fixture(scope="module")
def server(tmp_path_factory, receiver):
    running = Server(tmp_path_factory.mktemp("server"), WEBHOOK_HOSTS=receiver.host)
    try:
        yield running.start()
    finally:
        running.kill()


class Twins:
    """Two packs for one table. South deals and north plays just before; a third seat drops."""

    def __init__(self, name):
        rng = random.Random(name)
        rules = random_rules(name, rng) | {"turn_seconds": 3600, "max_turns": 100}
        self.settings, variant = {"variant": name, "rules": rules}, variant_named(name, rules)
        self.seats = seats = 2 + ("drop" in variant.features)
        self.has_offer = variant.first_phase == "upcard"
        pack = names(variant.pack(seats))
        rng.shuffle(pack)
        upcard = seats * variant.hand_size(seats)
        stock, north = upcard + 1 + variant.shows_wild_card, seats - 2
        # South sees its hand, the cards that are turned up, north's discard, and its own draw.
        seen = {*range(seats - 1, upcard, seats), *range(upcard, stock), north, stock + 1}
        hidden = [place for place in range(len(pack)) if place not in seen]
        twin = list(pack)
        for place, other in zip(hidden, reversed(hidden), strict=True):
            twin[place] = pack[other]
        self.packs, self.norths_discard, self.own_card = [pack, twin], pack[north], pack[seats - 1]
        # Of the first twin: a card that north holds, the one that it draws, and the next to come.
        self.telling = [pack[place] for place in (north + seats, stock, stock + 2)]
        self.norths_cards = " ".join(pack[north + seats : upcard : seats][:3])

    def attempts_before_a_draw(self):
        for card in (*self.telling, self.own_card):
            yield from ({"moves": [DRAW, discard(card)]}, {"moves": [TAKE, discard(card), DRAW]})
        yield from ({**DRAW, "expected_version": 1}, {**TAKE, "count": 2})

    def attempts_after_a_draw(self):
        for card in self.telling:
            yield from ({"type": each, "card": card} for each in ("discard", "knock", "declare"))
            yield from (
                {"type": each, "card": card, "meld": 0} for each in ("lay_off", "swap_joker")
            )
        yield from ({"type": "knock", "card": self.own_card}, meld(self.norths_cards))
        yield {"type": "declare", "card": self.own_card}


class Witness:
    """Notes all that the server tells south and a spectator, but for ids and times."""

    def __init__(self, server, receiver, twins, pack):
        self.players = [server.player(name) for name in ("west", "north", "south")[-twins.seats :]]
        *self.droppers, self.north, self.south = self.players
        self.spectator, self.notes, self.version_seen = server.spectator(), [], 0
        self.receiver, self.twins = receiver, twins
        receiver.subscribe(self.south)
        self.path = seated(self.players, deck=pack, **twins.settings)

    def note(self, status, raw):
        ids = [player.id for player in self.players]
        for name in (id_of(self.path), *ids, *map(tag_of, ids)):
            raw = raw.replace(name.encode(), b"ID")
        self.notes.append((status, TIMES.sub(b"TIME", raw)))

    def ask(self, viewer, method, path, body=None, headers=None):
        reply = viewer.request(method, path, body, headers)
        self.note(reply.status, reply.raw)
        return reply

    def look_at_the_game(self):
        path = self.path
        version = self.ask(self.south, "GET", path).json["version"]
        own = [f"{path}/guide", "/v1/games?player=me", "/v1/games?turn=me"]
        earlier = [f"{path}?at={seq}" for seq in range(self.version_seen + 1, version + 1)]
        for route in (*own, *earlier):
            assert self.ask(self.south, "GET", route).status == 200
        for route in (path, earlier[0], f"/v1/games?player={self.north.id}"):
            assert self.ask(self.spectator, "GET", route).status == 200
        self.version_seen = version
        for viewer in (self.south, self.spectator):
            for route in ("", "/events", f"/events?after={version - 1}"):
                assert b"next: " in self.ask(viewer, "GET", path + route, headers=TEXT).raw

    def look_everywhere_else(self):
        path, north = self.path, self.north.id
        exported = self.south.get("/v1/players/me/export")
        self.note(200, repr(exported | {"webhook": "It depends on timing."}).encode())
        shown = [f"{path}/events", f"/v1/records?player={north}", "/v1/server"]
        shown += [f"/v1/players/{north}", f"/v1/players/{north}/ratings"]
        shown += [f"/v1/games?player={north}&opponent={self.south.id}"]
        for route in (f"{path}/guide", "/v1/games?player=me", "/v1/games?turn=me"):
            assert self.ask(self.spectator, "GET", route).status == 401
        for viewer in (self.south, self.spectator):
            for route in shown:
                assert self.ask(viewer, "GET", route).status == 200
            for route in WITHHELD:
                assert self.ask(viewer, "GET", path + route).code == "game_not_finished"
            for action in ("join", "start", "leave", "decline", "rematch", "review"):
                assert self.ask(viewer, "POST", f"{path}/{action}").code
            assert self.ask(viewer, "GET", f"{path}/hint").code
            with viewer.stream(f"{path}/stream") as stream:
                self.note(200, repr(list(islice(stream, self.version_seen))).encode())

    def attempt(self, bodies):
        for body in bodies:
            if not self.ask(self.south, "POST", f"{self.path}/check", body).json["legal"]:
                assert self.ask(self.south, "POST", f"{self.path}/moves", body).code

    def use_the_account(self):
        """Tokens and codes are random, so of their replies only the fields are noted."""
        south, label = self.south, {"label": "phone"}
        assert self.ask(south, "PATCH", "/v1/players/me", {"name": "south"}).status == 200
        assert self.ask(south, "GET", "/v1/players/me/tokens").status == 200
        assert self.ask(south, "POST", "/v1/seeks", {"seats": 6}).status == 200
        assert self.ask(south, "DELETE", "/v1/seeks").status == 204
        code = south.post("/v1/players/me/codes", expect=201)["code"]
        for route, body in (("tokens", {**label, "code": code}), ("players/me/tokens", label)):
            added = south.post(f"/v1/{route}", body, expect=201)
            self.note(201, repr([*added]).encode())
            assert self.ask(south, "DELETE", f"/v1/players/me/tokens/{added['id']}").status == 204

    def use_the_webhook(self):
        sent = self.receiver.notices(self.south, 2 + self.twins.has_offer)
        self.note(200, repr(sent).encode())
        assert self.ask(self.south, "DELETE", WEBHOOK).status == 204
        reply = self.south.request("PUT", WEBHOOK, {"url": self.receiver.url})
        self.note(reply.status, repr([*reply.json]).encode())
        assert self.ask(self.south, "GET", WEBHOOK).status == 200

    def watch_a_round(self):
        path, twins = self.path, self.twins
        with self.south.stream("/v1/players/me/stream") as notices:
            notices.response.readline()
            self.look_at_the_game()
            for player in self.droppers:
                player.move(path, {"type": "drop"})
            if twins.has_offer:
                self.north.move(path, {"type": "pass"})
                self.note(200, repr(next(notices)).encode())
                self.ask(self.south, "POST", f"{path}/moves", {"type": "pass"})
            self.norths_hand = self.north.move(path, DRAW)["game"]["deal"]["hand"]
            self.look_at_the_game()
            self.attempt(map(discard, twins.telling))
            self.north.move(path, discard(twins.norths_discard))
            self.note(200, repr(next(notices)).encode())
        self.look_at_the_game()
        self.attempt(twins.attempts_before_a_draw())
        assert self.ask(self.south, "POST", f"{path}/moves", DRAW, TEXT).status == 200
        self.look_at_the_game()
        self.attempt(twins.attempts_after_a_draw())

    def leave(self):
        aborted = self.south.request("POST", f"{self.path}/abort").json
        deal = aborted.get("deal", aborted) | {"phase": "as the worker left it"}
        self.note(200, repr(deal).encode())
        assert self.ask(self.south, "DELETE", "/v1/players/me").status == 204


@pytest.mark.parametrize("variant", VARIANTS)
def test_twin_games_look_the_same_on_every_route(server, receiver, variant):
    twins = Twins(variant)
    first, second = witnesses = [Witness(server, receiver, twins, pack) for pack in twins.packs]

    for each in witnesses:
        each.watch_a_round()
        each.look_everywhere_else()
        each.use_the_account()
        each.use_the_webhook()
        each.leave()

    assert first.notes == second.notes
    assert len(set(first.norths_hand) - set(second.norths_hand)) > 5, "the twins do differ"
