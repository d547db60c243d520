"""Time does not run out in a game while nobody can play it."""

import pytest

from rommi.domain.game import VARIANTS
from rommi.domain.game.clock import MAX_OPEN_MS, timeout_at
from rommi.domain.game.commands import CreateGame
from rommi.domain.game.events import Player, Setup
from rommi.domain.services import write_path
from rommi.domain.store import keys
from rommi.domain.store.outside_variants import OutsideVariants
from rommi.workers.jobs.planning import Planner
from tests.knock_rummy import KnockRummy


@pytest.fixture
def create(stopped, monkeypatch):
    monkeypatch.setitem(VARIANTS, "knock", KnockRummy)
    OutsideVariants(stopped.store.connection).take_stock(0)

    def create(other):
        variant, north = KnockRummy(turn_seconds=3600), Player(keys.new_id(), "north")
        command = CreateGame(keys.new_id(), variant, ("me", other), bytes(32), north, Setup(1))
        return write_path.WritePath(stopped.store).create(command).game

    return create


def a_process_lacks_it(store, at):
    with pytest.MonkeyPatch.context() as patch:
        patch.delitem(VARIANTS, "knock")
        OutsideVariants(store.connection).take_stock(at)


def test_a_turn_gets_back_the_time_without_the_package(stopped, create):
    game, store = create("bot:greedy"), stopped.store

    def at_the_deadline():
        store.availability.beat("api")
        stopped.redis.delete(keys.OUTAGES)  # The first beat ends one.
        return Planner(store).plan(game, timeout_at(game) + 900)[0]

    assert at_the_deadline().type == "turn_timed_out"
    a_process_lacks_it(store, game.created_at + 1_000_000)
    assert at_the_deadline().time_left_ms == 1_000_000 - 900


def test_an_open_game_gets_its_day_again(stopped, create, monkeypatch):
    now = write_path.now()
    with monkeypatch.context() as patch:
        patch.setattr(write_path, "now", lambda: now - 2 * MAX_OPEN_MS)
        game = create("open")
    a_process_lacks_it(stopped.store, now)

    stopped.work_on(game.id)

    assert stopped.store.log.version(game.id) == game.version
    assert stopped.store.due.due_by("people", 2**49, 1) == {game.id: now + MAX_OPEN_MS}
