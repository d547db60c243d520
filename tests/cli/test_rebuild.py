import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from rommi.cli.operations.terminal import Terminal
from rommi.domain.game_cache import States
from rommi.domain.maintenance.rerate import Rerating
from rommi.domain.store import keys
from rommi.domain.store.indexes import Indexes
from rommi.domain.store.rating_draft import RatingDraft, Superseded
from tests.fixtures.release import FIRST
from tests.fixtures.replies import all_replies
from tests.fixtures.stopped import Stopped, command, id_in, succeeds
from tests.server import eventually

GAMES, TOKENS = FIRST.facts["games"], FIRST.facts["tokens"]
LISTS, DUE, SNAPSHOTS = "rommi:*:list:*", "rommi:*:due:*", "rommi:*:snapshot:*"
SOURCES = ("rommi:*:game:*", "rommi:{*}:player:*", "rommi:*:receipt:*", keys.SIGNING_KEYS)


@pytest.fixture
def site(tmp_path):
    with FIRST.opened_in(tmp_path / "data") as opened:
        yield opened


def rebuild(site):
    return succeeds("rebuild", "--data", site.data)


def projections(site, patterns=(LISTS, DUE, SNAPSHOTS, "rommi:{ratings}:*")):
    redis = site.redis
    readers = {
        b"zset": lambda key: redis.zrange(key, 0, -1, withscores=True),
        b"hash": redis.hgetall,
        b"string": redis.get,
    }
    return {key: readers[redis.type(key)](key) for key in site.contents(*patterns)}


@pytest.mark.parametrize("kept", [[keys.RATING_ORDER], []], ids=["with order", "without order"])
def test_everything_comes_back_from_the_logs(site, kept):
    replies, before = all_replies(site, TOKENS), projections(site, (LISTS, DUE))
    snapshots, sources = site.contents(SNAPSHOTS), site.contents(*SOURCES, *kept)
    site.redis.delete(*site.contents("*").keys() - sources.keys())
    assert site.client().get("/v1/games")["items"] == []

    said = rebuild(site)

    assert said == f"Rebuilt 11 games in {site.data}: rated 6, and removed 0 stale listings.\n"
    assert all_replies(site, TOKENS) == replies
    assert projections(site, (LISTS, DUE)) == before
    assert site.contents(SNAPSHOTS).keys() == snapshots.keys()
    assert site.contents(*SOURCES).items() <= sources.items()


def test_it_removes_what_no_log_accounts_for(site):
    rebuild(site)
    before, redis, gin, ghost = projections(site), site.redis, GAMES["gin"], "a" * 16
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
    RatingDraft(site.store.connection).ratings.keep_place(ghost)  # Of a rebuild that was killed.

    assert "removed 6 stale listings" in rebuild(site)
    assert projections(site) == before


def test_a_listing_stays_if_its_game_has_moved_on_since_the_verdict(site):
    indexes = Indexes(site.store.connection)
    mention = next(each for each in indexes.mentions() if each.game_id == GAMES["active"])

    assert not indexes.strike(mention, site.store.log.version(GAMES["active"]) - 1)
    assert mention in indexes.mentions()


def test_it_follows_the_logged_order_and_puts_other_games_in_by_their_end(site):
    north, south = site.player("north"), site.player("south")
    earlier = list(site.store.ratings.order())
    won, lost = site.resigned(north, south), site.resigned(south, north)
    as_played = [each.get("/v1/players/me")["ratings"] for each in (north, south)]
    site.redis.zadd(keys.RATING_ORDER, {id_in(won): 100})
    site.redis.zrem(keys.RATING_ORDER, earlier[2])

    rebuild(site)

    assert list(site.store.ratings.order()) == [*earlier, id_in(lost), id_in(won)]
    assert [each.get("/v1/players/me")["ratings"] for each in (south, north)] == as_played
    assert as_played[0] != as_played[1]


def test_a_damaged_log_is_reported_and_keeps_its_place_until_it_is_mended(site):
    rebuild(site)
    before, key = projections(site), keys.log(GAMES["gin"])
    log = site.redis.getset(key, b"7:damaged")

    result = command("rebuild", "--data", site.data)

    assert result.exit_code == 1
    assert f"Could not rebuild game {GAMES['gin']}: Its log cannot be read" in result.stderr
    assert "Rebuilt 10 games" in result.stdout
    assert GAMES["gin"] in site.store.ratings.order()
    site.redis.set(key, log)
    rebuild(site)
    assert projections(site) == before


def test_a_game_that_is_rated_at_the_last_moment_is_caught_up_with(site):
    north, south, late = site.player("north"), site.player("south"), []

    class OvertakenDraft(RatingDraft):
        def adopt(self, followed):
            if not late:
                late.append(id_in(site.resigned(north, south)))
            return super().adopt(followed)

    order, draft = [*site.store.ratings.order()], OvertakenDraft(site.store.connection)

    Rerating(site.store, States(site.store.log), draft).run(Terminal())

    assert [*site.store.ratings.order()] == order + late
    assert north.get("/v1/players/me")["wins"] == 1


def test_of_two_rebuilds_at_once_the_earlier_gives_way(site):
    earlier = RatingDraft(site.store.connection)
    rebuild(site)
    before = projections(site)

    with pytest.raises(Superseded):
        earlier.adopt(followed=100)
    assert projections(site) == before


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

    with Stopped(server.data) as site, ThreadPoolExecutor() as pool:
        playing = pool.submit(play)
        try:
            while len([*site.store.ratings.order()]) < 16 and not playing.done():
                rebuild(site)
        finally:
            enough.set()
        games = playing.result()
        eventually(lambda: not site.contents(DUE))

        listed = north.all_items("/v1/games", player="me")
        assert sorted(game["id"] for game in listed) == sorted(game["id"] for game in games)
        board = north.get("/v1/leaderboard")["items"]
        assert next(each["games"] for each in board if each["bot"] == "greedy") == len(games)
        before = projections(site)
        assert "removed 0 stale listings" in rebuild(site)
        assert projections(site) == before
