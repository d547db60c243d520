"""A deal each of 500 Rummy, Rommé and Indian Rummy, from the first draw to the count."""

import re

from playwright.sync_api import expect

from tests.browser.packs import dealt
from tests.browser.window import PHONE, expect_no_sideways_scroll, expect_uncovered

NOTHING = "AC 3C 6C 2D 5D QD AS 4S 7S TS QS KH JC"


def against(window, other, **plan):
    """The window's player has seat 0, and `other` plays through the API."""
    game = window.api.create(seats=["me", "open"], **plan)
    other.post(f"{game}/join")
    return game


def throw_back(game, *players):
    """Each in turn discards what it draws from the stock."""
    for player in players:
        drawn = player.move(game, {"type": "draw", "source": "stock"})["events"][0]["card"]
        player.move(game, {"type": "discard", "card": drawn})


def meld_by_api(window, *melds):
    """This is quicker than a click for each card."""
    moves = [{"type": "meld", "cards": cards.split()} for cards in melds]
    laid = window.api.move(window.game, {"moves": moves})["game"]["deal"]["melds"]
    expect(window.melds.get_by_role("listitem")).to_have_count(len(laid))


def sums(window):
    return window.dialog.locator(".sum div")


def test_500_rummy_digs_into_the_pile_and_counts_every_seat(ada, north):
    hand = "2H 3H 4H 5H 6H 7H 8C 8D 9C 9D 9S KC KD"
    practice = dealt(hand, upcard="8S", stock="JD KS", other=NOTHING)
    game = against(ada, north, variant="rummy500", rules={"deals": 1}, practice=practice)
    throw_back(game, ada.api, north)
    ada.open(game)

    deepest = ada.button("3 cards of the pile, down to the eight of spades")
    expect(ada.page.locator(".discards .offered")).to_have_count(2)
    ada.button("2 cards of the pile, down to the jack of diamonds").press("Enter")
    expect(ada.alerts).to_contain_text("at once, and you cannot")
    ada.drag(deepest, ada.hand)
    expect(ada.hand.locator(".new")).to_have_count(3)
    ada.pick("8C")
    expect(ada.prompt).to_contain_text("the deepest card you took")
    ada.play("Meld", "8D 8S")
    expect(ada.page.locator(".table-points")).to_have_text("+24 laid")
    meld_by_api(ada, "2H 3H 4H 5H 6H 7H", "9C 9D 9S", "KC KD KS")
    ada.play("Discard", "JD")

    expect(ada.dialog.get_by_role("heading")).to_have_text("Ada went out")
    melded = ["Melded 8 8 824", "Melded 2 3 4 5 6 7+27", "Melded 9 9 9+27", "Melded K K K+30"]
    expect(sums(ada)).to_have_text([*melded, "Total108", "Left in hand−107"])
    ada.button("See the result").click()
    expect(ada.region("Deals").get_by_role("cell")).to_have_text(["1", "108", "−107"])


def test_a_huge_hand_fits_a_phone_and_lays_a_run_that_is_not_listed(new_window, north):
    phone = new_window("Ada", **PHONE)
    hand = "2H 3H 4H 5H 6H 7H 8C 8D 9C 9D 9S KC JK"
    practice = dealt(hand, upcard="8S", stock="", other=NOTHING, jokers=1)
    game = against(phone, north, variant="rummy500", rules={"jokers": 1}, practice=practice)
    throw_back(game, *[phone.api, north] * 10)
    phone.open(game)

    phone.expect_draw()
    expect_uncovered(phone.page.locator(".discards .offered:nth-child(10n + 1)"))
    phone.button("21 cards of the pile, down to the eight of spades").tap()
    expect(phone.hand.get_by_role("button")).to_have_count(34)
    expect_uncovered(phone.hand.locator(".slot:nth-child(11n + 1)"))
    expect_no_sideways_scroll(phone)
    meld_by_api(phone, "8C 8D 8S")
    phone.play("Meld", "2H 3H JK 5H")
    expect(
        phone.melds.get_by_label("three of hearts, joker as four of hearts").first
    ).to_be_visible()


def test_romme_holds_the_player_to_the_first_melds_and_the_lowest_total_wins(ada, north):
    hand = "2H 3H 4H 5H 6H 7H 9C 9D 9S KC KD KS 8D"
    practice = dealt(hand, upcard="8H", stock="", other=NOTHING, packs=2, jokers=6)
    ada.open(against(ada, north, variant="romme", rules={"deals": 1}, practice=practice))

    expect(ada.prompt).to_contain_text("First melds have to total 40")
    ada.play("Take")
    ada.play("Meld", "KC KD KS")
    ada.pick("8D")
    expect(ada.alerts).to_contain_text("Meld 10 more.")
    ada.button("Unpick").click()
    meld_by_api(ada, "9C 9D 9S", "2H 3H 4H 5H 6H 7H 8H")
    ada.play("Discard", "8D")

    doubled = "Doubled for the winner's going out in one turn+99"
    expect(sums(ada)).to_have_text(["Left in hand99", doubled, "Total198"])
    expect(ada.dialog.get_by_label("ace of clubs", exact=True)).to_have_attribute(
        "data-points", "11"
    )
    ada.button("See the result").click()
    expect(ada.region("Result").get_by_role("listitem")).to_contain_text(["Ada0", "north198"])


def test_indian_rummy_marks_the_wild_cards_and_is_won_by_declaring(ada, north):
    hand = "2H 3H 4H 5C 6C 8D 9C 9D 9S KC KD KS KS"
    practice = dealt(hand, upcard="KH", stock="8S", other=NOTHING, packs=2, jokers=2)
    ada.open(against(ada, north, variant="indian", practice=practice))

    expect(ada.prompt).to_contain_text("Jokers and eights are wild")
    expect(ada.page.locator(".piles .wild")).to_have_accessible_name("eight of spades")
    expect(ada.hand.locator(".wild")).to_have_accessible_name("eight of diamonds")
    ada.play("Take")
    expect(ada.hand.get_by_role("button")).to_have_count(14)
    expect(ada.hand.locator(".melded")).to_have_count(13)
    ada.play("Declare", "KS")

    expect(ada.dialog.get_by_role("heading")).to_have_text("Ada declared")
    lines = ["Every card, with no pure run97", "A hand counts 80 at most−17", "Total80"]
    expect(sums(ada)).to_have_text([re.compile("Declared, with the pure run"), *lines])


def test_a_player_who_drops_out_of_the_game_watches_the_rest(ada, server, north, new_window):
    rules, south = {"target_score": 20, "later_drop": 1}, server.player("south")
    plan = {"seats": ["me", "open", "open"], "rules": rules, "practice": {"dealer": 2}}
    game = ada.sit_down(variant="indian", **plan)
    for player in (north, south):
        player.post(f"{game}/join")

    ada.moves.get_by_role("button", name="Drop").click()
    ada.button("Drop", ada.dialog).click()
    expect(ada.prompt).to_contain_text("You have dropped")
    throw_back(game, north, south)
    north.move(game, {"type": "drop"})
    expect(sums(ada)).to_have_text(["Dropped on the first turn20", "Dropped after the first turn1"])
    ada.button("Next deal").click()
    expect(ada.prompt).to_contain_text("You are out")
    expect(ada.hand).to_have_count(0)
    expect(ada.button("Resign")).to_have_count(0)

    north.move(game, {"type": "resign"})
    expect(ada.region("Result").get_by_role("listitem")).to_contain_text(["south", "Ada", "north"])
    watcher = new_window()
    watcher.open(f"{game}/replay")
    expect(watcher.region("Shuffle")).to_contain_text("gives 2 shuffles of this game")
