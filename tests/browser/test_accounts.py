import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from rommi.domain.game import decide
from rommi.domain.game.commands import Abort
from rommi.domain.game.times import format_time
from rommi.domain.services.write_path import WritePath, now
from rommi.domain.store import Store, keys
from rommi.domain.store.codes import code_hash
from tests.client import Client
from tests.receiver import WEBHOOK, Receiver
from tests.seekers import is_queued
from tests.server import eventually


def expect_to_be(window, name):
    expect(window.page.get_by_role("heading", level=1)).to_have_text(f"Your deal, {name}.")


def labels(window):
    return [token["label"] for token in window.api.get("/v1/players/me/tokens")["items"]]


def other_device(window):
    token = window.api.post("/v1/players/me/tokens", {"label": "Laptop"}, expect=201)["token"]
    return Client(window.server.url, token, window.api.id)


def revoke(window, device):
    """The id of the token from signing up is the player's."""
    assert device.request("DELETE", f"/v1/players/me/tokens/{window.api.id}").status == 204


def expect_signed_out(window):
    expect(window.region("Signed out")).to_contain_text("This browser no longer plays as Ada.")


def test_a_link_carries_a_player_to_another_browser_but_asks_before_it_replaces_one(
    ada, new_window
):
    ada.open("/account")
    ada.button("Get a code").click()
    link = ada.page.get_by_label("Link").input_value()

    other = new_window("Bea")
    other.page.goto(link)
    expect(other.page.get_by_role("main")).to_contain_text("This browser plays as Bea.")
    expect(other.page).to_have_url(re.compile("/#/device$"))
    other.button("Sign in").click()
    expect(other.dialog).to_contain_text("This browser is the only way into the account.")
    other.button("Cancel", other.dialog).click()
    assert labels(ada) == ["Sign-up"]
    other.button("Sign in").click()
    other.button("Give up the account").click()
    expect_to_be(other, "Ada")

    ada.page.get_by_label("Your name").fill("Ada L")
    ada.page.get_by_label("This is a program").check()
    ada.button("Save").click()
    expect(ada.toast).to_have_text("Saved.")
    assert ada.api.get("/v1/players/me")["program"]
    other.page.reload()
    expect_to_be(other, "Ada L")

    other.open("/account")
    other.button("Sign out").click()
    expect(other.dialog).to_contain_text("The account has “Sign-up”.")
    other.button("Sign out", other.dialog).click()
    other.page.get_by_role("link", name="Sign in").click()
    assert labels(ada) == ["Sign-up"]
    other.page.get_by_label("Code").fill(link)
    expect(other.page.get_by_label("Code")).to_have_value(link.rpartition("/")[2])
    other.button("Sign in").click()
    expect(other.toast).to_contain_text("has been used")
    other.ignore_failed_requests()


def test_a_player_who_has_played_is_offered_a_code_that_brings_them_back(ada):
    offer = ada.region("Keep your account")
    ada.open("/")
    expect_to_be(ada, "Ada")
    expect(offer).to_have_count(0)
    ada.api.create()
    ada.page.reload()
    ada.button("Get a recovery code", offer).click()
    with ada.page.expect_download() as download:
        ada.page.get_by_role("link", name="Download").click()
    code = ada.dialog.locator(".code").inner_text()
    assert code in download.value.path().read_text()
    ada.button("I have saved it").click()
    expect(offer).to_have_count(0)
    ada.open("/account")
    ada.button("Sign out").click()
    expect(ada.dialog).to_contain_text("To come back you need your recovery code")
    ada.button("Sign out", ada.dialog).click()

    ada.page.get_by_role("link", name="Sign in").click()
    ada.page.get_by_label("Code").fill(code)
    ada.button("Sign in").click()
    expect_to_be(ada, "Ada")
    ada.button("Not now", offer).click()  # The code is spent, so another is offered.
    ada.page.reload()
    expect_to_be(ada, "Ada")
    expect(offer).to_have_count(0)


def test_a_token_is_added_and_revoked(ada, server):
    ada.open("/account")
    ada.page.get_by_label("Label of a new token").fill("<b>bot</b>")
    ada.button("Add").click()
    program = Client(server.url, ada.page.get_by_label("Token", exact=True).input_value())
    expect(ada.region("Webhook")).to_have_count(0)
    assert program.get("/v1/players/me")["name"] == "Ada"
    assert program.request("DELETE", "/v1/players/me").code == "insufficient_scope"

    ada.button("Revoke <b>bot</b>").click()
    ada.button("Revoke", ada.dialog).click()
    expect(ada.region("Tokens").get_by_role("listitem")).to_have_count(1)
    assert program.request("GET", "/v1/players/me").status == 401


def test_a_token_that_is_revoked_in_mid_game_is_told_until_the_player_is_back(ada):
    laptop, game = other_device(ada), ada.sit_down(practice={"dealer": 1})
    ada.expect_draw()

    revoke(ada, laptop)

    expect_signed_out(ada)
    expect(ada.page).to_have_url(re.compile(f"{game.removeprefix('/v1')}$"))
    ada.open("/new")
    ada.page.reload()
    expect_signed_out(ada)
    ada.page.get_by_role("link", name="Sign in again").click()
    ada.page.get_by_label("Code").fill(laptop.post("/v1/players/me/codes", expect=201)["code"])
    ada.button("Sign in").click()
    ada.region("Waiting for you").get_by_role("link").click()
    ada.expect_draw()
    expect(ada.region("Signed out")).to_have_count(0)
    ada.ignore_failed_requests()


def test_a_revoked_device_does_not_seem_to_delete_the_account(ada):
    def revoke_first(route):
        if route.request.method == "DELETE":
            revoke(ada, laptop)
        route.continue_()

    laptop = other_device(ada)
    ada.page.route("**/v1/players/me", revoke_first)
    ada.open("/account")
    ada.button("Delete account").click()
    ada.button("Delete for good").click()

    expect(ada.region("Signed out")).to_contain_text("Nothing that you asked for here since")
    assert laptop.get("/v1/players/me")["name"] == "Ada"
    ada.button("Dismiss").click()
    ada.page.reload()
    expect(ada.page.get_by_label("Your name")).to_be_visible()
    expect(ada.region("Signed out")).to_have_count(0)
    ada.ignore_failed_requests()


def test_a_revoked_device_comes_back_by_a_link(ada):
    laptop = other_device(ada)
    revoke(ada, laptop)

    ada.open(f"/device/{laptop.post('/v1/players/me/codes', expect=201)['code']}")
    ada.button("Sign in").click()

    expect_to_be(ada, "Ada")
    ada.ignore_failed_requests()


def test_the_account_page_follows_another_device_and_undoes_none_of_its_changes(ada, spectator):
    name, program = ada.page.get_by_label("Your name"), ada.page.get_by_label("This is a program")
    ada.open("/account")
    program.check()
    ada.api.request("PATCH", "/v1/players/me", {"name": "Ada L"})
    ada.button("Save").click()
    expect(ada.toast).to_have_text("Saved.")
    assert ada.api.get("/v1/players/me").items() >= {"name": "Ada L", "program": True}.items()
    expect(name).to_have_value("Ada L")

    name.fill("Half typ")
    ada.button("Get a code").click()
    code = ada.page.locator(".code").inner_text()
    ada.api.request("PATCH", "/v1/players/me", {"name": "Ada K", "program": False})
    spectator.post("/v1/tokens", {"code": code, "label": "Phone"}, expect=201)
    expect(ada.region("Tokens").get_by_role("listitem")).to_contain_text(["Sign-up", "Phone"])
    expect(ada.region("Another device").get_by_role("status")).to_have_text(
        "“Phone” now has a token."
    )
    expect(program).not_to_be_checked()
    expect(name).to_have_value("Half typ")


def test_a_device_code_expires_on_both_devices(ada, new_window, store):
    def ten_minutes_on(route):
        offer = route.fetch().json()
        assert store.connection.call("EXPIRE", keys.device_code(code_hash(offer["code"])), 0)
        codes.append(offer["code"])
        route.fulfill(status=201, json=offer | {"expires_at": format_time(now())})

    codes = []
    ada.page.route("**/v1/players/me/codes", ten_minutes_on)
    ada.open("/account")
    ada.button("Get a code").click()
    expect(ada.region("Another device").get_by_role("status")).to_have_text("The code has expired.")

    phone = new_window()
    phone.open(f"/device/{codes[0]}")
    phone.button("Sign in").click()
    expect(phone.toast).to_contain_text("or has expired. Get a new one")
    phone.ignore_failed_requests()


def test_a_deleted_player_leaves_games_that_still_read_well(ada, north):
    played, hosted = (ada.api.create(seats=["me"] + ["open"] * free) for free in (1, 2))
    for game in (played, hosted):
        north.post(f"{game}/join")
    ada.open("/account")
    ada.button("Delete account").click()
    expect(ada.dialog).to_contain_text("your name leaves every game")
    ada.button("Delete for good").click()
    expect(ada.page.get_by_text("signed records are public")).to_be_visible()
    expect(ada.region("Signed out")).to_have_count(0)

    for path, text in [
        (played, "Deleted player resigned."),
        (hosted, "Its host, Deleted player, closed the table."),
        (f"/players/{ada.api.id}", "No such player"),
    ]:
        ada.open(path)
        expect(ada.page.get_by_role("main")).to_contain_text(text)
        expect(ada.page.get_by_role("link", name="Deleted player")).to_have_count(0)
    ada.ignore_failed_requests()


def test_the_operators_abort_and_ban_are_told_and_the_token_outlasts_the_ban(ada, store):
    game = ada.sit_down()
    expect(ada.prompt).to_be_visible()
    WritePath(store).apply(game.split("/")[-1], lambda game, _: decide(game, Abort(None)))
    expect(ada.region("Result")).to_contain_text("The operator aborted the game")

    ada.open("/seek/gin")
    eventually(lambda: is_queued(store, ada.api))
    store.players.update(ada.api.id, status="banned")
    expect(ada.page).to_have_title("This account is banned · Rommi")
    ada.open("/")
    expect(ada.page).to_have_title("This account is banned · Rommi")
    store.players.update(ada.api.id, status="")
    ada.page.reload()
    expect_to_be(ada, "Ada")
    ada.ignore_failed_requests()


@pytest.fixture
def receiver():
    with Receiver() as running:
        yield running


def test_a_newcomer_comes_by_an_invitations_link_and_sets_a_webhook(window_on_own_server, receiver):
    window = window_on_own_server(SIGN_UP="invite", WEBHOOK_HOSTS=receiver.host)
    page = window.page
    with closing(Store(window.server.redis_url)) as store:
        code, expired = (store.invitations.create(now() + ms) for ms in (600_000, 0))
    window.open("/")
    page.get_by_label("Your name").fill("Ada")
    window.button("Play a bot").click()
    expect(window.toast).to_contain_text("needs an invitation. Ask the server's operator for one.")
    window.open(f"/invite/{expired}")
    expect(page.get_by_label("Invitation")).to_have_value(expired)
    window.button("Play a bot").click()
    expect(window.toast).to_have_text("That invitation is mistyped, or has expired.")

    page.get_by_label("Invitation").fill(f" {window.server.url}/#/invite/{code} ")
    window.button("Play a bot").click()
    expect(window.prompt).to_be_visible()
    window.open(f"/invite/{code}")
    expect(page.get_by_role("main")).to_contain_text("plays as Ada, so it needs no invitation.")

    window.open("/account")
    page.get_by_label("URL").fill(receiver.url)
    window.button("Set").click()
    secret = page.get_by_label("Secret").input_value()
    api = Client(window.server.url, page.evaluate("JSON.parse(localStorage['rommi.player']).token"))
    game = api.create()
    assert (
        eventually(lambda: receiver.calls)[0].verified(secret)["player"] == api.get(game)["creator"]
    )
    eventually(lambda: api.get(WEBHOOK)["delivered_at"])
    page.reload()
    expect(window.region("Webhook")).to_contain_text("The last notice arrived.")
    window.button("Remove").click()
    expect(window.region("Webhook")).not_to_contain_text(receiver.url)
    assert api.request("GET", WEBHOOK).status == 404
    window.ignore_failed_requests()
