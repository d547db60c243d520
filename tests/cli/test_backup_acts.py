"""Whole accounts and the operator's acts, through a backup into an empty store or a used one."""

import pytest

from rommi.domain.services.write_path import now
from rommi.domain.store import keys
from rommi.domain.store.backup import BackupStore
from rommi.domain.store.connection import StoreUnavailable
from tests.cli.club import Club
from tests.fixtures.stopped import id_in, refusal, succeeds

ME = "/v1/players/me"


@pytest.fixture
def club(tmp_path):
    with Club(tmp_path / "club") as opened:
        yield opened


@pytest.fixture
def other(tmp_path):
    with Club(tmp_path / "other") as opened:
        yield opened


class Season:
    """Players with a finished and a running game each, and then one act of every kind."""

    def __init__(self, club):
        self.club, self.ada = club, club.player("Ada")
        self.banned, self.gone, self.renamed = players = [*map(club.player, ("Ben", "Cy", "Di"))]
        self.finished = [club.won(each, self.ada) for each in players]
        self.running = [each.create() for each in players]

    def act(self):
        self.club.admin("ban", "Ben", "--reason", "Rude")
        self.gone.request("DELETE", ME)
        self.club.admin("rename", "Di", "Dinah")
        self.club.admin("void", id_in(self.finished[2]))
        self.club.admin("abort", id_in(self.running[2]))
        self.code = self.club.admin("invite").strip()

    def assert_acts_hold_in(self, location):
        for path in self.running:
            location.work_on(path)
        client = location.client()
        assert location.client(self.banned.token).request("GET", ME).json["banned"]
        assert location.client(self.gone.token).request("GET", ME).status == 401
        assert client.get(self.finished[1])["seats"][0]["player"]["name"] == "Deleted player"
        assert location.client(self.renamed.token).get(ME)["name"] == "Dinah"
        assert [client.get(path)["rated"] for path in self.finished] == [True, True, False]
        assert [client.get(path)["winners"] for path in self.running] == [[1], [1], []]
        assert client.get(self.running[2])["end_reason"] == "aborted"
        on_board = [
            each.id in location.board() for each in (self.ada, self.banned, self.gone, self.renamed)
        ]
        assert on_board == [True, False, False, False]
        assert location.admin("log") == self.club.admin("log")
        assert location.store.invitations.is_valid(self.code, now())


def test_every_act_survives_a_backup_a_restore_and_a_rebuild(club, other):
    (season := Season(club)).act()

    said = other.restore(club.save("after"))
    other.delete("rommi:{ratings}:hidden", "rommi:{ratings}:board:*")
    succeeds("rebuild", "--data", other.data)

    assert "1 invitation, 1 voided game, 5 logged acts." in said
    season.assert_acts_hold_in(other)


def test_an_older_backup_undoes_no_act(club):
    season, before = Season(club), club.save("before")
    season.act()
    club.delete(*(keys.owned_by(id_in(path), f"*:{id_in(path)}") for path in season.running))

    club.restore(before)

    season.assert_acts_hold_in(club)


def test_a_newer_backups_acts_take_effect_even_after_an_interruption(club, other, monkeypatch):
    def fail(*_):
        raise StoreUnavailable("Gone.")

    season = Season(club)
    other.restore(club.save("before"))
    season.act()
    after = club.save("after")
    with monkeypatch.context() as patch:
        patch.setattr(BackupStore, "add_voided_games", fail)
        assert "Gone." in refusal("restore", after, "--data", other.data)

    assert f"Aborted game {id_in(season.running[2])}." in other.restore(after)

    season.assert_acts_hold_in(other)


def test_the_later_of_two_acts_holds(club, other):
    def state(location):
        profile = location.client().get(f"/v1/players/{ben.id}")
        return profile["name"], bool(profile.get("banned")), ben.id in location.board()

    club.won(ben := club.player("Ben"), club.player("Ada"))
    club.admin("ban", ben.id)
    club.admin("rename", ben.id, "First")
    other.restore(earlier := club.save("earlier"))
    assert state(other) == ("First", True, False)
    club.admin("unban", ben.id)
    club.admin("rename", ben.id, "Second")

    club.restore(earlier)
    other.restore(later := club.save("later"))

    assert state(club) == state(other) == ("Second", False, True)
    other.admin("ban", ben.id)
    other.restore(later)
    assert state(other) == ("Second", True, False)


def test_a_backup_has_all_of_a_player_but_a_device_code(club, other):
    ada = club.client()
    ada.token = (player := ada.post("/v1/players", {"name": "Ada", "program": True}, 201))["token"]
    phone = ada.post(f"{ME}/tokens", {"label": "Zoë's phone"}, 201)["token"]
    assert ada.request("DELETE", f"{ME}/tokens/{player['id']}").status == 204
    club.store.players.update(player["id"], of_a_later_version="南")
    club.store.webhooks.set(player["id"], "http://127.0.0.1/hook", now())
    stored = club.redis.hgetall(key := keys.player(player["id"]))
    club.store.tokens.offer_code(player["id"])

    other.restore(club.save("all"))

    assert other.redis.hgetall(key) == stored != club.redis.hgetall(key)
    assert other.client(phone).get(ME)["program"]
