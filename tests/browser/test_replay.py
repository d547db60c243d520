import json

from playwright.sync_api import expect

from tests.browser.window import spoken

# Random play runs through the stock, so these games have reshuffles to check.
RULES = {"deals": 2, "decks": 1, "jokers": 2, "max_turns": 100, "empty_stock": "reshuffle"}


def finished_game(window, **plan):
    game = window.api.create(**{"seats": ["bot:greedy"] * 2, "rules": {"deals": 2}} | plan)
    window.api.wait_for_end(game)
    return game


def first(events, kind):
    return next(event for event in events if event["type"] == kind)


def expect_verdict(window, game, verdict):
    window.leave_page()
    window.open(f"{game}/replay")
    expect(window.region("Shuffle")).to_contain_text(verdict)


def test_a_replay_steps_through_a_game_from_any_seat(ada):
    game = finished_game(ada, practice={"seed": "replay", "dealer": 1})
    record = ada.api.get(f"{game}/record")
    start, page = first(record["events"], "deal_started"), ada.page
    link = f"/#{game.removeprefix('/v1')}/replay"
    happening = ada.region("Replay controls").get_by_role("status")
    open_cards = page.get_by_role("list", name="Players").locator(".card")
    slider = page.get_by_role("slider")

    page.goto(link)
    expect(open_cards).to_have_count(20)
    page.keyboard.press("ArrowRight")
    expect(happening).to_contain_text("Greedy 1 drew")
    expect(open_cards).to_have_count(21)
    drawn = page.get_by_label(spoken(start["deck"][21]), exact=True)
    expect(drawn.first).to_be_visible()

    page.get_by_label("Point of view").select_option(label="As Greedy 2")
    expect(page).to_have_url(f"{link}?at={start['seq'] + 1}&seat=1")
    page.reload()
    expect(ada.hand.locator(".card")).to_have_count(10)
    expect(open_cards).to_have_count(0)
    expect(drawn).to_have_count(0)

    scored = first(record["events"], "deal_scored")
    slider.fill(str(scored["seq"]))
    expect(page.get_by_role("heading", name=f"went out for {scored['points']} p")).to_be_visible()
    page.keyboard.press("ArrowRight")
    expect(happening).to_contain_text("Deal 2:")
    expect(slider).to_have_value(str(scored["seq"] + 1))
    ada.button("Next deal").click()
    expect(happening).to_contain_text("won the game")
    ada.button("Play").click()
    expect(page.get_by_text("Deal 1 of 2")).to_be_visible()
    ada.button("Pause").click()

    expect(page.get_by_role("img", name="Chart of the scores over 2 deals")).to_be_visible()
    expect(ada.region("Shuffle")).to_contain_text("Practice game")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the record").click()
    assert json.loads(download.value.path().read_text()) == record


def change_seed(events):
    events[-1]["seed"] = "00" * 32


def change_dealer(events):
    first(events, "deal_started")["dealer"] ^= 1


def change_pack(events):
    first(reversed(events), "deal_started")["deck"].reverse()


def change_reshuffle(events):
    first(events, "stock_turned")["stock"].reverse()


FORGERIES = {
    change_seed: "The seed is not the one that the server committed to.",
    change_dealer: "The first dealer does not follow from the seed.",
    change_pack: "The pack of deal 2 does not follow from the seed.",
    change_reshuffle: "A reshuffle in deal 1 does not follow from the seed.",
}


def test_the_page_finds_each_kind_of_forged_shuffle(ada):
    game = finished_game(ada, seats=["bot:random"] * 2, rules=RULES, practice={"seed": "1"})
    expect_verdict(ada, game, "The seed fits the commitment")

    for forge, fault in FORGERIES.items():
        record = ada.api.get(f"{game}/record")
        forge(record["events"])
        ada.page.route("**/record", lambda route, _, r=record: route.fulfill(json=r), times=1)
        expect_verdict(ada, game, f"The check failed{fault}")


def test_the_page_claims_no_more_than_it_has_shown(ada):
    game = finished_game(ada, rules={"deals": 1})
    expect_verdict(ada, game, "No player added entropy")

    ada.tamper("delete Crypto.prototype.subtle")
    expect_verdict(ada, game, "Not checked here")

    note = [f"rommi.note.{game.split('/')[-1]}", json.dumps({"commitment": "f", "entropy": "e"})]
    ada.page.evaluate("note => localStorage.setItem(...note)", note)
    expect_verdict(ada, game, "not the one that this browser noted")
