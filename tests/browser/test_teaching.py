"""What the page tells somebody who does not know the game."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.packs import ALL_HEARTS, ONE_TURN, ORDINARY, dealt

NEARLY_A_KNOCK = "4H 5H 6H 9C 9D 9S JS QS 8D KD"


def test_the_prompt_leads_to_a_meld_and_not_to_discarding_it(ada):
    ada.sit_down(practice=ORDINARY)
    expect(ada.prompt).to_contain_text("Your turn. Draw from the stock, or take the Q")
    ada.play("Draw from stock")
    expect(ada.prompt).to_contain_text("You can meld")
    expect(ada.prompt).to_contain_text("Cards with a gold bar can go on the table")

    for card, prompt in [
        ("4H", "Pick two more to meld, or discard."),
        ("5H", "Pick one more to meld."),
        ("6H", "Meld, or pick more for a longer meld."),
    ]:
        expect(ada.moves.locator(".primary")).to_have_count(0)
        ada.pick(card)
        expect(ada.prompt).to_contain_text(f"Your turn. {prompt}")
    expect(ada.moves.locator(".primary")).to_have_text("Meld")


def test_the_card_to_knock_with_is_marked_and_an_undercut_shows_its_sum(ada):
    other = "AC 2C 3C 7C 7D 7S TC TD TH 2D"
    ada.sit_down(variant="gin", practice=dealt(NEARLY_A_KNOCK, "KS", "5D", other=other))
    ada.play("Take")
    expect(ada.hand.locator(".leaves")).to_have_text(["10", "8"])
    expect(ada.card("KD")).to_have_accessible_description("knocking with it leaves 8")
    expect(ada.prompt).to_contain_text("Gold number: deadwood left")
    expect(ada.prompt).not_to_contain_text("18")

    ada.play("Knock", "KD")
    lines = ["Deadwood 8 - 26", "Undercut bonus+25", "Total31"]
    expect(ada.dialog.locator(".sum div")).to_have_text(lines)


def test_gin_is_named_and_not_passed_up_without_a_question(ada):
    ada.sit_down(variant="gin", practice=ONE_TURN)
    ada.play("Take")
    ada.pick("KC")
    expect(ada.moves.get_by_role("button", name="Knock")).to_contain_text("Gin")
    ada.pile("Discard pile").click()
    expect(ada.dialog).to_contain_text("You have gin.")
    ada.button("Cancel").click()
    ada.play("Knock")
    expect(ada.dialog.get_by_role("heading")).to_contain_text("Ada went gin")


def test_a_count_shows_each_hands_points_and_the_doubling_and_can_be_opened_again(ada):
    ada.sit_down(rules={"deals": 2, "rummy_bonus": True}, practice=ONE_TURN)
    ada.play("Take")
    ada.play("Meld", ALL_HEARTS)
    ada.play("Discard", "KC")
    ada.button("Next deal").click()
    expect(ada.page.get_by_text("Deal 2 of 2")).to_be_visible()

    ada.button("Count of deal 1").click()
    expect(ada.dialog.get_by_role("listitem").last).to_contain_text("= 52")
    lines = ["52 left in hand52", "Doubled for going out in one turn+52", "Total104"]
    expect(ada.dialog.locator(".sum div")).to_have_text(lines)


def test_blocking_a_deal_is_warned_of_and_then_explained(ada, north):
    game = ada.api.create(seats=["open", "me"], rules={"empty_stock": "block"}, practice=ORDINARY)
    north.post(f"{game}/join")
    for player in [north, ada.api] * 15 + [north]:
        drawn = player.move(game, {"type": "draw", "source": "stock"})["events"][0]["card"]
        player.move(game, {"type": "discard", "card": drawn})
    ada.open(game)

    expect(ada.warnings).to_contain_text("The stock is empty.")
    ada.pile("Stock").click()
    ada.button("Draw from stock", ada.dialog).click()
    expect(ada.dialog).to_contain_text("The stock ran out")


@pytest.mark.parametrize(
    ("variant", "rules", "phrases"),
    [
        ("rummy", {"ace": "around"}, ["one meld", "lay off", "An ace counts 1", "turn the corner"]),
        ("gin", {"oklahoma": True}, ["undercut", "no deadwood is gin", "first upcard's points"]),
    ],
)
def test_the_rules_teach_the_variant_and_explain_the_table(ada, variant, rules, phrases):
    ada.sit_down(variant=variant, rules=rules | {"turn_seconds": 600})
    ada.button("Rules").click()
    for phrase in [*phrases, "Three timeouts"]:
        expect(ada.dialog).to_contain_text(phrase)
    expect(ada.dialog.get_by_role("img", name=re.compile("^nine of clubs, nine"))).to_be_visible()
