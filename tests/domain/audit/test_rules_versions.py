"""A log means what it meant when it was written, whatever is added to the rules later."""

import json
from dataclasses import dataclass, replace

import pytest
from click.testing import CliRunner

from rommi.cli.main import rommi
from rommi.domain.audit import NewerRecord, entries_of, make_record, verify
from rommi.domain.game import VARIANTS, game_view, replay, seating
from rommi.domain.game.variants import Rummy
from rommi.domain.game.variants.options import switch
from rommi.domain.game.versions import RULES_ADDED, RULES_VERSION, first_versions
from rommi.domain.store import codec
from tests.domain.audit.games import KEYS, NORTH, log_of, record_of, text_of
from tests.fixtures.release import FIRST

RELEASED = [
    json.loads(line) for line in (FIRST.folder / "records.ndjson").read_bytes().splitlines()
]
RELEASED_KEYS = json.loads((FIRST.folder / "keys.json").read_bytes())
OLD_GIN = next(each for each in RELEASED if each["events"][0]["variant"] == "gin")


def stored(entries):
    return [codec.pack(codec.row_from(entry)) for entry in entries]


def loaded(rows):
    return [codec.entry_from(seq, codec.unpack(row)) for seq, row in enumerate(rows, 1)]


@pytest.mark.parametrize("name", VARIANTS)
def test_every_rule_belongs_to_a_version(name):
    assert first_versions(name).keys() == VARIANTS[name].options().keys()
    assert max(RULES_ADDED) <= RULES_VERSION


def test_a_new_house_rule_changes_no_stored_game_and_no_record(monkeypatch):
    @dataclass(frozen=True)
    class LaterRummy(Rummy):
        new_rule: bool = switch("Added after these games were played.")

    logs = [stored(entries_of(record)) for record in RELEASED]
    monkeypatch.setitem(VARIANTS, "rummy", LaterRummy)

    assert [make_record(loaded(rows)) for rows in logs] == RELEASED
    assert all(verify(record, RELEASED_KEYS).ok for record in RELEASED)


def test_an_old_game_shows_its_own_rules_and_its_rematch_has_todays():
    game = replay(loaded(stored(entries_of(OLD_GIN))))
    assert game_view(game, None)["rules"] == OLD_GIN["events"][0]["rules"]
    assert "spades_double" not in game.variant.rules

    game = replace(game, seats=(replace(game.seats[0], player=NORTH), game.seats[1]))
    again = seating.rematch(game, NORTH, "again", bytes(32))
    assert again.variant.rules == {**game.variant.rules, "spades_double": False}
    assert again.rules_version == RULES_VERSION


def test_a_record_names_every_rule_of_its_version():
    record = record_of("gin")
    del record["events"][0]["rules"]["spades_double"]
    assert "rules.spades_double is missing" in verify(record).fault.reason


def newer(index):
    record = record_of("gin")
    record["events"][index] |= {"rules_version": RULES_VERSION + 1, "variant": "canasta"}
    return record


@pytest.mark.parametrize("record", [newer(0), newer(-2), record_of("gin") | {"format": 3}])
@pytest.mark.parametrize("command", [["verify"], ["verify", "--json"], ["replay"]], ids=" ".join)
def test_a_newer_record_asks_for_an_upgrade_and_is_never_wrong(record, command):
    with pytest.raises(NewerRecord):
        verify(record, KEYS)
    result = CliRunner().invoke(rommi, command, json.dumps(record))
    assert result.exit_code == 2
    assert "upgrade" in result.output
    assert "wrong" not in result.output.lower()


def test_the_records_after_a_newer_one_are_checked():
    result = CliRunner().invoke(rommi, ["verify"], json.dumps(newer(0)) + text_of("packs"))
    assert result.exit_code == 2
    assert "game packs" in result.stdout


@pytest.mark.parametrize(
    "change",
    [
        lambda row: row[4][1].update(new_rule=True),
        lambda row: row.__setitem__(4, ["canasta", {}]),
        lambda row: row.__setitem__(12, RULES_VERSION + 1),
        lambda row: row.append("a new field"),
    ],
    ids=["rule", "variant", "version", "field"],
)
def test_a_newer_stored_game_is_refused_and_not_misread(change):
    row = codec.unpack(stored(log_of("gin"))[0])
    change(row)
    with pytest.raises(codec.UnknownFormat, match="Upgrade"):
        codec.entry_from(1, row)
