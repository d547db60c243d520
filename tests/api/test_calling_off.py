"""Nobody waits for a host, and nobody is held to a game that they did not want."""

import pytest

from rommi.domain.audit import verify
from tests.api.tables import DRAW, RESIGN, TAKE, id_of, idle_turn, seated
from tests.fixtures.stopped import Stopped

ENDLESS = {"deals": 500, "max_turns": 1000}


def refusal(player, path, body=None):
    reply = player.request("POST", path, body)
    return reply.status, reply.code


def verified(player, path, **notes):
    player.wait_for_end(path)
    report = verify(player.get(f"{path}/record"), player.get("/v1/keys"), **notes)
    assert report.ok, report.fault
    return report


def test_when_full_takes_the_creators_entropy_and_the_last_join_deals(north, south):
    path = north.create(["me", "open"], auto_start=False)
    asked = {"entropy": "host", "when_full": True}
    assert refusal(south, f"{path}/start", asked) == (403, "forbidden")
    waiting = north.post(f"{path}/start", asked)
    assert (waiting["status"], waiting["starts_when_full"]) == ("open", True)
    assert north.post(f"{path}/start", asked) == waiting
    assert refusal(north, f"{path}/start", asked | {"entropy": "other"}) == (409, "start_requested")

    assert south.post(f"{path}/join", {"entropy": "guest"})["status"] == "active"

    south.move(path, RESIGN)
    report = verified(north, path, commitment=waiting["commitment"], entropy=["host"])
    assert (report.state.entropy, report.entropy_case) == (("host", "guest"), "yours")
    south.post(f"{path}/rematch")
    assert north.post(f"{path}/rematch")["status"] == "active", "nobody waits for its host either"


def test_when_full_starts_a_full_table_at_once(north):
    path = north.create(auto_start=False)
    assert north.post(f"{path}/start", {"when_full": True})["status"] == "active"


def test_a_declined_invitation_cancels_the_game_and_the_creator_is_told(server, north, south):
    path = north.create(["me", f"player:{south.id}", "open"])
    assert refusal(server.player("east"), f"{path}/decline") == (403, "not_seated")
    assert refusal(north, f"{path}/decline") == (409, "already_seated")

    with north.stream("/v1/players/me/stream") as notices:
        notices.response.readline()
        assert south.post(f"{path}/decline")["seats"][1]["declined"]
        assert [next(notices)["type"], next(notices)["type"]] == ["declined", "ended"]

    assert verified(north, path).state.end_reason == "cancelled"
    assert south.get("/v1/games", player="me")["items"] == []
    assert refusal(south, f"{path}/decline") == (409, "game_not_open")


def test_the_creator_aborts_a_table_of_bots_at_any_time(north, south):
    path = north.create(["bot:random", "bot:greedy"] + ["bot:random"] * 4, rules=ENDLESS)
    north.wait_for(path, lambda game: game["deal"]["number"] > 1)
    assert refusal(south, f"{path}/abort") == (403, "forbidden")

    north.post(f"{path}/abort")

    game = north.wait_for_end(path)
    assert (game["end_reason"], game["winners"], game["rated"]) == ("aborted", [], False)
    verified(north, path)
    assert refusal(north, f"{path}/abort") == (409, "game_not_active")


def test_a_player_aborts_until_every_seat_has_had_a_turn(server, north, south):
    early, late = seated([north, south]), seated([north, south])
    for path in (early, late):
        idle_turn(north, path)
    south.move(early, DRAW)
    idle_turn(south, late)

    assert [north.get(path)["abortable"] for path in (early, late)] == [True, False]
    assert refusal(server.player("east"), f"{early}/abort") == (403, "not_seated")
    assert refusal(north, f"{late}/abort") == (409, "too_late_to_abort")
    assert north.post(f"{early}/abort")["legal_moves"] == []
    assert verified(north, early).state.end_reason == "aborted"


def test_a_deal_that_was_lost_before_ones_first_turn_cannot_be_aborted(north, south):
    path = seated([north, south], ["2H 3H 4H 4D 5D 6D 9H 9S 9C KD", ""], "5H", variant="gin")
    north.move(path, TAKE)
    north.move(path, {"type": "knock", "card": "KD"})

    reply = south.request("POST", f"{path}/abort")

    assert (reply.status, reply.code) == (409, "too_late_to_abort")
    assert "its first deal ends" in reply.json["detail"]


def test_a_player_who_has_resigned_cannot_abort(server, north, south):
    path = seated([north, south, server.player("east")])
    south.move(path, RESIGN)
    assert refusal(south, f"{path}/abort") == (409, "too_late_to_abort")


def test_a_rematch_need_not_wait_for_the_worker(tmp_path):
    with Stopped(tmp_path) as stopped:
        north, south = stopped.player("north"), stopped.player("south")
        south.move(path := seated([north, south]), RESIGN)

        assert north.get(path)["status"] == "active"
        assert south.post(f"{path}/rematch")["rematch_of"] == id_of(path)


def test_joining_and_leaving_one_table_is_limited(server, north, south):
    path = north.create(["me", "open", "open"])
    for _ in range(5):
        south.post(f"{path}/join", {"entropy": "again"})
        south.post(f"{path}/leave")

    assert refusal(south, f"{path}/join") == (409, "too_many_joins")
    assert server.player("east").post(f"{path}/join")["you"] == 1


@pytest.mark.parametrize(("cap", "refused"), [(0, (403, "forbidden")), (1, (429, "rate_limited"))])
def test_the_operator_can_cap_or_forbid_tables_of_bots(start_server, cap, refused):
    north = start_server(RATE_LIMIT="on", LIMIT_BOT_TABLES=cap).player()
    table = {"seats": ["bot:random"] * 2, "auto_start": False}
    allowed = [north.create(**table) for _ in range(cap)]

    assert refusal(north, "/v1/games", table) == refused

    north.create()
    for path in allowed:
        north.post(f"{path}/abort")
        north.wait_for_end(path)
        north.create(**table)
