"""Tournaments through backups, restores, rebuilds and audits, and in the operator's hands."""

import json
import zipfile
from dataclasses import replace

import pytest

from rommi.domain.game import VARIANTS
from rommi.domain.services.tournaments import Tournaments
from rommi.domain.store import codec, keys
from rommi.domain.store.due import LONG
from rommi.domain.store.tournaments import ALL_TOURNAMENTS
from rommi.domain.store.whole_logs import WholeLogs
from rommi.domain.tournament.commands import CreateTournament
from rommi.domain.tournament.events import GameDecided, Result, Terms
from tests.cli.club import Club
from tests.fixtures.stopped import command, id_in, refusal, succeeds
from tests.knock_rummy import KnockRummy
from tests.thrown_games import throw
from tests.tournaments import open_games, points_in, set_up


@pytest.fixture(autouse=True)
def _no_waiting(monkeypatch):
    monkeypatch.setattr("rommi.domain.services.tournaments.WAIT_FOR_A_WORKER_SECONDS", 0)


@pytest.fixture(scope="module")
def clubs(tmp_path_factory):
    with (
        Club(tmp_path_factory.mktemp("club")) as one,
        Club(tmp_path_factory.mktemp("other")) as two,
    ):
        yield one, two


@pytest.fixture
def club(clubs):
    clubs[0].redis.flushall()
    return clubs[0]


@pytest.fixture
def other(clubs):
    clubs[1].redis.flushall()
    return clubs[1]


class Cup:
    """A Swiss of four players and two rounds, in which one game has been played."""

    def __init__(self, club):
        players = [*map(club.player, ("Ada", "Ben", "Cy", "Di"))]
        self.tokens = {each.id: each.token for each in players}
        self.path = set_up(players[0], players, name="Cup", variant="gin", rules={"deals": 1})
        self.id = id_in(self.path)
        players[0].post(f"{self.path}/start")
        self.first_game = id_in(self.play_one(club))

    def shown(self, location):
        location.work_on(self.path)
        return location.client().get(self.path)

    def play_one(self, location):
        game, seated = next(iter(open_games(self.shown(location)).items()))
        for player in seated:
            location.client(self.tokens[player]).post(f"{game}/join")
        throw(location.store, game)
        location.work_on(game)
        return game

    def play_out(self, location):
        while (tournament := self.shown(location))["status"] != "finished":
            self.play_one(location)
        return tournament

    def is_due(self, location):
        return self.id in location.store.due.due_by(LONG, 2**50, -1)


def saved(club, tmp_path, name="backup"):
    succeeds("backup", file := tmp_path / f"{name}.zip", "--data", club.data)
    return file


def test_a_tournament_goes_on_in_mid_round_on_a_server_with_other_data(club, other, tmp_path):
    cup, theirs = Cup(club), Cup(other)

    assert "1 tournament." in other.restore(file := saved(club, tmp_path))

    assert json.loads(zipfile.ZipFile(file).read("rommi-backup.json"))["format"] == 3
    assert cup.is_due(other) and cup.shown(other) == cup.shown(club)
    listed = other.client().all_items("/v1/tournaments", status="active")
    assert {each["id"] for each in listed} == {cup.id, theirs.id}
    assert sum(points_in(cup.play_out(other)).values()) == 4
    said = succeeds("audit", "--data", other.data)
    assert "2 tournaments: 1 finished and signed, 1 right so far, 0 wrong." in said


def test_a_finished_one_keeps_its_record_and_can_still_be_amended(club, other, tmp_path):
    (cup := Cup(club)).play_out(club)
    other.restore(saved(club, tmp_path))

    assert other.client().get(f"{cup.path}/record") == club.client().get(f"{cup.path}/record")
    assert not cup.is_due(other)
    club.admin("void", cup.first_game)
    said = other.restore(saved(club, tmp_path, "later"))
    assert f"Skipped tournament {cup.id}: it is there already, but has only" in said
    assert sum(points_in(cup.shown(other)).values()) == 3
    succeeds("audit", "--data", other.data)


def test_a_lost_one_catches_up_with_its_games_after_an_older_backup(club, tmp_path):
    cup, file = Cup(club), saved(club, tmp_path)
    final = cup.play_out(club)
    club.delete(keys.log(cup.id))

    club.restore(file)

    assert cup.shown(club)["pairings"] == final["pairings"]
    assert [each["status"] for each in club.client().all_items("/v1/tournaments")] == ["finished"]


def test_a_rebuild_makes_its_lists_and_due_time_again_and_drops_those_of_a_lost_one(club):
    cup, lost = Cup(club), Cup(club)
    club.delete(keys.log(lost.id))
    assert "removed 6 stale listings" in succeeds("rebuild", "--data", club.data)
    lists = club.contents("rommi:*:list:*")
    club.delete("rommi:*:list:*", "rommi:*:due:*")

    assert "4 games and 1 tournament in" in succeeds("rebuild", "--data", club.data)

    assert club.contents("rommi:*:list:*") == lists
    assert cup.is_due(club) and not lost.is_due(club)


def test_an_audit_finds_a_changed_result_and_a_lost_game(club):
    forged, bereft = Cup(club), Cup(club)
    *entries, last = club.store.log.entries(forged.id)
    assert isinstance(last.event, GameDecided)
    points, reason, margin = last.event.result  # A blocked deal is the same for both players.
    lie = replace(last.event, result=Result(points[::-1], reason, margin + 1))
    club.delete(keys.log(forged.id), keys.log(bereft.first_game))
    rows = map(codec.row_from, [*entries, last._replace(event=lie)])
    WholeLogs(club.store.connection).write_stream(forged.id, rows)

    result = command("audit", "--data", club.data)

    assert result.exit_code == 1
    assert f"{forged.id}: seq {last.seq}: The record of game {forged.first_game}" in result.stdout
    assert f"Its game {bereft.first_game} is missing" in result.stdout


def test_a_damaged_one_is_named_and_stops_no_work_on_the_others(club, other, tmp_path):
    damaged, _ = Cup(club), Cup(club)
    club.redis.xadd(
        keys.log(damaged.id), {"e": b"\xc1"}, f"{club.store.log.version(damaged.id) + 1}-0"
    )

    for arguments in (["audit"], ["rebuild"], ["backup", file := tmp_path / "backup.zip"]):
        result = command(*arguments, "--data", club.data)
        assert result.exit_code == 1 and f"tournament {damaged.id}: " in result.output

    assert "1 tournament." in other.restore(file)


def test_one_whose_variants_package_is_missing_is_kept(club, other, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setitem(VARIANTS, KnockRummy.name, KnockRummy)
        asked = CreateTournament("", "a" * 16, Terms("Knock", KnockRummy()), bytes(32))
        created = Tournaments(club.store).create(asked)

    other.restore(saved(club, tmp_path))

    assert command("audit", "--data", other.data).exit_code == 2
    assert created.id in other.admin("tournaments")
    (listed,) = other.store.lists.page([ALL_TOURNAMENTS], 9, variant=KnockRummy.name)
    assert listed.endswith(created.id)


def test_the_operator_sees_and_cancels_one_and_that_holds_in_a_restore(club, other, tmp_path):
    assert club.admin("tournaments") == "Nobody has set up a tournament.\n"
    cup = Cup(club)
    other.restore(saved(club, tmp_path))
    shown = club.admin("tournaments", f"https://club.example/#/tournaments/{cup.id}")
    assert shown.startswith(club.admin("tournaments")) and "1 of 2" in shown and "Ada" in shown
    assert id_in(*open_games(cup.shown(club))) in shown

    assert club.admin("cancel", cup.id, "--reason", "Ada's spam").startswith("Cancelled")
    assert "cancelled already" in club.admin("cancel", cup.id)

    assert f"cancel   tournament:{cup.id}  player:" in club.admin("log")
    assert f"Cancelled tournament {cup.id}." in other.restore(saved(club, tmp_path, "later"))
    assert [cup.shown(each)["end_reason"] for each in (club, other)] == ["cancelled"] * 2
    assert "no tournament" in club.admin("cancel", cup.first_game, expect=refusal)
