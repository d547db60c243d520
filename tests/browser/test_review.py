import re
from contextlib import closing

from playwright.sync_api import expect
from pytest import approx

from rommi.domain.store import Store
from tests.api.tables import discard, resigned
from tests.browser.packs import ONE_TURN, dealt
from tests.browser.window import PHONE, expect_uncovered, spoken

# The upcard gives seat 0 gin.
NEARLY_GIN = dealt("2H 3H 4H 4D 5D 6D 9H 9S 9C KD", upcard="5H", stock="QS")
LONG_NAME = "Wolfeschlegelsteinhausen Senior"


def expect_marked(window, mark, cards):
    marked = window.hand.locator(f".{mark}")
    expect(marked).to_have_count(len(cards.split()))
    names = {card.get_attribute("aria-label") for card in marked.all()}
    assert names == {spoken(card) for card in cards.split()}


def keep_pending(route):
    """A short game is reviewed too quickly for a test to be sure of seeing the wait."""
    if route.request.method == "GET":
        route.fulfill(json={"status": "pending"})
    else:
        route.continue_()


def test_the_result_leads_to_each_mistake_with_the_better_move_on_the_cards(new_window):
    phone = new_window(LONG_NAME, **PHONE)
    page, commentary = phone.page, phone.region("Commentary")
    game = phone.api.create(variant="gin", rules={"deals": 1}, practice=NEARLY_GIN)
    phone.api.move(game, {"type": "draw", "source": "discard"})
    phone.api.move(game, discard("9S"))
    resigned(phone.api, game)
    phone.open(game)
    page.get_by_role("link", name="Replay and review").click()
    expect(commentary).to_contain_text(f"{LONG_NAME} made 1 blunder.")
    review = phone.api.get(f"{game}/review")
    mistake = next(each for each in review["decisions"] if each["played"].get("card") == "9S")
    there = re.compile(f"at={mistake['seq'] - 1}&seat=0$")

    phone.button("Next mistake").tap()
    expect(page).to_have_url(there)
    expect(commentary).to_contain_text("%): discard 9. Better: knock with K.")
    expect(commentary).to_contain_text("Gin! All your cards")
    expect_marked(phone, "advised", "KD")
    expect_marked(phone, "regretted", "9S")
    expect(phone.hand).to_be_in_viewport(ratio=0.99)
    page.set_viewport_size({"width": 568, "height": 360})
    assert phone.hand.bounding_box()["width"] > 300
    page.set_viewport_size({"width": 640, "height": 300})
    expect_uncovered(page.locator(".slot, .pile, .round"))
    page.set_viewport_size(PHONE["viewport"])

    panel = phone.region("Review")
    shown = float(re.search(r"Gave away ([\d.]+)%", panel.inner_text())[1])
    assert shown == approx(100 * review["seats"][0]["mean_loss"], abs=0.06)
    expect(panel).to_contain_text("Lucky cards")
    chart = panel.get_by_role("img", name=f"winning, with 1 blunder. {LONG_NAME}: from")
    for way in (chart.locator("circle"), panel.get_by_role("button")):
        page.keyboard.press("Home")
        expect(page).not_to_have_url(there)
        way.tap()
        expect(page).to_have_url(there)

    page.get_by_label("Point of view").select_option("all")
    advised = page.get_by_role("list", name="Players").locator(".advised")
    expect(advised).to_have_attribute("aria-label", spoken("KD"))
    expect(commentary).to_contain_text(f" by {LONG_NAME} (")
    expect(commentary).to_contain_text(f"To {LONG_NAME}: “Gin! All your cards")


def test_inaccuracies_are_counted_listed_and_charted_and_a_row_keeps_the_focus(ada):
    game = ada.api.create(rules={"deals": 1}, practice={"seed": "4"})
    ada.api.play_out(game, lambda state: state["legal_moves"][-1])
    ada.open(f"{game}/replay?seat=0")
    panel = ada.region("Review")
    expect(panel).to_contain_text("only the hands as dealt")
    grades = ada.api.get(f"{game}/review")["seats"][0]["grades"]
    assert grades["inaccuracy"] > 1
    expect(ada.region("Commentary")).to_contain_text(f"{grades['inaccuracy']} inaccuracies.")
    expect(panel.locator("circle.inaccuracy")).to_have_count(grades["inaccuracy"])
    rows = panel.get_by_role("button", name="Inaccuracy")
    expect(rows).to_have_count(grades["inaccuracy"])

    rows.last.press("Enter")
    expect(ada.region("Commentary")).to_contain_text("Inaccuracy (")
    expect(rows.last).to_be_focused()


def test_somebody_elses_game_is_reviewed_once_a_player_asks(ada, new_window):
    bob, visitor = ada.server.player("Bob"), new_window()
    resigned(bob, game := bob.create())
    commentary = ada.region("Commentary")
    visitor.open(f"{game}/replay")
    expect(visitor.region("Commentary")).to_contain_text("Any player can ask for one")

    # The shared server has no rate limits, so its refusal is played here.
    ada.open(f"{game}/replay")
    expect(commentary).to_contain_text("Nobody has asked")
    refusal = {"code": "rate_limited", "detail": "Try again in 30 s."}
    reply = {"status": 429, "headers": {"Retry-After": "30"}, "json": refusal}
    ada.page.route("**/review", lambda route: route.fulfill(**reply), times=1)
    ada.button("Review it").click()
    expect(commentary).to_contain_text("No review for now. Try again in 30 s.")
    ada.ignore_failed_requests()

    ada.page.route("**/review", keep_pending)
    ada.button("Try again").click()
    expect(commentary).to_contain_text("being reviewed")
    ada.page.unroute_all(behavior="wait")
    expect(ada.region("Review")).to_contain_text("Made no decisions.")
    visitor.page.reload()
    expect(visitor.region("Review")).to_contain_text("of fair shuffles")


def test_a_review_that_failed_says_so_and_can_be_asked_for_again(ada):
    bob = ada.server.player("Bob")
    resigned(bob, game := bob.create())
    with closing(Store(ada.server.redis_url)) as store:
        store.reviews.put_failure(game.split("/")[-1], "It broke.")

    ada.open(f"{game}/replay")
    expect(ada.region("Commentary")).to_contain_text("could not be reviewed. It broke.")
    ada.button("Try again").click()
    expect(ada.region("Review")).to_contain_text("Made no decisions.")


def test_a_hint_names_the_prompted_move_that_it_passes_up(ada):
    def pass_up_the_knock(route):
        """Whether the expert would play on here is no matter for the page."""
        moves = {"move": discard("KD"), "instead_of": {"type": "knock", "card": "KD"}}
        route.fulfill(json=route.fetch().json() | moves | {"why": "Play on."})

    ada.sit_down(variant="gin", practice=NEARLY_GIN)
    ada.play("Take")
    ada.page.route("**/hint", pass_up_the_knock)
    ada.button("Hint").click()

    expect(ada.alerts).to_contain_text("Hint: discard K, rather than knock with K. Play on.")


def test_a_learn_game_is_unrated_and_hints_are_offered_only_where_there_are_any(ada):
    hint = ada.button("Hint")
    ada.open("/")
    ada.button("Learn").click()
    hint.click()
    expect(ada.alerts).to_contain_text("Hint: ")
    expect(ada.page.locator(".pile.advised")).to_have_count(1)
    assert ada.api.get(ada.game)["rated"] is False

    ada.leave_page()
    ada.sit_down(practice=ONE_TURN)
    ada.play("Take")
    hint.click()
    expect(ada.alerts).to_contain_text("You can get rid of all your cards")
    meld = " ".join(ada.api.get(f"{ada.game}/hint")["move"]["cards"])
    expect_marked(ada, "advised", meld)
    ada.play("Meld", meld)
    expect(ada.alerts).to_be_empty()
    expect_marked(ada, "advised", "")

    ada.leave_page()
    ada.sit_down()
    ada.expect_draw()
    expect(hint).to_be_hidden()
