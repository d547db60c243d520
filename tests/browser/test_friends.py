"""Finding a friend, challenging and blocking them, and taking one's data."""

import json
import secrets

from playwright.sync_api import expect


def rare(name):
    return f"{name} {secrets.token_hex(3)}"


def tagged(name, player):
    return f"{name} #{player.id[:6]}"


def test_a_friend_is_told_from_a_namesake_and_challenged(ada, new_window, server):
    name = rare("Zoë")
    friend, page = new_window(name), ada.page
    server.player(name)
    ada.open("/")
    page.get_by_role("link", name="Find a player").click()

    page.get_by_label("Name").fill(name.replace("Zoë", "zoe"))
    expect(page.get_by_role("listitem")).to_have_count(2)
    page.get_by_label("Name").fill(tagged(name, friend.api))
    expect(page.get_by_role("listitem")).to_have_count(1)
    page.get_by_role("link", name=name, exact=True).click()
    page.get_by_role("link", name="Challenge", exact=True).click()
    ada.button("Create table").click()

    expect(page.get_by_role("listitem").last).to_contain_text(f"#{friend.api.id[:6]}awaited")
    friend.open("/")
    invitation = friend.region("Waiting for you").get_by_role("link", name="Ada invites you")
    expect(invitation).to_contain_text(f"#{ada.api.id[:6]}")
    invitation.click()
    friend.button("Take a seat").click()
    expect(ada.hand.get_by_role("button")).to_have_count(10)


def test_the_form_keeps_a_seat_for_each_player_who_is_challenged(ada, server):
    guests = {name: server.player(name) for name in (rare("Ben"), rare("Cy"))}
    ada.open("/new")
    ada.page.get_by_label("Player 2").select_option("bot:random")

    for name, guest in guests.items():
        ada.button("Challenge a player").click()
        ada.dialog.get_by_label("Name").fill(name)
        ada.button(f"Challenge {tagged(name, guest)}").click()
    expect(ada.page.get_by_label("Player 3")).to_have_value(f"player:{guest.id}")
    ada.button("Create table").click()

    kept = [seat["reserved_for"] for seat in ada.api.get(ada.game)["seats"][1:]]
    assert kept == [guest.id for guest in guests.values()]


def test_a_host_is_blocked_from_their_invitation_and_unblocked_on_the_account_page(ada, south):
    ada.open(path := south.create(["me", f"player:{ada.api.id}"]))
    ada.button("Block the host").click()
    ada.button("Block", ada.dialog).click()
    assert south.wait_for_end(path)["seats"][1]["declined"]

    ada.open("/account")
    ada.button(f"Unblock {tagged('south', south)}").click()
    expect(ada.region("Blocked players")).to_contain_text("Nobody is blocked")

    ada.open(f"/players/{south.id}")
    ada.button("Block").click()
    ada.button("Block", ada.dialog).click()
    expect(ada.button("Unblock")).to_be_visible()


def test_an_export_is_saved_only_if_it_is_whole(ada):
    ada.open("/account")
    with ada.page.expect_download() as download:
        ada.button("Export my data").click()
    whole = download.value.path().read_text()
    assert json.loads(whole)["profile"]["id"] == ada.api.id

    ada.page.route("**/export", lambda route: route.fulfill(body=whole[:-2]))
    ada.button("Export my data").click()
    expect(ada.toast).to_contain_text("cut off")


def test_names_that_look_alike_are_tagged_at_the_table(ada, server):
    other = server.player("\u0410da")
    other.post(f"{ada.sit_down(seats=['me', 'open'])}/join")

    expect(ada.region("Hand and moves")).to_contain_text(tagged("Ada", ada.api))
    expect(ada.page.get_by_role("link", name=tagged("\u0410da", other))).to_be_visible()
