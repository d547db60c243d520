import hashlib
from dataclasses import replace

import pytest

from rommi.domain.audit import Fault, check_log, entries_of, make_record, verify
from rommi.domain.game import events as ev
from rommi.domain.game.clock import DAY, SECOND, timeout_at
from rommi.domain.game.commands import CheckClock, Conclude, Join
from rommi.domain.game.decide import decide
from rommi.domain.game.scoring import ended
from tests.domain.audit.forgeries import EVENT_TYPES, renumber
from tests.domain.audit.games import EAST, GAMES, KEY, KEYS, ScriptedGame, first, log_of, record_of


def fault_in(record, **given):
    return verify(record, **given).fault


def two_players(**rules):
    return ScriptedGame("duel", ["me", "open"], rules=rules).run(Join(EAST))


def last_fault(script, *events):
    """The fault in a log to which the server has added events of its own."""
    seq = len(script.log) + 1
    script.append(events)
    fault = check_log(script.log).fault
    assert fault.seq == seq
    return fault.reason


@pytest.mark.parametrize("name", GAMES)
def test_an_honest_record_verifies_and_gives_its_log_back(name):
    report = verify(record_of(name), KEYS)
    assert (report.fault, report.signed_by) == (None, KEY.key_id)
    assert entries_of(record_of(name)) == list(log_of(name))
    assert check_log(log_of(name), KEYS) == report


def test_the_sample_games_have_every_type_of_event():
    assert {entry.event.type for name in GAMES for entry in log_of(name)} == set(EVENT_TYPES)


@pytest.mark.parametrize(
    ("name", "case", "practice"),
    [
        ("jokers", "added", False),
        ("clocks", "none", False),
        ("packs", "practice", True),
        ("seeded", "practice", True),
        ("cancelled", "not_dealt", False),
    ],
)
def test_the_report_says_who_could_choose_the_cards(name, case, practice):
    report = verify(record_of(name))
    assert (report.entropy_case, report.practice) == (case, practice)
    assert report.not_checked == ("signature", "commitment", "entropy")


@pytest.mark.parametrize(("entropy", "case"), [("north_1", "yours_last"), ("east-1", "yours")])
def test_what_a_player_noted_is_found(entropy, case):
    record = record_of("jokers")
    report = verify(record, KEYS, record["events"][0]["commitment"].upper(), [entropy])
    assert (report.ok, report.not_checked, report.entropy_case) == (True, (), case)


def test_what_a_player_noted_is_missed():
    record = record_of("jokers")
    assert fault_in(record, commitment="0" * 64).seq == 1
    assert fault_in(record, entropy=["east-1", "east"]).seq == first(record, "game_started")["seq"]
    assert fault_in(record_of("cancelled"), entropy=["mine"]).seq == 4


@pytest.mark.parametrize(
    ("name", "kind", "field", "value", "words"),
    [
        ("gin", "game_created", "rules_version", 0, "no rules_version 0"),
        ("gin", "game_created", "rules_version", 1, '"rules.spades_double" does not belong'),
        ("gin", "game_created", "variant", "Poker!", "No such game can be created"),
        ("gin", "game_created", "commitment", "0" * 64, "not the SHA-256 of the seed"),
        ("gin", "game_ended", "seed", "0" * 64, "not the commitment"),
        ("gin", "deal_started", "deal", True, "deal is true, but should be 1"),
        ("gin", "deal_started", "deal", 1.0, "deal is 1.0, but should be 1"),
        ("gin", "card_drawn", "source", "discard", "Draw from the stock"),
        ("gin", "card_drawn", "note", None, 'field "note" does not belong'),
        ("gin", "card_discarded", "at", "2020-01-01T00:00:00.000Z", "before the last one"),
        ("gin", "deal_ended", "at", "2999-01-01T00:00:00.000Z", "but should be"),
        ("packs", "card_drawn", "seat", 1, "not_your_turn"),
        ("packs", "knocked", "card", "AS", "Seat 0 cannot play `knock AS"),
        ("packs", "deal_scored", "points", 8, "points is 8, but should be 7"),
        ("packs", "game_ended", "winners", [1], "winners[0] is 1, but should be 0"),
        ("resigned", "game_started", "entropy", [], 'should be ["x"]'),
        ("resigned", "player_resigned", "seat", -1, "no seat -1"),
    ],
)
def test_a_forgery_is_named_and_explained(name, kind, field, value, words):
    record = record_of(name)
    event = first(record, kind)
    event[field] = value
    fault = fault_in(record, keys=KEYS)
    assert fault.seq == event["seq"]
    assert words in fault.reason
    with pytest.raises(Fault, match=f"^seq {event['seq']}: "):
        entries_of(record)


@pytest.mark.parametrize(("kind", "field"), [("deal_started", "deck"), ("stock_turned", "stock")])
def test_two_cards_that_nobody_drew_cannot_change_places(kind, field):
    record = record_of("reshuffle")
    event = first(record, kind)
    event[field][-2:] = event[field][:-3:-1]
    assert fault_in(record).seq == event["seq"]


@pytest.mark.parametrize("name", GAMES)
def test_a_record_without_its_end_lacks_that_seq(name):
    record = record_of(name)
    last = record["events"].pop()
    assert str(fault_in(record)).startswith(f"seq {last['seq']}: It is missing")


@pytest.mark.parametrize("spoil", [list.pop, lambda events: events[-1].update(seed="f" * 64)])
def test_an_early_fault_is_named_although_the_seed_is_lost(spoil):
    record = record_of("reshuffle")
    spoil(record["events"])
    scored = first(record, "deal_scored")
    scored["points"] += 1
    assert fault_in(record).seq == scored["seq"]
    dealt = first(record, "deal_started")
    dealt["deck"][-1] = dealt["deck"][0]
    assert fault_in(record).seq == dealt["seq"]


def test_a_new_seed_with_a_commitment_to_match_does_not_give_the_cards():
    record = record_of("gin")
    record["events"][-1]["seed"] = "00" * 32
    record["events"][0]["commitment"] = hashlib.sha256(bytes(32)).hexdigest()
    assert fault_in(record).seq == first(record, "deal_started")["seq"]


def test_nothing_follows_the_end():
    record = record_of("cancelled")
    record["events"].append(dict(record["events"][-1]))
    renumber(record["events"])
    assert str(fault_in(record)) == "seq 5: Nothing follows game_ended, which is seq 4."


def test_the_envelope_is_checked_too():
    assert fault_in(record_of("gin") | {"game": "another"}).seq == 1
    assert "does not belong" in fault_in(record_of("gin") | {"note": 1}).reason
    assert fault_in(record_of("gin") | {"events": []}).seq == 1


def test_a_clock_cannot_fire_a_millisecond_early():
    script = two_players(turn_seconds=5)
    due = timeout_at(script.game)
    script.now = due - 1
    assert "time is not up" in last_fault(script, *decide(script.game, CheckClock(due)))


def test_nobody_is_penalised_after_a_long_delay_under_the_first_rules():
    script = ScriptedGame("old", ["me", "open"], rules={"turn_seconds": 5}, rules_version=1)
    script.run(Join(EAST))
    due = timeout_at(script.game)
    script.now = due + 11 * SECOND
    timing_out = decide(script.game, CheckClock(due))
    assert "call for clock_restarted" in last_fault(script, *timing_out)


@pytest.mark.parametrize("time_left_ms", [1, 4999, 5001, None])
def test_an_outage_gives_a_seat_neither_less_nor_more_than_the_rules_say(time_left_ms):
    record = record_of("clocks")
    (restart := first(record, "clock_restarted"))["time_left_ms"] = time_left_ms
    assert fault_in(record).seq == restart["seq"]


def test_a_table_is_not_abandoned_before_its_day_is_over():
    script = ScriptedGame("early", ["me", "open"])
    script.now += DAY - 1
    assert "time is not up" in last_fault(script, ended(script.game, "abandoned"))


def test_a_game_cannot_be_cut_short():
    script = two_players()
    assert "Nothing in the rules" in last_fault(script, ended(script.game, "resigned", (0,)))


def test_a_bot_cannot_be_made_to_resign():
    script = ScriptedGame("bot", ["me", "bot:greedy"])
    assert "never resigns" in last_fault(script, ev.PlayerResigned(1))


def test_a_false_record_that_the_server_signed_is_evidence_against_it():
    script = two_players().resign(1)
    [ending] = decide(script.game, Conclude())
    script.append([replace(ending, winners=(1,))])
    report = verify(make_record(script.log), KEYS)
    assert (report.fault.seq, report.signed_by) == (len(script.log), KEY.key_id)
    assert (report.checked, report.entropy_case) == ((), None)


def test_a_stored_log_may_stop_between_commands_but_not_inside_one():
    log = log_of("packs")
    assert [entry.event.type for entry in log[5:7]] == ["knocked", "deal_ended"]
    report = check_log(log[:7], KEYS)
    assert (report.ok, report.finished, report.signed_by) == (True, False, None)
    assert check_log(log[:6], KEYS).fault.seq == 7
    assert check_log(log[1:], KEYS).fault.seq == check_log([], KEYS).fault.seq == 1


@pytest.mark.parametrize("damage", [{"deck": ()}, {"seats": 1, "hand_size": 20}])
def test_damage_to_a_stored_event_is_found(damage):
    log = list(log_of("packs"))
    log[3] = log[3]._replace(event=replace(log[3].event, **damage))
    assert check_log(log).fault.seq == 4


def test_a_stored_log_needs_its_signature():
    *log, last = log_of("silent")
    log.append(last._replace(event=replace(last.event, signature=None)))
    assert check_log(log).ok
    assert str(check_log(log, KEYS).fault) == "It has no signature."
