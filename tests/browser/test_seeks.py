"""Finding an opponent. All tests share a server, so each leaves its queues empty."""

from playwright.sync_api import expect

from tests.server import eventually

TERMS = {"variant": "rummy", "rules": {"turn_seconds": 60}}


def expect_looking(window):
    expect(window.page.get_by_role("heading", name="Looking for an opponent")).to_be_visible()


def found_by(player):
    return "/v1/games/" + eventually(lambda: player.post("/v1/seeks", TERMS)["game"])


def test_two_people_meet_with_a_click_each_and_both_add_entropy(ada, new_window):
    newcomer = new_window()
    for window in (ada, newcomer):
        window.open("/")
        window.page.get_by_role("combobox", name="Variant").select_option("gin")
    ada.button("Play a person").click()
    expect_looking(ada)
    newcomer.page.get_by_label("Your name").fill("Bea")
    newcomer.button("Play a person").click()

    for window, opponent in [(ada, "Bea"), (newcomer, "Ada")]:
        expect(window.page.get_by_role("link", name=opponent)).to_be_visible()
        expect(window.hand.get_by_role("button")).to_have_count(10)
    game = ada.api.get(ada.game)
    assert (game["variant"], game["rules"]["turn_seconds"], game["rated"]) == ("gin", 60, True)
    assert len(set(ada.entropy())) == 2

    ada.page.go_back()
    expect(ada.region("Leaderboard")).to_be_visible()


def test_a_match_that_falls_through_leads_back_to_looking(ada, north, run_out_of_time):
    found = ada.page.get_by_text("An opponent has been found")
    ada.open("/seek/rummy")
    first = found_by(north)
    expect(found).to_be_visible()
    ada.page.reload()
    expect(found).to_be_visible()
    north.request("DELETE", "/v1/seeks")
    expect_looking(ada)

    found_by(north)
    expect(found).to_be_visible()
    run_out_of_time(ada.game)
    expect_looking(ada)

    last = found_by(north)
    ada.button("Leave").click()
    assert north.wait_for_end(last)["end_reason"] == "cancelled"
    expect(ada.region("My games")).to_be_visible()
    ada.open(first)
    expect(ada.page.get_by_role("heading")).to_have_text("This match fell through")


def test_a_seek_is_cancelled_and_a_program_is_met_only_by_choice(ada, north):
    north.request("PATCH", "/v1/players/me", {"program": True})
    ada.open("/")
    with ada.page.expect_request("**/v1/seeks") as asked:
        ada.button("Play a person").click()
    assert asked.value.post_data_json["programs"] is False
    with ada.page.expect_response(lambda reply: reply.request.method == "DELETE") as withdrawn:
        ada.button("Cancel").click()
    assert withdrawn.value.status == 204

    ada.page.get_by_label("Or a program").check()
    ada.button("Play a person").click()
    expect_looking(ada)
    north.post(f"{found_by(north)}/join")
    expect(ada.page.get_by_role("list", name="Players")).to_contain_text("program")
    ada.open("/")
    expect(ada.page.get_by_role("link", name="north (program)").first).to_be_visible()
