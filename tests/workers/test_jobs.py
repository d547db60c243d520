import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from structlog.testing import capture_logs

from rommi.domain.audit import check_log
from rommi.domain.bots import BOTS, Bot
from rommi.domain.game import event_view
from rommi.domain.game.clock import default_move
from rommi.domain.game.commands import Abort, Play
from rommi.domain.game.events import Player
from rommi.domain.game.moves import Resign
from rommi.domain.services.game_cache import GameCache
from rommi.domain.services.write_path import WritePath, now
from rommi.domain.store import keys
from rommi.workers.jobs.after_game import AFTER_GAME

SHORT = {"deals": 2, "max_turns": 20}


@pytest.fixture
def rated_game(idle_store, create):
    """Its only player has resigned, so that workers alone play it to its end."""
    game_id = create("me", "bot:greedy", "bot:random")
    WritePath(idle_store).execute(game_id, Play(0, Resign()))
    return game_id


def state(store, game_id):
    return GameCache(store).load(game_id)


def event_types(store, game_id):
    return [event_view(entry, None)["type"] for entry in store.log.entries(game_id)]


def play_out(store, advance, game_id):
    for _ in range(1000):
        advance(game_id)
        if not store.due.earliest():
            return
    raise AssertionError("The game is still due.")


def until_the_persons_turn(store, advance, game_id):
    while state(store, game_id).turn != 0:
        advance(game_id)


def test_workers_that_race_for_a_game_score_and_rate_it_once(idle_store, new_job, rated_game):
    game_id = rated_game

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: play_out(idle_store, new_job(), game_id), range(4)))

    report = check_log(list(idle_store.log.entries(game_id)))
    assert report.ok and report.finished
    assert event_types(idle_store, game_id).count("deal_scored") == report.state.deal.number
    assert idle_store.ratings.of("bot:greedy")["rummy"].games == 1


def test_a_job_after_the_end_changes_nothing(idle_store, new_job, rated_game):
    play_out(idle_store, new_job(), game_id := rated_game)
    entries, standing = list(idle_store.log.entries(game_id)), idle_store.ratings.of("bot:greedy")

    new_job()(game_id)

    assert list(idle_store.log.entries(game_id)) == entries
    assert idle_store.ratings.of("bot:greedy") == standing != {}
    assert idle_store.due.earliest() == {}


def test_a_late_job_leaves_a_waiting_game_and_its_clock_alone(idle_store, new_job, create):
    game_id = create("me", "bot:greedy", turn_seconds=600)
    until_the_persons_turn(idle_store, new_job(), game_id)
    before = state(idle_store, game_id), idle_store.due.earliest()

    new_job()(game_id)

    assert (state(idle_store, game_id), idle_store.due.earliest()) == before


def test_an_overdue_game_with_nothing_to_do_is_due_again_a_little_later(
    idle_store, new_job, create, skip_ahead
):
    game_id = create("me", "bot:greedy", turn_seconds=600)
    until_the_persons_turn(idle_store, new_job(), game_id)
    skip_ahead(601)

    WritePath(idle_store).apply(game_id, lambda *_: [])

    assert list(idle_store.due.earliest().values()) == [now() + 250]


def test_an_aborted_table_of_bots_goes_before_other_tables(idle_store, create):
    game_id = create("bot:greedy", "bot:random", account="a" * 16)

    WritePath(idle_store).execute(game_id, Abort(Player("a" * 16, "north")))

    assert [lane for lane, _ in idle_store.due.earliest()] == ["people"]


def test_a_late_failure_does_not_put_off_new_work(idle_store, new_job, create):
    game_id = create("me", "bot:greedy")
    until_the_persons_turn(idle_store, new_job(), game_id)
    old = state(idle_store, game_id)
    WritePath(idle_store).execute(game_id, Play(0, default_move(old)))
    due = idle_store.due.earliest()

    assert idle_store.due.back_off(game_id, old.version, now()) == 0
    assert idle_store.due.earliest() == due


def test_a_game_whose_worker_dies_before_rating_it_stays_due(
    idle_store, new_job, rated_game, monkeypatch
):
    game_id = rated_game
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(idle_store.ratings, "rate", lambda *_: sys.exit())
        play_out(idle_store, new_job(), game_id)
    assert state(idle_store, game_id).status == "finished"
    assert idle_store.due.earliest()

    play_out(idle_store, new_job(), game_id)

    assert idle_store.ratings.of("bot:greedy")["rummy"].games == 1


def test_a_game_that_is_gone_is_due_no_more(idle_store, redis, new_job, create):
    game_id = create("bot:greedy", "bot:random")
    redis.call("DEL", keys.log(game_id))

    new_job()(game_id)

    assert idle_store.due.earliest() == {}


@pytest.mark.parametrize(
    "choose",
    [
        lambda game, events: game["deal"]["hand"][99],
        lambda game, events: None,
        lambda game, events: {"type": "discard", "card": "JK"},
    ],
    ids=["raises", "gives no move", "gives an illegal move"],
)
def test_a_failing_bots_turn_is_finished_and_logged(
    idle_store, new_job, create, monkeypatch, choose
):
    monkeypatch.setitem(BOTS, "random", Bot("random", "", {"rummy": choose}))
    game_id = create("bot:greedy", "bot:random", deals=1, max_turns=20)

    with capture_logs() as lines:
        play_out(idle_store, new_job(), game_id)

    report = check_log(list(idle_store.log.entries(game_id)))
    assert report.ok and report.finished
    errors = {(each["event"], each["game"], each["bot"]) for each in lines if "exc_info" in each}
    assert errors == {("bot_failed", game_id, "random")}


def test_a_failing_job_backs_off_until_it_works(
    idle_store, new_job, create, skip_ahead, monkeypatch
):
    game_id, advance, waits = create("bot:greedy", "bot:random"), new_job(), []
    with monkeypatch.context() as patch, capture_logs() as lines:
        patch.setattr(idle_store.log, "append", lambda *_: 1 / 0)
        for _ in range(11):
            skip_ahead(3600)
            advance(game_id)
            (due_at,) = idle_store.due.earliest().values()
            waits.append((due_at - now()) // 1000)
    assert waits == [1, 2, 4, 8, 16, 32, 64, 128, 256, 300, 300]
    assert [(each["event"], each["game"]) for each in lines] == [("job_failed", game_id)] * 11

    version = idle_store.log.version(game_id)
    advance(game_id)
    assert idle_store.log.version(game_id) == version
    assert idle_store.due.backlog(now()).failing_games == 1

    skip_ahead(300)
    advance(game_id)
    assert idle_store.log.version(game_id) > version
    assert idle_store.due.backlog(now()).failing_games == 0


@pytest.mark.parametrize(
    ("seconds", "api_is_up", "first"),
    [(500, True, None), (601, True, "clock_restarted"), (601, False, None)],
)
def test_a_clock_that_ran_out_in_an_outage_restarts_once_the_api_is_back(
    idle_store, new_job, create, skip_ahead, seconds, api_is_up, first
):
    game_id, advance = create("me", "bot:greedy", turn_seconds=600), new_job()
    until_the_persons_turn(idle_store, advance, game_id)
    version = idle_store.log.version(game_id)

    skip_ahead(seconds)
    if api_is_up:
        idle_store.availability.beat("api")
    advance(game_id)

    assert next(iter(event_types(idle_store, game_id)[version:]), None) == first


def test_every_step_after_a_game_runs_again_if_one_fails(
    idle_store, new_job, rated_game, skip_ahead, monkeypatch
):
    game_id, seen = rated_game, []

    def fail_once(store, game):
        seen.append(game.status)
        assert len(seen) > 1

    monkeypatch.setattr("rommi.workers.jobs.advance.AFTER_GAME", [*AFTER_GAME, fail_once])
    while not seen:
        new_job()(game_id)
    assert not idle_store.log.is_packed(game_id)

    for _ in range(3):
        skip_ahead(60)
        new_job()(game_id)

    assert seen == ["finished"] * 2
    assert idle_store.log.is_packed(game_id)
    assert idle_store.ratings.of("bot:greedy")["rummy"].games == 1
