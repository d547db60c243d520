import json
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from rommi.domain.audit import verify
from rommi.domain.services.matchmaking import ANYBODY, PEOPLE_ONLY
from rommi.domain.store import keys, seeks
from tests.api.tables import RESIGN
from tests.seekers import is_queued
from tests.server import eventually

TARGETS = count(101)


@pytest.fixture
def terms():
    """Terms that no other test on the shared server seeks."""
    return {"rules": {"target_score": next(TARGETS)}}


def seek(player, **terms):
    return player.post("/v1/seeks", terms)["game"]


def seekers_of(player, game_id):
    return [seat["reserved_for"] for seat in player.get(f"/v1/games/{game_id}")["seats"]]


def test_a_held_seek_is_answered_and_its_game_is_played_and_proved(store, north, south, terms):
    with ThreadPoolExecutor() as pool:
        held = pool.submit(seek, north, variant="gin", wait=30, **terms)
        eventually(lambda: is_queued(store, north))
        game_id = seek(south, variant="GIN", **terms)
        assert held.result() == game_id is not None
    path = f"/v1/games/{game_id}"

    north.post(f"{path}/join", {"entropy": "north"})
    game = south.post(f"{path}/join")

    assert (game["status"], game["variant"], game["creator"]) == ("active", "gin", None)
    south.move(path, RESIGN)
    north.wait_for_end(path)
    assert verify(north.get(f"{path}/record"), north.get("/v1/keys")).ok


def test_asking_again_gives_the_same_game_until_it_is_joined(stopped):
    north, south = stopped.player("north"), stopped.player("south")
    assert [seek(north), seek(north)] == [None, None], "nobody is matched with themselves"

    game_id = seek(south)

    assert [seek(north), seek(north, variant="gin"), seek(south)] == [game_id] * 3
    north.post(f"/v1/games/{game_id}/join")
    assert [seek(north), seek(south)] == [None, game_id]


@pytest.mark.parametrize(
    ("other", "meets"),
    [
        ({"rules": {"jokers": 0}}, True),
        ({"rules": {"jokers": 2}}, False),
        ({"variant": "gin"}, False),
        ({"seats": 3}, False),
        ({"rated": False}, False),
    ],
)
def test_seekers_meet_only_on_the_same_terms(stopped, other, meets):
    seek(stopped.player("north"))

    assert bool(seek(stopped.player("south"), **other)) == meets


def test_a_table_of_three_seats_the_longest_waiting_first(stopped):
    players = [stopped.player(name) for name in ("north", "east", "south")]
    for player in (*players[:2], players[0]):
        assert seek(player, seats=3, rated=False) is None

    game_id = seek(players[2], seats=3, rated=False)

    assert seekers_of(players[0], game_id) == [player.id for player in players]
    assert players[0].get(f"/v1/games/{game_id}")["rated"] is False


def test_people_meet_programs_only_if_they_want_to(stopped):
    north, south, program = map(stopped.player, ("north", "south", "program"))
    program.request("PATCH", "/v1/players/me", {"program": True})

    assert [seek(program), seek(north)] == [None, None]
    game_id = seek(north, programs=True)
    seat = program.post(f"/v1/games/{game_id}/join")["seats"][0]

    assert seat["player"] == {"id": program.id, "name": "program", "program": True}
    assert seek(south, programs=True) is None
    assert seek(stopped.player("east")), "who will meet programs still meets people"


def test_the_list_has_the_seeks_that_would_meet_the_caller(stopped, monkeypatch):
    north, south, east, gone = map(stopped.player, ("north", "south", "east", "gone"))
    program, rival = map(stopped.player, ("program", "rival"))
    for each in (program, rival):
        each.request("PATCH", "/v1/players/me", {"program": True})
    seek(north, seats=3, programs=True)
    seek(south, seats=3)
    seek(program, variant="gin", rules={"deals": 2}, rated=False)
    with monkeypatch.context() as patch:
        patch.setattr(seeks, "LAPSE_MS", 0)
        seek(gone, seats=4)

    def listed(player):
        items = player.get("/v1/seeks")["items"]
        return sorted((each["seats"], each["programs"], each["waiting"]) for each in items)

    assert listed(east) == [(2, True, 1), (3, False, 2)]
    assert listed(north) == [(2, True, 1), (3, False, 1)]
    assert listed(rival) == [(2, False, 1), (3, False, 1)]
    for terms in east.get("/v1/seeks")["items"]:
        del terms["waiting"]
        assert seek(stopped.player("west"), **terms)
    assert listed(east) == []


def test_the_list_of_seeks_reads_a_bounded_part_of_the_queue(stopped, monkeypatch):
    monkeypatch.setattr(seeks, "MAX_LISTED", 2)
    for deals in (1, 2, 3):
        seek(stopped.player("north"), rules={"deals": deals})

    assert len(stopped.player("south").get("/v1/seeks")["items"]) == 2


def test_a_kept_seat_has_its_players_present_name(stopped):
    north, south = stopped.player("north"), stopped.player("south")
    seek(north)
    path = f"/v1/games/{seek(south)}"
    south.request("PATCH", "/v1/players/me", {"name": "Bea"})

    own, kept = north.post(f"{path}/join")["seats"]

    assert "invitee" not in own
    assert kept["invitee"] == {"id": south.id, "name": "Bea"}


def test_an_older_held_request_does_not_bring_back_the_wish_for_programs(stopped):
    queue = stopped.store.seeks
    held = seeks.Seek(keys.new_id(), "terms", 2, (PEOPLE_ONLY, ANYBODY))
    queue.enter(held, renewal=False)
    queue.enter(held._replace(company=(PEOPLE_ONLY,)), renewal=False)
    queue.enter(seeks.Seek(keys.new_id(), "terms", 2, (ANYBODY,)), renewal=False)

    assert queue.enter(held, renewal=True) is None
    assert queue.enter(held, renewal=False)


def test_a_seek_that_lapsed_or_was_withdrawn_is_not_matched(stopped, monkeypatch):
    gone, withdrawn, north, south = map(stopped.player, ("gone", "withdrawn", "north", "south"))
    seek(withdrawn)
    assert withdrawn.request("DELETE", "/v1/seeks").status == 204
    with monkeypatch.context() as patch:
        patch.setattr(seeks, "LAPSE_MS", 1)
        assert seek(gone) is None
    time.sleep(0.01)

    assert seek(north) is None
    assert seekers_of(north, seek(south)) == [north.id, south.id]


def test_a_seeker_who_hangs_up_is_not_matched(server, store, north, south, terms):
    body = json.dumps({"wait": 30, **terms})
    head = f"POST /v1/seeks HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {north.token}\r\n"
    with socket.create_connection(("127.0.0.1", server.port)) as connection:
        connection.sendall(f"{head}Content-Length: {len(body)}\r\n\r\n{body}".encode())
        eventually(lambda: is_queued(store, north))

    eventually(lambda: not is_queued(store, north))

    assert seek(south, **terms) is None
    assert seekers_of(north, seek(north, **terms)) == [north.id, south.id]


@pytest.mark.parametrize("how", ["withdraws", "never joins"])
def test_if_a_match_falls_through_the_other_keeps_their_place(stopped, monkeypatch, how):
    north, absent, later = map(stopped.player, ("north", "absent", "later"))
    seek(absent)
    north.post(f"{(path := f'/v1/games/{seek(north)}')}/join")
    seek(later)

    if how == "withdraws":
        absent.request("DELETE", "/v1/seeks")
    else:
        in_a_minute = time.time_ns() + 61 * 10**9
        monkeypatch.setattr(time, "time_ns", lambda: in_a_minute)
    stopped.work_on(path)

    assert verify(north.get(f"{path}/record"), north.get("/v1/keys")).ok
    assert seekers_of(north, seek(north)) == [north.id, later.id]


def test_a_match_whose_request_died_before_its_game_was_made_is_made_by_the_next(stopped):
    north, south = stopped.player("north"), stopped.player("south")
    seek(north)
    game_id = seek(south)
    stopped.redis.delete(keys.log(game_id))

    assert seek(north) == game_id
    assert seekers_of(north, game_id) == [north.id, south.id]


def test_old_seeks_are_forgotten(stopped, monkeypatch):
    monkeypatch.setattr(seeks, "REMEMBER_MS", 0)
    for number in range(5):
        seek(stopped.player("north"), rules={"deals": number + 1})

    assert stopped.redis.hlen(keys.SEEKS[0]) == stopped.redis.zcard(keys.SEEKS[1]) == 1


def test_a_player_who_is_banned_while_seeking_is_told_so(store, north, terms):
    with ThreadPoolExecutor() as pool:
        held = pool.submit(north.request, "POST", "/v1/seeks", {"wait": 30, **terms})
        eventually(lambda: is_queued(store, north))

        store.players.update(north.id, status="banned")

        assert held.result().json["banned"]
