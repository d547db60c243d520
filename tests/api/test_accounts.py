"""Renaming, deleting and banning an account, and signing up by invitation."""

import json
from contextlib import closing
from itertools import islice

import pytest

from rommi.api.services import Services
from rommi.api.settings import ApiSettings
from rommi.domain.audit import verify
from rommi.domain.game.events import Player
from rommi.domain.services import write_path
from rommi.domain.services.write_path import now
from rommi.domain.store import Store
from tests.api.tables import at_once, deck_with, idle_turn, seated
from tests.client import Client
from tests.fixtures.stopped import Stopped
from tests.server import eventually
from tests.thrown_games import throw

ME = "/v1/players/me"


def everything_about(player_id, path, viewer):
    """The text of every view, list and board that names a player of this finished game."""
    with viewer.stream(f"{path}/stream") as stream:
        streamed = list(islice(stream, 3))
    board = [each["player"] or {} for each in viewer.all_items("/v1/leaderboard", limit=1000)]
    routes = [path, f"{path}?at=3", f"{path}/events?seat=all", f"/v1/games?player={player_id}"]
    shown = [*map(viewer.get, routes), streamed]
    return [*map(json.dumps, shown), json.dumps([x for x in board if x.get("id") == player_id])]


@pytest.fixture
def played(server, store, north):
    """A player called Oldname, and a rated game of theirs."""
    player = server.player("Oldname")
    player.post(f"{(path := north.create(['me', 'open']))}/join")
    throw(store, path)
    eventually(lambda: player.get(ME)["games"])
    return player, path


def test_a_new_name_is_in_every_view_and_the_record_keeps_the_old(played, north):
    player, path = played

    assert player.request("PATCH", ME, {"name": " Newname "}).json["name"] == "Newname"

    for text in everything_about(player.id, path, north):
        assert "Newname" in text and "Oldname" not in text
    assert "Oldname" in json.dumps(record := north.get(f"{path}/record"))
    assert verify(record, north.get("/v1/keys")).ok


def test_a_deleted_name_leaves_every_view_and_the_store(store, played, north):
    player, path = played
    player.post(f"{ME}/tokens", {"label": "Oldname's phone"}, expect=201)

    with player.stream(f"{ME}/stream") as stream:
        stream.response.readline()
        assert player.new_connection().request("DELETE", ME).status == 204
        assert list(stream) == []

    *views, board = everything_about(player.id, path, north)
    assert all("Deleted player" in text and "Oldname" not in text for text in views)
    assert board == "[]"
    assert store.tokens.of(player.id) == {}
    assert player.request("GET", ME).code == "unauthorized"
    for route in ("", "/ratings"):
        assert north.request("GET", f"/v1/players/{player.id}{route}").code == "not_found"
    assert north.request("POST", f"{path}/rematch").code == "game_not_open"
    invitation = {"seats": ["me", f"player:{player.id}"]}
    assert north.request("POST", "/v1/games", invitation).json["field"] == "seats"


def test_deleting_gives_up_every_unfinished_game(server, north, south):
    kept = ["me", f"player:{north.id}", "open"]
    ends = {
        seated([north, south]): "resigned",
        north.create(["me", "open"]): "cancelled",
        north.create(["bot:random"] * 2, rules={"deals": 500, "max_turns": 1000}): "aborted",
        south.create(kept): "cancelled",
        (accepted := south.create(kept)): "cancelled",
    }
    for path in (accepted, left := south.create(["me", "open", "open"])):
        north.post(f"{path}/join")
    north.post("/v1/seeks", terms := {"rules": {"target_score": 77}})

    north.request("DELETE", ME)

    assert {path: south.wait_for_end(path)["end_reason"] for path in ends} == ends
    assert all(verify(south.get(f"{path}/record")).ok for path in ends)
    assert south.get(left)["seats"][1]["player"] is None
    assert south.post("/v1/seeks", terms)["game"] is None


def test_a_game_that_waits_to_be_scored_is_given_up_too(tmp_path):
    with Stopped(tmp_path) as stopped:
        north, south = stopped.player("north"), stopped.player("south")
        path = seated([north, south], deck=deck_with(["", ""]), rules={"max_turns": 1})
        assert idle_turn(north, path)["game"]["deal"]["phase"] == "scoring"

        north.request("DELETE", ME)

        stopped.work_on(path)
        assert south.get(path)["winners"] == [1]
        assert verify(south.get(f"{path}/record")).ok


def test_a_deletion_that_cannot_give_up_a_game_fails_and_can_be_repeated(tmp_path, monkeypatch):
    with Stopped(tmp_path) as stopped:
        north, south = stopped.player("north"), stopped.player("south")
        path = seated([north, south])
        with monkeypatch.context() as patch:
            patch.setattr(write_path, "ATTEMPTS", 0)
            assert north.request("DELETE", ME).code == "busy"

        assert north.request("DELETE", ME).status == 204

        stopped.work_on(path)
        assert south.get(path)["winners"] == [1]


def test_an_unban_that_comes_after_a_deletion_puts_nobody_on_the_board(store, played, north):
    player, path = played
    player.request("DELETE", ME)

    Services(store, ApiSettings()).accounts.unban(Player(player.id, ""))

    assert everything_about(player.id, path, north)[-1] == "[]"


def test_a_ban_lasts_until_it_is_lifted(store, played, north):
    (player, old), accounts = played, Services(store, ApiSettings()).accounts
    path, banned = seated([player, north]), Player(player.id, "")

    with player.stream(f"{ME}/stream") as stream:
        stream.response.readline()
        assert accounts.ban(banned) == 1
        list(stream)

    assert player.request("GET", ME).json["banned"]
    assert north.get(f"/v1/players/{player.id}")["banned"]
    assert north.wait_for_end(path)["winners"] == [1]
    assert everything_about(player.id, old, north)[-1] == "[]"
    accounts.unban(banned)
    assert "Oldname" in everything_about(player.id, old, player)[-1]


def test_signing_up_can_need_an_invitation_which_admits_one_person(start_server, spectator):
    server = start_server(SIGN_UP="Invite")
    with closing(Store(server.redis_url)) as store:
        code, expired = (store.invitations.create(now() + ms) for ms in (600_000, 0))

    def sign_up(**body):
        return server.spectator().request("POST", "/v1/players", {"name": "north", **body})

    modes = [each.get("/v1/server")["sign_up"] for each in (server.spectator(), spectator)]
    assert modes == ["invite", "open"]
    for body in ({}, {"invitation": ""}, {"invitation": "x"}, {"invitation": expired}):
        assert sign_up(**body).code == "invitation_needed"
    assert sign_up(invitation=code, name="").status == 422, "and that does not use it up"
    replies = at_once([lambda: sign_up(invitation=code.lower())] * 4)
    comers = [Client(server.url, reply.json["token"]) for reply in replies]
    assert sorted(each.request("GET", ME).status for each in comers) == [200, 401, 401, 401]
    assert sign_up(invitation=code).code == "invitation_needed"


@pytest.mark.parametrize("name", ["expert", "bot:expert", "Deleted player"])
def test_a_name_that_is_not_a_players_is_refused(north, spectator, name):
    assert spectator.post("/v1/players", {"name": name}, expect=422)["field"] == "name"
    assert north.request("PATCH", ME, {"name": name}).json["field"] == "name"
    north.post(f"{ME}/tokens", {"label": name}, expect=201)
