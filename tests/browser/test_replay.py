import json
import shlex
from contextlib import chdir

from playwright.sync_api import expect

from rommi.domain.audit.report import ENTROPY_CASES
from tests.browser.packs import ONE_TURN
from tests.browser.window import link_to, spoken
from tests.server import rommi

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
    link = link_to(f"{game}/replay")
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
    expect(ada.region("Shuffle")).to_contain_text(ENTROPY_CASES["practice"])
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
    expect_verdict(ada, game, ENTROPY_CASES["none"])

    ada.tamper("delete Crypto.prototype.subtle")
    expect_verdict(ada, game, "Not checked here")

    real = ada.api.get(game)["commitment"]
    for commitment, fault in [("f", "The commitment is not the one"), (real, "not in the record")]:
        note = json.dumps({"commitment": commitment, "entropy": "e"})
        key = f"rommi.note.{game.split('/')[-1]}"
        ada.page.evaluate("entry => localStorage.setItem(...entry)", [key, note])
        expect_verdict(ada, game, fault)


def run_offered_command(window, folder, edit=lambda text: text):
    """Download the record, and run the page's command on it. Gives the verdict."""
    with window.page.expect_download() as download:
        window.page.get_by_role("link", name="Download the record").click()
    (folder / download.value.suggested_filename).write_text(edit(download.value.path().read_text()))
    program, *arguments = shlex.split(window.page.locator(".command").inner_text())
    assert program == "rommi"
    with chdir(folder):
        return json.loads(rommi(*arguments, "--json").stdout)


def test_the_verdict_is_that_of_the_offered_command_which_finds_an_edited_name(
    ada, new_window, tmp_path
):
    bea, watcher = new_window("Bea"), new_window()
    ada.open("/new")
    ada.button("Create table").click()
    bea.open(game := ada.game)
    bea.button("Take a seat").click()
    bea.resign()
    ada.api.wait_for_end(game)

    for window, case in [(ada, "yours"), (bea, "yours_last"), (watcher, "added")]:
        expect_verdict(window, game, ENTROPY_CASES[case])
        assert run_offered_command(window, tmp_path)["entropy_case"] == case
    forged = run_offered_command(ada, tmp_path, lambda text: text.replace('"Bea"', '"Eve"'))
    assert not forged["ok"]
    assert "not the one that was committed to" in forged["reason"]


def test_every_part_of_a_replay_shows_the_final_score_with_its_bonuses(ada):
    rules = {"deals": 1, "game_bonus": 1000, "box_bonus": 25}
    game = ada.api.create(variant="gin", rules=rules, practice=ONE_TURN)
    ada.api.move(game, {"type": "draw", "source": "discard"})
    ada.api.move(game, {"type": "knock", "card": "KC"})
    ada.api.wait_for_end(game)
    ada.open(f"{game}/replay?at=999")

    winner = ada.region("Result").get_by_role("listitem").first
    lines = ["77 from deals", "+ 1000 (game bonus)", "+ 25 (box bonus 1 × 25)", "1102"]
    expect(winner.locator("small, .total")).to_have_text(lines)
    scores = ada.region("Scores")
    expect(scores.get_by_role("listitem")).to_have_text(["Ada1102", "Greedy0"])
    expect(scores.locator("tbody b")).to_have_text(["77", "1000", "25"])
    chart = scores.get_by_role("img")
    assert chart.get_by_text("1120").bounding_box()["x"] >= chart.bounding_box()["x"]


def test_a_replay_marks_who_resigned_and_plays_on_through_a_server_error(ada):
    game = ada.api.create()
    ada.api.move(game, {"type": "resign"})
    ada.api.wait_for_end(game)
    ada.open(f"{game}/replay")
    expect(ada.region("Scores").get_by_role("listitem").first).to_have_text("Adaresigned0")

    ada.page.route("**/v1/games/*?at=*", lambda route: route.fulfill(status=500))
    ada.button("Play").click()
    expect(ada.page.get_by_text("The server has a problem")).to_be_visible()
    ada.page.unroute_all()
    expect(ada.region("Result")).to_contain_text("Ada resigned.")
    ada.ignore_failed_requests()


# The record takes six seconds, which is longer than a request may stay silent.
SLOW_RECORD = """
    const realFetch = fetch;
    window.fetch = async (url, options) => {
        const response = await realFetch(url, options);
        if (!url.endsWith("/record")) return response;
        async function start(stream) {
            window.shownMeanwhile = document.querySelector("main").textContent;
            for (let second = 0; second < 6; second++) {
                stream.enqueue(new TextEncoder().encode(" "));
                await new Promise((resolve) => setTimeout(resolve, 1000));
            }
            window.wasCutOff ||= options.signal.aborted;
        }
        return new Response(response.body.pipeThrough(new TransformStream({ start })));
    };
"""


def test_a_slow_record_is_not_cut_off_and_the_page_says_that_it_is_loading(ada):
    game = finished_game(ada, rules={"deals": 1})
    ada.tamper(SLOW_RECORD)
    ada.open(f"{game}/replay")
    expect(ada.region("Scores")).to_be_visible()
    assert ada.page.evaluate("[shownMeanwhile, wasCutOff]") == ["Loading…", False]


def test_share_copies_the_position_even_if_the_address_lags(ada):
    game = finished_game(ada, rules={"deals": 1})
    ada.open(f"{game}/replay")
    ada.tamper("history.replaceState = () => {}; delete Navigator.prototype.clipboard")
    ada.page.get_by_role("slider").fill("7")
    ada.button("Share").click()
    link = ada.server.url + link_to(f"{game}/replay?at=7&seat=all")
    expect(ada.dialog.get_by_label("Link")).to_have_value(link)
