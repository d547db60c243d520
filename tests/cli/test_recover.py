import re

import pytest

from rommi.domain.services.maintenance.lookup import players_called
from rommi.domain.services.write_path import now
from rommi.domain.store.tokens import Terms
from tests.cli.club import Club
from tests.fixtures.stopped import refusal

ME = "/v1/players/me"


@pytest.fixture
def club(tmp_path):
    with Club(tmp_path / "club") as opened:
        yield opened


def redeem(club, code):
    return club.client().request("POST", "/v1/tokens", {"code": code, "label": "new phone"})


def test_the_operator_finds_a_player_and_lets_them_back_in(club):
    assert club.admin("players") == "Nobody has signed up.\n"
    ada, ben, gone = map(club.player, ("Ada", "Ben", "Gone"))
    own = ada.post(f"{ME}/recovery", expect=201)["code"]
    club.admin("ban", ben.id)
    club.admin("delete", gone.id, "--yes")
    rows = [re.split(" {2,}", line.strip()) for line in club.admin("players").splitlines()]
    assert [[row[0], *row[2:]] for row in rows[1:]] == [
        [ada.id, "active", "no", "0", "yes", "Ada"],
        [ben.id, "banned", "no", "0", "no", "Ben"],
    ]

    link = club.admin("recover", "ada", "--url", "https://club.example", "--reason", "Lost phone")

    code = link.removeprefix("https://club.example/#/device/")
    assert redeem(club, own).status == 422
    assert club.client(redeem(club, code).json["token"]).get(ME)["id"] == ada.id
    assert club.acts()[-1] == ("recover", ada.id, "Lost phone")
    assert "Unban it first" in club.admin("recover", ben.id, expect=refusal)
    assert "has been deleted" in club.admin("recover", gone.id, expect=refusal)


def test_scopes_expiry_apps_and_recovery_codes_survive_a_backup(club, tmp_path):
    ada = club.player("Ada")
    reader = ada.post(f"{ME}/tokens", {"label": "r", "scopes": ["read"], "expires_in": 600}, 201)
    club.store.tokens.add(ada.id, Terms(now(), "https://app.example", ("play",), now() * 2, "app"))
    expired = club.store.tokens.add(ada.id, Terms(now(), "expired", expires_at=now()))
    code = club.admin("recover", "Ada")

    with Club(tmp_path / "other") as other:
        other.restore(club.save("all"))

        assert other.client(ada.token).get(f"{ME}/tokens") == ada.get(f"{ME}/tokens")
        assert other.client(reader["token"]).request("DELETE", ME).code == "insufficient_scope"
        assert other.client(expired.secret).request("GET", ME).status == 401
        assert other.client(redeem(other, code).json["token"]).get(ME)["id"] == ada.id


def test_a_tag_picks_one_of_two_namesakes_unless_a_name_poses_as_it(club):
    first, _ = club.player("Zoë"), club.player("Zoë")
    tagged = f"Zoë #{first.id[:6]}"
    assert [each.player.id for each in players_called(club.store, tagged)] == [first.id]
    club.player(tagged)
    assert len(players_called(club.store, tagged)) == 2
