"""The archive, with no worker but the test's own. The release's data folder supplies the games."""

import shutil
import sqlite3
from contextlib import closing, contextmanager

import psycopg
import pytest

from rommi.domain.archive import WrongArchive
from rommi.domain.archive.database import Database, _replace
from rommi.domain.game import replay
from rommi.domain.services.game_cache import GameCache
from rommi.domain.store import ArchiveUnavailable, archiving, keys
from rommi.domain.store.archiving import Archiving
from rommi.domain.store.packing import BLOCK
from rommi.server.http.threaded_archive import ThreadedArchive
from tests.archiving import archive_all, archived
from tests.fixtures.release import FIRST
from tests.fixtures.replies import all_replies
from tests.fixtures.stopped import Stopped, command, id_in, refusal, succeeds
from tests.long_games import store_as_first_release

GAMES, TOKENS = FIRST.facts["games"], FIRST.facts["tokens"]
GIN = f"/v1/games/{GAMES['gin']}"

both_databases = pytest.mark.parametrize("location", ["sqlite", "postgresql"], indirect=True)


@pytest.fixture
def location(request, tmp_path):
    is_postgres = getattr(request, "param", None) == "postgresql"
    url = request.getfixturevalue("postgres").new_database() if is_postgres else None
    with Stopped(FIRST.copy_to(tmp_path / "data"), archive_url=url) as opened:
        opened.store.archiving.add(opened.store.log.game_ids())
        yield opened


@pytest.fixture
def empty(tmp_path):
    with Stopped(tmp_path / "empty") as opened:
        yield opened


def sql(location, statement):
    where = location.store.log.archive.location
    with closing(sqlite3.connect(where.file) if where.file else psycopg.connect(where.url)) as db:
        cursor = db.execute(statement)
        rows = cursor.fetchall() if cursor.description else None
        db.commit()
    return rows


def run(way, location, *arguments):
    return way(*arguments, "--data", location.data, ARCHIVE_URL=location.archive_url)


@contextmanager
def away(location):
    file = location.data / "archive.sqlite"
    location.store.log.archive.close()
    file.rename(file.with_name("elsewhere"))
    yield
    file.with_name("elsewhere").rename(file)


@both_databases
def test_every_reply_stays_the_same_and_redis_keeps_only_markers(location):
    before = all_replies(location, TOKENS)
    games = [GameCache(location.store).load(each) for each in location.store.log.game_ids()]
    finished = {game.id for game in games if game.status == "finished"}

    archive_all(location)

    assert archived(location) == finished != set()
    assert all_replies(location, TOKENS) == before
    for game_id in finished:
        assert location.redis.keys(f"*{game_id}*") == [keys.log(game_id).encode()]
        assert location.redis.strlen(keys.log(game_id)) < 6
    assert location.store.archiving.pending() == 0
    for sent in FIRST.facts["requests"]:
        reply = location.client(TOKENS[sent["player"]]).post(**sent["request"])
        assert (
            reply.get("game", reply)["version"]
            == sent["reply"].get("game", sent["reply"])["version"]
        )


@both_databases
def test_an_operator_can_query_results_and_finds_no_name(location):
    game = location.client().get(GIN)

    archive_all(location)

    assert sql(
        location,
        "SELECT variant, end_reason, events, player, bot, score, won FROM games JOIN seats "
        f"USING (game) WHERE game = '{game['id']}' AND ended_at > '2020-01-01' ORDER BY seat",
    ) == [
        (
            *("gin", game["end_reason"], game["version"]),
            *(seat["player"] and seat["player"]["id"], seat["bot"], seat["score"]),
            seat["seat"] in game["winners"],
        )
        for seat in game["seats"]
    ]
    (name,) = (seat["player"]["name"] for seat in game["seats"] if seat["player"])
    assert name not in str(sql(location, "SELECT * FROM games JOIN seats USING (game)"))


def test_a_game_waits_its_time_even_if_it_was_restored(empty):
    north, south = empty.player("north"), empty.player("south")
    played, restored = id_in(empty.won(north, south)), store_as_first_release(empty.store, 1)
    empty.store.archiving.add([restored[0].event.game])

    archive_all(empty, after_seconds=60)
    assert (archived(empty), empty.store.archiving.pending()) == (set(), 2)

    archive_all(empty)
    assert archived(empty) == {played, restored[0].event.game}


def test_a_long_game_is_read_in_blocks_from_checkpoints(empty, monkeypatch):
    log = store_as_first_release(empty.store, deals=5)
    game_id, read = log[0].event.game, []
    empty.store.archiving.add([game_id])
    archive_all(empty)
    blocks = Database.blocks
    monkeypatch.setattr(Database, "blocks", lambda *args: read.extend(args[2]) or blocks(*args))

    assert empty.store.log.read(game_id, 2 * BLOCK - 1, 2).entries == log[2 * BLOCK - 1 :][:2]
    assert read == [1, 2]
    assert list(empty.store.log.entries(game_id)) == log
    for rebuilt in (False, True):
        for seq in (1, BLOCK, 3 * BLOCK + 1, len(log)):
            base, entries, length, _ = empty.store.log.replay_to(game_id, seq)
            assert replay(entries, base) == replay(log[:seq])
            assert length < 2.2 * BLOCK < len(log) / 2
        if not rebuilt:
            sql(empty, "UPDATE snapshots SET format = 0, data = x'00'")
            assert GameCache(empty.store).load(game_id) == replay(log)
            run(succeeds, empty, "rebuild")
    assert empty.redis.keys(f"*{game_id}*") == [keys.log(game_id).encode()]


def test_a_reader_goes_on_while_its_game_moves(empty):
    log = store_as_first_release(empty.store, deals=2)
    empty.store.due.move_to_long_lane(game_id := log[0].event.game, len(log), 0)
    empty.work_on(game_id)
    entries = empty.store.log.entries(game_id)
    first = next(entries)

    archive_all(empty)

    assert archived(empty) == {game_id}
    assert [first, *entries] == log


@both_databases
@pytest.mark.parametrize("step", ["before the commit", "after the commit"])
def test_a_transfer_that_dies_loses_nothing_and_is_made_again(location, monkeypatch, step):
    before = all_replies(location, {})
    monkeypatch.setattr(archiving, "LEASE_MS", 0)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        if step == "after the commit":
            patch.setattr(Archiving, "finish", _die)
        else:
            patch.setattr("rommi.domain.archive.database._replace", _die_at_blocks)
        archive_all(location)

    assert archived(location) == set()
    assert bool(sql(location, "SELECT * FROM games")) == (step == "after the commit")
    archive_all(location)
    assert (
        archived(location) == {row[0] for row in sql(location, "SELECT game FROM games")} != set()
    )
    assert all_replies(location, {}) == before


def _die(*_):
    raise KeyboardInterrupt


def _die_at_blocks(connection, table, *rest):
    (_die if table.name == "blocks" else _replace)(connection, table, *rest)


@both_databases
@pytest.mark.parametrize("when", ["before", "during", "after"])
def test_a_review_follows_its_game(location, monkeypatch, when):
    reviews, put = location.store.reviews, Database.put
    monkeypatch.setattr(archiving, "LEASE_MS", 0)
    if when == "during":
        monkeypatch.setattr(Database, "put", _once_after(put, reviews.put, GAMES["gin"], b"{}"))
    else:
        if when == "after":
            archive_all(location)
            assert reviews.get(GAMES["gin"]) is None
        reviews.put(GAMES["gin"], b"{}")

    archive_all(location)

    assert (reviews.get(GAMES["gin"]), reviews.unarchived(GAMES["gin"])) == (b"{}", None)
    assert location.store.archiving.pending() == 0


def _once_after(first, then, *arguments):
    pending = [arguments]

    def both(*args):
        first(*args)
        while pending:
            then(*pending.pop())

    return both


def test_a_damaged_log_stays_in_redis_and_holds_up_no_other(location):
    location.redis.set(keys.log(GAMES["gin"]), b"7:damaged")

    archive_all(location)

    assert location.redis.get(keys.log(GAMES["gin"])) == b"7:damaged"
    assert location.store.archiving.pending() == 1 < len(archived(location))


def test_the_last_of_the_disk_is_left_to_live_games(location, monkeypatch):
    monkeypatch.setattr("rommi.domain.archive.engines.RESERVED_BYTES", 2**60)

    with pytest.raises(ArchiveUnavailable, match="the disk is nearly full"):
        archive_all(location)

    assert archived(location) == set()


def test_a_redis_that_is_out_of_memory_is_relieved(location):
    location.redis.config_set("maxmemory", 1)
    location.store.connection.overdraft = 0  # As in an archiver.

    archive_all(location)

    assert GAMES["gin"] in archived(location)


def test_without_its_archive_a_game_gives_503_and_a_page_ends_before_it(empty):
    north, south = empty.player("north"), empty.player("south")
    older, old, newer = north.create(), empty.won(north, south), north.create()
    archive_all(empty)
    north = empty.client(north.token)

    with away(empty):
        for path in (old, f"{old}/events", f"{old}/record", f"{old}/stream", "/v1/records"):
            reply = north.request("GET", path)
            assert (reply.status, reply.code) == (503, "store_unavailable")
            assert "archive" in reply.json["detail"]
        assert north.request("GET", f"/v1/games/{keys.new_id()}").status == 404
        assert len(north.get("/v1/games", status="active")["items"]) == 2
        assert len(north.get("/v1/players/me/ratings", variant="rummy")["items"]) == 1
        assert north.get("/v1/games", player="me", joinable="true")["items"] == []
        page = north.get("/v1/games")
        assert [game["id"] for game in page["items"]] == [id_in(newer)]
        assert north.request("GET", f"/v1/games?cursor={page['next']}").status == 503

    rest = north.get("/v1/games", cursor=page["next"])["items"]
    assert [game["id"] for game in rest] == [id_in(old), id_in(older)]


def test_derived_ids_are_not_reused_and_need_no_archive(empty):
    north, south = empty.player("north"), empty.player("south")

    def create():
        headers = {"Idempotency-Key": "once"}
        return north.post("/v1/games", {"seats": ["me", "bot:greedy"]}, 201, headers)["id"]

    def resigned(game_id):
        north.move(f"/v1/games/{game_id}", {"type": "resign"})
        empty.work_on(game_id)
        return game_id

    keyed = resigned(create())
    north.post("/v1/seeks", seek := {"variant": "gin"})
    matched = south.post("/v1/seeks", seek)["game"]
    for player in (north, south):
        player.post(f"/v1/games/{matched}/join")
    resigned(matched)
    played = resigned(id_in(north.create()))
    rematch = resigned(north.post(f"/v1/games/{played}/rematch")["id"])
    empty.store.archiving.cancel(played)
    archive_all(empty)
    assert archived(empty) == {keyed, matched, rematch}
    north = empty.client(north.token)
    assert create() == keyed
    empty.delete("rommi:*:receipt*")
    north = empty.client(north.token)

    with away(empty):
        assert create() != keyed
        assert north.get(f"/v1/games/{played}")["rematch"] == rematch
        assert north.post("/v1/seeks", seek) == {"game": None}


def test_a_rematch_that_was_called_off_is_offered_again_without_the_archive(empty):
    north, south = empty.player("north"), empty.player("south")
    played = empty.won(north, south)
    first = north.post(f"{played}/rematch")["id"]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("rommi.domain.services.lobby.WAIT_FOR_END_SECONDS", 0)
        south.post(f"/v1/games/{first}/decline")
    empty.work_on(first)
    empty.store.archiving.cancel(id_in(played))
    archive_all(empty)
    assert archived(empty) == {first}

    with away(empty):
        assert empty.client(north.token).post(f"{played}/rematch")["id"] != first


def test_a_job_for_an_archived_game_clears_its_work(location):
    archive_all(location)
    location.store.log.archive = None  # As in a worker.
    due = keys.due(keys.partition_of(GAMES["gin"]), "people")
    location.redis.zadd(due, {GAMES["gin"]: 0})

    location.work_on(GIN)

    assert location.redis.zscore(due, GAMES["gin"]) is None
    assert GAMES["gin"] in archived(location)


@both_databases
def test_backup_restore_audit_rebuild_and_admin_cover_both_stores(location, tmp_path):
    run(succeeds, location, "rebuild")
    before, audit = all_replies(location, TOKENS), run(succeeds, location, "audit")
    archive_all(location)

    assert run(succeeds, location, "audit") == audit
    location.delete("rommi:*:list:*", "rommi:{ratings}:[pbh]*", keys.log(GAMES["gin"]))
    run(succeeds, location, "rebuild")
    assert GAMES["gin"] in archived(location)
    assert all_replies(location, TOKENS) == before

    location.store.reviews.put(GAMES["gin"], review := b'{"luck":[0.25,-1.0]}')
    archive_all(location)
    run(succeeds, location, "backup", backup := tmp_path / "backup.zip")
    assert ": 0 games," in run(succeeds, location, "restore", backup)
    assert location.store.archiving.pending() == 0
    succeeds("restore", backup, "--data", tmp_path / "new")
    with Stopped(tmp_path / "new") as restored:
        archive_all(restored)
        assert archived(restored) == archived(location)
        assert all_replies(restored, TOKENS) == before
        assert restored.store.reviews.get(GAMES["gin"]) == review

    run(succeeds, location, "admin", "void", GAMES["gin"])
    assert location.client().get(GIN)["rated"] is False


def test_an_older_backup_does_not_replace_what_the_archive_has(empty, tmp_path):
    north = empty.player("north")
    path = north.create()
    run(succeeds, empty, "backup", backup := tmp_path / "backup.zip")
    north.move(path, {"type": "resign"})
    empty.work_on(path)
    archive_all(empty)
    empty.redis.flushall()

    assert "has games of which this store knows nothing" in run(refusal, empty, "audit")
    run(succeeds, empty, "restore", backup)

    assert [game["status"] for game in empty.client().get("/v1/games")["items"]] == ["finished"]


def test_a_redis_that_has_gone_back_is_refused_until_it_takes_in_the_archives_games(empty):
    north, south = empty.player("north"), empty.player("south")
    empty.won(north, south)
    archive_all(empty)
    begun = north.create()
    earlier = empty.contents("rommi:*")
    north.move(begun, {"type": "resign"})
    empty.work_on(begun)
    empty.won(north, south)
    archive_all(empty)
    before = all_replies(empty, {"north": north.token})
    empty.redis.flushall()
    for key, value in earlier.items():
        empty.redis.restore(key, 0, value)

    assert "has games of which this store knows nothing" in run(refusal, empty, "audit")
    run(succeeds, empty, "rebuild")

    assert len(archived(empty)) == 3
    assert empty.client().get(f"{begun}/record") == before[""][f"{begun}/record"][0]
    assert empty.client().get("/v1/games") == before[""]["/v1/games"][0]
    assert not empty.store.due.earliest()


@pytest.mark.parametrize("then", ["an old game is reviewed", "Redis is made again"])
def test_an_older_copy_is_noticed_whatever_came_after_the_last_game(empty, tmp_path, then):
    north, south = empty.player("north"), empty.player("south")
    first = id_in(empty.won(north, south))
    archive_all(empty)
    shutil.copy(file := empty.data / "archive.sqlite", older := tmp_path / "older")
    empty.won(north, south)
    archive_all(empty)
    if then == "Redis is made again":
        empty.redis.flushall()
        run(succeeds, empty, "rebuild")
    else:
        empty.store.reviews.put(first, b"{}")
        archive_all(empty)

    shutil.copy(older, file)

    assert "lacks the latest of them" in run(refusal, empty, "audit")


def test_after_a_read_has_waited_for_a_lock_the_next_does_not(location, monkeypatch):
    """Streams read a few at a time, so those that waited would hold up those of live games."""
    archive_all(location)
    monkeypatch.setattr("rommi.server.http.threaded_archive.RETRY_SECONDS", 60)
    archive = ThreadedArchive(location.store.log.archive.location)

    with closing(sqlite3.connect(archive.location.file)) as operator:
        operator.execute("BEGIN EXCLUSIVE")
        for said in ("database is locked", "does not answer"):
            with pytest.raises(ArchiveUnavailable, match=said):
                archive.blocks(GAMES["gin"], [0])


@pytest.mark.parametrize(
    ("harm", "said"),
    [
        (lambda file, other: file.unlink(), "is missing or empty"),
        (lambda file, other: file.write_bytes(b""), "is missing or empty"),
        (lambda file, other: file.write_bytes(file.read_bytes()[:20_000]), "malformed"),
        (lambda file, other: shutil.copy(other, file), "is another one"),
    ],
    ids=["missing", "emptied", "cut", "another"],
)
def test_a_wrong_file_is_refused_and_gets_no_game(empty, tmp_path, harm, said):
    north, south = empty.player("north"), empty.player("south")
    first = id_in(empty.won(north, south))
    archive_all(empty)
    shutil.copy(file := empty.data / "archive.sqlite", other := tmp_path / "other")
    with closing(sqlite3.connect(other)) as db, db:
        db.execute("UPDATE rommi_archive SET id = 'another'")
    empty.won(north, south)

    harm(file, other)

    line = run(refusal, empty, "audit")
    assert said in line and str(file) in line and "rommi rebuild --salvage" in line
    with pytest.raises(WrongArchive):
        archive_all(empty)
    assert archived(empty) == {first}


@both_databases
def test_an_older_copy_and_a_newer_schema_are_refused(location):
    archive_all(location)

    sql(location, "DELETE FROM games")
    assert "lacks the latest of them" in run(refusal, location, "rebuild")

    sql(location, "UPDATE rommi_archive SET schema_version = 3")
    assert run(refusal, location, "rebuild", "--salvage").endswith("(3, not 2). Upgrade.")


def test_after_the_loss_of_the_archive_the_advice_brings_everything_back(location, tmp_path):
    run(succeeds, location, "rebuild")
    before = all_replies(location, TOKENS)
    archive_all(location)
    lost = len(archived(location))
    run(succeeds, location, "backup", backup := tmp_path / "backup.zip")
    (location.data / "archive.sqlite").unlink()

    assert f"Forgot {lost} games" in run(succeeds, location, "rebuild", "--salvage")
    run(succeeds, location, "restore", backup)
    archive_all(location)

    assert len(archived(location)) == lost
    assert all_replies(location, TOKENS) == before


def test_a_game_that_the_archive_lacks_is_named_by_an_audit_and_is_no_404(location):
    archive_all(location)

    sql(location, f"DELETE FROM blocks WHERE game = '{GAMES['gin']}'")

    assert f"WRONG game {GAMES['gin']}: The archive lacks" in run(command, location, "audit").output
    assert location.client().request("GET", GIN).status == 503


def test_a_mistake_in_the_url_is_named_without_the_password(empty, postgres):
    def said(url):
        line = refusal("audit", "--data", empty.data, ARCHIVE_URL=url)
        assert "secret" not in line
        return line

    assert "does not exist" in said(postgres.url.replace("rommi@", "rommi:secret@") + "x")
    for option in (
        "sslmod=require",
        "sslmode=required",
        "connect_timeout=x",
        "password=secret=x",
        "sslmode=require",
    ):
        assert said(f"{postgres.url}?{option}").endswith("Check ROMMI_ARCHIVE_URL.")
    for url in (
        *(f"postgresql://a:secret{odd}@127.0.0.1/x" for odd in ("%", " 1", "%00", "%ff")),
        "mysql://a:secret@127.0.0.1/x",
        "postgresql://a:se/secret@127.0.0.1/x",
        "sqlite://",
    ):
        assert said(url).startswith("Error: ROMMI_ARCHIVE_URL: It is not postgresql://")
