"""What the page answers to a tap that is no move, or that is several."""

from playwright.sync_api import expect

from tests.browser.packs import ORDINARY, dealt


def expect_reason(window, control, reason):
    control.click(force=True)  # It is marked as disabled, and answers with the reason.
    expect(window.alerts).to_contain_text(reason)


def after_melding(window, hand, meld="4H 5H 6H", stock="KH", **rules):
    """Opens a table at which the player has drawn and laid a meld. Gives that meld's button."""
    practice = dealt(hand, "QH", stock, jokers=rules.get("jokers", 0))
    game = window.api.create(rules=rules, practice=practice)
    window.api.move(game, {"type": "draw", "source": "stock"})
    window.api.move(game, {"type": "meld", "cards": meld.split()})
    window.open(game)
    return window.melds.get_by_role("button").first


def test_each_refused_tap_gives_its_reason(ada):
    meld = after_melding(ada, "4H 5H 6H 7H 9C 9D 9S JC KD 2S")
    expect_reason(ada, ada.pile("Stock"), "drawn")
    expect_reason(ada, meld, "Pick the cards first")
    ada.pick("9C 9D 9S")
    expect(ada.alerts).to_contain_text("You have laid a meld this turn.")
    expect_reason(ada, meld, "does not extend")
    expect_reason(ada, ada.pile("Discard pile"), "Discard one card only.")
    ada.button("Unpick").click()
    expect(ada.alerts).to_be_empty()

    ada.play("Discard", "KD")
    ada.expect_draw()
    expect_reason(ada, meld, "Draw a card first.")
    ada.pick("2S")
    expect_reason(ada, ada.pile("Discard pile"), "Draw a card first.")


def test_cards_that_make_no_meld_are_all_named_with_the_rule(ada):
    other = "AC 3C 6C 2D 8D QD 3S 4S 7S TS"
    practice = dealt("JK 2S 9S KS AS 4H 6H 9C JC KD", "QH", "KH", other=other, jokers=1)
    ada.sit_down(rules={"jokers": 1}, practice=practice)
    ada.play("Take")
    for cards, reason in [
        ("JK 2S 9S", "2 9 is no meld: a set is 3 or 4 cards of one rank"),
        ("KS AS 2S", "K A 2 is no meld: an ace cannot be both high and low."),
        ("QH", "You took Q from the pile this turn."),
    ]:
        ada.pick(cards)
        expect(ada.alerts).to_contain_text(reason)
        ada.button("Unpick").click()


def test_in_gin_two_cards_of_a_suit_are_no_error(ada):
    ada.sit_down(variant="gin", practice=ORDINARY)
    ada.play("Take")
    ada.pick("4H 5H")
    expect(ada.prompt).to_contain_text("No move takes these cards together")
    expect(ada.alerts).to_be_empty()


def test_gin_says_why_the_upcard_is_gone_after_two_passes(ada, north):
    game = ada.sit_down(variant="gin", seats=["me", "open"], practice=ORDINARY)
    north.post(f"{game}/join")
    ada.play("Pass")
    expect_reason(ada, ada.pile("Discard pile"), "It is not your turn.")
    north.move(game, {"type": "pass"})
    expect(ada.prompt).to_contain_text("You both passed the upcard.")
    expect_reason(ada, ada.pile("Discard pile"), "You both passed the upcard.")


def test_several_cards_are_laid_off_at_once_or_not_at_all(ada):
    meld = after_melding(ada, "4H 5H 6H 7H 8H 3H TH JC KD 2S")
    ada.pick("8H TH 3H 7H")
    expect_reason(ada, meld, "10 does not fit, so none is laid off.")
    expect(ada.hand.get_by_role("button")).to_have_count(8)

    ada.pick("TH")
    meld.click()
    ada.expect_hand("JC KD 2S TH KH")


def test_a_joker_among_several_lay_offs_fills_a_gap_or_is_asked_about(ada):
    after_melding(ada, "4H 5H 6H 7H 9H JK JK TH KD 2S", jokers=2)
    ada.play("Lay off", "9H JK 7H")
    expect(ada.melds.get_by_role("button", name="joker as eight of hearts, nine")).to_be_visible()

    ada.pick("JK TH")
    ada.button("Lay off").click()
    expect(ada.dialog.get_by_role("button", name="Lay off")).to_have_count(2)
    ada.dialog.get_by_role("button", name="joker as jack of hearts").click()
    ada.expect_hand("KD 2S KH")


def test_a_last_card_that_must_be_discarded_is_given_as_the_reason(ada):
    hand, meld = "2H 3H 4H 5H 6H 7H 8H 9H KC KD", "2H 3H 4H 5H 6H 7H 8H 9H"
    after_melding(ada, hand, meld, "KS", final_discard=True, multiple_melds=True)
    expect(ada.prompt).to_contain_text("your last card has to be discarded")
    ada.pick("KC KD KS")
    expect(ada.alerts).to_contain_text("keep your last card to discard")
