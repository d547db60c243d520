import json
import os
import pty
import subprocess
from contextlib import suppress
from dataclasses import replace

import pytest

from rommi.domain.game.events import CardDrawn
from rommi.domain.store import codec, keys, packing
from tests.fixtures.release import FIRST
from tests.fixtures.stopped import command, refusal, succeeds
from tests.server import ROMMI, environment, free_port

GAMES = FIRST.facts["games"]


@pytest.fixture
def location(tmp_path):
    with FIRST.opened_in(tmp_path / "data") as opened:
        yield opened


def rewrite(location, name, kind, change):
    """Change the first event of a kind in a stored log. Returns its seq."""
    entries = list(location.store.log.entries(GAMES[name]))
    entry = next(each for each in entries if each.event.type == kind)
    entries[entry.seq - 1] = entry._replace(event=change(entry.event))
    location.redis.set(keys.log(GAMES[name]), packing.packed_log(entries))
    return entry.seq


def faults(location):
    result = command("audit", "--json", "--data", location.data)
    reports = [json.loads(line) for line in result.stdout.splitlines()]
    assert sorted(report["game"] for report in reports) == sorted(GAMES.values())
    assert result.exit_code == 1
    names = {game: name for name, game in GAMES.items()}
    return {
        names[each["game"]]: (each["seq"], each["reason"]) for each in reports if not each["ok"]
    }


def test_it_audits_a_folder_whose_server_is_stopped(tmp_path):
    data = FIRST.copy_to(tmp_path / "my data")

    said = succeeds("audit", "--data", data)

    assert said == f"Audited 11 games in {data}: 8 finished and signed, 3 right so far, 0 wrong.\n"


def test_it_names_each_false_event_in_finished_and_unfinished_games(location):
    scored = rewrite(location, "gin", "deal_scored", lambda event: replace(event, points=999))
    active = location.store.log.version(GAMES["active"]) + 1
    row = codec.row_from(location.store.log.read(GAMES["active"], active - 2).entries[0])
    assert isinstance(codec.entry_from(0, row).event, CardDrawn)
    location.redis.xadd(
        keys.log(GAMES["active"]), {"e": codec.pack(row), "m": ""}, id=f"{active}-0"
    )

    found = faults(location)

    assert {name: seq for name, (seq, _) in found.items()} == {"gin": scored, "active": active}
    said = command("audit", "--data", location.data).stdout
    assert f"WRONG game {GAMES['gin']}: seq {scored}: " in said
    assert said.endswith("7 finished and signed, 2 right so far, 2 wrong.\n")


def test_a_change_that_breaks_no_rule_fails_by_its_signature(location):
    def renamed(event):
        return replace(event, player=replace(event.player, name="somebody else"))

    rewrite(location, "gin", "player_joined", renamed)
    rewrite(location, "bots", "game_ended", lambda event: replace(event, signature=None))

    found = faults(location)

    assert found.keys() == {"gin", "bots"}
    assert "signature is wrong" in found["gin"][1]
    assert found["bots"] == (None, "It has no signature.")


def test_no_finished_game_passes_without_its_public_key(location):
    location.redis.delete(keys.SIGNING_KEYS)

    assert faults(location).keys() == GAMES.keys() - {"open", "active", "rematch"}


def test_it_goes_on_after_logs_that_cannot_be_read(location):
    redis, log = location.redis, {name: keys.log(game) for name, game in GAMES.items()}
    redis.set(log["gin"], redis.get(log["gin"])[:-20])
    redis.set(log["bots"], "not a log")
    redis.set(log["practice"], redis.get(log["resigned"]))
    redis.set(log["unlisted"], b"9" + redis.get(log["unlisted"]))
    redis.xadd(log["open"], {"e": codec.pack([2, 1, 0])}, id="3-0")
    redis.xdel(log["active"], "9-0")
    redis.delete(log["cancelled"])
    redis.hset(log["cancelled"], "a", "hash")

    found = faults(location)

    assert found.keys() == {"gin", "bots", "practice", "unlisted", "open", "active", "cancelled"}
    assert "later version" in found["open"][1]
    assert GAMES["resigned"] in found["practice"][1]


@pytest.mark.parametrize("words", [["audit"], ["rebuild"], ["backup", "saved.zip"]], ids=" ".join)
def test_a_wrong_place_is_refused_and_nothing_is_made(tmp_path, monkeypatch, words):
    monkeypatch.chdir(tmp_path)
    nowhere = f"redis://:secret@127.0.0.1:{free_port()}"

    assert f"no Rommi data in {tmp_path / 'typo'}." in refusal(*words, "--data", "typo")
    assert f"no Rommi data in {tmp_path}." in refusal(*words, "--data", tmp_path)
    unreachable = refusal(*words, "--data", tmp_path, REDIS_URL=nowhere)
    assert "Cannot reach Redis" in unreachable
    assert "secret" not in unreachable
    assert list(tmp_path.iterdir()) == []


def test_a_terminal_sees_progress_and_a_pipe_only_the_result(location):
    screen, terminal = pty.openpty()
    line, env = [*ROMMI, "audit", "--data", location.data], environment() | {"TERM": "xterm"}
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=terminal, env=env) as process:
        os.close(terminal)
        shown = b""
        with suppress(OSError):
            while more := os.read(screen, 4096):
                shown += more
        os.close(screen)

        assert b"Auditing games" in shown
        assert process.stdout.read().startswith(b"Audited 11 games")
