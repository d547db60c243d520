import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from rommi.domain.game import decide
from rommi.domain.game.commands import Abort
from rommi.domain.services.write_path import WritePath, now
from rommi.domain.store import Store
from tests.browser.window import Window
from tests.client import Client
from tests.receiver import WEBHOOK, Receiver
from tests.server import eventually


def expect_to_be(window, name):
    expect(window.page.get_by_role("heading", level=1)).to_have_text(f"Your deal, {name}.")


def labels(window):
    return [token["label"] for token in window.api.get("/v1/players/me/tokens")["items"]]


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
    other.page.get_by_label("Code").fill(link.rpartition("/")[2])
    other.button("Sign in").click()
    expect(other.toast).to_contain_text("has been used")
    other.ignore_failed_requests()


def test_a_token_is_added_and_revoked(ada, server):
    ada.open("/account")
    ada.page.get_by_label("Label of a new token").fill("<b>bot</b>")
    ada.button("Add").click()
    program = Client(server.url, ada.page.get_by_label("Token", exact=True).input_value())
    expect(ada.region("Webhook")).to_have_count(0)
    assert program.get("/v1/players/me")["name"] == "Ada"

    ada.button("Revoke <b>bot</b>").click()
    ada.button("Revoke", ada.dialog).click()
    expect(ada.region("Tokens").get_by_role("listitem")).to_have_count(1)
    assert program.request("GET", "/v1/players/me").status == 401


def test_a_deleted_player_leaves_games_that_still_read_well(ada, north):
    played, hosted = (ada.api.create(seats=["me"] + ["open"] * free) for free in (1, 2))
    for game in (played, hosted):
        north.post(f"{game}/join")
    ada.open("/account")
    ada.button("Delete account").click()
    expect(ada.dialog).to_contain_text("signed records of your games cannot change")
    ada.button("Delete for good").click()
    expect(ada.page.get_by_text("signed records are public")).to_be_visible()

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

    with ada.page.expect_request("**/v1/seeks"):
        ada.open("/seek/gin")
    ada.page.wait_for_timeout(300)  # Until the server holds the request.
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


@pytest.fixture
def at_a_club(chromium, start_server, receiver):
    """A window on a server that has sign-up by invitation, and webhooks."""
    window = Window(chromium, start_server(SIGN_UP="invite", WEBHOOK_HOSTS=receiver.host))
    with closing(window.context):
        yield window
    window.ignore_failed_requests()
    assert window.errors == []


def test_a_newcomer_comes_by_an_invitations_link_and_sets_a_webhook(at_a_club, receiver):
    window, page = at_a_club, at_a_club.page
    with closing(Store(window.server.redis_url)) as store:
        code = store.invitations.create(now() + 600_000)
    window.open("/")
    page.get_by_label("Your name").fill("Ada")
    page.get_by_label("Invitation").fill("guess")
    window.button("Play a bot").click()
    expect(window.toast).to_have_text("That invitation is mistyped, or has expired.")

    window.open(f"/invite/{code}")
    expect(page.get_by_label("Invitation")).to_have_value(code)
    page.get_by_label("Your name").fill("Ada")
    window.button("Play a bot").click()
    expect(window.prompt).to_be_visible()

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
