import json

import pytest
from click.testing import CliRunner

from rommi.cli.main import rommi
from rommi.cli.records.review import attempt
from rommi.domain.audit import make_record
from rommi.domain.game.commands import Join
from rommi.domain.game.events import Player
from tests.domain.audit.games import GAMES, ScriptedGame, first, record_of, stacked, text_of
from tests.domain.bots.test_general import NOTHING, start

GOOD, BAD = "AC 2C 3C 4D 5D 6D 9H 9S 9C KD", "7C TC KC 2D 9D QD 8H JH 5S KS"


def review(text, *arguments):
    runner = CliRunner(env={"FORCE_COLOR": None})
    return runner.invoke(rommi, ["review", *arguments], text.encode(), catch_exceptions=False)


def stacked_game(upcard, *moves, name="south"):
    script = ScriptedGame(upcard, ["me", "open"], "gin", setup=stacked(GOOD, BAD, upcard))
    script.run(Join(Player("s", name))).play(*moves).resign(1)
    return json.dumps(make_record(script.finish().log)) + "\n"


def test_an_error_is_shown_with_the_hand_the_better_move_and_the_reason():
    text = stacked_game("4C", "draw discard", "discard 9S")
    shown = review(text).stdout

    assert "    7  north (0): blunder, loses " in shown
    assert "hand    AC 2C 3C 4C 9C 4D 5D 6D KD 9H 9S\n" in shown
    assert (
        "played  discard 9S\n       better  knock KD\n       why     Gin! All your cards" in shown
    )
    assert "take the 4C" not in shown
    assert "take the 4C" in review(text, "--grade", "GOOD").stdout
    assert "blunder," not in review(text, "--seat", "1").stdout


def test_a_dig_is_shown_with_the_pile_and_its_deepest_card():
    hand = "KS KD 2C 4C 7C 9C 3D 8D TD AC 5H JH 4S"
    table = start("rummy500", hand, "KH", "8S 3S", deals=1, max_turns=3)
    for move in ["draw stock", "discard 8S", "draw stock", "discard 3S", "draw discard 3"]:
        table.play(move)
    while not table.finished:
        table.play(table.legal_moves()[0])
    shown = review(json.dumps(table.record()), "--grade", "good").stdout

    assert "pile    KH 8S 3S\n       played  take the pile down to the KH\n" in shown


def test_the_wild_rank_is_shown():
    (table := start("indian", NOTHING, "KD", "7D", deals=1)).play("drop")

    assert "terms   Jokers and sevens are wild.\n" in review(json.dumps(table.record())).stdout


@pytest.mark.parametrize("name", GAMES)
def test_every_kind_of_game_is_shown(name):
    result = review(text_of(name), "--grade", "good")
    was_dealt = "deal_started" in text_of(name)

    assert result.exit_code == 0
    assert ("mean loss" if was_dealt else "No cards were dealt") in result.stdout


def test_many_games_are_summed_up_and_a_repeated_shuffle_counts_once():
    text = "".join(stacked_game(upcard, "pass") for upcard in ("4C", "QS", "3S", "3S"))

    summary = json.loads(review(text, "--player", "South", "--json").stdout)
    assert (summary["games"], summary["wins"], summary["hands"]) == (4, 0, 3)
    assert summary["luck"] < 0.01
    assert "north won 4 of 4 games, and was dealt 3 hands." in review(text).stdout
    assert "fewer than 1 in 10,000" in review(text, "--player", "north").stdout
    games = [json.loads(line)["game"] for line in review(text, "--json").stdout.splitlines()]
    assert games == ["4C", "QS", "3S", "3S"]
    assert "game QS" in review(text, "--game", "QS").stdout


def test_a_bot_of_the_arena_is_one_player_in_any_seat(tmp_path):
    options = "--games", "2", "--rule", "deals=1", "--records", str(tmp_path / "games.ndjson")
    assert CliRunner().invoke(rommi, ["arena", "greedy", "random", *options]).exit_code == 0

    summary = json.loads(review("", options[-1], "--player", "random", "--json").stdout)

    assert (summary["games"], summary["wins"]) == (2, 0)


def test_a_bot_in_many_seats_plays_one_game_and_a_tie_is_no_win():
    assert len(record_of("block")["events"][-1]["winners"]) == 6

    summary = json.loads(review(text_of("block"), "--player", "bot:random", "--json").stdout)

    assert (summary["games"], summary["wins"], summary["hands"] % 6) == (1, 0, 0)


def test_a_game_that_cannot_be_reviewed_says_so_and_stops_no_other(monkeypatch):
    real = attempt.review
    monkeypatch.setattr(attempt, "review", lambda log: real(log * (log[0].event.game != "4C")))
    bad, good = stacked_game("4C", "pass"), stacked_game("QS", "pass")

    results = review(bad), review(bad + good, "--json"), review(bad + good), review(bad * 2)
    alone, as_json, summed_up, none = (result.stdout for result in results)

    assert {result.exit_code for result in results} == {3}
    assert all("Game 4C could not be reviewed. " in result.stderr for result in results)
    assert [json.loads(line)["status"] for line in as_json.splitlines()] == ["failed", "done"]
    assert (alone, none, "north won 1 of 1 game," in summed_up) == ("", "", True)


def test_a_game_of_an_unknown_variant_is_named_and_stops_no_other():
    known = stacked_game("QS", "pass")
    result = review(stacked_game("4C", "pass").replace('"gin"', '"other"') + known)

    assert "Game 4C cannot be read. Unknown variant 'other'" in result.stderr
    assert (result.exit_code, result.stdout) == (2, review(known).stdout)


def test_a_name_stays_text():
    text = stacked_game("4C", name="[red]\x1b[2J")

    for shown in (review(text).stdout, review(text * 2).stdout):
        assert "[red]\\x1b[2J" in shown
        assert "\x1b" not in shown


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["--game", "other"], "no record of the game other"),
        (["--player", "west"], "Nobody called west"),
        (["--seat", "2"], "seats 0 to 1"),
        (["--seat", "0", "--player", "north"], "--seat is for the list of one game"),
    ],
)
def test_a_wrong_option_is_named(arguments, says):
    result = review(text_of("resigned"), *arguments)

    assert (result.exit_code, says in result.stderr) == (2, True)


def test_a_wrong_record_is_not_reviewed():
    record = record_of("resigned")
    first(record, "card_drawn")["seat"] ^= 1

    result = review(json.dumps(record))

    assert (result.exit_code, result.stdout) == (1, "")
