from playwright.sync_api import expect

from tests.browser.packs import ALL_HEARTS, ONE_TURN, ORDINARY
from tests.browser.window import PHONE, expect_no_sideways_scroll, expect_uncovered

SCREENS = [(320, 560), (560, 360), (640, 360), (360, 560)]

SIX_SEATS = {
    "seats": ["me"] + ["bot:greedy"] * 5,
    "rules": {"decks": 2, "jokers": 4, "multiple_melds": True, "turn_seconds": 600},
    "practice": {"seed": "270", "dealer": 0},
}

SCROLL_HAS_ENDED = """async () => {
  for (let still = 0, last; still < 10; last = scrollY) {
    await new Promise(requestAnimationFrame);
    still = scrollY === last ? still + 1 : 0;
  }
}"""


def tab_to(window, target, key="Tab"):
    for _ in range(20):
        if target.evaluate("element => element === document.activeElement"):
            return
        window.page.keyboard.press(key)
    raise AssertionError(f"{key} does not reach {target}")


def test_a_turn_is_played_by_keyboard_alone(ada):
    ada.sit_down(practice=ORDINARY)
    press = ada.page.keyboard.press
    tab_to(ada, ada.button("Draw from stock"))
    press("Enter")
    expect(ada.card("9C")).to_be_focused()

    for card in ("9C", "9D", "9S"):
        tab_to(ada, ada.card(card), "ArrowRight")
        press("Space")
    press("Tab")
    expect(ada.button("Meld")).to_be_focused()
    press("Enter")
    expect(ada.card("JC")).to_be_focused()

    for key in ("End", "Space", "Tab", "Enter"):
        press(key)
    expect(ada.history.get_by_role("listitem").filter(has_text="Ada discarded K")).to_have_count(1)


def test_six_players_fit_a_phone_and_are_played_by_touch(new_window):
    phone = new_window("W" * 64, **PHONE)
    page = phone.page
    phone.sit_down(**SIX_SEATS)
    page.get_by_role("button", name="Stock, ").tap()
    expect(phone.hand.get_by_role("button")).to_have_count(7)
    assert phone.melds.get_by_role("listitem").count() >= 5
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        expect_no_sideways_scroll(phone)
        expect_uncovered(page.locator(".seat, .pile, .meld, .slot, .prompt"))
    phone.hand.get_by_role("button").first.tap()
    page.get_by_role("button", name="Discard pile").tap()
    expect(phone.history).to_contain_text("W discarded")

    page.set_viewport_size({"width": 320, "height": 560})
    for path, landmark in [
        ("/", "Greedy 5"),
        ("/players/me", "Joined"),
        ("/account", "Tokens"),
        ("/new", "Set up a table"),
    ]:
        phone.open(path)
        expect(page.get_by_text(landmark).first).to_be_visible()
        expect_no_sideways_scroll(phone)
    page.get_by_text("Clock and house rules").tap()
    assert page.locator("form").evaluate("form => form.scrollWidth <= form.clientWidth")


def test_notices_leave_six_seats_their_melds_and_no_refusal_hides_the_warning(
    new_window, run_out_of_time
):
    phone = new_window("Ada", **PHONE)
    page = phone.page
    game = phone.sit_down(**SIX_SEATS)
    for _ in range(2):
        phone.api.wait_for_turn(game)
        run_out_of_time(game)
    phone.api.wait_for_turn(game)

    for said in ("Your time ran out", "Draw a card first."):
        expect(phone.warnings).to_contain_text("Once more, and you resign.")
        expect(phone.alerts).to_contain_text(said)
        for width, height, melds in [(640, 300, ""), (640, 360, ", .meld"), (360, 560, ", .meld")]:
            page.set_viewport_size({"width": width, "height": height})
            expect_uncovered(page.locator(f".pile, .action, .slot, .warnings p, .alerts p{melds}"))
        phone.melds.get_by_role("button").first.tap(force=True)


def test_a_long_name_and_a_long_list_fit_a_phone(new_window):
    phone = new_window("W" * 64, **PHONE)
    page = phone.page
    game = phone.api.create(rules={"deals": 20, "max_turns": 1})
    while len((state := phone.api.wait_for_turn(game))["results"]) < 6:
        phone.api.move(game, state["legal_moves"][0])
    phone.api.move(game, {"type": "resign"})
    phone.api.wait_for_end(game)
    phone.open(game)

    expect(phone.region("Result")).to_contain_text("resigned")
    assert phone.region("Result").evaluate("box => box.scrollWidth <= box.clientWidth")
    deals = page.get_by_role("group", name="Results")
    assert deals.get_by_role("button").count() > 4
    assert deals.evaluate("list => list.scrollHeight <= list.clientHeight")


def test_a_running_clock_is_in_view_at_the_count_of_six_players(new_window):
    phone = new_window("Ada", **PHONE)
    game = phone.sit_down(
        seats=["me"] + ["bot:greedy"] * 5, rules={"turn_seconds": 600}, practice={"seed": "1"}
    )
    expect(phone.prompt).to_be_visible()
    while not (state := phone.api.wait_for_turn(game))["results"]:
        phone.api.move(game, state["legal_moves"][0])

    expect(phone.dialog.get_by_role("listitem")).to_have_count(6)
    expect_uncovered(phone.dialog.get_by_text("Your clock is running"))


def test_the_focus_is_never_lost_at_a_count(ada):
    ada.sit_down(rules={"deals": 1}, practice=ONE_TURN)
    ada.play("Take")
    ada.play("Meld", ALL_HEARTS)
    ada.play("Discard", "KC")
    expect(ada.dialog.get_by_role("heading")).to_be_focused()
    ada.page.keyboard.press("Escape")
    expect(ada.page.get_by_role("heading", name="You win!")).to_be_focused()

    ada.page.get_by_role("link", name="Replay").click()
    ada.page.get_by_role("button", name="Discards").focus()
    ada.page.keyboard.press("End")
    expect(ada.page.get_by_role("heading", name="Ada wins")).to_be_focused()


def test_the_deals_of_a_replay_are_one_tab_stop_and_bring_their_count_into_view(new_window):
    phone = new_window("Ada", **PHONE)
    game = phone.api.create(seats=["bot:greedy"] * 2, rules={"deals": 3}, practice={"seed": "1"})
    phone.api.wait_for_end(game)
    phone.open(f"{game}/replay")
    press, slider = phone.page.keyboard.press, phone.page.get_by_role("slider")
    start = slider.input_value()

    phone.button("Count of deal 1").focus()
    for key in ("PageDown", "ArrowDown", "Tab"):
        press(key)
    expect(phone.page.get_by_role("link", name="Download the record")).to_be_focused()
    expect(slider).to_have_value(start)
    phone.page.evaluate(SCROLL_HAS_ENDED)  # PageDown glides, and would undo the jump.
    press("Shift+Tab")
    press("Enter")
    expect(phone.page.get_by_text("Deal 2 of 3")).to_be_attached()
    expect(phone.page.get_by_role("heading", name="went out")).to_be_in_viewport()
