"""The record of outages, from which a turn clock learns what time to give back."""

from rommi.domain.services.write_path import now
from rommi.domain.store import keys


def downtime(stopped, started, due, **beats_ago):
    """The turn's start, its deadline and the last beats are all given as seconds ago."""
    moment = now()
    for process, ago in beats_ago.items():
        stopped.redis.hset(keys.API_BEATS, process, moment - ago * 1000)
    found = stopped.store.availability.downtime(
        moment - started * 1000, moment - due * 1000, moment
    )
    return found and round(found / 10_000) * 10  # To ten seconds, for a busy machine.


def test_nothing_is_decided_until_the_api_has_answered_since_the_deadline(stopped):
    assert downtime(stopped, 60, 0) is None
    assert downtime(stopped, 60, 30, one=20) is None
    assert downtime(stopped, 60, 30, one=-60) == 0


def test_a_silent_process_is_an_outage_while_others_answer(stopped):
    assert downtime(stopped, 60, 5, one=-60, other=20) == 20


def test_a_gap_is_logged_by_the_next_beat_and_counted_from_the_start_of_the_turn(stopped):
    stopped.redis.hset(keys.API_BEATS, "killed", now() - 40_000)
    stopped.store.availability.beat("new")

    assert stopped.redis.hkeys(keys.API_BEATS) == [b"new"]
    assert downtime(stopped, 100, 5, new=-60) == 40
    assert downtime(stopped, 20, 5, new=-60) == 20


def test_overlapping_outages_count_once(stopped):
    moment = now()
    for began, ended in ((90, 50), (70, 40), (500, 400)):
        ended_at = moment - ended * 1000
        stopped.redis.zadd(keys.OUTAGES, {f"{moment - began * 1000} {ended_at}": ended_at})
    assert downtime(stopped, 100, 5, one=-60) == 50
