from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from openskill.models import PlackettLuce

from rommi.domain import ratings
from rommi.domain.game import replay
from tests.domain.audit.games import log_of
from tests.fixtures.stopped import Stopped, id_in
from tests.server import eventually

RESIGN = {"type": "resign"}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    with Stopped(tmp_path_factory.mktemp("ratings")) as opened:
        yield opened


@pytest.fixture
def location(folder):
    folder.redis.flushall()
    return folder


def profile(player):
    return player.get("/v1/players/me")


def board(location, variant="rummy"):
    items = location.client().all_items("/v1/leaderboard", variant=variant)
    return [(each["bot"] or each["player"]["name"], each["games"], each["wins"]) for each in items]


def finish(location, path):
    while location.store.log.read(id_in(path)).entries[-1].event.type != "game_ended":
        location.work_on(path)


def test_a_real_worker_rates_a_game_for_the_profile_and_the_leaderboard(north, south, spectator):
    path = north.create(["me", "open"], variant="gin")
    south.post(f"{path}/join")
    south.move(path, RESIGN)

    (rating,) = eventually(lambda: spectator.get(f"/v1/players/{north.id}")["ratings"])

    model = PlackettLuce()
    (winner,), _ = model.rate([[model.rating()], [model.rating()]])
    assert rating == {
        "variant": "gin",
        "rating": round(winner.ordinal(), 3),
        "mu": round(winner.mu, 3),
        "sigma": round(winner.sigma, 3),
        "games": 1,
        "wins": 1,
    }
    entries = spectator.all_items("/v1/leaderboard", variant="gin")
    (entry,) = [each for each in entries if (each["player"] or {}).get("id") == north.id]
    assert entry.items() > rating.items()
    assert (profile(south)["games"], profile(south)["wins"]) == (1, 0)


def test_a_game_is_rated_once_however_many_jobs_come(location):
    north = location.player("north")
    paths = [north.create() for _ in range(8)]
    for path in paths:
        north.move(path, RESIGN)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(location.work_on, [path for path in paths for _ in range(3)]))

    assert board(location) == [("greedy", 8, 8), ("north", 8, 0)]
    assert sorted(location.store.ratings.order()) == sorted(map(id_in, paths))


def test_each_variant_has_its_own_ratings(location):
    north, south = location.player("north"), location.player("south")
    assert (profile(north)["games"], profile(north)["ratings"]) == (0, [])

    location.resigned(north, south, variant="gin")
    location.resigned(south, north)
    location.resigned(south, north, listed=False)

    assert board(location, "gin") == [("north", 1, 1), ("south", 1, 0)]
    assert board(location, "rummy") == [("south", 2, 2), ("north", 2, 0)]
    assert (profile(north)["games"], profile(north)["wins"]) == (3, 1)
    assert [each["variant"] for each in profile(north)["ratings"]] == ["rummy", "gin"]


def test_a_bot_with_several_seats_has_played_one_game(location):
    seats = ["bot:greedy", "bot:random", "bot:greedy"]

    finish(location, location.player("host").create(seats, rules={"deals": 1, "max_turns": 12}))

    assert sorted(entry[:2] for entry in board(location)) == [("greedy", 1), ("random", 1)]


def test_practice_cancelled_abandoned_and_solitary_games_are_not_rated(location):
    north, south = location.player("north"), location.player("south")
    location.resigned(north, south, practice={})
    location.resigned(north, south, practice={"seed": "known"})
    south.post(f"{(cancelled := north.create(['me', 'open', 'open']))}/join")
    north.post(f"{cancelled}/leave")
    finish(location, cancelled)
    finish(location, north.create(["bot:greedy"] * 2, rules={"deals": 1, "max_turns": 4}))

    assert not ratings.rate(replay(log_of("abandoned")), location.store.ratings)
    assert len(north.get("/v1/games", status="finished")["items"]) == 4
    assert board(location) == []
    assert profile(north)["games"] == 0


def test_whoever_resigns_is_last_whatever_the_score():
    game = replay(log_of("clocks"))
    resigned, scores = [False, False, True], [30, 10, 90]
    seats = [
        replace(seat, resigned=out, score=score)
        for seat, out, score in zip(game.seats, resigned, scores, strict=True)
    ]

    after = ratings.standings_after(replace(game, seats=tuple(seats), winners=(0,)), {})

    first, second, third = after.values()
    assert first.mu > second.mu > third.mu
    assert [each.wins for each in after.values()] == [1, 0, 0]


def test_a_shared_win_is_a_win_for_each():
    game = replace(replay(log_of("resigned")), winners=(0, 1))

    one, other = ratings.standings_after(game, {}).values()

    assert one == other
    assert one.wins == 1


def test_the_leaderboard_comes_in_pages(location):
    champion = location.player("champion")
    for number in range(4):
        location.resigned(champion, location.player(f"loser {number}"))

    first = champion.get("/v1/leaderboard", limit=2)
    entries = champion.all_items("/v1/leaderboard", limit=2)

    assert [each["rank"] for each in first["items"]] == [1, 2]
    assert [each["rank"] for each in entries] == [1, 2, 3, 4, 5]
    assert entries[0]["player"]["id"] == champion.id
    assert entries == sorted(entries, key=lambda each: -each["rating"])
    whole = champion.get("/v1/leaderboard", limit=5)
    assert whole == {"items": entries, "next": None}
