import pytest

from rommi.domain.store import keys
from rommi.domain.store.codes import code_hash
from rommi.domain.store.tokens import MAX_TOKENS
from tests.client import Client

TOKENS = "/v1/players/me/tokens"


def add_token(player, label="phone"):
    added = player.post(TOKENS, {"label": label}, expect=201)
    return added["id"], Client(player.url, added["token"], player.id)


def works(client):
    return client.request("GET", "/v1/players/me").status == 200


def new_code(player):
    return player.post("/v1/players/me/codes", expect=201)["code"]


def redeem(spectator, code):
    return spectator.request("POST", "/v1/tokens", {"code": code, "label": "tablet"})


def test_each_token_works_until_it_is_revoked_and_then_its_streams_end(north):
    phone_id, phone = add_token(north, " Zoë's <phone> ")
    listed = phone.get(TOKENS)["items"]
    assert [(each["label"], each["current"]) for each in listed] == [
        ("Sign-up", False),
        ("Zoë's <phone>", True),
    ]

    with north.stream("/v1/players/me/stream") as stream:
        stream.response.readline()
        assert phone.request("DELETE", f"{TOKENS}/{listed[0]['id']}").status == 204
        assert list(stream) == []

    assert (works(north), works(phone)) == (False, True)
    assert phone.request("DELETE", f"{TOKENS}/{phone_id}").code == "last_token"


def test_nobody_revokes_the_token_of_another(north, south):
    phone_id, phone = add_token(north)
    add_token(south)

    assert south.request("DELETE", f"{TOKENS}/{phone_id}").code == "not_found"
    assert works(phone)


def test_a_replacement_takes_the_place_of_the_token_that_asked_for_it(north):
    phone_id, phone = add_token(north)

    new = Client(north.url, phone.post("/v1/players/me/token")["token"])

    assert [works(each) for each in (phone, new, phone, north)] == [True, True, False, True]
    unused = Client(north.url, new.post("/v1/players/me/token")["token"])
    north.request("DELETE", f"{TOKENS}/{phone_id}")
    assert not works(unused)


def test_an_account_has_a_limited_number_of_tokens(north, spectator):
    for _ in range(MAX_TOKENS - 1):
        add_token(north)

    assert north.request("POST", TOKENS, {}).code == "too_many_tokens"
    assert redeem(spectator, new_code(north)).code == "too_many_tokens"


def test_a_retry_from_another_device_finds_the_same_receipt(north):
    request = "/v1/games", {"seats": ["me", "open"]}, 201, {"Idempotency-Key": "one"}

    assert north.post(*request) == add_token(north)[1].post(*request)


@pytest.mark.parametrize(
    "typed", [str, str.lower, lambda code: f" {code.replace('-', ' ').replace('0', 'O')}\r\n"]
)
def test_a_code_carries_an_account_to_another_device_once(north, spectator, typed):
    code = new_code(north)

    added = redeem(spectator, typed(code)).json

    assert added["player"] == {"id": north.id, "name": "north"}
    assert Client(north.url, added["token"]).get("/v1/players/me")["id"] == north.id
    assert redeem(spectator, code).json["field"] == "code"


def test_a_code_whose_reply_was_lost_gives_a_token_in_place_of_that_one(north, spectator):
    for _ in range(MAX_TOKENS - 2):
        add_token(north)
    code = new_code(north)
    lost = Client(north.url, redeem(spectator, code).json["token"])
    assert works(north), "which does not spend the code"

    kept = Client(north.url, redeem(spectator, code).json["token"])

    assert [works(each) for each in (lost, kept)] == [False, True]
    assert len(north.get(TOKENS)["items"]) == MAX_TOKENS
    assert redeem(spectator, code).status == 422


def test_a_code_ends_with_time_with_the_next_code_and_with_a_revocation(store, north, spectator):
    first, second = new_code(north), new_code(north)
    assert 590 < store.connection.call("TTL", keys.device_code(code_hash(second))) <= 600
    assert redeem(spectator, first).status == 422

    north.request("DELETE", f"{TOKENS}/{add_token(north)[0]}")

    assert redeem(spectator, second).status == 422


def test_a_code_ends_when_a_token_is_replaced(north, spectator):
    code = new_code(north)

    assert works(Client(north.url, north.post("/v1/players/me/token")["token"]))

    assert redeem(spectator, code).status == 422
