import pytest

from rommi.domain.store import keys
from rommi.domain.store.tokens import MAX_TOKENS
from tests.api.test_tokens import TOKENS, add_token, new_code, redeem, works
from tests.client import Client

RECOVERY = "/v1/players/me/recovery"


def recovery_code(player):
    return player.post(RECOVERY, expect=201)["code"]


def recovered(spectator, code):
    return Client(spectator.url, redeem(spectator, code).json["token"])


@pytest.mark.parametrize(
    "typed", [str, lambda code: f" {code.lower().replace('-', ' ').replace('1', 'l')}\r\n"]
)
def test_a_code_lets_its_player_back_in_once(north, spectator, store, typed):
    assert north.get(RECOVERY) == {"created_at": None}
    code = recovery_code(north)
    assert north.get(RECOVERY)["created_at"]
    assert code[-9:] not in str(store.connection.call("HGETALL", keys.player(north.id)))

    lost, back = (recovered(spectator, typed(code)) for _ in range(2))

    assert (works(lost), back.get("/v1/players/me")["id"]) == (False, north.id)
    assert redeem(spectator, code).json["field"] == "code"
    assert back.get(RECOVERY) == {"created_at": None}


def test_only_the_latest_code_works_and_only_for_its_own_account(north, south, spectator):
    earlier, code, of_south = recovery_code(north), recovery_code(north), recovery_code(south)

    for wrong in (earlier, code[:20] + of_south[20:], code[:19], "0" * 32):
        assert redeem(spectator, wrong).status == 422
    assert works(recovered(spectator, code))


def test_it_outlasts_device_codes_and_the_token_that_made_it(north, spectator):
    code, (_, phone) = recovery_code(north), add_token(north)

    assert works(recovered(spectator, new_code(north)))
    assert phone.request("DELETE", f"{TOKENS}/{north.id}").status == 204

    assert works(recovered(spectator, code))


def test_revoking_its_unused_token_spends_it(north, spectator):
    code = recovery_code(north)

    north.request("DELETE", f"{TOKENS}/{redeem(spectator, code).json['id']}")

    assert redeem(spectator, code).status == 422


def test_in_a_full_account_it_takes_the_place_of_the_oldest_token(north, spectator):
    devices = [add_token(north)[1] for _ in range(MAX_TOKENS - 1)]

    back = recovered(spectator, recovery_code(north))

    assert [works(each) for each in (back, north, *devices)] == [True, False] + [True] * 19


def test_it_opens_no_account_that_is_banned_or_deleted(north, south, spectator, store):
    codes = recovery_code(north), recovery_code(south)
    store.players.update(north.id, status="banned")
    south.request("DELETE", "/v1/players/me")

    assert [redeem(spectator, code).status for code in codes] == [422, 422]
