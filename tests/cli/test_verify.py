import json
import os
import pty
import socket
import subprocess
import sys
from contextlib import suppress
from http.server import HTTPServer, SimpleHTTPRequestHandler
from threading import Thread

import pytest
from click.testing import CliRunner

from rommi.cli.main import rommi
from tests.domain.audit.games import KEY, KEYS, first, record_of, text_of


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "keys.json").write_text(json.dumps(KEYS))
    for name in ("jokers", "packs", "silent"):
        (tmp_path / f"{name}.json").write_text(text_of(name), "utf-8")
    return tmp_path


def verify(*arguments, piped=None):
    return CliRunner().invoke(rommi, ["verify", *arguments], piped, catch_exceptions=False)


def ndjson(*records):
    return "".join(f"{json.dumps(record)}\n" for record in records)


def overscored():
    record = record_of("packs")
    first(record, "deal_scored")["points"] = 8
    return record


def test_it_says_what_it_could_not_check():
    result = verify("silent.json")
    assert result.exit_code == 0
    assert result.stdout.startswith("OK game silent: Basic Rummy, 7 events, won by seat 1")
    assert result.stdout.splitlines()[0].endswith("The signature was not checked.")
    assert "Not checked: the signature (give --keys)" in result.stdout
    assert "No player added entropy" in result.stdout
    assert "practice" not in result.stdout.lower()


def test_with_all_that_a_player_noted_only_secrecy_is_left():
    commitment = record_of("jokers")["events"][0]["commitment"]
    noted = ["--commitment", commitment.upper(), "--entropy", "gone", "--entropy", "north_1"]
    result = verify("jokers.json", "--keys", "keys.json", *noted)
    assert result.exit_code == 0
    assert "Not checked: that the server showed the cards or the seed to nobody." in result.stdout
    assert "nobody else could choose the cards" in result.stdout


@pytest.mark.parametrize(
    ("option", "value", "code", "words"),
    [
        ("--commitment", "0" * 64, 1, "seq 1: Its commitment is"),
        ("--entropy", "mine", 1, 'seq 6: Your entropy "mine" is not in'),
        ("--commitment", "9f2c", 2, "64 hex digits"),
        ("--entropy", "two words", 2, "1 to 64 of"),
        ("--keys", "packs.json", 2, "packs.json: It is no list of keys"),
    ],
)
def test_an_option_that_does_not_fit_fails(option, value, code, words):
    result = verify("jokers.json", option, value)
    assert result.exit_code == code
    assert words in result.output


def test_a_practice_game_is_reported_as_one():
    assert "Gin Rummy, practice game" in verify("packs.json").stdout


@pytest.mark.parametrize("arguments", [[], ["-"]])
def test_one_forgery_among_many_fails(arguments):
    result = verify(*arguments, piped=ndjson(record_of("silent"), overscored(), record_of("block")))
    assert result.exit_code == 1
    assert result.stdout.splitlines()[1] == (
        "WRONG game packs in standard input: seq 8: "
        "In this deal_scored, points is 8, but should be 7."
    )
    assert "3 records: 2 verified, 1 wrong." in result.stdout


def test_a_harmless_looking_change_fails_only_with_keys():
    renamed = text_of("silent").replace("north", "south")
    assert verify(piped=renamed).exit_code == 0
    result = verify("--keys", "keys.json", piped=renamed)
    assert result.exit_code == 1
    assert "signature is wrong" in result.stdout


def test_json_has_one_line_for_each_record_and_nothing_else():
    names = ["silent.json", "-", "nowhere.json"]
    result = verify("--json", "--keys", "keys.json", *names, piped=ndjson(overscored()))
    good, forged, lost = map(json.loads, result.output.splitlines())
    assert result.exit_code == 2
    assert good == {
        "source": "silent.json",
        "game": "silent",
        "ok": True,
        "seq": None,
        "reason": None,
        "events": 7,
        "practice": False,
        "signed_by": KEY.key_id,
        "checked": ["rules", "shuffles", "scores", "signature"],
        "names_withheld": [],
        "not_checked": ["commitment", "entropy"],
        "entropy_case": "none",
        "variant": "rummy",
        "winners": [1],
        "scores": [0, 0],
    }
    assert (forged["ok"], forged["seq"], forged["winners"]) == (False, 8, None)
    assert lost["error"] == "It cannot be read: No such file or directory."


def test_a_file_from_powershell_gives_the_same_report(folder):
    text = json.dumps(record_of("jokers"), indent=4, sort_keys=True, ensure_ascii=False)
    (folder / "saved.json").write_text(text, "utf-16", newline="\r\n")
    original, saved = (
        verify(name, "--keys", "keys.json") for name in ("jokers.json", "saved.json")
    )
    assert (saved.exit_code, saved.output) == (0, original.output)


@pytest.mark.parametrize(
    ("name", "piped", "words"),
    [
        ("-", "", "standard input: It is empty."),
        ("-", text_of("silent")[:-9], "cut off"),
        ("-", '{"a":' * 50_000, "nested too deeply"),
        ("/dev/zero", None, "where a JSON object should start"),
        ("keys.json", None, 'lacks "format", "game", "events"'),
        (".", None, "It is a folder."),
        ("example/v1/games/abc", None, "A URL starts with http://"),
        ("http://[oops/v1/games/abc", None, "Invalid IPv6 URL"),
    ],
    ids=range(8),
)
def test_what_is_no_record_gets_one_line(name, piped, words):
    result = verify(name, piped=piped)
    assert (result.exit_code, result.stdout) == (2, "")
    [line] = result.stderr.splitlines()
    assert words in line


def test_a_forged_record_cannot_write_to_the_terminal():
    record = record_of("silent")
    record["game"] = "\x1b[2J\nOK [green]game"
    record["events"][0]["rules"]["\x1b[2J\nOK"] = 1
    [line] = verify(piped=ndjson(record)).stdout.splitlines()
    assert line.startswith(r"WRONG game \x1b[2J\nOK [green]game")
    assert "\x1b" not in line


def test_a_terminal_gets_a_progress_bar_while_the_output_stays_clean():
    screen, terminal = pty.openpty()
    command = [sys.executable, "-m", "rommi.cli", "verify", "--json", "silent.json", "packs.json"]
    environment = os.environ | {"TERM": "xterm", "TTY_INTERACTIVE": "1"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=terminal, env=environment) as run:
        os.close(terminal)
        shown = b""
        with suppress(OSError):  # Linux reports the end of a terminal as an error.
            while chunk := os.read(screen, 4096):
                shown += chunk
        os.close(screen)
        assert [json.loads(line)["game"] for line in run.stdout] == ["silent", "packs"]
    assert b"2 records" in shown


def test_it_loads_neither_redis_nor_flask():
    command = [sys.executable, "-X", "importtime", "-m", "rommi.cli", "verify", "silent.json"]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.split("|")[-1].strip() for line in log.splitlines()}
    assert "rfc8785" in loaded
    assert loaded.isdisjoint({"redis", "flask", "rq"})


def test_a_game_is_fetched_from_any_of_its_addresses(server, north):
    path = north.create(["bot:greedy", "bot:greedy"], rules={"deals": 1})
    game = north.wait_for_end(path)["id"]
    addresses = [path, f"{path}/?seat=0", f"{path}/record", f"/#/games/{game}/replay?at=3"]
    result = verify("--keys", f"{server.url}/v1/keys", *(server.url + each for each in addresses))
    assert result.exit_code == 0
    assert result.stdout.count(f"OK game {game}") == 4


def test_all_of_a_players_records_are_fetched(server, north):
    for _ in range(2):
        path = north.create(practice={"dealer": 1})
        north.move(path, {"type": "resign"})
        north.wait_for_end(path)
    result = verify(f"{server.url}/v1/records?player={north.id}")
    assert result.exit_code == 0
    assert "2 records: 2 verified, 0 wrong." in result.stdout


def test_a_url_without_a_record_gets_one_line(server, north):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        complaints = {
            server.url + north.create(): "(game_not_finished)",
            f"{server.url}/v1/games/nothing": "answered 404",
            server.url: "where a JSON object should start",
            f"http://127.0.0.1:{unheard.getsockname()[1]}/v1/games/a": "cannot be reached",
        }
        result = verify(*complaints)
    assert result.exit_code == 2
    for line, words in zip(result.stderr.splitlines(), complaints.values(), strict=True):
        assert words in line


def test_a_server_cannot_pass_off_another_games_record(folder):
    record = folder / "v1" / "games" / "mine" / "record"
    record.parent.mkdir(parents=True)
    record.write_text(text_of("silent"), "utf-8")
    with HTTPServer(("127.0.0.1", 0), SimpleHTTPRequestHandler) as liar:
        answering = Thread(target=liar.handle_request, daemon=True)
        answering.start()
        result = verify(f"http://127.0.0.1:{liar.server_port}/v1/games/mine")
        answering.join()
    assert result.exit_code == 2
    assert "the record of another game" in result.stderr
