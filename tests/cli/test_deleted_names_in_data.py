"""What is left of a name in Redis, the archive and backups."""

import json
import zipfile

import pytest

from rommi.domain.audit import verify
from tests.archiving import archive_all, archived
from tests.cli.club import Club
from tests.fixtures.stopped import succeeds

ME = "/v1/players/me"


@pytest.fixture
def club(tmp_path):
    with Club(tmp_path / "club") as opened:
        yield opened


def names_in(club, path):
    record = club.client().get(f"{path}/record")
    assert verify(record, club.client().get("/v1/keys")).ok
    return [event["player"]["name"] for event in record["events"] if "player" in event]


def test_a_backup_has_earlier_names_until_the_account_is_deleted(club, tmp_path):
    gone, other = club.player("Quillon"), club.player("south")
    path = club.won(gone, other)
    gone.request("PATCH", ME, {"name": "Quillon II"})
    archive_all(club)
    assert len(archived(club)) == 1
    earlier, record = club.save("earlier"), other.get(f"{path}/record")
    secrets = "quillon", record["names"][0]["salt"], club.store.players.field(gone.id, "salt")

    gone.request("DELETE", ME)

    with zipfile.ZipFile(club.save("later")) as later:
        saved = [later.read(member) for member in later.namelist()]
    club.redis.config_set("rdbcompression", "no")
    stored = club.contents("*")
    logged = [*club.store.log.rows(record["game"])]
    everything = repr([saved, stored, logged, (club.data / "archive.sqlite").read_bytes()]).lower()
    assert "south" in everything and [each for each in secrets if each in everything] == []
    assert names_in(club, path) == ["Deleted player", "south"]
    succeeds("audit", "--data", club.data)
    (file := tmp_path / "record.json").write_text(json.dumps(other.get(f"{path}/record")))
    assert "Names withheld" in succeeds("verify", file)
    with Club(tmp_path / "restored") as restored:
        restored.restore(earlier)
        assert restored.client().get(f"{path}/record") == record
