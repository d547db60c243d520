"""Reading a long game costs what is read, however its log is stored. No worker runs here."""

import json
import random

import msgspec
import pytest

from rommi.domain.audit import make_record, verify
from rommi.domain.audit.record import record_text
from rommi.domain.game import event_view, game_view, replay
from rommi.domain.services.game_cache import GameCache
from rommi.domain.services.write_path import IdempotencyKey, WritePath, now
from rommi.domain.store import codec, keys, packing, snapshots
from rommi.domain.store.due import LONG, LONG_WORK_EVENTS
from rommi.domain.store.packing import BLOCK
from rommi.domain.store.receipts import Receipt
from rommi.domain.store.whole_logs import WholeLogs
from rommi.workers.jobs.advance_long import AdvanceLong
from tests.domain.audit.games import GAMES, log_of
from tests.fixtures.release import FIRST
from tests.fixtures.stopped import Stopped, succeeds
from tests.long_games import KEY, store_as_first_release, store_live
from tests.peak_memory import peak_memory

DEALS = 9


@pytest.fixture
def store(stopped):
    return stopped.store


@pytest.fixture(params=["live", "packed", "repacked"])
def log(request, store):
    """The entries of a stored game."""
    if request.param == "repacked":
        game_id = store_as_first_release(store, DEALS)[0].event.game
    else:
        game_id = store_live(store, DEALS)
    if request.param != "live":
        AdvanceLong(store, KEY)(game_id)
    entries = list(store.log.entries(game_id))
    assert len(entries) > 7 * BLOCK > LONG_WORK_EVENTS
    return entries


@pytest.fixture
def rows_read(monkeypatch):
    """Calls a function, and returns its result and how many rows were unpacked meanwhile."""
    rows = []

    def count(module, name):
        unpack = getattr(module, name)
        monkeypatch.setattr(
            module, name, lambda *given: (rows.append(1) or row for row in unpack(*given))
        )

    def during(action, *arguments, **options):
        rows.clear()
        return action(*arguments, **options), len(rows)

    count(packing, "rows_in")
    count(codec, "split_rows")
    return during


def id_of(log):
    return log[0].event.game


def test_pages_and_positions_are_right_and_cost_a_few_blocks(stopped, log, rows_read):
    path, size = f"/v1/games/{id_of(log)}", len(log)
    places = [1, BLOCK - 1, BLOCK, BLOCK + 1, size - 1, *random.Random(0).sample(range(1, size), 3)]
    client = stopped.client()
    _, load_cost = rows_read(client.get, path)
    assert load_cost < 4 * BLOCK
    for seq in places:
        page, page_cost = rows_read(client.get, f"{path}/events", after=seq, limit=1000)
        position, position_cost = rows_read(client.get, path, at=seq)

        assert page["items"] == [event_view(entry, None) for entry in log[seq : seq + 1000]]
        assert position == game_view(replay(log[:seq]), None)
        assert max(page_cost, position_cost) < 4 * BLOCK


def test_a_retry_of_an_old_request_costs_a_few_blocks(store, log, rows_read):
    key = IdempotencyKey("a" * 32, "b" * 16)
    store.receipts.add(id_of(log), Receipt(*key, 6500, 6502, expires_at=2**32 - 1))
    writer = WritePath(store)
    writer.games.load(id_of(log))

    result, cost = rows_read(writer.recall, id_of(log), key)

    assert result == (replay(log[:6502]), log[6499:6502])
    assert cost < 4 * BLOCK


def test_a_stream_unpacks_one_block_for_each_message(stopped, store, rows_read):
    game_id = store_live(store, DEALS)
    AdvanceLong(store, KEY)(game_id)
    client, after = stopped.client(), store.log.version(game_id) - 150
    client.get(f"/v1/games/{game_id}")

    reply, cost = rows_read(client.request, "GET", f"/v1/games/{game_id}/stream?after={after}")

    assert reply.raw.count(b"\ndata: ") == 150
    assert cost <= 2 * BLOCK


def test_a_record_is_streamed_in_little_memory(stopped, store):
    log = store_as_first_release(store, DEALS)
    expected = msgspec.json.encode(make_record(log))
    assert stopped.client().request("GET", f"/v1/games/{id_of(log)}/record").raw == expected
    assert verify(json.loads(expected), {KEY.key_id: KEY.public_key}).ok

    streamed = peak_memory(lambda: sum(map(len, record_text(store.log.entries(id_of(log))))))
    assert streamed < peak_memory(lambda: make_record(list(store.log.entries(id_of(log))))) / 4


def test_the_first_releases_records_are_served_byte_for_byte(tmp_path):
    with FIRST.opened_in(tmp_path / "data") as stopped:
        served = stopped.client().request("GET", "/v1/records").raw

    assert served == (FIRST.folder / "records.ndjson").read_bytes()


def test_a_short_log_is_packed_as_the_first_release_packed_it(tmp_path):
    with FIRST.opened_in(tmp_path / "data") as stopped:
        stored = stopped.redis.get(keys.log(FIRST.facts["games"]["gin"]))

    assert list(packing.blocks_of(packing.rows_in(stored))) == [stored]


def test_a_long_log_of_the_first_release_opens_and_is_then_repacked(stopped, store):
    log = store_as_first_release(store, DEALS)
    path, under_way = f"/v1/games/{id_of(log)}", store.log.entries(id_of(log))

    assert stopped.client().events(path) == [event_view(entry, None) for entry in log]
    assert stopped.client().get(path, at=7000) == game_view(replay(log[:7000]), None)
    assert list(store.due.due_by(LONG, now() + 60_000, 9)) == [id_of(log)]
    first = next(under_way)
    AdvanceLong(store, KEY)(id_of(log))

    assert stopped.redis.llen(keys.log(id_of(log))) == len(log) // BLOCK + 1
    assert [first, *under_way] == list(store.log.entries(id_of(log))) == log
    assert store.due.earliest() == {}


def test_a_reader_goes_on_while_its_log_is_packed(store):
    game_id = store_live(store, DEALS)
    log, under_way = list(store.log.entries(game_id)), store.log.entries(game_id)
    first = next(under_way)

    AdvanceLong(store, KEY)(game_id)

    assert [first, *under_way][:-2] == log


def test_checkpoints_of_another_format_are_made_again(store, log, rows_read, monkeypatch):
    monkeypatch.setattr(snapshots, "FORMAT", snapshots.FORMAT + 1)

    loads = [rows_read(GameCache(store).load, id_of(log)) for _ in range(2)]

    (first, first_cost), (second, second_cost) = loads
    assert first == second == replay(log)
    assert second_cost < 4 * BLOCK < first_cost


def test_a_checkpoint_of_a_history_that_a_failover_took_back_is_not_kept(store):
    game_id = store_live(store, DEALS)
    log = list(store.log.entries(game_id))
    store.connection.call("DEL", keys.checkpoints(game_id))
    before_deal = log[: replay(log).deal.first_seq - 1]

    store.log.add_checkpoint(replay(entry._replace(at=entry.at - 10**6) for entry in before_deal))
    assert not store.connection.call("EXISTS", keys.checkpoints(game_id))
    store.log.add_checkpoint(replay(before_deal))
    assert store.connection.call("EXISTS", keys.checkpoints(game_id))


def test_a_draft_that_lost_blocks_does_not_replace_the_log(stopped, store):
    log = store_as_first_release(store, DEALS)

    def rows_with_a_failover():
        yield from map(codec.row_from, log * 2)
        stopped.delete("rommi:*:draft:*")

    logs = WholeLogs(store.connection)
    assert not logs.write_packed(id_of(log), rows_with_a_failover(), replacing=len(log))
    assert list(store.log.entries(id_of(log))) == log
    assert not stopped.contents("rommi:*:draft:*")


def test_a_long_game_is_saved_restored_and_audited(stopped, log, tmp_path, rows_read):
    succeeds("backup", tmp_path / "saved.zip", "--data", stopped.data)
    succeeds("restore", tmp_path / "saved.zip", "--data", tmp_path / "data")

    with Stopped(tmp_path / "data") as restored:
        key, games = keys.log(id_of(log)), GameCache(restored.store)
        assert list(restored.store.log.entries(id_of(log))) == log
        assert (restored.redis.type(key), restored.redis.ttl(key)) == (stopped.redis.type(key), -1)
        assert bool(restored.store.due.earliest()) == (log[-1].event.type != "game_ended")
        position, cost = rows_read(games.at, games.load(id_of(log)), 7000)
        assert position == replay(log[:7000])
        assert cost < 4 * BLOCK
        assert ", 0 wrong." in succeeds("audit", "--data", restored.data)


@pytest.mark.parametrize("name", GAMES)
def test_the_text_of_a_record_is_its_json_in_ascii(name):
    text = b"".join(record_text(log_of(name)))

    assert text == json.dumps(make_record(log_of(name)), separators=(",", ":")).encode()
