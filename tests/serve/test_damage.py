"""A data folder that has less than it had is noticed, and what is left of it is kept."""

import os
import shutil
from contextlib import closing

import pytest

from rommi.domain.audit import verify
from rommi.domain.store import Store
from rommi.server.data.inventory import Inventory
from tests.fixtures.release import FIRST
from tests.fixtures.stopped import Stopped, command, refusal, succeeds
from tests.server import Server, eventually, rommi

FILES = "redis/appendonlydir"
MANIFEST = f"{FILES}/appendonly.aof.manifest"
BASE = f"{FILES}/appendonly.aof.2.base.aof"
INCR = f"{FILES}/appendonly.aof.2.incr.aof"
TORN_WRITE = b"*1\r\n$5\r\nMULTI\r\n*3\r\n$3\r\nSET\r\n$1\r\na\r\n$1\r\nb\r\n*3\r\n$3\r\nSE"


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """The first release's folder, with one more game in its incremental file."""
    with FIRST.opened_in(tmp_path_factory.mktemp("original") / "data") as location:
        location.won(location.player("east"), location.player("west"))
    return location.data


@pytest.fixture
def data(original, tmp_path):
    return shutil.copytree(original, tmp_path / "data")


@pytest.fixture(params=["with an inventory", "from version 0.1.0"])
def any_data(request, data):
    if request.param == "from version 0.1.0":
        (data / "inventory.json").unlink()
    return data


def deleting(name):
    return lambda data: (shutil.rmtree if (data / name).is_dir() else os.unlink)(data / name)


def editing(name, edit):
    return lambda data: (data / name).write_bytes(edit((data / name).read_bytes()))


def without_last_command(contents):
    return contents[: contents.rindex(b"\r\n*") + 2]


def without_last_transaction(contents):
    return contents[: contents.rindex(b"*1\r\n$5\r\nMULTI")]


def files_in(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*.aof*")}


def games_in(data):
    with Stopped(data) as location:
        return set(location.store.log.game_ids())


def serve_refusal(data):
    done = rommi("serve", "--port", 0, "--data", data)
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    return line


DAMAGE = {
    "no manifest": (deleting(MANIFEST), f"{MANIFEST} is missing"),
    "an empty manifest": (editing(MANIFEST, lambda _: b""), "manifest is missing or damaged"),
    "half a manifest": (editing(MANIFEST, lambda text: text.splitlines(True)[0]), "or damaged"),
    "a manifest with no base": (
        editing(MANIFEST, lambda text: text.splitlines(True)[1]),
        f"does not list {BASE}",
    ),
    "no base": (deleting(BASE), f"{BASE} is missing"),
    "no incremental file": (deleting(INCR), f"{INCR} is missing"),
    "no files": (deleting(FILES), "files are gone"),
    "a cut base": (editing(BASE, lambda contents: contents[:-3000]), BASE),
    "a hole": (
        editing(INCR, lambda contents: contents[:500] + bytes(500) + contents[1000:]),
        f"{INCR} is cut or damaged at byte",
    ),
}


@pytest.mark.parametrize(("damage", "named"), DAMAGE.values(), ids=DAMAGE)
def test_damage_is_refused_and_nothing_is_changed(any_data, damage, named):
    damage(any_data)
    before = files_in(any_data)

    for _ in range(2):
        line = refusal("audit", "--data", any_data)
        assert named in line
        assert "rommi serve --salvage" in line
    assert files_in(any_data) == before


def test_a_base_that_is_cut_between_two_commands_is_refused(data):
    editing(BASE, without_last_command)(data)

    assert f"{BASE} has " in refusal("audit", "--data", data)


def test_the_way_back_with_a_whole_copy(data, original):
    editing(BASE, lambda contents: contents + b"junk")(data)
    refusal("audit", "--data", data)

    shutil.rmtree(data / "redis")
    shutil.copytree(original / "redis", data / "redis")

    assert ", 0 wrong" in succeeds("audit", "--data", data)


def test_the_way_back_from_a_deleted_manifest(data, original, request):
    (data / "inventory.json").unlink()
    (data / MANIFEST).unlink()
    left = files_in(data / "redis")
    assert f"{MANIFEST} is missing" in serve_refusal(data)

    server = Server(data.parent)
    server.command.append("--salvage")
    request.addfinalizer(server.kill)
    server.start()

    with closing(Store(server.redis_url)) as store:
        assert set(store.log.game_ids()) == games_in(original)
    (copy,) = (data / "damaged").iterdir()
    assert files_in(copy) == left
    assert str(copy) in server.logged("data_salvaged")[0]["detail"]
    assert ", 0 wrong" in succeeds("audit", "--data", data)
    succeeds("rebuild", "--data", data)


@pytest.mark.parametrize("damage", [damage for damage, _ in DAMAGE.values()], ids=DAMAGE)
def test_whatever_is_salvaged_opens_and_a_backup_fills_it_up(data, damage):
    damage(data)

    Inventory(data).salvage()

    succeeds("restore", FIRST.backup, "--data", data)
    assert games_in(data) >= set(FIRST.facts["games"].values())


def test_without_its_redis_folder_a_server_refuses_and_a_restore_warns(any_data):
    shutil.rmtree(any_data / "redis")

    assert "Redis's files are gone" in serve_refusal(any_data)
    assert not (any_data / "redis").exists()
    restored = command("restore", FIRST.backup, "--data", any_data)

    assert (restored.exit_code, restored.stderr.count("Redis's files are gone")) == (0, 1)
    assert ", 0 wrong" in succeeds("audit", "--data", any_data)


@pytest.mark.parametrize("tail", [TORN_WRITE, bytes(4096), TORN_WRITE + bytes(99), b"*"], ids=len)
def test_what_a_crash_leaves_is_moved_aside_and_nothing_is_lost(any_data, original, tail):
    editing(INCR, lambda contents: contents + tail)(any_data)
    (any_data / FILES / "appendonly.aof.3.base.aof").write_bytes(TORN_WRITE)  # From a rewrite.
    (any_data / FILES / "appendonly.aof.3.incr.aof").touch()

    audited = command("audit", "--data", any_data)

    (copy,) = (any_data / "damaged").glob("*/*")
    (warning,) = audited.stderr.splitlines()
    assert (audited.exit_code, copy.read_bytes()) == (0, tail)
    assert f"{len(tail):,} bytes were moved to {copy}" in warning
    assert (any_data / INCR).read_bytes().startswith((original / INCR).read_bytes())
    succeeds("audit", "--data", any_data)


@pytest.mark.parametrize(
    "cut",
    [
        lambda contents: contents[:-3000],
        without_last_transaction,
        lambda contents: contents[:-3000] + bytes(3000),
    ],
    ids=["in a write", "between two writes", "zeroed"],
)
def test_a_cut_end_is_refused_until_it_is_salvaged(data, cut):
    editing(INCR, cut)(data)
    before = files_in(data)

    for _ in range(2):
        line = refusal("audit", "--data", data)
        assert INCR in line and "rommi serve --salvage" in line
    assert files_in(data) == before

    assert Inventory(data).salvage()
    succeeds("audit", "--data", data)


def test_a_write_that_broke_off_after_it_was_counted_stops_no_start(data):
    editing(INCR, lambda contents: contents + TORN_WRITE)(data)
    Inventory(data).update()
    editing(INCR, lambda contents: contents + bytes(99))(data)

    assert command("audit", "--data", data).exit_code == 0
    succeeds("audit", "--data", data)


def test_an_older_copy_is_refused(data, original):
    with Stopped(data) as location:
        location.redis.bgrewriteaof()
        eventually(lambda: not (data / INCR).exists())
    shutil.rmtree(data / "redis")
    shutil.copytree(original / "redis", data / "redis")

    assert "redis/ is older than it was" in refusal("audit", "--data", data)


def test_a_server_salvages_a_cut_file_makes_a_key_and_says_so(data, request):
    size = (data / INCR).stat().st_size
    editing(INCR, lambda contents: contents[:-3000] + bytes(512))(data)
    (data / "signing.key").unlink()
    assert f"and had {size:,}. Nothing was changed." in serve_refusal(data)

    server = Server(data.parent)
    server.command.append("--salvage")
    request.addfinalizer(server.kill)
    server.start()

    assert "Starting with what is left" in server.logged("data_salvaged")[0]["detail"]
    assert "signing.key was missing" in server.logged("signing_key_replaced")[0]["detail"]
    client = server.spectator()
    path = f"/v1/games/{client.get('/v1/games', status='finished')['items'][-1]['id']}"
    assert verify(client.get(f"{path}/record"), client.get("/v1/keys")).ok


def test_files_that_are_deleted_under_a_running_server_are_written_again(tmp_path, start_server):
    (data := tmp_path / "data").mkdir()
    shutil.copy(FIRST.folder / "folder/signing.key", data)
    server = start_server(tmp_path)
    assert "has a signing key but no games" in server.logged("data_missing")[0]["detail"]
    north = server.player()

    shutil.rmtree(data / FILES)

    eventually(lambda: (data / BASE).exists() and BASE[-10:] in (data / MANIFEST).read_text())
    assert server.logged("data_missing")[1]["level"] == "error"
    assert server.stop() == 0
    with Stopped(data) as location:
        assert location.client(north.token).get("/v1/players/me")["name"] == "north"
