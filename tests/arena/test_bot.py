import json
import re
import stat
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from textwrap import dedent

import pytest
from click.testing import CliRunner

from rommi.arena.online.account import sign_in_or_up
from rommi.cli.main import rommi
from rommi.client import Client
from rommi.domain.services.write_path import now
from rommi.domain.store import Store
from tests.clients.cutting_proxy import ScriptedProxy, canned_reply
from tests.server import ROMMI, Process, eventually, free_port

ONE_DEAL = ["--rule", "deals=1", "--rule", "max_turns=4"]

# Plays as greedy, and forfeits unless `events` is exactly the current deal so far.
EXACTING = """
    from rommi.domain.bots import BOTS

    def choose(game, events):
        wanted = range(game["deal"]["first_seq"], game["version"] + 1)
        assert [event["seq"] for event in events] == list(wanted)
        move = BOTS["greedy"].choose(game, events)
        game.clear(), events[0].clear()
        return move
"""


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.delenv("ROMMI_TOKEN", raising=False)
    (tmp_path / "exacting.py").write_text(dedent(EXACTING))


@pytest.fixture
def start_bot(tmp_path):
    started = []

    def start(server, *arguments):
        command = [*ROMMI, "bot", "exacting.py", "--url", server.url, *arguments]
        started.append(Process(command, tmp_path / "bot.log").start())
        return started[-1]

    yield start
    for each in started:
        each.kill()


def run(*arguments):
    return CliRunner().invoke(rommi, ["bot", *map(str, arguments)])


def test_it_signs_up_once_and_keeps_its_token_to_itself(server, tmp_path):
    arguments = "exacting.py", "--url", server.url, "--against", "greedy", *ONE_DEAL, "--games", 1
    first, second = run(*arguments), run(*arguments)
    assert (first.exit_code, first.stderr) == (0, "")
    assert first.stdout.splitlines()[0] == second.stdout.splitlines()[0]
    assert re.match(r"Playing as exacting-\w{4} \(player:", first.stdout)
    (kept,) = tmp_path.rglob("tokens/*")
    assert stat.S_IMODE(kept.stat().st_mode) == 0o600
    assert kept.read_text().strip() not in first.output

    kept.write_text("from-an-earlier-server\n")
    assert run(*arguments).stdout.splitlines()[0] != first.stdout.splitlines()[0]
    assert len(kept.read_text().split()) == 2


def test_first_runs_at_once_make_one_account(server):
    def player_id(_):
        with Client(server.url) as client:
            return sign_in_or_up(client, "bot", "bot", None)["id"]

    with ThreadPoolExecutor() as threads:
        assert len(set(threads.map(player_id, range(4)))) == 1


def test_a_loss_by_the_higher_total_is_explained(server, tmp_path):
    (tmp_path / "drops.py").write_text("choose = lambda game, events: 'drop'")
    wishes = "--against", "greedy", "--variant", "indian", *ONE_DEAL, "--games", 1
    result = run("drops.py", "--url", server.url, *wishes)
    assert "lost, 20 to 0 (points count against)\nWon 0 of 1." in result.stdout


def test_it_does_not_wait_for_the_end_of_a_game_that_it_is_out_of(server, north, south, tmp_path):
    (tmp_path / "drops.py").write_text("choose = lambda game, events: 'drop'")
    east = server.player("east")
    seats = ["me", f"player:{north.id}", f"player:{east.id}"]
    table = {"variant": "indian", "rules": {"target_score": 40}, "practice": {"dealer": 0}}
    path = south.create(seats, **table)
    for player in (north, east):
        player.post(f"{path}/join")
    for player, choice in [(north, 0), (north, 0), (east, -1), (south, 0), (south, 0)]:
        player.move(path, player.wait_for_turn(path)["legal_moves"][choice])  # East drops.
    account = "--url", server.url, "--token", north.token
    result = run("drops.py", *account, "--no-open", "--games", 1)
    assert "lost, being out with 40\nWon 0 of 1." in result.stdout
    assert south.get(path)["status"] == "active"


def test_a_loss_on_time_is_called_that(server, tmp_path):
    slow = "import time\ndef choose(game, events): time.sleep(1.5); return game['legal_moves'][0]"
    (tmp_path / "slow.py").write_text(slow)
    wishes = "--against", "greedy", "--rule", "turn_seconds=1", "--games", 1
    result = run("slow.py", "--url", server.url, "--name", "Slow", *wishes)
    assert result.stdout.startswith("Playing as Slow (")
    assert "lost on time" in result.stdout


@pytest.mark.parametrize(("options", "forfeits"), [([], 1), (["--sandbox"], 0)])
def test_a_sandbox_hides_the_token_in_the_bots_own_folder(server, tmp_path, options, forfeits):
    program = """
        import json, subprocess, sys
        for line in sys.stdin:
            assert "rommi_" not in subprocess.getoutput("cat rommi/tokens/*")
            print(json.dumps(json.loads(line)["game"]["legal_moves"][0]), flush=True)
    """
    (tmp_path / "nosy.py").write_text(dedent(program))
    wishes = "--against", "greedy", *ONE_DEAL, "--games", 1
    result = run(f"exec:{sys.executable} nosy.py", "--url", server.url, *wishes, *options)
    assert result.stdout.startswith("Playing as nosy-"), result.output
    assert (result.exit_code, result.stderr.count("forfeits game")) == (0, forfeits)


def test_it_accepts_invitations_of_its_variant(server, north, south):
    seats, rules = [f"player:{north.id}", "bot:greedy"], {"deals": 2, "max_turns": 4}
    gin, rummy = (south.create(seats, variant=name, rules=rules) for name in ("gin", "rummy"))
    account = "--url", server.url, "--token", north.token
    result = run("exacting.py", *account, "--no-open", "--variant", "gin", "--games", 1)
    assert result.exit_code == 0
    assert south.get(gin)["end_reason"] == "deals_played"
    assert south.get(rummy)["status"] == "open"
    south.post(f"{rummy}/leave")


def test_it_plays_on_through_a_restart_of_the_server_and_its_limits(start_server, start_bot):
    limits = {"RATE_LIMIT": "on", "LIMIT_PLAYER": "25/1", "LIMIT_GAMES": 2}
    server = start_server(**limits)
    host, me = server.player("host"), server.player("me")
    hosted = host.create(["me", "open"], rules={"deals": 1, "max_turns": 4})
    wishes = "--against", "greedy", "--open", "--rule", "deals=1", "--rule", "max_turns=8"
    process = start_bot(server, "--token", me.token, *wishes, "--games", 3)
    host.wait_for_turn(hosted)

    server.kill()
    eventually(lambda: "does not answer" in process.log.read_text())
    server.start()

    assert host.play_out(hosted)["end_reason"] == "deals_played"
    assert process.popen.wait(60) == 0, process.log.read_text()
    games = host.all_items("/v1/games", player=me.id)
    assert [game["end_reason"] for game in games] == ["deals_played"] * 3


def test_it_says_once_that_it_is_asked_to_pause(server):
    with ScriptedProxy(server.port) as proxy:
        proxy.fail("/moves", canned_reply(429, {"code": "rate_limited", "detail": ""}), times=4)
        result = run("greedy", "--url", proxy.url, "--against", "greedy", *ONE_DEAL, "--games", 1)
    assert (result.exit_code, result.stdout.count("asks for a pause (429)")) == (0, 1)


def test_it_goes_on_with_a_game_that_it_was_in(server, north):
    path = north.create(rules={"deals": 1, "max_turns": 4})
    north.move(path, north.wait_for_turn(path)["legal_moves"][0])
    result = run(
        "exacting.py", "--url", server.url, "--token", north.token, "--no-open", "--games", 1
    )
    assert result.exit_code == 0
    assert north.get(path)["end_reason"] == "deals_played"


def test_a_bot_that_keeps_failing_resigns_and_stops(server, north, tmp_path):
    (tmp_path / "bad.py").write_text("def choose(game, events): return {'type': 'pass'}")
    account = "--url", server.url, "--token", north.token
    result = run("bad.py", *account, "--against", "greedy", "--at-once", 1)
    assert result.exit_code == 1
    assert "illegal move, pass: Basic Rummy has no pass move." in result.stderr
    assert "Stopped after 5 forfeits in a row." in result.stderr
    saved = [json.loads(path.read_text()) for path in (tmp_path / "forfeits").iterdir()]
    games = north.all_items("/v1/games", player="me")
    assert {each["game"]["id"] for each in saved} == {game["id"] for game in games}
    assert [game["seats"][0]["resigned"] for game in games] == [True] * 5


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ("greedy --url {url} --token wrong", "not a valid"),
        ("greedy --url {url} --against gredy", "There is no bot 'gredy'"),
        ("greedy --url {url} --rule jokers=1", "--rule is for --against and --seek"),
        ("greedy --url 127.0.0.1:{port}", "Cannot reach http://127.0.0.1"),
        ("greedy --url ftp://127.0.0.1", "Give the server's address"),
        ("greedy --url {url} --accept-from north", "Give a player's id, not a name."),
        ("greedy --url {url} --accept-rule jokers=0,9", "rules.jokers: Must be"),
        ("greedy --url {url} --accept-rule joker=0", "The rules are target_score, "),
        ("greedy --url {url} --min-clock 9 --max-clock 5", "--min-clock is longer"),
        ("greedy --url {url} --move-seconds nan", "a number of seconds above 0"),
        ("greedy --url {url} --memory-mb 100", "--memory-mb is for --sandbox"),
        ("missing.py --url {url}", "cannot be read as a file"),
    ],
)
def test_a_mistake_is_named_at_once(server, arguments, told):
    result = run(*arguments.format(url=server.url, port=free_port()).split())
    assert result.exit_code > 0
    assert told in result.stderr


def test_it_seeks_as_a_program_and_meets_a_person_who_will(server, north, start_bot):
    rules = {"deals": 1, "max_turns": 4}
    running = start_bot(server, "--seek", "--no-open", *ONE_DEAL, "--games", 1)

    found = north.post("/v1/seeks", {"rules": rules, "programs": True, "wait": 30})["game"]
    north.post(f"/v1/games/{found}/join")

    game = north.play_out(f"/v1/games/{found}")
    assert game["seats"][1 - game["you"]]["player"]["program"]
    assert running.popen.wait(60) == 0


def test_it_signs_up_by_invitation_and_does_not_get_round_a_ban(start_server):
    server = start_server(SIGN_UP="invite")
    arguments = "greedy", "--url", server.url, "--against", "greedy", *ONE_DEAL, "--games", 1
    assert "needs an --invitation" in run(*arguments).stderr

    with closing(Store(server.redis_url)) as store:
        code = store.invitations.create(now() + 60_000)
        assert run(*arguments, "--invitation", code).exit_code == 0
        store.players.update(next(store.players.ids()), status="banned")

    assert "has banned this account" in run(*arguments).stderr
