"""A name leaves every record with its account, and the records still verify."""

import json
import subprocess
import sys
from copy import deepcopy

import pytest

from rommi.domain.audit import entries_of, make_record, verify
from rommi.domain.audit.names import commitment_to_name
from rommi.domain.store import keys
from rommi.domain.store.played_names import MAX_NAMES
from tests.api.tables import id_of, resigned, seated
from tests.clients.test_guide import DOCS

ME = "/v1/players/me"


def names_in(record):
    return [event["player"]["name"] for event in record["events"] if event.get("player")]


def verified(client, path):
    record = client.get(f"{path}/record")
    report = verify(record, client.get("/v1/keys"))
    assert report.ok and report.signed_by, report.fault
    assert make_record(entries_of(record)) == record
    return record, report


@pytest.fixture(scope="module")
def signed(server):
    north, south = server.player("north"), server.player("Zoë 🂡")
    resigned(north, path := seated([north, south]))
    return verified(north, path)[0], north.get("/v1/keys")


def test_a_record_has_the_names_with_which_its_players_joined(north, south):
    resigned(north, path := seated([north, south]))
    before, report = verified(south, path)
    assert before["events"] == south.events(path, seat="all")

    north.request("PATCH", ME, {"name": "nord"})
    resigned(north, later := seated([north, south]))

    assert (before["format"], names_in(before), report.withheld) == (2, ["north", "south"], ())
    assert verified(south, path)[0] == before
    assert names_in(after := verified(south, later)[0]) == ["nord", "south"]
    assert after["names"][0]["salt"] != before["names"][0]["salt"]


def test_deleting_takes_name_and_salt_out_of_records_and_the_store(server, store, south):
    leaver = server.player("Quillon Vasquez")
    resigned(leaver, played := seated([leaver, south]))
    leaver.post(f"{(left := south.create(['me', 'open', 'open']))}/join")
    leaver.post(f"{left}/leave")
    leaver.request("PATCH", ME, {"name": "Quillon the Second"})
    leaver.post(f"{(aborted := seated([south, leaver]))}/abort")
    running, invited = seated([south, leaver]), south.create(["me", f"player:{leaver.id}"])
    before = verified(south, played)[0]

    assert leaver.request("DELETE", ME).status == 204

    south.post(f"{left}/leave")
    for path in (played, left, aborted, running, invited):
        south.wait_for_end(path)
        record, report = verified(south, path)
        assert set(names_in(record)) == {"Deleted player", "south"}
        assert report.as_json()["names_withheld"] == [leaver.id]
        stored = repr([*store.log.rows(id_of(path))])
        assert "Quillon" not in stored and "south" not in stored
    listed = south.request("GET", "/v1/records?player=me").raw.decode()
    assert "Quillon" not in listed and before["names"][0]["salt"] not in listed
    assert store.connection.call("HKEYS", keys.player(leaver.id)) == [b"created_at", b"status"]
    assert verified(south, played)[0]["signature"] == before["signature"]


def test_an_account_keeps_only_its_latest_names(store, north, south):
    resigned(north, path := seated([north, south]))
    north.request("PATCH", ME, {"name": "0"})
    for number in [*range(MAX_NAMES - 1), 0, 0]:
        store.played_names.add(north.id, str(number))
    assert names_in(verified(south, path)[0]) == ["north", "south"]

    store.played_names.add(north.id, "one more")

    record, report = verified(south, path)
    assert (names_in(record), report.withheld) == (["Name withheld", "south"], (north.id,))
    assert len(store.played_names.of(north.id).names) == MAX_NAMES


def rename(record, name="mallory"):
    record["events"][1]["player"]["name"] = name


def recommit(record):
    rename(record)
    salt = bytes.fromhex(record["names"][0]["salt"])
    record["names"][0]["commitment"] = commitment_to_name("mallory", salt).hex()


def swap(record):
    first, second = record["names"]
    rename(record, "Zoë 🂡")
    first |= {"salt": second["salt"], "commitment": second["commitment"]}


FORGERIES = {
    "renamed": rename,
    "said to be deleted, with its salt": lambda record: rename(record, "Deleted player"),
    "renamed, without salt": lambda record: (rename(record), record["names"][0].update(salt=None)),
    "salt dropped": lambda record: record["names"][0].pop("salt"),
    "salt is no hex": lambda record: record["names"][0].update(salt=7),
    "a field added": lambda record: record["names"][0].update(name="mallory"),
    "no such seq": lambda record: record["names"][1].update(seq=10**9),
    "no player at seq": lambda record: record["names"][0].update(seq=1),
    "seq twice": lambda record: record["names"].insert(0, record["names"][0]),
    "no item": lambda record: record["names"].append(None),
    "no list": lambda record: record.pop("names"),
    "format 1": lambda record: (rename(record), record.update(format=1)),
}
ONLY_THE_SIGNATURE_TELLS = {
    "committed again": recommit,
    "another's name": swap,
    "unlisted": lambda record: (rename(record), record["names"].pop(0)),
    "as format 1": lambda record: (rename(record), record.pop("names"), record.update(format=1)),
}


@pytest.mark.parametrize("how", FORGERIES | ONLY_THE_SIGNATURE_TELLS)
def test_an_edited_name_never_passes_or_counts_as_signed(signed, how):
    record, public_keys = deepcopy(signed)

    (FORGERIES | ONLY_THE_SIGNATURE_TELLS)[how](record)

    report = verify(record, public_keys)
    assert (report.ok, report.signed_by) == (False, None)
    assert verify(record).ok == (how in ONLY_THE_SIGNATURE_TELLS)


def test_the_example_checks_names_and_signature(signed, tmp_path):
    record, public_keys = deepcopy(signed)
    (tmp_path / "keys").write_text(json.dumps(public_keys))

    def passes():
        (tmp_path / "record").write_text(json.dumps(record))
        command = [sys.executable, DOCS.parent / "examples/check_signature.py", "record", "keys"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True).returncode == 0

    assert passes()
    rename(record)
    assert not passes()
    record["names"][0]["salt"] = None
    assert not passes()
    rename(record, "Deleted player")
    assert passes()
