import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from rommi.cli.terminal.operator_progress import Terminal
from rommi.domain.services.game_cache import GameCache
from rommi.domain.services.maintenance.rerate import Rerating
from rommi.domain.store import keys
from rommi.domain.store.indexes import Indexes
from rommi.domain.store.rating_draft import RatingDraft, Superseded
from tests.fixtures.release import FIRST, rerate
from tests.fixtures.replies import all_replies
from tests.fixtures.stopped import Stopped, command, id_in, succeeds
from tests.server import eventually

GAMES, TOKENS = FIRST.facts["games"], FIRST.facts["tokens"]
LISTS, DUE, SNAPSHOTS = "rommi:*:list:*", "rommi:*:due:*", "rommi:*:snapshot:*"
SOURCES = ("rommi:*:game:*", "rommi:{*}:player:*", "rommi:*:receipt*", keys.SIGNING_KEYS)


@pytest.fixture
def location(tmp_path):
    with FIRST.opened_in(tmp_path / "data") as opened:
        yield opened


def rebuild(location):
    return succeeds("rebuild", "--data", location.data)


def projections(location, patterns=(LISTS, DUE, SNAPSHOTS, "rommi:{ratings}:*")):
    redis = location.redis
    readers = {
        b"zset": lambda key: redis.zrange(key, 0, -1, withscores=True),
        b"hash": redis.hgetall,
        b"string": redis.get,
    }
    return {key: readers[redis.type(key)](key) for key in location.contents(*patterns)}


@pytest.mark.parametrize("kept", [[keys.RATING_ORDER], []], ids=["with order", "without order"])
def test_everything_comes_back_from_the_logs(location, kept):
    before = projections(location, (LISTS, DUE))
    rerate(location)
    replies = all_replies(location, TOKENS)
    snapshots, sources = location.contents(SNAPSHOTS), location.contents(*SOURCES, *kept)
    location.redis.delete(*location.contents("*").keys() - sources.keys())
    assert location.client().get("/v1/games")["items"] == []

    said = rebuild(location)

    assert said == f"Rebuilt 11 games in {location.data}: rated 3, and removed 0 stale listings.\n"
    assert all_replies(location, TOKENS) == replies
    # A rebuild also fills the lists that the release did not have.
    assert projections(location, (LISTS, DUE)).items() >= before.items()
    assert location.contents(SNAPSHOTS).keys() == snapshots.keys()
    assert location.contents(*SOURCES).items() <= sources.items()


def test_it_removes_what_no_log_accounts_for(location):
    rebuild(location)
    before, redis, gin, ghost = projections(location), location.redis, GAMES["gin"], "a" * 16
    for game, scope, member in [
        (gin, "all", f"a:gin:{0:012x}{gin}"),
        (gin, f"turn:{ghost}", f"a:gin:{0:012x}{gin}"),
        (ghost, "all", f"o:rummy:{0:012x}{ghost}"),
        (ghost, "all", b"\xff"),
    ]:
        redis.zadd(keys.game_list(keys.partition_of(game), scope), {member: 0})
    for game in (gin, ghost):
        redis.zadd(keys.due(keys.partition_of(game), "people"), {game: 2**50})
    redis.set(keys.snapshot(GAMES["active"]), b"1:3:damaged")
    redis.set(keys.snapshot(GAMES["open"]), b"1:1:damaged")
    redis.hset(keys.RATINGS, mapping={"gin bot:greedy": "damaged", "gin bot:nobody": "[1,1,1,1]"})
    redis.zadd(keys.leaderboard("gin"), {"bot:nobody": 99})
    redis.zadd(keys.RATING_ORDER, {ghost: 50, GAMES["active"]: 51})
    RatingDraft(location.store.connection).ratings.keep_place(
        ghost
    )  # Of a rebuild that was killed.

    assert "removed 6 stale listings" in rebuild(location)
    assert projections(location) == before


def test_a_listing_stays_if_its_game_has_changed_since_it_was_checked(location):
    indexes = Indexes(location.store.connection)
    entry = next(each for each in indexes.entries() if each.log_id == GAMES["active"])

    assert not indexes.remove(entry, location.store.log.version(GAMES["active"]) - 1)
    assert entry in indexes.entries()


def test_it_follows_the_logged_order_and_puts_other_games_in_by_their_end(location):
    north, south = location.player("north"), location.player("south")
    rerate(location)
    earlier = list(location.store.ratings.order())
    won, lost = location.won(north, south), location.won(south, north)
    as_played = [each.get("/v1/players/me")["ratings"] for each in (north, south)]
    location.redis.zadd(keys.RATING_ORDER, {id_in(won): 100})
    location.redis.zrem(keys.RATING_ORDER, earlier[2])

    rebuild(location)

    assert list(location.store.ratings.order()) == [*earlier, id_in(lost), id_in(won)]
    assert [each.get("/v1/players/me")["ratings"] for each in (south, north)] == as_played
    assert as_played[0] != as_played[1]


def test_a_damaged_log_is_reported_and_keeps_its_place_until_it_is_mended(location):
    rebuild(location)
    before, key = projections(location), keys.log(GAMES["resigned"])
    log = location.redis.getset(key, b"7:damaged")

    result = command("rebuild", "--data", location.data)

    assert result.exit_code == 1
    assert f"Could not rebuild game {GAMES['resigned']}: Its log cannot be read" in result.stderr
    assert "Rebuilt 10 games" in result.stdout
    assert GAMES["resigned"] in location.store.ratings.order()
    location.redis.set(key, log)
    rebuild(location)
    assert projections(location) == before


def test_a_game_that_is_rated_at_the_last_moment_is_caught_up_with(location):
    north, south, late = location.player("north"), location.player("south"), []
    rerate(location)

    class OvertakenDraft(RatingDraft):
        def adopt(self, followed):
            if not late:
                late.append(id_in(location.won(north, south)))
            return super().adopt(followed)

    order, draft = [*location.store.ratings.order()], OvertakenDraft(location.store.connection)

    Rerating(location.store, GameCache(location.store), draft).run(Terminal())

    assert [*location.store.ratings.order()] == order + late
    assert north.get("/v1/players/me")["wins"] == 1


def test_of_two_rebuilds_at_once_the_earlier_gives_way(location):
    earlier = RatingDraft(location.store.connection)
    rebuild(location)
    before = projections(location)

    with pytest.raises(Superseded):
        earlier.adopt(followed=100)
    assert projections(location) == before


def test_it_runs_while_games_are_played_and_rated(start_server):
    server, enough = start_server(), threading.Event()
    north = server.player()

    def play():
        paths = []
        while not enough.is_set() or len(paths) < 12:
            bots = north.create(["bot:greedy", "bot:random"], rules={"deals": 2, "max_turns": 12})
            north.move(own := north.create(), {"type": "resign"})
            paths += [bots, own]
            north.wait_for_end(own)
        return [north.wait_for_end(path) for path in paths]

    with Stopped(server.data) as location, ThreadPoolExecutor() as pool:
        playing = pool.submit(play)
        try:
            while len([*location.store.ratings.order()]) < 16 and not playing.done():
                rebuild(location)
        finally:
            enough.set()
        games = playing.result()
        eventually(lambda: not location.contents(DUE))

        listed = north.all_items("/v1/games", player="me")
        assert sorted(game["id"] for game in listed) == sorted(game["id"] for game in games)
        board = north.get("/v1/leaderboard")["items"]
        counted = {each["bot"]: each["games"] for each in board}
        assert counted["greedy"] == counted[None] == sum(game["rated"] for game in games)
        before = projections(location)
        assert "removed 0 stale listings" in rebuild(location)
        assert projections(location) == before
