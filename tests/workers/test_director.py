"""A tournament's job, run by hand, so that a test can stop it anywhere."""

import json
from contextlib import suppress

import pytest

from rommi.domain.audit import SigningKey
from rommi.domain.game import VARIANTS, Refusal, variant_named
from rommi.domain.game.events import Player
from rommi.domain.services.limits import GameLimits
from rommi.domain.services.lobby import Lobby
from rommi.domain.services.tournaments import Tournaments
from rommi.domain.services.write_path import WritePath, now
from rommi.domain.store import StoreUnavailable
from rommi.domain.store.due import LONG
from rommi.domain.store.tournaments import POLL_MS
from rommi.domain.tournament.commands import CreateTournament, Enter
from rommi.domain.tournament.events import Terms
from rommi.workers.jobs import advance
from rommi.workers.jobs.director import Director
from tests.archiving import archive_all, archived
from tests.fixtures.stopped import Stopped, command, id_in, succeeds
from tests.knock_rummy import KnockRummy
from tests.thrown_games import throw
from tests.tournaments import open_games, points_in, set_up


@pytest.fixture(autouse=True)
def _no_waiting(monkeypatch):
    monkeypatch.setattr("rommi.domain.services.tournaments.WAIT_FOR_A_WORKER_SECONDS", 0)


class Event:
    """A tournament that the first of its players has started."""

    def __init__(self, stopped, size=2, **terms):
        self.stopped, players = stopped, [stopped.player(f"p{n}") for n in range(size)]
        self.players, self.client = {each.id: each for each in players}, players[0]
        self.path = set_up(self.client, players, variant="gin", rules={"deals": 1}, **terms)
        self.client.post(f"{self.path}/start")

    def direct(self):
        store = self.stopped.store
        Director(store, WritePath(store), SigningKey.generate()).direct(id_in(self.path))
        return self.client.get(self.path)

    def play_round(self):
        for game, seated in open_games(self.direct()).items():
            for player in seated:
                self.players[player].post(f"{game}/join")
            throw(self.stopped.store, game)
            self.stopped.work_on(game)

    def due_at(self):
        return self.stopped.store.due.due_by(LONG, 2**50, -1).get(id_in(self.path))


def test_a_job_that_dies_after_every_write_pairs_each_round_once(stopped, monkeypatch):
    event, append = Event(stopped, 4), stopped.store.log.append

    def dying(*arguments):
        if append(*arguments) and arguments[0].entries:
            raise StoreUnavailable
        return True

    with monkeypatch.context() as patch:
        patch.setattr(stopped.store.log, "append", dying)
        for _ in ("the pairings", "a game", "another game", "the start of the round"):
            assert event.client.get(event.path)["pairings"] == [] and event.due_at() <= now()
            with suppress(StoreUnavailable):
                event.direct()

    assert len(open_games(event.direct())) == len([*stopped.store.log.game_ids()]) == 2
    assert [each["type"] for each in event.client.events(event.path)].count("round_paired") == 1


def test_it_stays_due_and_finds_a_result_that_it_was_not_told(tmp_path, monkeypatch):
    monkeypatch.setattr(advance, "AFTER_GAME", [])
    with Stopped(tmp_path) as stopped:
        (event := Event(stopped)).play_round()
        archive_all(stopped)

        assert archived(stopped) and now() < event.due_at() <= now() + POLL_MS
        assert sum(points_in(event.direct()).values()) == 1
        assert event.due_at() is None


def test_a_tournament_waits_while_its_variants_package_is_missing(stopped, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setitem(VARIANTS, KnockRummy.name, KnockRummy)
        asked = CreateTournament("", "a" * 16, Terms("Knock", KnockRummy()), bytes(32))
        tournament = Tournaments(stopped.store).create(asked)
    path = f"/v1/tournaments/{tournament.id}"
    stopped.work_on(path)

    assert stopped.client().request("GET", path).code == "unknown_variant"
    assert stopped.client().get("/v1/tournaments")["items"] == []
    assert stopped.store.due.due_by(LONG, 2**50 - 1, -1) == {}


def test_a_ban_that_was_interrupted_still_withdraws_the_player(stopped):
    event = Event(stopped, 3)
    stopped.store.players.update(banned := [*event.players][-1], status="banned")

    (pairing,) = event.direct()["pairings"]
    assert banned not in pairing["players"]


def test_nobody_loses_for_an_outage_at_the_end_of_the_time_to_join(
    stopped, skip_ahead, monkeypatch
):
    (game,) = open_games((event := Event(stopped)).direct())
    skip_ahead(130)

    for downtime, status in [(None, "open"), (11_000, "open"), (9_000, "finished")]:
        monkeypatch.setattr(stopped.store.availability, "downtime", lambda *_, ms=downtime: ms)
        stopped.work_on(game)
        assert event.client.get(game)["status"] == status


def test_the_limits_bound_tournaments_and_refuse_no_pairing(stopped):
    store, event = stopped.store, Event(stopped, 3, format="round_robin", simultaneous=True)
    limits, player = GameLimits(unfinished_games=1, tournaments=2), Player(event.client.id, "p0")
    asked = CreateTournament("", player.id, Terms("More", variant_named("gin")), bytes(32))
    tournaments = Tournaments(store, limits)

    tournaments.enter(tournaments.create(asked).id, Enter(player.id))
    with pytest.raises(Refusal, match="2 unfinished tournaments"):
        tournaments.create(asked)
    with pytest.raises(Refusal, match="2 unfinished tournaments"):
        tournaments.enter(id_in(set_up(stopped.player("other"))), Enter(player.id))
    for game, seated in open_games(event.direct()).items():
        if player.id in seated:
            Lobby(store, WritePath(store), limits).join(id_in(game), player)
    with pytest.raises(Refusal, match="take 1 MB"):
        for _ in range(26):
            Tournaments(store, GameLimits(storage_mb=1)).create(asked)


def test_voiding_a_game_after_the_end_changes_the_standings_and_the_record(stopped, tmp_path):
    (event := Event(stopped)).play_round()
    (pairing,) = event.direct()["pairings"]
    before = event.client.get(f"{event.path}/record")

    succeeds("admin", "void", pairing["game"], "--data", stopped.data)

    assert {*points_in(event.client.get(event.path)).values()} == {0}
    assert event.due_at() <= now() and event.direct()["pairings"][0]["void"]
    record = event.client.get(f"{event.path}/record")
    assert record["events"][:-2] == before["events"]
    (tmp_path / "keys").write_text(json.dumps(event.client.get("/v1/keys")))
    (tmp_path / "records").write_text(f"{json.dumps(before)}\n{json.dumps(record)}")
    assert command("verify", tmp_path / "records", "--keys", tmp_path / "keys").exit_code == 0


def test_a_rebuild_leaves_a_tournament_listed_and_due(stopped):
    (event := Event(stopped)).direct()

    succeeds("rebuild", "--data", stopped.data)

    assert event.due_at() and len(event.client.all_items("/v1/tournaments")) == 1
