"""Tournaments on a real server."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from rommi.domain.services.maintenance.admin import Admin
from tests.api.tables import id_of
from tests.fixtures.stopped import command, succeeds
from tests.thrown_games import throw
from tests.tournaments import (
    TOURNAMENTS,
    once,
    open_games,
    points_in,
    set_up,
    win_by_resignation,
)


def duel(north, south, **terms):
    """The paths of a started tournament of two, and of its game."""
    path = set_up(north, [north, south], **terms)
    north.post(f"{path}/start")
    (game,) = open_games(once(north, path, round=1))
    return path, game


def results(tournament):
    return [(each["reason"], sorted(each["points"])) for each in tournament["pairings"]]


def test_nine_players_finish_a_swiss_with_a_latecomer_a_leaver_and_a_no_show(server, store, north):
    players = {each.id: each for each in map(server.player, "abcdefghi")}
    leaver, no_show, *_, latecomer = players.values()
    terms = {"name": "Club night", "variant": "gin", "rules": {"deals": 1}, "join_seconds": 3}
    path = set_up(north, [*players.values()][:-1], **terms)
    north.post(f"{path}/start")

    for number in (1, 2, 3):
        games = open_games(once(north, path, round=number))
        for game, seated in games.items():
            for player in {*seated} - {no_show.id}:
                players[player].post(f"{game}/join")
        if number == 1:
            latecomer.post(f"{path}/join")
            leaver.post(f"{path}/withdraw")
        for game, seated in games.items():
            if not {no_show.id, leaver.id} & {*seated}:
                throw(store, game)
    ended = once(north, path, status="finished")

    def pairings_of(player):
        return [each for each in ended["pairings"] if player.id in each["players"]]

    assert (ended["end_reason"], ended["rounds"], ended["players"]) == ("completed", 3, 9)
    assert [each["round"] for each in pairings_of(latecomer)] == [2, 3]
    assert [each["round"] for each in pairings_of(leaver)] == [1]
    assert [each["reason"] for each in pairings_of(no_show)][:2] == ["walkover"] * 2
    assert points_in(ended)[leaver.id] == 0
    assert len({frozenset(each["players"]) for each in ended["pairings"]}) == len(ended["pairings"])
    assert {row["player"]["name"] for row in ended["standings"]} == {*"abcdefghi"}
    game_ids = {each["game"] for each in ended["pairings"]} - {None}
    assert {each["id"] for each in north.all_items("/v1/games", tournament=id_of(path))} == game_ids
    own = latecomer.all_items("/v1/games", tournament=id_of(path), player="me")
    assert {each["id"] for each in own} == {each["game"] for each in pairings_of(latecomer)} - {
        None
    }

    said = succeeds("verify", server.url + path, "--keys", f"{server.url}/v1/keys")
    assert f"so do the results of {len(game_ids)} games.\n" in said


def test_a_pairing_is_announced_and_its_game_says_what_it_is(north, south):
    with south.stream("/v1/players/me/stream") as notices:
        path, game = duel(north, south, join_seconds=3600)
        assert next(notices) == {"type": "invited", "game": id_of(game), "version": 1}

    shown = south.post(f"{game}/join")
    assert shown["tournament"] == south.events(game)[0]["tournament"]
    assert (shown["tournament"]["id"], shown["tournament"]["round"]) == (id_of(path), 1)
    assert shown["tournament"]["join_by"] > shown["created_at"]
    assert (shown["abortable"], shown["rules"]["turn_seconds"]) == (False, 60)
    for player, act in [(south, "abort"), (south, "leave"), (north, "decline")]:
        assert player.request("POST", f"{game}/{act}").code == "forbidden"


def test_the_stream_and_the_record_have_the_log(north, south, spectator):
    path, game = duel(north, south)
    assert north.request("GET", f"{path}/record").code == "tournament_not_finished"

    with spectator.stream(f"{path}/stream") as stream:
        win_by_resignation(game, north, south)
        events = list(stream)

    assert events == north.events(path) == north.get(f"{path}/record")["events"]
    assert [each["type"] for each in events[-2:]] == ["game_decided", "tournament_ended"]
    assert north.request("GET", f"{path}/stream?after={len(events)}").status == 204


@pytest.mark.parametrize("has_started", [False, True])
@pytest.mark.parametrize("how", ["withdraws", "is banned", "is deleted"])
def test_a_player_who_goes_loses_at_once(store, north, south, how, has_started):
    path, game = duel(north, south, join_seconds=3600)
    for player in (south, north)[: 1 + has_started]:
        player.post(f"{game}/join")

    if how == "withdraws":
        south.post(f"{path}/withdraw")
    elif how == "is banned":
        Admin(store).ban(store.players.profile(south.id))
    else:
        south.request("DELETE", "/v1/players/me")
    ended = once(north, path, status="finished")

    assert points_in(ended) == {north.id: 1, south.id: 0}
    assert results(ended) == [("played" if has_started else "walkover", [0, 1])]
    assert ("south" in json.dumps(ended)) == (how != "is deleted")
    assert "south" not in json.dumps(north.get(f"{path}/record"))


def test_cancelling_calls_off_the_games_that_have_not_started(server, north):
    players = {each.id: each for each in map(server.player, "abc")}
    path = set_up(north, players.values(), format="round_robin", simultaneous=True)
    north.post(f"{path}/start")
    (begun, seated), *others = open_games(once(north, path, round=3)).items()
    for player in seated:
        players[player].post(f"{begun}/join")

    north.post(f"{path}/cancel")

    assert once(north, path, status="finished")["end_reason"] == "cancelled"
    assert [north.wait_for_end(game)["end_reason"] for game, _ in others] == ["aborted"] * 2
    assert north.get(begun)["status"] == "active"
    assert command("verify", server.url + path).exit_code == 0


def test_a_crowd_can_enter_at_once(server, north):
    path, crowd = set_up(north), [server.player(f"p{number}") for number in range(40)]
    with ThreadPoolExecutor(len(crowd)) as pool:
        list(pool.map(lambda player: player.post(f"{path}/join"), crowd))

    assert north.get(path)["players"] == len(crowd)


def test_lists_filter_and_page(north, south):
    gin, entered, cancelled = set_up(north, variant="gin"), set_up(south, [north]), set_up(north)
    north.post(f"{cancelled}/cancel")
    once(north, cancelled, status="finished")

    def listed(**query):
        items = south.all_items(TOURNAMENTS, player=north.id, limit=1, **query)
        return [f"{TOURNAMENTS}/{each['id']}" for each in items]

    assert listed() == [cancelled, entered, gin]
    assert (listed(status="open"), listed(variant="gin")) == ([entered, gin], [gin])
    north.post(f"{entered}/withdraw")
    assert listed(status="open") == [gin]


def test_a_retry_sets_up_no_second_tournament(north):
    first, second = (
        north.post(TOURNAMENTS, {}, expect=201, headers={"Idempotency-Key": "k"}) for _ in "12"
    )

    assert first == second and len(north.all_items(TOURNAMENTS, player="me")) == 1


def test_guessing_an_entry_code_is_throttled(north, south):
    join = f"{set_up(north, entry_code='baize')}/join"

    codes = [south.request("POST", join, {"entry_code": f"{n}"}).code for n in range(10)]
    assert codes == ["entry_code_needed"] * 10
    assert south.request("POST", join, {"entry_code": "baize"}).json["limit"] == "entry_codes"
    assert north.post(join, {"entry_code": "Baize"})["entered"]


def test_an_id_is_a_games_or_a_tournaments(north):
    assert north.request("GET", f"/v1/games/{id_of(set_up(north))}").status == 404
    assert north.request("GET", f"{TOURNAMENTS}/{id_of(north.create())}").status == 404
