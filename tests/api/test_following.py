"""Paging games and following records miss nothing, whatever ends meanwhile."""

import json
import random
import threading
import time

import pytest

from rommi.domain.audit import SigningKey, verify
from rommi.domain.store.lists import SETTLE_MS
from rommi.workers.jobs.advance import Advance
from tests.api.tables import RESIGN, id_of


def end(stopped, player, path):
    player.move(path, RESIGN)
    stopped.work_on(path)


@pytest.mark.parametrize("seed", range(6))
def test_paging_gives_each_game_once(stopped, seed):
    chance, north = random.Random(seed), stopped.player("north")
    paths = [north.create() for _ in range(12)]
    going = chance.sample(paths, len(paths))
    query, seen = {"player": "me", "limit": chance.randint(1, 4)}, []
    while True:
        for _ in range(min(chance.randint(0, 4), len(going))):
            end(stopped, north, going.pop())
        if chance.random() < 0.15:
            time.sleep(SETTLE_MS / 1000)  # The cursor then forgets the ends that it has seen.
        page = north.get("/v1/games", **query)
        assert len(page["items"]) <= query["limit"]
        seen += [game["id"] for game in page["items"]]
        if page["next"] is None:
            break
        query["cursor"] = page["next"]
        end(stopped, north, north.create())  # A later game belongs to no later page.

    assert sorted(seen) == sorted(map(id_of, paths))


class SlowKey:
    """Takes as long to sign as a game of many thousand events does."""

    def __init__(self):
        self._key, self.began = SigningKey.generate(), threading.Event()
        self.key_id, self.public_key = self._key.key_id, self._key.public_key

    def sign_log(self, log):
        self.began.set()
        time.sleep(2 * SETTLE_MS / 1000)
        return self._key.sign_log(log)


def test_a_follower_gets_a_game_that_is_slow_to_sign(stopped):
    north, key = stopped.player("north"), SlowKey()
    north.move(slow := north.create(), RESIGN)
    (worker := threading.Thread(target=Advance(stopped.store, key), args=[id_of(slow)])).start()
    key.began.wait()
    paths, records, since = [slow], {}, "2000-01-01T00:00:00Z"

    while id_of(slow) not in records:
        had_ended = not worker.is_alive()
        paths.append(short := north.create())
        end(stopped, north, short)
        for line in north.request("GET", f"/v1/records?since={since}").raw.splitlines():
            record = json.loads(line)
            records[record["game"]], since = record, record["events"][-1]["at"]
        assert id_of(slow) in records or not had_ended

    assert records.keys() == set(map(id_of, paths))
    assert verify(records[id_of(slow)], north.get("/v1/keys")).ok
