import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from rommi.domain.audit import verify
from rommi.domain.game import replay
from rommi.domain.services.maintenance.admin import accounts_in
from rommi.domain.services.write_path import now
from rommi.domain.store import keys, rating_history
from tests.domain.audit.games import log_of
from tests.fixtures.stopped import id_in, succeeds
from tests.server import eventually
from tests.thrown_games import throw

RESIGN = {"type": "resign"}


def profile(player):
    return player.get("/v1/players/me")


def history(player):
    return player.get("/v1/players/me/ratings")["items"]


def board(stopped, variant="rummy"):
    items = stopped.client().all_items("/v1/leaderboard", variant=variant)
    return [(each["bot"] or each["player"]["name"], each["games"], each["wins"]) for each in items]


def finish(stopped, path):
    while stopped.store.log.read(id_in(path)).entries[-1].event.type != "game_ended":
        stopped.work_on(path)


def test_a_real_worker_rates_a_game_for_the_profile_and_the_leaderboard(
    store, north, south, spectator
):
    path = north.create(["me", "open"], variant="gin")
    south.post(f"{path}/join")
    throw(store, path)

    (rating,) = eventually(lambda: spectator.get(f"/v1/players/{north.id}")["ratings"])

    assert rating == {
        "variant": "gin",
        "rating": 1,
        "mu": 16,
        "sigma": 5,
        "owed": 0,
        "games": 1,
        "wins": 1,
        "provisional": True,
    }
    entries = spectator.all_items("/v1/leaderboard", variant="gin")
    (entry,) = [each for each in entries if (each["player"] or {}).get("id") == north.id]
    assert entry.items() > rating.items()
    assert (profile(south)["games"], profile(south)["wins"]) == (1, 0)


def test_a_game_is_rated_once_however_many_jobs_come(stopped):
    north = stopped.player("north")
    paths = [north.create() for _ in range(8)]
    for path in paths:
        throw(stopped.store, path, winner=1)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(stopped.work_on, [path for path in paths for _ in range(3)]))

    assert board(stopped) == [("greedy", 8, 8), ("north", 8, 0)]
    assert sorted(stopped.store.ratings.order()) == sorted(map(id_in, paths))


def test_each_variant_has_its_own_ratings(stopped):
    north, south = stopped.player("north"), stopped.player("south")
    assert (profile(north)["games"], profile(north)["ratings"]) == (0, [])

    stopped.won(north, south, variant="gin")
    stopped.won(south, north)
    stopped.won(south, north, listed=False)

    assert board(stopped, "gin") == [("north", 1, 1), ("south", 1, 0)]
    assert board(stopped, "rummy") == [("south", 2, 2), ("north", 2, 0)]
    assert (profile(north)["games"], profile(north)["wins"]) == (3, 1)
    assert [each["variant"] for each in profile(north)["ratings"]] == ["rummy", "gin"]


def test_a_bot_with_several_seats_has_played_one_game(stopped):
    north = stopped.player("north")
    north.move(path := north.create(["me", "bot:greedy", "bot:random", "bot:greedy"]), RESIGN)
    finish(stopped, path)

    assert board(stopped) == [("greedy", 1, 1), ("random", 1, 0), ("north", 1, 0)]
    opponents = [each["bot"] for each in history(north)[0]["opponents"]]
    assert opponents == ["greedy", "random", "greedy"]


def test_games_that_are_not_rated(stopped):
    north, south = stopped.player("north"), stopped.player("south")
    stopped.won(north, south, practice={})
    stopped.won(north, south, practice={"seed": "known"})
    unrated = stopped.won(north, south, rated=False)
    north.move(short := north.create(rules={"deals": 1}), RESIGN)
    finish(stopped, short)
    south.post(f"{(cancelled := north.create(['me', 'open', 'open']))}/join")
    north.post(f"{cancelled}/leave")
    finish(stopped, cancelled)
    finish(stopped, north.create(["bot:greedy", "bot:random"]))

    assert not stopped.store.ratings.rate(replay(log_of("abandoned")))
    assert [game["rated"] for game in north.all_items("/v1/games", player="me")] == [False] * 6
    assert verify(north.get(f"{unrated}/record"), north.get("/v1/keys")).ok
    assert south.post(f"{unrated}/rematch")["rated"] is False
    assert board(stopped) == []
    assert profile(north)["games"] == 0


def test_the_leaderboard_comes_in_pages(stopped):
    champion = stopped.player("champion")
    for number in range(4):
        stopped.won(champion, stopped.player(f"loser {number}"))

    first = champion.get("/v1/leaderboard", limit=2)
    entries = champion.all_items("/v1/leaderboard", limit=2)

    assert [each["rank"] for each in first["items"]] == [1, 2]
    assert [each["rank"] for each in entries] == [1, 2, 3, 4, 5]
    assert entries[0]["player"]["id"] == champion.id
    assert entries == sorted(entries, key=lambda each: -each["rating"])
    whole = champion.get("/v1/leaderboard", limit=5)
    assert whole == {"items": entries, "next": None}


@pytest.mark.parametrize("seed", range(4))
def test_paging_the_leaderboard_misses_nobody_who_moves_meanwhile(stopped, seed):
    chance, reader = random.Random(seed), stopped.client()
    players = [stopped.player(f"p{number}") for number in range(9)]
    for _ in range(8):
        stopped.won(*chance.sample(players, 2))
    at_first = [each["player"]["id"] for each in reader.get("/v1/leaderboard")["items"]]
    query, seen = {"limit": chance.randint(1, 3)}, []

    while query.get("cursor", True):
        page = reader.get("/v1/leaderboard", **query)
        seen += [each["player"]["id"] for each in page["items"]]
        query["cursor"] = page["next"]
        stopped.won(*chance.sample(players, 2))

    assert seen == at_first


def test_an_entry_has_the_opponents_the_result_and_the_reason_for_no_change(stopped):
    north, south = stopped.player("north"), stopped.player("south")
    south.post(f"{(path := north.create(['me', 'open']))}/join")

    south.move(path, RESIGN)
    finish(stopped, path)

    both = {"at": north.get(path)["updated_at"], "game": id_in(path), "provisional": True}
    opponent = {"player": {"id": south.id, "name": "south"}, "bot": None}
    won = {"opponents": [opponent], "result": "won", "place": 1, "reason": "opponents_left"}
    assert history(north) == [both | won | {"change": 0, "rating": 0}]
    lost = {"result": "lost", "place": 2, "reason": None, "change": -1, "rating": -1}
    assert history(south)[0].items() > (both | lost).items()


def test_an_abort_is_paid_for_by_the_next_win_and_a_rebuild_agrees(stopped):
    north, south = stopped.player("north"), stopped.player("south")
    path = north.create()
    assert north.post(f"{path}/abort")["rated"]
    finish(stopped, path)
    stopped.won(north, south)
    stopped.won(north, south)

    entries = history(north)

    told = [(each["result"], each["reason"], each["change"] > 0) for each in reversed(entries)]
    assert told == [("aborted", "deferred", False), ("won", "repaid", False), ("won", None, True)]
    stopped.delete("rommi:{ratings}:*")
    succeeds("rebuild", "--data", stopped.data)
    assert history(north) == entries


def test_invited_players_are_established_at_once_and_after_a_rebuild(stopped):
    codes = [stopped.store.invitations.create(now() + 60_000) for _ in range(2)]
    members = [accounts_in(stopped.store).sign_up("member", invitation=code) for code in codes]
    north, south = (stopped.client(token) for _, token in members)
    stopped.won(north, south)
    stopped.won(north, stopped.player("stranger"))

    entries = history(north)

    told = [(each["change"], each["reason"], each["provisional"]) for each in entries]
    assert told == [(0, "opponents_provisional", False), (1, None, False)]
    for each in stopped.redis.hkeys(keys.INVITATIONS):
        stopped.redis.hset(keys.INVITATIONS, each, 1)  # Long expired.
    succeeds("rebuild", "--data", stopped.data)
    assert history(north) == entries


def test_the_history_has_every_change_in_pages(stopped, monkeypatch):
    monkeypatch.setattr(rating_history, "ENTRIES_ON_A_PAGE", 2)
    north, south = stopped.player("north"), stopped.player("south")
    paths = [stopped.won(*pair) for pair in [(south, north)] * 3 + [(north, south)] * 2]

    changes = stopped.client().all_items(f"/v1/players/{north.id}/ratings", limit=3)

    assert [each["game"] for each in changes] == [id_in(path) for path in reversed(paths)]
    assert changes[0]["rating"] == profile(north)["ratings"][0]["rating"]
    assert sum(each["change"] for each in changes) == pytest.approx(changes[0]["rating"])
    assert changes[-1]["change"] < 0 < changes[0]["change"]
    assert north.get("/v1/players/me/ratings")["items"] == changes
    assert north.get("/v1/players/me/ratings", variant="gin") == {"items": [], "next": None}


def test_of_an_unlisted_game_strangers_see_only_the_time_and_the_change(stopped):
    north, south, east = map(stopped.player, ("north", "south", "east"))
    path = stopped.won(north, south, listed=False)

    def seen_by(viewer):
        return viewer.get(f"/v1/players/{north.id}/ratings")["items"][0]

    assert seen_by(north)["game"] == seen_by(south)["game"] == id_in(path)
    assert seen_by(east).keys() == seen_by(stopped.client()).keys() == {"at", "change"}
