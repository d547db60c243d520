"""Holding cards: arranging them, dragging them, and how they look."""

import pytest
from playwright.sync_api import expect

from tests.browser.packs import ORDINARY, dealt
from tests.browser.staging import draw_four
from tests.browser.window import PHONE, expect_no_sideways_scroll, expect_uncovered, point_in

SORTED = "9C JC 9D KD 2S 9S 4H 5H 6H 7H"
LEFT, RIGHT = 0.2, 0.8


@pytest.fixture(params=[{}, PHONE], ids=["mouse", "touch"])
def player(request, new_window):
    return new_window("Ada", **request.param)


def test_a_turn_is_played_by_dragging(player):
    hand = player.hand.get_by_role("button")
    player.sit_down(practice=ORDINARY)
    player.drag(player.card("KD"), player.pile("Discard pile"))
    expect(player.alerts).to_have_text("Draw a card first.")
    player.drag(player.pile("Stock"), player.hand)
    player.expect_hand(f"{SORTED} KH")

    player.pick("4H 5H 6H")
    player.drag(player.card("5H"), player.page.locator(".centre"), 0.05)
    expect(hand).to_have_count(8)
    player.drag(player.card("7H"), player.melds.get_by_role("button"))
    expect(hand).to_have_count(7)
    player.drag(player.card("KD"), player.pile("Discard pile"))
    expect(player.history).to_contain_text("Ada discarded K")
    player.expect_hand("9C JC 9D 2S 9S KH")


def test_a_hand_is_arranged_by_dragging_and_remembered(player):
    player.sit_down(practice=ORDINARY)
    player.drag(player.card("9C"), player.card("9S"), LEFT)
    player.drag(player.card("9D"), player.card("9S"), RIGHT)
    player.expect_hand("JC KD 2S 9C 9S 9D 4H 5H 6H 7H")
    expect(player.hand.get_by_role("button", pressed=True)).to_have_count(0)

    player.pick("9C 9D 9S")
    player.drag(player.card("9C"), player.prompt)
    player.expect_hand("9C 9S 9D | JC KD 2S 4H 5H 6H 7H")
    player.drag(player.pile("Stock"), player.card("KD"), RIGHT)
    arranged = "9C 9S 9D | JC KD KH 2S 4H 5H 6H 7H"
    player.expect_hand(arranged)

    player.page.reload()
    player.expect_hand(arranged)
    player.button("Suit").click()
    player.expect_hand(f"{SORTED} KH")
    player.button("Own").click()
    player.expect_hand(arranged)


def test_a_hand_is_arranged_by_taps_and_by_keys_while_another_player_moves(ada, north):
    game = ada.sit_down(seats=["me", "open"], practice=ORDINARY)
    north.post(f"{game}/join")
    ada.play("Draw from stock")
    ada.play("Discard", "KH")
    ada.pick("9C 9D 9S")
    north.move(game, {"type": "draw", "source": "stock"})
    expect(ada.history).to_contain_text("north drew")
    ada.button("Group").click()
    ada.pick("2S")
    ada.button("Move left").click()
    ada.expect_hand("9C 9D 9S | JC 2S KD 4H 5H 6H 7H")

    ada.button("Unpick").click()
    ada.card("6H").focus()
    for key in ("Shift+ArrowRight", "Shift+ArrowRight", "Home", "Space", "Escape", "End", "g"):
        ada.page.keyboard.press(key)
    ada.expect_hand("9C 9D 9S | JC 2S KD 4H 5H 7H | 6H")
    for key in ("ArrowLeft", "g"):
        ada.page.keyboard.press(key)
    ada.expect_hand("9C 9D 9S | JC 2S KD 4H 5H | 7H | 6H")
    expect(ada.card("7H")).to_be_focused()
    expect(ada.alerts).to_be_empty()


def test_a_drag_outlasts_another_players_move(ada, north):
    game = ada.sit_down(seats=["me", "open"], practice=ORDINARY)
    north.post(f"{game}/join")
    ada.play("Draw from stock")
    ada.play("Discard", "KH")
    mouse = ada.page.mouse
    mouse.move(**point_in(ada.card("KD"), LEFT))
    mouse.down()
    mouse.move(**point_in(ada.card("9C"), LEFT))

    north.move(game, {"type": "draw", "source": "stock"})
    expect(ada.history).to_contain_text("north drew")
    expect(ada.hand.locator(".carried")).to_have_accessible_name("king of diamonds")
    mouse.up()
    ada.expect_hand("KD 9C JC 9D 2S 9S 4H 5H 6H 7H")


def test_of_two_like_cards_the_one_that_was_played_leaves_the_hand(ada):
    practice = dealt("4H 5H 6H 6H 9C 9D 9S JC KD 2S", "QH", "KH", packs=2)
    ada.sit_down(rules={"decks": 2}, practice=practice)
    ada.play("Draw from stock")
    ada.pick("4H 5H")
    ada.hand.get_by_role("button", name="six of hearts").last.click()
    ada.button("Group").click()
    ada.drag(ada.hand.get_by_role("button", name="six of hearts").last, ada.pile("Discard pile"))
    ada.expect_hand("4H 5H 6H | 9C JC 9D KD 2S 9S KH")


def test_fourteen_cards_fit_every_screen_in_both_sizes(new_window, server, store):
    phone = new_window("Ada", **PHONE)
    page, cards = phone.page, phone.hand.get_by_role("button")
    draw_four(server, store, phone.sit_down(practice=ORDINARY))
    expect(cards).to_have_count(14)
    for group in ("9C 9D 9S", "4H 5H 6H 7H", "KD KH"):
        for card in group.split():
            phone.card(card).tap()
        phone.button("Group").tap()

    def card_width_on_each_screen():
        for width, height, least_strip in [(360, 560, 34), (640, 300, 24), (1280, 800, 44)]:
            page.set_viewport_size({"width": width, "height": height})
            expect_no_sideways_scroll(phone)
            expect_uncovered(page.locator(".pile, .slot, .prompt, .switcher"))
            assert min(cards.evaluate_all("all => all.map((e) => e.offsetWidth)")) >= least_strip
            yield cards.first.locator(".card").bounding_box()["width"]

    def colours():
        colour = "all => all.map((card) => getComputedStyle(card).color)"
        return len(set(phone.hand.locator(".card").evaluate_all(colour)))

    ordinary = list(card_width_on_each_screen())
    assert colours() == 2
    phone.button("Cards").tap()
    expect(phone.dialog).to_contain_text("A gold bar")
    page.get_by_label("Four colours").check()
    page.get_by_label("Larger cards").check()
    page.reload()
    expect(cards).to_have_count(14)
    assert colours() == 4
    larger = list(card_width_on_each_screen())
    assert all(after > before for before, after in zip(ordinary, larger, strict=True))
