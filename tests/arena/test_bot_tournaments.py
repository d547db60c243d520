"""`rommi bot` in tournaments."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from rommi.arena.online import game_session
from tests.fixtures.stopped import command, id_in, refusal, succeeds
from tests.server import ROMMI, Process, eventually
from tests.tournaments import once, open_games, set_up

SHORT = {"variant": "gin", "rules": {"deals": 1, "max_turns": 2}, "programs": True}


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.delenv("ROMMI_TOKEN", raising=False)


def test_eight_bots_finish_a_round_robin_through_restarts(start_server, tmp_path, request):
    organiser = (server := start_server()).player()
    path = set_up(organiser, name="Cup", format="round_robin", entry_code="baize", **SHORT)
    entering = "--url", server.url, "--tournament", id_in(path), "--entry-code", "baize"
    bots = {
        name: Process([*ROMMI, "bot", "greedy", "--name", name, *entering], tmp_path / name)
        for name in ("Ada", "Ben", "Cy", "Di", "Eve", "Flo", "Gus", "Hal")
    }
    for bot in bots.values():
        request.addfinalizer(bot.start().kill)
    once(organiser, path, players=8)

    organiser.post(f"{path}/start")
    eventually(lambda: organiser.get(path)["round"] >= 2)
    bots["Ada"].kill()
    server.kill()
    server.start()
    bots["Ada"].start()

    assert [bot.popen.wait(120) for bot in bots.values()] == [0] * 8
    final = server.spectator().get(path)
    assert [each["reason"] for each in final["pairings"]] == ["played"] * 28
    for row in final["standings"]:
        place = f"Cup has ended (completed): place {row['rank']} of 8, with {row['points']:g} point"
        assert place in bots[row["player"]["name"]].log.read_text()
    assert "results of 28 games" in succeeds("verify", server.url + path)


def test_it_says_why_it_cannot_enter(server, north, tmp_path):
    def entering(path, *options):
        return "bot", "greedy", "--url", server.url, "--tournament", server.url + path, *options

    assert "Programs may not enter Club:" in refusal(*entering(set_up(north, name="Club")))
    assert not [*tmp_path.rglob("tokens/*")]
    path = set_up(north, entry_code="baize", **SHORT)
    assert "needs an --entry-code" in command(*entering(path)).stderr
    assert "not this tournament's" in command(*entering(path, "--entry-code", "felt")).stderr
    assert "leave out --games" in command(*entering(path, "--games", 1)).stderr


@pytest.mark.parametrize("is_named", [True, False])
def test_it_plays_a_pairing_and_with_the_option_nothing_else(server, north, south, is_named):
    path = set_up(north, [north, south], **SHORT)
    other = north.create(["me", f"player:{south.id}"])
    (game,) = open_games(north.post(f"{path}/start") and once(north, path, round=1))
    options = ["--tournament", id_in(path)] if is_named else ["--max-clock", 1, "--games", 1]
    playing = "bot", "greedy", "--url", server.url, "--token", south.token, *options

    with ThreadPoolExecutor() as threads:
        said = threads.submit(succeeds, *playing, *([] if is_named else ["--no-open"]))
        eventually(lambda: south.get(game)["you"] is not None)
        north.post(f"{game}/join")
        north.move(game, {"type": "resign"})

    assert "Won 1 of 1." in said.result()
    if is_named:
        assert north.get(other)["status"] == "open" and south.get(other)["you"] is None
        assert re.search("place 1 of 2, with 1 point[.]", succeeds(*playing))


def test_it_waits_however_long_for_its_opponent_to_join(north, south, monkeypatch):
    north.post(f"{(path := set_up(north, [north, south], **SHORT))}/start")
    (game,) = open_games(once(north, path, round=1))
    monkeypatch.setattr(game_session, "IDLE_SECONDS", -1)

    session = game_session.GameSession(None, None, north.post(f"{game}/join"))

    assert session.is_idle and not session.is_stalled
