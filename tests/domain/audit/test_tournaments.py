"""A tournament's record, with and without its games', and forged in every way."""

import copy
import json
from dataclasses import replace
from functools import cache

import pytest
from click.testing import CliRunner

from rommi.cli.main import rommi
from rommi.domain.audit import SigningKey, make_record, verify
from rommi.domain.audit.tournaments import verify_tournament
from rommi.domain.game import create, decide, replay
from rommi.domain.game.commands import Conclude, Join
from rommi.domain.game.events import Entry, Event, Player
from rommi.domain.store import codec
from rommi.domain.tournament import events
from rommi.domain.tournament.commands import Cancel, Enter, Record, Void, Withdraw
from rommi.domain.tournament.results import game_for, result_of
from tests.domain.tournament.desk import DRAW, ORGANISER, Desk
from tests.thrown_games import thrown

KEY = SigningKey.generate()
KEYS = {KEY.key_id: KEY.public_key}


def signed(log):
    *earlier, last = log
    return [*earlier, last._replace(event=replace(last.event, signature=KEY.sign_log(log)))]


def played(command):
    log = []

    def add(events):
        log.extend(Entry(seq, 1000, each) for seq, each in enumerate(events, len(log) + 1))
        return replay(log)

    game = add(create(command))
    for seat in command.seats:
        game = add(decide(game, Join(Player(seat.removeprefix("player:"), "name"))))
    add(decide(add(thrown(game, 0)), Conclude()))
    return log


@cache
def logs():
    """Of a Swiss that has every kind of event, and of its games."""
    desk, games = Desk("abcd", entry_code="baize", rounds=3).start(), []
    desk.do(Enter("late", "baize"))
    for after_it in (Withdraw("a"), Cancel(ORGANISER)):
        desk.proceed()
        for pairing in desk.state.undecided.values():
            games.append(played(game_for(desk.state, pairing, pairing.game.encode() * 2)))
            desk.do(Record(pairing.game, result_of(pairing, replay(games[-1]))))
        desk.do(after_it)
    desk.proceed().do(Void(pairing.game))
    return signed(desk.proceed().log), [*map(signed, games)]


@cache
def records():
    log, games = logs()
    return make_record(log), [*map(make_record, games)]


@cache
def states():
    return {each["game"]: verify(each, KEYS).state for each in records()[1]}


def leaves(value, path=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from leaves(value[key], (*path, key))
    else:
        yield path, value


def changed(record, path, value):
    inner = forged = copy.deepcopy(record)
    for key in path[:-1]:
        inner = inner[key]
    inner[path[-1]] = value
    return forged


def test_every_event_is_stored_and_proved():
    log, report = logs()[0], verify_tournament(records()[0], states(), KEYS)
    kinds = {each for each in Event.__subclasses__() if each.__module__ == events.__name__}

    assert {type(entry.event) for entry in log} == kinds
    for entry in [*log, logs()[1][0][0]]:
        assert codec.entry_from(entry.seq, codec.unpack(codec.pack(codec.row_from(entry)))) == entry
    assert (report.fault, report.signed_by, report.games) == (None, KEY.key_id, 4)


def test_no_pairing_result_or_standing_can_be_changed_even_by_the_holder_of_the_key():
    record = records()[0]
    for number, event in enumerate(record["events"]):
        if event["type"] in ("round_paired", "game_decided", "tournament_ended"):
            for path, value in leaves(event):
                other = "b" if value == "a" else "a" if isinstance(value, str) else (value or 0) + 1
                forged = changed(record, ("events", number, *path), other)
                assert not verify_tournament(forged, states()).ok, (number, path)


@pytest.mark.parametrize("junk", [None, [], {}, "", -1, 1.5, True])
def test_junk_anywhere_is_a_fault_and_no_crash(junk):
    record = records()[0]
    for path, value in leaves(record["events"][:12], ("events",)):
        if (type(value), value) != (type(junk), junk):
            assert not verify_tournament(changed(record, path, junk), states(), KEYS).ok, path


def test_a_result_that_its_game_does_not_bear_out_is_found_only_with_that_game():
    desk = Desk("ab").start()
    (pairing,) = desk.state.pairings
    command = game_for(desk.state, pairing, bytes(32))
    record = make_record(desk.play_out(lambda *_: DRAW).log)

    def fault(command):
        return verify_tournament(record, {pairing.game: replay(played(command))}).fault.reason

    assert verify_tournament(record, {}).missing_games == (pairing.game,)
    assert "gives played, with the points [1, 0]" in fault(command)
    assert "other players" in fault(replace(command, seats=command.seats[::-1]))


def test_the_command_takes_records_in_any_order_and_names_the_missing(tmp_path):
    tournament, (first, *others) = records()

    def said(*files):
        paths = [tmp_path / str(number) for number in range(len(files))]
        for path, lines in zip(paths, files, strict=True):
            path.write_text("\n".join(map(json.dumps, lines)))
        result = CliRunner().invoke(rommi, ["verify", *map(str, paths)], catch_exceptions=False)
        return result.exit_code, " ".join(result.output.split())

    for files in [[[first, tournament, *others]], [[tournament], others, [first]]]:
        code, output = said(*files)
        assert code == 0 and "results of 4 games" in output and "NOT checked" not in output
    assert f"NOT checked: {first['game']}." in said([tournament, *others])[1]
    assert said([changed(tournament, ("events", 1, "player"), "z")])[0] == 1
