from playwright.sync_api import expect

from tests.browser.packs import ORDINARY
from tests.browser.window import PHONE


def tab_to(window, target, key="Tab"):
    for _ in range(20):
        if target.evaluate("element => element === document.activeElement"):
            return
        window.page.keyboard.press(key)
    raise AssertionError(f"{key} does not reach {target}")


def expect_no_sideways_scroll(window):
    assert window.page.evaluate("document.documentElement.scrollWidth") == 360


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
    phone.sit_down(
        seats=["me"] + ["bot:greedy"] * 5,
        rules={"decks": 2, "jokers": 4, "multiple_melds": True},
        practice={"seed": "270", "dealer": 0},
    )
    page.get_by_role("button", name="Stock, ").tap()
    expect(phone.hand.get_by_role("button")).to_have_count(7)
    assert phone.melds.get_by_role("listitem").count() >= 5
    expect_no_sideways_scroll(phone)
    for card in phone.hand.get_by_role("button").all():
        expect(card).to_be_in_viewport(ratio=1)
    phone.hand.get_by_role("button").first.tap()
    page.get_by_role("button", name="Discard pile").tap()
    expect(phone.history).to_contain_text("W discarded")

    for path, landmark in [("/new", "Set up a table"), ("/", "Greedy 5")]:
        phone.open(path)
        expect(page.get_by_text(landmark).first).to_be_visible()
        expect_no_sideways_scroll(phone)
