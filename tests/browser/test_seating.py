"""From an open table to its start, or to its end without one."""

from playwright.sync_api import expect


def set_up_table(host):
    host.open("/new")
    host.button("Create table").click()
    expect(host.page.get_by_text("starts as soon as the table is full")).to_be_visible()
    return host.game


def test_a_table_for_a_friend_is_private(ada, north):
    game = set_up_table(ada)

    expect(ada.page.get_by_text("This table is private")).to_be_visible()
    assert game.split("/")[-1] not in (
        each["id"] for each in north.get("/v1/games", joinable=True)["items"]
    )


def test_a_host_with_no_seat_is_not_listed_as_a_player(ada, north, south):
    ada.sit_down(seats=[f"player:{north.id}", f"player:{south.id}"])
    expect(ada.page.get_by_role("listitem")).to_contain_text(["north", "south"])
    ada.button("Call it off").click()
    ada.button("Close the table").click()

    row = ada.region("My games").get_by_role("link")
    expect(row.locator("b")).to_have_text("north (invited) and south (invited)")
    expect(row).to_contain_text("hosted by Ada")


def test_a_table_starts_without_its_host_and_can_then_be_aborted(ada, new_window):
    game = set_up_table(ada)
    ada.leave_page()
    bea = new_window("Bea")
    bea.open(game)
    bea.button("Take a seat").click()
    expect(bea.hand.get_by_role("button")).to_have_count(10)
    assert len(bea.entropy()) == 2

    bea.button("Resign").click()
    bea.button("Abort", bea.dialog).click()
    expect(bea.region("Result")).to_contain_text("Leaving it is rated as a loss.")
    ada.open("/")
    expect(ada.region("My games")).to_contain_text("Aborted")


def test_a_player_need_not_wait_for_an_opponent_who_never_came(ada, north):
    game = north.create(seats=["me", "open"], practice={"dealer": 1})
    ada.api.post(f"{game}/join")
    ada.open(game)
    ada.button("Abort the game").click()
    ada.button("Abort", ada.dialog).click()
    expect(ada.region("Result")).to_contain_text("The game was aborted")


def test_a_table_that_expires_says_why(ada, north, run_out_of_time):
    game = north.create(seats=["me", "open"], auto_start=False)
    ada.open(game)
    ada.button("Take a seat").click()
    expect(ada.page.get_by_role("main")).to_contain_text(
        "Every seat is taken. This table starts only when its host, north, comes to start it."
    )
    run_out_of_time(game)
    expect(ada.page.get_by_role("main")).to_contain_text("its host, north, never started it")

    run_out_of_time(ada.sit_down(seats=["me", "open"]))
    expect(ada.page.get_by_role("main")).to_contain_text("Its seats never filled.")


def test_a_called_off_table_is_listed_for_its_players_alone_under_both_names(ada, north):
    game = ada.sit_down(seats=["me", "open", "open"])
    north.post(f"{game}/join")
    ada.button("Call it off").click()
    ada.button("Close the table").click()

    expect(ada.region("My games").get_by_role("link")).to_contain_text("Ada and north")
    expect(ada.region("My games")).to_contain_text("Called off")
    expect(ada.region("Just finished")).not_to_contain_text("Called off")
    ada.open(game)
    expect(ada.page.get_by_role("main")).to_contain_text("Its host, Ada, closed the table.")


def test_leaving_twice_is_no_error(ada, north):
    game = north.create(seats=["me", "open", "open"])
    ada.api.post(f"{game}/join")
    ada.open(game)

    def leave_first(route):
        ada.api.post(f"{game}/leave")
        route.continue_()

    ada.page.route("**/leave", leave_first)
    ada.button("Leave").dblclick()
    expect(ada.region("My games")).to_be_visible()
    expect(ada.toast).to_be_empty()
    ada.ignore_failed_requests()


def test_a_rematch_offer_that_expires_is_gone_from_every_page(ada, new_window, run_out_of_time):
    bea = new_window("Bea")
    game = ada.sit_down(seats=["me", "open"])
    bea.api.post(f"{game}/join")
    bea.open(game)
    ada.resign()
    ada.button("Rematch").click()
    expect(bea.button("Join the rematch")).to_be_visible()
    expect(ada.page.get_by_text("starts as soon as the table is full")).to_be_visible()

    run_out_of_time(ada.game)

    expect(ada.page.get_by_role("main")).to_contain_text("has expiredBea did not sit down.")
    expect(bea.button("Rematch")).to_be_visible()
    ada.open("/")
    expect(ada.region("My games").locator(".badge")).to_have_text(["Expired", "You lost"])


def test_a_declined_rematch_can_be_offered_again(ada, new_window):
    bea = new_window("Bea")
    game = ada.sit_down(seats=["me", "open"])
    bea.api.post(f"{game}/join")
    bea.open("/")
    ada.resign()
    ada.button("Rematch").click()

    invitation = bea.region("Waiting for you")
    expect(invitation).to_contain_text("Ada invites you")
    bea.button("Decline").click()
    expect(invitation).to_have_count(0)
    expect(ada.page.get_by_role("main")).to_contain_text("Bea declined.")

    ada.open(game)
    ada.button("Rematch").click()
    invitation.get_by_role("link").click()
    bea.button("Take a seat").click()
    expect(ada.hand.get_by_role("button")).to_have_count(10)
