"""Finding an opponent. All tests share a server, so each leaves its queues empty."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from tests.seekers import is_queued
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


def test_a_newcomer_follows_a_link_to_a_seek(new_window, north):
    window = new_window()
    window.open("/seek/rummy?terms={")
    expect(window.page.get_by_role("main")).to_contain_text("has been cut short")

    window.open("/seek/rummy")
    window.page.get_by_label("Your name").fill("Bea")
    window.button("Play").click()
    north.post(f"{found_by(north)}/join")
    expect(window.hand.get_by_role("button")).to_have_count(10)


def test_a_match_that_falls_through_leads_back_to_looking(ada, north, run_out_of_time):
    found = ada.page.get_by_text("An opponent has been found")
    ada.open("/seek/rummy")
    first = found_by(north)
    expect(found).to_be_visible()
    north.request("DELETE", "/v1/seeks")
    expect_looking(ada)

    found_by(north)
    expect(found).to_be_visible()
    run_out_of_time(ada.game)
    expect_looking(ada)

    last = found_by(north)
    ada.button("Leave").click()
    assert north.wait_for_end(last)["deal"] is None
    expect(ada.region("My games")).to_be_visible()
    ada.open(first)
    expect(ada.page.get_by_role("heading")).to_have_text("This match fell through")


@pytest.mark.parametrize("how", ["goes to the lobby", "closes the tab"])
def test_leaving_a_match_withdraws_from_it(ada, north, how):
    tab = ada.context.new_page()
    tab.goto("/#/seek/rummy")
    game = found_by(north)
    expect(tab.get_by_text("If you leave this page, you withdraw.")).to_be_visible()

    if how == "closes the tab":
        tab.close(run_before_unload=True)
    else:
        tab.get_by_role("link", name="Rommi lobby").click()

    assert north.wait_for_end(game)["deal"] is None
    assert north.request("POST", f"{game}/join").code == "game_not_open"


def test_a_tab_that_slept_through_its_match_looks_again(ada, north, store, run_out_of_time):
    ada.open("/seek/rummy")
    eventually(lambda: is_queued(store, ada.api))
    debugger = ada.context.new_cdp_session(ada.page)
    debugger.send("Debugger.enable")
    debugger.send("Debugger.pause")
    missed = found_by(north)
    north.post(f"{missed}/join")
    run_out_of_time(missed)
    assert north.get(missed)["end_reason"] == "abandoned"

    debugger.detach()

    game = found_by(north)
    north.post(f"{game}/join")
    expect(ada.hand.get_by_role("button")).to_have_count(10)
    assert ada.game == game != missed
    ada.ignore_failed_requests()


def test_a_lone_seeker_is_told_so_and_gets_a_bot_or_what_another_seeks(window_on_own_server):
    ada = window_on_own_server()
    ada.reset("Ada")
    north = ada.server.player("north")
    ada.open("/seek/gin")
    expect(ada.page.get_by_text("Nobody else is looking for a game just now.")).to_be_visible()
    eventually(lambda: north.get("/v1/seeks")["items"])
    ada.button("Play a bot").click()
    expect(ada.hand.get_by_role("button")).to_have_count(10)
    game = ada.api.get(ada.game)
    assert (game["variant"], game["seats"][1]["bot"]) == ("gin", "greedy")

    terms = {"rules": {"turn_seconds": 45, "jokers": 2}, "rated": False, "wait": 30}
    with ThreadPoolExecutor() as pool:
        held = pool.submit(north.post, "/v1/seeks", terms)
        eventually(lambda: ada.api.get("/v1/seeks")["items"])
        ada.open("/")
        row = ada.region("Others are looking").get_by_role("link")
        expect(row).to_contain_text("first to 100 · 45 seconds a turn · Jokers: 2 · unrated")
        row.click()
        assert f"/v1/games/{held.result()['game']}" == ada.game
    expect(ada.page.get_by_role("listitem")).to_contain_text(
        [f"north#{north.id[:6]}awaited", f"Ada#{ada.api.id[:6]}you"]
    )


def test_a_seek_is_cancelled_and_a_program_is_met_only_by_choice(ada, north):
    north.request("PATCH", "/v1/players/me", {"program": True})
    ada.open("/")
    with ada.page.expect_request(lambda request: request.method == "POST") as asked:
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
