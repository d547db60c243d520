import json
import stat
import zipfile
from concurrent.futures import ThreadPoolExecutor
from operator import itemgetter

import pytest

from rommi.domain.audit import SigningKey, verify
from rommi.domain.store import keys
from rommi.server.data.data_folder import DataFolder
from rommi.server.data.private_redis import PrivateRedis
from tests.deployment import Cluster
from tests.fixtures.release import FIRST, rerate
from tests.fixtures.replies import all_replies
from tests.fixtures.stopped import Stopped, command, id_in, refusal, succeeds
from tests.thrown_games import throw

GAMES, TOKENS = FIRST.facts["games"], FIRST.facts["tokens"]
RECEIPTS = "rommi:*:receipt*"


@pytest.fixture
def source(tmp_path):
    with FIRST.opened_in(tmp_path / "source") as opened:
        rerate(opened)
        yield opened


@pytest.fixture
def target(tmp_path):
    with Stopped(tmp_path / "target") as opened:
        yield opened


@pytest.fixture
def file(tmp_path):
    (tmp_path / "backups").mkdir()
    return tmp_path / "backups" / "rommi.zip"


def carry(source, file, target):
    succeeds("backup", file, "--force", "--data", source.data)
    return succeeds("restore", file, "--data", target.data)


def lines_of(file, part):
    with zipfile.ZipFile(file) as archive:
        return [json.loads(line) for line in archive.read(f"{part}.ndjson").splitlines()]


def test_a_restored_backup_gives_the_same_replies(source, file, target):
    north = source.client(TOKENS["north"])
    request = "/v1/games", {"seats": ["me", "open"]}, 201, {"Idempotency-Key": "fresh"}
    created = north.post(*request)
    source.redis.zadd(keys.RATING_ORDER, {GAMES["house rules"]: 100})
    succeeds("rebuild", "--data", source.data)

    said = carry(source, file, target)

    assert said.endswith(f"{target.data}: 12 games, 3 players, 1 public key, 3 receipts.\n")
    assert all_replies(target, TOKENS) == all_replies(source, TOKENS)
    assert [*target.store.ratings.order()] == [*source.store.ratings.order()]
    for key in source.contents(RECEIPTS):
        assert target.redis.pexpiretime(key) == pytest.approx(
            source.redis.pexpiretime(key), abs=5000
        )
    assert target.client(north.token).post(*request) == created
    key_file = target.data / "signing.key"
    assert key_file.read_text() == (source.data / "signing.key").read_text()
    assert {stat.S_IMODE(each.stat().st_mode) for each in (file, key_file)} == {0o600}
    assert list(file.parent.iterdir()) == [file]
    assert TOKENS["north"][-48:] not in str(lines_of(file, "players"))


def test_a_file_is_replaced_only_by_force(source, file):
    file.write_text("precious")

    assert "--force" in refusal("backup", file, "--data", source.data)
    assert file.read_text() == "precious"
    assert "is not a file" in refusal("backup", file.parent, "--force", "--data", source.data)
    assert "No such file" in refusal("backup", file.parent / "no/a.zip", "--data", source.data)
    succeeds("backup", file, "--force", "--data", source.data)
    assert len(lines_of(file, "games")) == len(GAMES)


def test_a_backup_that_fails_leaves_the_old_one(source, file):
    file.write_text("precious")
    (source.data / "signing.key").write_text("damaged")

    assert "not a signing key" in refusal("backup", file, "--force", "--data", source.data)
    assert [each.read_text() for each in file.parent.iterdir()] == ["precious"]


def test_damage_is_left_out_and_the_rest_is_saved(source, file, target):
    source.redis.set(keys.log(GAMES["gin"]), b"7:damaged")
    source.redis.hset(keys.player("a" * 16), "name", "and nothing else")
    source.redis.hset(keys.player("b" * 16), mapping={"created_at": 1, "name": b"\xff"})

    result = command("backup", file, "--data", source.data)

    assert result.exit_code == 1
    assert f"Left out game {GAMES['gin']}" in result.stderr
    assert f"Left out player {'a' * 16}" in result.stderr
    assert f"Left out player {'b' * 16}" in result.stderr
    assert ": 10 games, 3 players" in succeeds("restore", file, "--data", target.data)


def test_a_second_restore_skips_everything(target):
    succeeds("restore", FIRST.backup, "--data", target.data)
    before = target.contents("rommi:*:game:*", "rommi:{*}:player:*", "rommi:{ratings}:board:*")

    said = succeeds("restore", FIRST.backup, "--data", target.data)

    assert said.splitlines() == [
        f"Restored to {target.data}: 0 games, 0 players, 0 public keys, 0 receipts.",
        "Skipped what was there already: 11 games, 3 players, 1 public key, 2 receipts.",
    ]
    assert target.contents("*").items() >= before.items()


def test_an_interrupted_restore_is_finished_by_the_next(source, target):
    succeeds("restore", FIRST.backup, "--data", target.data)
    target.delete("rommi:*:list:*", "rommi:{ratings}:*", RECEIPTS, keys.log(GAMES["gin"]))

    assert ": 1 game, 0 players" in succeeds("restore", FIRST.backup, "--data", target.data)
    assert all_replies(target, TOKENS) == all_replies(source, TOKENS)


def test_what_has_changed_since_the_backup_stays(source):
    south = source.client(FIRST.facts["offered_token"])
    south.get("/v1/players/me")
    source.client(TOKENS["north"]).move(path := f"/v1/games/{GAMES['active']}", {"type": "resign"})
    source.work_on(path)
    (source.data / "signing.key").write_text(new_key := SigningKey.generate().to_text())

    said = succeeds("restore", FIRST.backup, "--data", source.data)

    assert south.get(path)["status"] == "finished"
    assert source.client(TOKENS["south"]).request("GET", "/v1/players/me").status == 401
    assert (source.data / "signing.key").read_text() == new_key
    assert "Skipped the signing key" in said


def test_no_receipt_is_restored_for_a_move_that_was_skipped(source, file, target):
    carry(source, file, target)
    north, path = source.client(TOKENS["north"]), f"/v1/games/{GAMES['active']}"
    resignation = f"{path}/moves", {"type": "resign"}, 200, {"Idempotency-Key": "later"}
    north.post(*resignation)

    said = carry(source, file, target)

    assert f"Skipped game {GAMES['active']}: it is there already, but has only" in said
    target.client(TOKENS["north"]).post(*resignation)
    assert target.client().get(path)["seats"][0]["resigned"]


def test_merged_stores_rate_each_game_once_and_in_order(source, file, target):
    def lose_to_greedy(location):
        throw(location.store, path := location.player("loser").create(), winner=1)
        location.work_on(path)
        return id_in(path)

    def games_of_greedy(location):
        return location.store.ratings.of("bot:greedy")["rummy"].games

    order = [*source.store.ratings.order(), *map(lose_to_greedy, (target, source, target))]

    carry(source, file, target)

    assert [*target.store.ratings.order()] == order
    assert games_of_greedy(target) == games_of_greedy(source) + 2
    merged = target.client().get("/v1/leaderboard")
    succeeds("rebuild", "--data", target.data)
    assert target.client().get("/v1/leaderboard") == merged


def test_an_outside_redis_is_saved_without_an_unrelated_key(source, file, tmp_path):
    url, unrelated = PrivateRedis(DataFolder(source.data)).url, DataFolder(tmp_path / "other")
    unrelated.signing_key()

    assert "with no signing key" in succeeds(
        "backup", file, "--data", unrelated.path, REDIS_URL=url
    )
    said = succeeds("backup", file, "--force", "--data", source.data, REDIS_URL=url)
    assert "11 games and 3 players from the Redis at ROMMI_REDIS_URL" in said
    assert "with the signing key" in said


def test_a_busy_store_is_carried_into_a_running_server(source, file, start_server):
    def sit_down():
        player = source.player("busy")
        path = player.create(
            variant="gin", rules={"deals": 1, "max_turns": 6}, practice={"dealer": 0}
        )
        return player, path

    player, path = sit_down()
    with ThreadPoolExecutor() as pool:
        saving = pool.submit(succeeds, "backup", file, "--data", source.data)
        while not saving.done():
            sit_down()
    saving.result()
    server = start_server()

    succeeds("restore", file, "--data", server.data)

    player = player.new_connection(server.url)
    player.play_out(path)  # The bot is first to move, so the game has to be due.
    assert verify(player.get(f"{path}/record"), player.get("/v1/keys")).ok
    creators = {game["creator"] for game in player.all_items("/v1/games")}
    assert creators <= {each["id"] for each in lines_of(file, "players")}


def test_a_cluster_is_restored_rebuilt_audited_and_saved(source, file, tmp_path, request):
    request.addfinalizer((cluster := Cluster(tmp_path / "cluster")).kill)
    url, data = cluster.start().url, tmp_path / "keys"

    succeeds("restore", FIRST.backup, "--data", data, REDIS_URL=url)
    with Stopped(data, url) as location:
        location.delete("rommi:{ratings}:players", "rommi:{1*}:list:*")
        location.redis.zadd(
            keys.game_list(keys.partition_of(GAMES["gin"]), "all"), {GAMES["gin"]: 0}
        )
        assert "removed 1 stale listing." in succeeds("rebuild", "--data", data, REDIS_URL=url)
        assert all_replies(location, TOKENS) == all_replies(source, TOKENS)
    assert "Audited 11 games" in succeeds("audit", "--data", data, REDIS_URL=url)
    succeeds("backup", file, "--data", data, REDIS_URL=url)

    assert lines_of(file, "rating_order") == [*source.store.ratings.order()]
    for part in ("games", "receipts", "public_keys", "signing_key"):
        assert sorted(map(str, lines_of(file, part))) == sorted(
            map(str, lines_of(FIRST.backup, part))
        )
    players = [each | {"status": None, "more": {}} for each in lines_of(FIRST.backup, "players")]
    assert sorted(lines_of(file, "players"), key=itemgetter("id")) == sorted(
        players, key=itemgetter("id")
    )
