import json
import re

import pytest
from click.testing import CliRunner

from rommi.cli.main import rommi
from rommi.domain import Table
from rommi.domain.audit import make_record
from rommi.domain.game.commands import Join
from rommi.domain.game.events import Player
from tests.domain.audit.games import GAMES, ScriptedGame, record_of, stacked, text_of

COLOUR = {"FORCE_COLOR": "1", "TERM": "xterm", "NO_COLOR": None}
KNOCKER = "AC 2C 3C 4D 5D 6D 9H 9S 9C KD"


def replay(text, *arguments, env=None, charset="utf-8"):
    runner = CliRunner(charset, env={"FORCE_COLOR": None} | (env or {}))
    return runner.invoke(rommi, ["replay", *arguments], text.encode(), catch_exceptions=False)


def told(script, *arguments, **options):
    return replay(json.dumps(make_record(script.finish().log)), *arguments, **options).stdout


def one_deal(variant, hands, *moves, **rules):
    setup, rules = stacked(*hands), {"deals": 1, **rules}
    return ScriptedGame("one", ["me", "bot:greedy"], variant, rules, setup=setup).play(*moves)


def named(name):
    return ScriptedGame("named", ["me", "open"]).run(Join(Player("x", name))).resign(1)


@pytest.mark.parametrize("name", GAMES)
def test_every_event_is_told_beside_its_seq(name):
    result = replay(text_of(name))
    assert result.exit_code == 0
    margin = len(str(len(record_of(name)["events"])))
    seqs = [line[:margin].strip() for line in result.stdout.splitlines()[1:]]
    assert [int(seq) for seq in seqs if seq.isdigit()] == [
        event["seq"] for event in record_of(name)["events"]
    ]


def test_a_game_is_dated_only_if_it_had_a_clock():
    table = Table()
    table.play("resign")
    assert "1  Created.\n" in replay(json.dumps(table.record())).stdout
    assert "1  Created on 20" in replay(text_of("packs")).stdout


def test_a_seat_sees_its_own_cards_and_then_the_table():
    script = one_deal(
        "rummy",
        (KNOCKER, "4C 5C 7H 7S 7D TS JS QS 2H 8D", "3S KH QD"),
        *("draw stock", "meld AC 2C 3C", "discard KD", "draw stock", "lay_off 4C 0"),
    )
    lines = told(script.resign(0), "--seat", "0", "--at", "9").splitlines()
    assert lines[lines.index("Deal 1") :] == [
        "Deal 1",
        " 4  bot:greedy (1) deals and turns up 3S.",
        "    north (0) holds AC 2C 3C 9C 4D 5D 6D KD 9H 9S",
        " 5  north (0)      draws KH from the stock",
        " 6                 melds AC 2C 3C (meld 0)",
        " 7                 discards KD and keeps 9C 4D 5D 6D 9H KH 9S",
        " 8  bot:greedy (1) draws from the stock",
        " 9                 lays off 4C on meld 0, now AC 2C 3C 4C",
        "",
        "The table after seq 9",
        "Deal 1: bot:greedy (1) is to play.",
        "  north (0), score 0, holds 9C 4D 5D 6D 9H KH 9S",
        "  bot:greedy (1), score 0, holds 10 cards",
        "  Stock: 29 cards",
        "  Discard pile, top card last: 3S KD",
        "  Meld 0, by north (0): AC 2C 3C 4C",
    ]


@pytest.mark.parametrize(("seat", "cards"), [("none", 1), ("0", 12), ("1", 11), ("ALL", 22)])
def test_each_viewer_is_shown_only_the_cards_that_they_saw(seat, cards):
    text = replay(text_of("resigned"), "--seat", seat, "--at", "8").stdout
    assert len(set(re.findall(r"\b[A2-9TJQK][CDHS]\b", text))) == cards


@pytest.mark.parametrize(
    ("defender", "upcard", "lines"),
    [
        (
            "4C 5C 7H 7S 7D TS JS QS 2H 8D",
            "3S",
            [
                "north (0) has AC 2C 3C | 9C 9H 9S | 4D 5D 6D; deadwood 3S = 3",
                "lays off 4C on AC 2C 3C; lays off 5C on AC 2C 3C; deadwood 8D 2H = 10",
                "north (0) scores 7: deadwood 10 - 3.",
            ],
        ),
        (
            "4C 5C 7H 7S 7D TS JS QS KS 2H",
            "3S",
            ["Undercut!", "(1) scores 26: deadwood 3 - 2 (+1), undercut bonus (+25)."],
        ),
        (
            "4C 5C 7H 7S 7D TS JS QS KS 2H",
            "9D",
            ["Gin!", "no deadwood", "(0) scores 36: deadwood 11 - 0 (+11), gin bonus (+25)."],
        ),
    ],
)
def test_the_count_in_gin_is_explained(defender, upcard, lines):
    script = one_deal("gin", (KNOCKER, defender, upcard), "draw discard", "knock KD", box_bonus=20)
    text = told(script)
    for line in [*lines, "adds 20 points: box bonus 1 × 20."]:
        assert line in text


def test_the_count_in_rummy_is_explained():
    hands = ("AC 2C 3C 4C 5C 6C 7C 8C 9C TC", "AD 2D 3D 4D 5D AH 2H 3H 4H KH", "JC")
    moves = ("draw discard", f"meld {hands[0]} JC")
    text = told(one_deal("rummy", hands, *moves, rummy_bonus=True))
    assert "north (0) goes out." in text
    assert "(1) is left with AD 2D 3D 4D 5D AH 2H 3H 4H KH: 35 points" in text
    assert "scores 70: 35 left in hand (+35), doubled for going out in one turn (+35)." in text


def test_clocks_and_the_stand_in_are_told():
    text = replay(text_of("clocks")).stdout
    for words in ("gets a new clock", "runs out of time", "resigns", "stand-in for"):
        assert words in text


def test_a_terminal_gets_colours_and_suit_signs():
    assert "\x1b[31m10♥\x1b[0m" in replay(text_of("packs"), env=COLOUR).stdout


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("[red]x[/] :smile:", "[red]x[/] :smile:"),
        ("\x1b]0;hi\x07\r\n\x9b2J\u202e", r"\x1b]0;hi\x07\r\n\x9b2J\u202e"),
        ("ب\u200cب 山\u3000田", "ب\u200cب 山\u3000田"),
    ],
)
def test_a_name_stays_text(name, shown):
    text = told(named(name), "--at", "6", env=COLOUR)
    assert f"{shown} (1)" in text
    assert not set(re.sub(r"\x1b\[[\d;]*m", "", text)) & set("\x1b\x07\r\x9b\u202e")


def test_a_terminal_without_unicode_still_gets_the_game():
    assert r"Zo\xeb (1) joins." in told(named("Zoë"), charset="ascii")


def test_one_game_is_picked_from_many():
    many = f"{text_of('silent')}\n{text_of('packs')}\n"
    assert replay(many, "--game", "packs").stdout == replay(text_of("packs")).stdout
    assert "Choose one, as in --game silent." in replay(many).stderr
    assert "no record of the game other" in replay(many, "--game", "other").stderr


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--seat", "2"], "0, 1, all, none"),
        (["--at", "0"], "seq 1 to 7"),
        (["--at", "8"], "seq 1 to 7"),
        (["nowhere.json"], "No such file"),
    ],
)
def test_what_the_game_does_not_have_is_refused(arguments, words):
    result = replay(text_of("silent"), *arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert words in result.stderr


def test_a_false_record_is_not_told():
    result = replay(text_of("packs").replace('"points": 7', '"points": 8'))
    assert (result.exit_code, result.stdout) == (1, "")
    assert "seq 8: In this deal_scored" in result.stderr


def test_a_game_is_replayed_from_its_url(server, north):
    path = north.create(practice={"dealer": 1})
    hand = north.get(path)["deal"]["hand"]
    north.move(path, {"type": "resign"})
    north.wait_for_end(path)
    text = replay("", server.url + path, "--seat", "0").stdout
    assert f"north (0) holds {' '.join(hand)}\n" in text
    assert "bot:greedy (1) wins." in text
