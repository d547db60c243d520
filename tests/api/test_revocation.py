"""A token that has been revoked does nothing, however its request was timed."""

import json
import socket
from functools import partial

import pytest

from rommi.domain.store import lists
from tests.api.tables import DRAW, RESIGN, at_once, discard, id_of, idle_turn, seated
from tests.client import Client


def second_device(player):
    made = player.post("/v1/players/me/tokens", {"label": "phone"}, expect=201)
    return Client(player.url, made["token"], player.id), made["id"]


@pytest.mark.parametrize("action", ["create", "join", "resign"])
def test_a_body_that_comes_after_the_revocation_does_nothing(server, north, south, action):
    phone, token_id = second_device(north)
    playing, open_table = seated([phone, south]), south.create(["me", "open"])
    path, body = {
        "create": ("/v1/games", {"seats": ["me", "open"]}),
        "join": (f"{open_table}/join", {}),
        "resign": (f"{playing}/moves", RESIGN),
    }[action]
    before, data = north.get("/v1/games", player="me"), json.dumps(body).encode()
    with socket.create_connection(("127.0.0.1", server.port)) as slow, slow.makefile("rb") as reply:
        slow.sendall(
            f"POST {path} HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {phone.token}\r\n"
            f"Content-Length: {len(data)}\r\nExpect: 100-continue\r\n\r\n".encode()
        )
        assert b"100 Continue" in reply.readline() + reply.readline()
        assert north.request("DELETE", f"/v1/players/me/tokens/{token_id}").status == 204

        slow.sendall(data)

        assert reply.readline().startswith(b"HTTP/1.1 401")
    assert north.get("/v1/games", player="me") == before


@pytest.mark.parametrize("move", [DRAW, discard("2C")], ids=["legal", "illegal"])
@pytest.mark.parametrize("change", [{"token": "0" * 64}, {"status": "banned"}], ids=str)
def test_a_token_that_has_just_moved_is_checked_again(north, south, store, move, change):
    path = seated([north, south])
    for player in (north, south):
        idle_turn(player, path)
    version = store.log.version(id_of(path))
    store.players.update(north.id, **change)

    reply = north.request("POST", f"{path}/moves", move)

    assert (reply.code, store.log.version(id_of(path))) == ("unauthorized", version)


def test_no_race_leaves_a_deleted_player_at_a_table(server, store):
    for _ in range(10):
        player = server.player()
        creations = [
            partial(player.new_connection().request, "POST", "/v1/games", {"seats": ["me", "open"]})
            for _ in range(6)
        ]

        deletion, *_ = at_once([partial(player.request, "DELETE", "/v1/players/me"), *creations])

        assert deletion.status == 204
        left = store.lists.page(lists.own_scopes(player.id), 10, statuses=lists.UNFINISHED)
        games = [server.spectator().wait_for_end(f"/v1/games/{lists.game_at(at)}") for at in left]
        assert {game["end_reason"] for game in games} <= {"cancelled"}
