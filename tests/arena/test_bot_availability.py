"""`rommi bot` among strangers: whom it accepts, and what does not stop it."""

import sys
from textwrap import dedent

import pytest

from rommi.arena.online.acceptance import Acceptance
from rommi.cli.options.rules import parse_rule_values
from rommi.domain.game import variant_named
from tests.clients.cutting_proxy import INTERNAL_ERROR, ScriptedProxy
from tests.server import Process, eventually

SHORT = {"deals": 1, "max_turns": 4}
HOST_FIRST, BOT_FIRST = {"dealer": 1}, {"dealer": 0}

# The real command, with its waits cut short.
IMPATIENT = """
    from rommi.arena.online import game_session
    from rommi.arena.online import online_bot
    from rommi.cli.main import rommi
    from rommi.client import retries

    game_session.IDLE_SECONDS = game_session.FIRST_TURN_SECONDS = 0.5
    online_bot.POLL_SECONDS, online_bot.MAX_IDLE_GAMES_PER_CREATOR = 0.2, 3
    retries.FIRST_PAUSE_SECONDS = 0.001
    rommi()
"""

# It hangs in a game with jokers, until the file `go` exists.
BOT = """
    import time
    from pathlib import Path

    def choose(game, events):
        while game["rules"].get("jokers") and not Path("go").exists():
            Path("hanging").touch()
            time.sleep(0.05)
        return game["legal_moves"][0]
"""


@pytest.fixture
def start_bot(server, north, tmp_path, monkeypatch):
    """Starts a bot that plays as `north`, and joins no open game."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bot.py").write_text(dedent(BOT))
    started = []

    def start(*options, bot="bot.py", url=server.url, token=north.token):
        command = [sys.executable, "-P", "-c", dedent(IMPATIENT), "bot", bot, "--no-open", *options]
        started.append(Process(command, tmp_path / "bot.log", URL=url, TOKEN=token).start())
        return started[-1]

    yield start
    for each in started:
        each.kill()


def invite(host, bot, rules=SHORT, **settings):
    return host.create(["me", f"player:{bot.id}"], rules=rules, **settings)


def wait_for_seat(host, path):
    return host.wait_for(path, lambda game: game["seats"][1]["player"])


def finish(process):
    status = process.popen.wait(60)
    return status, process.log.read_text()


@pytest.mark.parametrize(
    ("accepted", "rules", "objection"),
    [
        ({}, {"turn_seconds": 1, "jokers": 4}, None),
        ({"creators": {"friend"}}, {}, "player:host is not in --accept-from"),
        ({"creators": {"friend", "host"}}, {}, None),
        ({"min_clock": 5}, {"turn_seconds": 4}, "its clock of 4 s is under --min-clock"),
        ({"min_clock": 5}, {}, None),
        ({"min_clock": 5, "max_clock": 5}, {"turn_seconds": 5}, None),
        ({"max_clock": 5}, {"turn_seconds": 6}, "its clock of 6 s is over --max-clock"),
        ({"max_clock": 5}, {}, "it has no clock"),
        ({"rules": ["Jokers=0, 2", "deals=None", "oklahoma=true"]}, {"jokers": 2}, None),
        ({"rules": ["jokers=0,6"]}, {"jokers": 1}, "it has the rule jokers=1"),
        ({"standard_rules": True}, {"deals": 3, "turn_seconds": 9}, None),
        ({"standard_rules": True}, {"decks": 2}, "it has the rule decks=2"),
        ({"standard_rules": True, "rules": ["decks=1", "decks=2"]}, {"decks": 2}, None),
    ],
)
def test_what_it_accepts(accepted, rules, objection):
    given = {"creators": set(), "min_clock": None, "max_clock": None, "standard_rules": False}
    given |= accepted
    acceptance = Acceptance(rule_values=parse_rule_values(given.pop("rules", [])), **given)
    game = {"creator": "host", "variant": "rummy", "rules": variant_named("rummy", rules).rules}
    assert acceptance.objection(game) == objection


def test_it_declines_other_invitations_and_passes_other_tables_by(start_bot, server, north, south):
    stranger = server.player("stranger")
    wanted = south.create(["me", "open"], rules=SHORT)
    unwanted = stranger.create(["me", "open"], rules=SHORT)
    declined = [invite(stranger, north), invite(south, north, {"turn_seconds": 1})]
    bot = start_bot("--open", "--accept-from", f"player:{south.id}", "--min-clock", 5)

    assert south.play_out(wanted)["end_reason"] == "deals_played"
    assert all(south.wait_for_end(path)["seats"][1]["declined"] for path in declined)
    assert stranger.get(unwanted)["version"] == 2
    assert "declined: its clock of 1 s is under --min-clock" in bot.log.read_text()
    stranger.post(f"{unwanted}/leave")


@pytest.mark.parametrize("settings", [{"auto_start": False}, {"practice": HOST_FIRST}])
def test_idle_games_hold_no_place_and_are_still_played(start_bot, server, north, south, settings):
    idler = server.player("idler")
    idle = [invite(idler, north, **settings) for _ in range(4)]
    start_bot("--at-once", 1)
    eventually(lambda: sum(bool(idler.get(each)["seats"][1]["player"]) for each in idle) == 3)

    assert south.play_out(invite(south, north))["end_reason"] == "deals_played"
    seated = [each for each in idle if idler.get(each)["seats"][1]["player"]]
    assert len(seated) == 3
    if "auto_start" in settings:
        idler.post(f"{seated[0]}/start")
    assert idler.play_out(seated[0])["end_reason"] == "deals_played"


def test_a_stalled_game_does_not_count_towards_games(start_bot, north, south):
    stalled = invite(south, north, practice=HOST_FIRST)
    bot = start_bot("--games", 1)
    wait_for_seat(south, stalled)
    south.create([f"player:{north.id}", "bot:greedy"], rules=SHORT, practice=HOST_FIRST)
    status, log = finish(bot)
    assert (status, log.endswith(" of 1.\n")) == (0, True), log
    assert south.get(stalled)["end_reason"] == "aborted"


def test_at_the_servers_limit_it_leaves_the_oldest_stalled_table(start_bot, start_server):
    server = start_server(RATE_LIMIT="on", LIMIT_GAMES=2)
    me, idler, keen = (server.player(name) for name in ("me", "idler", "keen"))
    start_bot(url=server.url, token=me.token)
    wait_for_seat(idler, older := invite(idler, me, auto_start=False))
    wait_for_seat(idler, newer := invite(idler, me, auto_start=False))

    assert keen.play_out(invite(keen, me))["end_reason"] == "deals_played"
    assert [bool(idler.get(each)["seats"][1]["player"]) for each in (older, newer)] == [False, True]


def test_other_games_go_on_during_a_hang(start_bot, north, south, tmp_path):
    hanging = invite(south, north, SHORT | {"jokers": 1}, practice=BOT_FIRST)
    start_bot("--move-seconds", 600)
    eventually((tmp_path / "hanging").exists)
    assert south.play_out(invite(south, north))["end_reason"] == "deals_played"
    (tmp_path / "go").touch()
    assert south.play_out(hanging)["end_reason"] == "deals_played"


def test_a_hang_forfeits_that_game_alone(start_bot, north, south):
    hanging = invite(south, north, SHORT | {"jokers": 1}, practice=BOT_FIRST)
    bot = start_bot("--move-seconds", 2, "--at-once", 1)
    assert south.wait_for_end(hanging)["winners"] == [0]
    assert south.play_out(invite(south, north))["end_reason"] == "deals_played"
    assert "resigned: it took over 2 s for a move" in bot.log.read_text()


def test_it_stops_at_exactly_five_forfeits(start_bot, north, south, tmp_path):
    (tmp_path / "bad.py").write_text("def choose(game, events): raise KeyError")
    unstarted = invite(south, north, auto_start=False)
    status, log = finish(start_bot("--against", "greedy", bot="bad.py"))
    assert (status, "Stopped after 5 forfeits in a row." in log) == (1, True), log
    games = north.all_items("/v1/games", player="me", played="true")
    assert sum(game["seats"][0]["resigned"] for game in games) == 5
    assert south.events(unstarted)[-1]["type"] == "player_left"


def test_a_lasting_500_costs_only_its_game(start_bot, server, north, south):
    with ScriptedProxy(server.port) as proxy:
        unplayable, unjoinable = invite(south, north, practice=BOT_FIRST), invite(south, north)
        proxy.fail(f"{unplayable}/events|{unjoinable}/join", INTERNAL_ERROR)
        bot = start_bot(url=proxy.url)
        assert south.wait_for_end(unplayable)["winners"] == [0]
        assert south.play_out(invite(south, north))["end_reason"] == "deals_played"
        assert proxy.count(f"{unjoinable}/join") == 8
    assert "because of the server: It broke." in bot.log.read_text()


def test_it_plays_without_notices(start_bot, server, north, south):
    with ScriptedProxy(server.port) as proxy:
        proxy.fail("/stream", "silence")
        start_bot(url=proxy.url)
        assert south.play_out(invite(south, north))["end_reason"] == "deals_played"


def test_it_stops_inviting_a_player_who_declines(start_bot, north, south):
    bot = start_bot("--against", f"player:{south.id}", "--at-once", 2)
    invitation, *_ = eventually(lambda: south.all_items("/v1/games", player="me"))
    south.post(f"/v1/games/{invitation['id']}/decline")
    status, log = finish(bot)
    assert (status, "the opponent declines" in log) == (1, True), log


def test_it_starts_a_table_that_its_last_run_only_created(start_bot, north):
    path = north.create(rules=SHORT, auto_start=False)
    assert finish(start_bot("--against", "greedy", "--games", 1))[0] == 0
    assert north.get(path)["end_reason"] == "deals_played"


def test_any_program_can_play_and_is_not_given_the_token(start_bot, north, tmp_path):
    program = """
        import json, os, sys
        for line in sys.stdin:
            print(line, os.environ, sys.argv, file=sys.stderr)
            print(json.dumps(json.loads(line)["game"]["legal_moves"][0]), flush=True)
    """
    (tmp_path / "nosy.py").write_text(dedent(program))
    options = "--against", "greedy", "--rule", "deals=1", "--rule", "max_turns=4", "--games", 1
    status, log = finish(start_bot(*options, bot=f"exec:{sys.executable} nosy.py"))
    assert (status, "'PATH'" in log, north.token in log) == (0, True, False)
    (game,) = north.all_items("/v1/games", player="me")
    assert game["end_reason"] == "deals_played"
