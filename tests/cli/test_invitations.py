"""An invitation outlasts a lost reply, and admits one person."""

import pytest

from rommi.domain.game import Refusal
from rommi.domain.services.maintenance.admin import accounts_in
from tests.cli.club import Club


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    with Club(tmp_path_factory.mktemp("invitations") / "club") as opened:
        yield opened


@pytest.fixture
def code(club):
    return club.admin("invite").strip()


def sign_up(club, code, name="Ada", **more):
    return accounts_in(club.store).sign_up(name, invitation=code, **more)


def test_signing_up_again_replaces_a_token_that_was_never_used(club, code):
    _, lost = sign_up(club, code, "Aba", program=True)

    player, kept = sign_up(club, code)

    assert club.store.tokens.authenticate(lost) is None
    account = club.store.tokens.authenticate(kept)
    assert (account.player, account.program) == (player, False)
    assert club.admin("log").endswith(f"player:{player.id} (Ada)\n")
    with pytest.raises(Refusal, match="has been used"):
        sign_up(club, code)


@pytest.mark.parametrize("act", [["ban"], ["delete", "--yes"]])
def test_signing_up_again_undoes_nothing_that_the_operator_did(club, code, act):
    club.admin(*act, sign_up(club, code)[0].id)

    with pytest.raises(Refusal, match="has been used"):
        sign_up(club, code)


def test_an_older_backup_does_not_open_a_members_account_to_their_code(club, code, tmp_path):
    player, token = sign_up(club, code)

    with Club(tmp_path / "other") as other:
        other.restore(club.save("before the first use"))

        with pytest.raises(Refusal, match="has been used"):
            sign_up(other, code)
        assert other.store.tokens.authenticate(token).player == player
