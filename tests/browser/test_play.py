import re

import pytest
from playwright.sync_api import expect

from rommi.domain.bots import BOTS
from tests.browser.packs import ALL_HEARTS, ONE_TURN, ORDINARY, WITH_A_JOKER, dealt

LABELS = {"stock": "Draw from stock", "discard": "Take"}


def click_move(window, move):
    window.pick(" ".join(move.get("cards", [move.get("card", "")])))
    if move["type"] == "lay_off":
        window.melds.get_by_role("listitem").nth(move["meld"]).get_by_role("button").click()
    else:
        label = LABELS.get(move.get("source"), move["type"])
        window.moves.get_by_role("button", name=label).click()


def click_through(window, path):
    """Make the greedy bot's moves on the page, and read each count. Gives the finished game."""
    counts_read = 0
    while True:
        game = window.api.wait_for_turn(path)
        for result in game["results"][counts_read:]:
            expect(window.dialog.get_by_role("heading")).to_contain_text(f"{result['points']} p")
            window.dialog.get_by_role("button", name=re.compile("Next deal|the result")).click()
            counts_read += 1
        if game["status"] == "finished":
            return game
        expect(window.history.locator(f'[data-key="{game["version"]}"]')).to_be_attached()
        events = window.api.events(path, after=game["deal"]["first_seq"] - 1)
        click_move(window, BOTS["greedy"].choose(game, events))
        window.api.get(f"{path}/events", after=game["version"], wait=30)


@pytest.mark.parametrize(("variant", "deals", "seed"), [("rummy", 1, "52"), ("gin", 2, "80")])
def test_a_whole_game_is_played_by_clicking(ada, variant, deals, seed):
    path = ada.sit_down(variant=variant, rules={"deals": deals}, practice={"seed": seed})
    game = click_through(ada, path)

    mine, theirs = (seat["score"] for seat in game["seats"])
    assert len(game["results"]) == deals
    expect(ada.region("Result").get_by_role("heading")).to_have_text("You win!")
    standings = ada.region("Result").get_by_role("listitem")
    expect(standings).to_contain_text([f"Ada{mine}", f"Greedy{theirs}"])


def test_two_people_play_each_other_while_a_third_watches(ada, new_window):
    game = ada.sit_down(seats=["me", "open"], rules={"deals": 1}, practice=ONE_TURN)
    bea, watcher = new_window(), new_window()
    bea.open(game)
    bea.page.get_by_label("Your name").fill("Bea")
    bea.button("Take a seat").click()
    watcher.open(game)

    expect(bea.prompt).to_contain_text("Waiting for Ada…")
    expect(bea.moves.get_by_role("button")).to_have_count(0)
    ada.play("Draw from stock")
    ada.play("Discard", "KC")
    expect(bea.history).to_contain_text("Ada drew from the stock")
    expect(bea.page.get_by_label("five of diamonds")).to_have_count(0)
    bea.play("Take king of clubs")
    bea.play("Discard", "8D")
    expect(watcher.prompt).to_have_text("You are watching. Ada to play.")
    expect(watcher.hand).to_have_count(0)
    ada.play("Draw from stock")
    ada.play("Meld", ALL_HEARTS.removesuffix(" JH"))
    expect(bea.melds.get_by_role("listitem")).to_have_count(1)

    bea.resign()
    expect(watcher.region("Result")).to_contain_text("Ada wins")
    ada.button("Rematch").click()
    expect(ada.page.get_by_text("Waiting for 1 more player")).to_be_visible()
    bea.button("Join the rematch").click()
    for player in (ada, bea):
        expect(player.hand.get_by_role("button")).to_have_count(10)
    assert len(ada.entropy()) == 2
    ada.open(game)
    expect(ada.page.get_by_role("link", name="See the rematch")).to_be_visible()


def test_only_legal_moves_are_offered(ada):
    ada.sit_down(practice=ORDINARY)
    offered = ada.moves.get_by_role("button")
    ada.pick("KD")
    expect(offered).to_have_text(["Draw from stock", "Take Q"])
    ada.button("Unpick").click()
    ada.page.get_by_role("button", name="Discard pile, queen of hearts on top").click()

    expect(ada.card("QH")).to_be_visible()
    ada.pick("9C 9D")
    expect(offered).to_have_count(0)
    ada.play("Meld", "9S")
    ada.pick("4H")
    expect(offered).to_have_text(["Discard"])
    ada.pick("5H 6H")
    expect(offered).to_have_count(0)


def test_a_game_in_which_nobody_scores_is_a_draw(ada):
    ada.sit_down(rules={"deals": 1, "max_turns": 1}, practice=ORDINARY)
    ada.play("Draw from stock")
    ada.play("Discard", "KD")
    ada.button("See the result").click()
    expect(ada.region("Result")).to_contain_text("A drawNobody scored in 1 deal.")
    expect(ada.history).to_contain_text("The game is a draw")


def test_a_joker_is_given_its_reading_and_swapped_back(ada):
    ada.sit_down(rules={"jokers": 1}, practice=WITH_A_JOKER)
    ada.play("Draw from stock")
    ada.pick("5H 6H JK")
    ada.button("Meld", ada.moves).click()

    expect(ada.dialog.get_by_role("heading")).to_have_text("What does the joker stand for?")
    expect(ada.dialog.get_by_role("button", name="Meld with")).to_have_count(2)
    ada.dialog.get_by_role("button", name="joker as seven of hearts").click()
    run = "Run: five of hearts, six of hearts, "
    expect(ada.melds.get_by_label(f"{run}joker as seven of hearts")).to_be_visible()

    ada.play("Swap for joker", "7H")
    expect(ada.melds.get_by_label(f"{run}seven of hearts")).to_be_visible()
    ada.pick("JK")
    ada.melds.get_by_role("button").click()
    ada.dialog.get_by_role("button", name="joker as eight of hearts").click()
    expect(ada.melds.get_by_label(f"{run}seven of hearts, joker as eight")).to_be_visible()


def test_a_gin_count_shows_melds_lay_offs_and_deadwood(ada):
    practice = dealt(
        "2H 3H 4H 9C 9D 9S JC QC KC KD",
        upcard="AD",
        stock="5D",
        other="5H 6S 7S 8S 2C 2D 2S TD QH KS",
    )
    ada.sit_down(variant="gin", practice=practice)
    expect(ada.prompt).to_contain_text("Deadwood 10 · The knock limit is 10")
    ada.play("Take ace of diamonds")
    ada.play("Knock", "KD")

    expect(ada.dialog.get_by_role("heading")).to_have_text("Ada won the knock for 29 points")
    captions = ["Meld"] * 3 + ["Deadwood 1"] + ["Meld"] * 2 + ["Laid off 5", "Deadwood 30"]
    expect(ada.dialog.locator("figcaption")).to_have_text(captions)
    run = "two of hearts, three of hearts, four of hearts, five of hearts"
    expect(ada.dialog.get_by_role("img", name=run)).to_be_visible()
    expect(ada.dialog.locator(".sum div")).to_have_text(["Deadwood 30 - 129"])


def test_the_others_moves_are_shown_one_at_a_time(ada):
    ada.page.emulate_media(reduced_motion="no-preference")
    ada.sit_down(practice=ORDINARY)
    ada.play("Draw from stock")
    ada.pick("KD")
    ada.page.locator(".closed-hand").evaluate(
        """hand => {
            window.counts = [];
            const note = () => counts.push(hand.textContent);
            new MutationObserver(note).observe(hand, { subtree: true, characterData: true });
        }"""
    )
    ada.play("Discard")

    ada.expect_draw()
    assert ada.page.evaluate("counts") == ["11 cards", "10 cards"]
    expect(ada.page.locator(".last-turn")).to_contain_text("drew discarded")


def test_a_second_click_does_not_answer_the_dialog_that_the_first_opened(ada):
    ada.sit_down(rules={"jokers": 1}, practice=WITH_A_JOKER)
    ada.play("Draw from stock")
    ada.pick("5H 6H JK")
    ada.button("Meld", ada.moves).click()
    reading = ada.dialog.get_by_role("button", name="joker as seven of hearts")

    reading.dispatch_event("click", {"detail": 2})
    expect(ada.dialog).to_have_attribute("open", "")

    # A double tap may have no click count, so a new dialog's buttons also let taps pass.
    at_first = """button => {
        button.parentNode.append(button);
        return getComputedStyle(button).pointerEvents;
    }"""
    assert reading.evaluate(at_first) == "none"
    reading.click()
    expect(ada.melds).to_be_visible()
