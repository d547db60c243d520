"""The write path and the store, on a real Redis with no worker."""

import random
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from functools import partial

import pytest

from rommi.domain.audit import SigningKey
from rommi.domain.game import Refusal, decide, legal_moves, parse_move, replay, variant_named
from rommi.domain.game.commands import Conclude, CreateGame, Play
from rommi.domain.game.events import Entry, Event, Setup
from rommi.domain.services.game_cache import GameCache
from rommi.domain.services.write_path import ATTEMPTS, WritePath
from rommi.domain.store import Store, codec, keys, packing
from rommi.domain.store.log import Change
from rommi.domain.store.whole_logs import WholeLogs
from rommi.server.data.data_folder import DataFolder
from rommi.server.data.private_redis import PrivateRedis
from rommi.server.processes.supervisor import stop_all
from tests.api.tables import at_once
from tests.domain.audit.games import GAMES, log_of
from tests.domain.game.random_games import positions, settings
from tests.server import eventually

DRAW = Play(0, parse_move("draw stock"))
TAKE = Play(0, parse_move("draw discard"))


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    redis = PrivateRedis(DataFolder(tmp_path_factory.mktemp("store")))
    process = redis.start()
    try:
        redis.wait_until_loaded(process)
        with closing(Store(redis.url)) as opened:
            yield opened
    finally:
        stop_all([process])


@pytest.fixture
def writer(store):
    return WritePath(store, SigningKey.generate())


def new_game(writer, **rules):
    variant, setup = variant_named("rummy", rules), Setup(dealer=1, seed="store")
    command = CreateGame(keys.new_id(), variant, ("bot:a", "bot:b"), b"", setup=setup)
    return writer.create(command).game


def play_until(writer, game, done):
    rng = random.Random(0)
    while not done(game):
        moves = legal_moves(game)
        command = Play(game.turn, rng.choice(moves)) if moves else Conclude()
        game = writer.execute(game.id, command).game
    return game


def commands_during(store, action):
    def count():
        stats = store.connection.client.info("commandstats")
        return sum(each["calls"] for name, each in stats.items() if name != "cmdstat_info")

    before = count()
    action()
    return count() - before


@pytest.mark.parametrize("setting", list(settings()), ids=lambda each: f"{each[0]}-{each[3]}")
def test_replaying_the_stored_log_gives_the_live_state(store, writer, setting):
    *_, table = positions(*setting)
    created, *later = (entry.event for entry in table.log)
    command = CreateGame(keys.new_id(), created.variant, created.seats, b"", setup=created.setup)
    game = writer.create(command).game

    for start in range(0, len(later), 97):
        game = writer.apply(game.id, lambda *_, start=start: later[start : start + 97]).game

    assert game.scores == table.scores
    assert replay(store.log.entries(game.id)) == GameCache(store).load(game.id) == game
    WholeLogs(store.connection).pack(game.id, game.version)
    assert replay(store.log.entries(game.id)) == GameCache(store).load(game.id) == game


def test_every_kind_of_event_comes_back_from_its_stored_form():
    logs = [log_of(name) for name in GAMES]

    for log in logs:
        rows = [codec.unpack(codec.pack(codec.row_from(entry))) for entry in log]
        assert [codec.entry_from(seq, row) for seq, row in enumerate(rows, 1)] == list(log)
        assert list(packing.rows_in(packing.packed_log(log))) == rows
    kinds = {kind.type for kind in Event.__subclasses__() if kind.__module__ == Event.__module__}
    assert {entry.event.type for log in logs for entry in log} == kinds


def test_an_event_of_a_later_format_is_refused_and_not_misread():
    with pytest.raises(codec.UnknownFormat, match="later version"):
        codec.entry_from(7, [codec.FORMAT + 1, 6, 0, 0, 0, 0])


def test_a_stale_cache_neither_refuses_nor_allows_a_move(store, writer):
    game, other = new_game(writer), WritePath(store)
    card = other.execute(game.id, DRAW).entries[0].event.card

    assert writer.execute(game.id, Play(0, parse_move(f"discard {card}"))).game.turn == 1
    with pytest.raises(Refusal, match="turn"):
        other.execute(game.id, Play(0, parse_move(f"discard {card}")))


def test_a_history_that_a_failover_took_back_is_not_built_on(store, writer):
    game = new_game(writer)
    stream = store.connection.call("DUMP", keys.log(game.id))
    drawn = writer.execute(game.id, DRAW)
    store.connection.call("RESTORE", keys.log(game.id), 0, stream, "REPLACE")
    taken = [Entry(game.version + 1, drawn.game.updated_at + 1, *decide(game, TAKE))]
    assert store.log.append(Change(game, taken, replay(taken, game)))

    with pytest.raises(Refusal, match="do not hold"):
        writer.execute(game.id, Play(0, parse_move(f"discard {drawn.entries[0].event.card}")))


def test_an_end_that_a_failover_took_back_is_forgotten(store, writer):
    game = new_game(writer, deals=1, max_turns=1)
    stream = store.connection.call("DUMP", keys.log(game.id))
    play_until(writer, game, lambda game: game.status == "finished")

    store.connection.call("RESTORE", keys.log(game.id), 0, stream, "REPLACE")

    assert writer.games.load(game.id) == game


def test_an_append_that_is_sent_twice_happens_once_and_says_so(store, writer, monkeypatch):
    game, call = new_game(writer), store.connection.run
    monkeypatch.setattr(
        store.connection, "run", lambda *command: (call(*command), call(*command))[1]
    )

    assert writer.execute(game.id, DRAW).game.version == game.version + 1

    assert store.log.version(game.id) == game.version + 1


def test_a_writer_that_always_loses_the_race_gives_up(store, writer):
    game, rival, attempts = new_game(writer), WritePath(store), []

    def outrun(stale, now):
        attempts.append(play_until(rival, stale, lambda game: game.version > stale.version))
        return []

    with pytest.raises(Refusal) as caught:
        writer.apply(game.id, outrun)
    assert (caught.value.code, len(attempts)) == ("busy", ATTEMPTS)


def test_a_cold_load_reads_the_last_deal_alone_and_needs_no_snapshot(store, writer):
    game = play_until(
        writer, new_game(writer, deals=30, max_turns=2), lambda g: g.deal.number == 25
    )

    assert next(store.log.replay_to(game.id).entries).seq == game.deal.first_seq
    assert GameCache(store).load(game.id) == game
    store.connection.call("SET", keys.snapshot(game.id), b"99:5:of another format")
    assert GameCache(store).load(game.id) == game
    store.connection.call("DEL", keys.snapshot(game.id))
    assert GameCache(store).load(game.id) == game


def test_a_move_takes_as_many_commands_late_in_a_game_as_early(store, writer):
    early = new_game(writer)
    late = play_until(
        writer, new_game(writer, deals=30, max_turns=2), lambda g: g.deal.number == 25
    )

    counts = [
        commands_during(
            store, lambda game=game: writer.execute(game.id, replace(DRAW, seat=game.turn))
        )
        for game in (early, late)
    ]

    assert counts[0] == counts[1] > 0


def test_the_cache_is_bounded(store, writer):
    cache, games = GameCache(store, capacity=2), [new_game(writer) for _ in range(3)]

    for game in games:
        cache.load(game.id)

    assert [cache.cached(game.id) for game in games] == [None, *games[1:]]


def test_callers_who_share_a_batch_each_get_their_own_reply(store, writer):
    games = [new_game(writer) for _ in range(12)]

    def look_often(game):
        return {store.log.read(game.id).entries[0].event.game for _ in range(30)}

    assert at_once([partial(look_often, game) for game in games]) == [{game.id} for game in games]


def test_a_caller_who_is_interrupted_holds_up_nobody(store, writer):
    def time_out(*_):
        raise RuntimeError("time is up")

    game, earlier = new_game(writer), signal.signal(signal.SIGALRM, time_out)
    redis = store.connection.client
    redis.client_pause(10_000, all=False)  # Writes wait, and INFO is still answered.
    with ThreadPoolExecutor() as pool:
        first = pool.submit(store.log.reindex, game)
        eventually(lambda: redis.info("clients")["blocked_clients"])
        with pytest.raises(RuntimeError, match="time is up"):
            signal.setitimer(signal.ITIMER_REAL, 0.1)
            store.log.version(game.id)
        signal.signal(signal.SIGALRM, earlier)
        redis.client_unpause()

        assert (first.result(), store.log.version(game.id)) == (True, game.version)


def test_connections_that_redis_has_closed_cost_no_request(store, writer):
    game = new_game(writer)
    store.connection.client.client_kill_filter(_type="normal")
    store.connection.client.script_flush()

    assert writer.execute(game.id, DRAW).game.version == game.version + 1
