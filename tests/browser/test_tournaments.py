"""Setting a tournament up, entering it, and being taken from table to table."""

import re
import secrets
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.browser.window import PHONE, expect_no_sideways_scroll, expect_uncovered
from tests.server import eventually
from tests.tournaments import once, open_games, set_up, win_by_resignation


def path_on(window):
    expect(window.page).to_have_url(re.compile("#/tournaments/t0"))
    return "/v1" + window.page.url.split("#")[1]


def link(window, name):
    return window.page.get_by_role("link", name=name)


def confirm(window, button, answer=None):
    window.button(button).click()
    window.button(answer or button, window.dialog).click()


def rows_of(window):
    return window.page.locator("tbody tr")


def test_a_newcomer_plays_a_swiss_with_the_page_alone(new_window, server):
    others = {each.id: each for each in map(server.player, ("Ben", "Cy", "Di"))}
    organiser, phone = server.player("Olga"), new_window(**PHONE)
    terms = {"name": "<b>Club</b>", "variant": "gin", "entry_code": "Baize", "programs": True}
    path, page = set_up(organiser, **terms), phone.page
    for player in others.values():
        player.post(f"{path}/join", {"entry_code": "baize"})

    phone.open(path)
    expect(phone.region("Terms")).to_contain_text("People and programs")
    expect(phone.region("Terms")).to_contain_text("2 minutes to sit down, then 60 seconds a turn")
    page.get_by_label("Your name").fill("Ada")
    page.get_by_label("Entry code").fill("felt")
    phone.button("Enter").click()
    expect(phone.toast).to_have_text("That is not this tournament's entry code.")
    expect(page.get_by_label("Your name")).to_be_hidden()
    phone.ignore_failed_requests()
    page.get_by_label("Entry code").fill("baize")
    phone.button("Enter").click()
    expect(page.get_by_text("You have entered.")).to_be_visible()
    link(phone, "Rommi lobby").click()
    organiser.post(f"{path}/start")

    beaten = []
    for number in (1, 2):
        expect(page.get_by_role("heading", name=f"Round {number} of <b>Club</b>")).to_be_visible()
        expect(page.get_by_text("You have to sit down by")).to_be_visible()
        expect(page.get_by_role("button")).to_have_text(["Take a seat", "See the rules"])
        games, own = open_games(once(organiser, path, round=number)), phone.game
        (opponent,) = [others[each] for each in games.pop(own) if each in others]
        for game, players in games.items():
            # Ada's first opponent wins next, so her Buchholz does not depend on the lots.
            players.sort(key=lambda each: each not in beaten)
            win_by_resignation(game, *map(others.get, players))
        beaten.append(opponent.id)
        phone.button("Take a seat").click()
        opponent.post(f"{own}/join")
        expect(phone.hand.get_by_role("button")).to_have_count(10)
        expect(link(phone, f"Round {number} of")).to_be_visible()
        opponent.move(own, {"type": "resign"})
        expect(page.get_by_role("heading", name="You win!")).to_be_visible()

    expect(phone.button("Rematch")).to_be_hidden()
    link(phone, "To the tournament").click()
    expect(page.get_by_text("You are ranked 1 of 4, with 2 points.")).to_be_visible()
    expect(rows_of(phone).first.get_by_role("cell")).to_have_text(["1", "2", "2", "0"])
    command = f'rommi verify "{server.url}{path}" --keys "{server.url}/v1/keys"'
    expect(page.get_by_label("Command")).to_have_value(command)
    expect_no_sideways_scroll(phone)
    phone.button("Cross table").click()
    expect(rows_of(phone).first.get_by_role("cell")).to_have_text(
        ["1", "2", re.compile("1[23]$"), re.compile("1[23]$")]
    )
    expect_no_sideways_scroll(phone)
    rows_of(phone).first.get_by_role("link").last.click()
    assert phone.game == own


def test_a_pairing_calls_a_player_but_leaves_them_in_their_game(new_window, south):
    phone = new_window("Ada", **PHONE)
    path, page = set_up(south, [south, phone.api]), phone.page
    page.clock.install()
    casual = phone.sit_down(practice={"seed": "1", "dealer": 1})
    phone.expect_draw()
    south.post(f"{path}/start")
    (pairing,) = open_games(once(south, path, round=1))

    expect(link(phone, "Round 1: go to your table")).to_be_visible()
    expect_uncovered(page.locator(".summons, .top-bar .brand, .slot, .prompt"))
    page.clock.run_for(4000)
    assert phone.game == casual
    phone.button("Resign").click()
    expect(phone.dialog.get_by_role("link", name="go to your table")).to_be_visible()
    phone.button("Resign", phone.dialog).click()
    expect(phone.button("Take a seat")).to_be_visible()
    assert phone.game == pairing

    link(phone, "Rommi lobby").click()
    expect(link(phone, "go to your table")).to_be_visible()
    expect(phone.region("Waiting for you")).to_contain_text("Round 1 of a tournament · sit down by")
    expect(phone.button("Decline")).to_be_hidden()
    page.clock.run_for(4000)
    expect(page).to_have_url(re.compile("#/$"))


def test_the_form_sets_every_term_and_the_organiser_can_call_it_off(new_window):
    ada, name = new_window("Ada", timezone_id="Asia/Tokyo"), f"League {secrets.token_hex(3)}"
    page, day = ada.page, f"{datetime.now(UTC) + timedelta(days=3):%Y-%m-%d}"
    ada.open("/")
    link(ada, "Set up a tournament").click()
    page.get_by_label("Name of the tournament").fill(name)
    ada.button("Gin Rummy").click()
    page.get_by_label("Rounds").fill("3")
    ada.button("Round robin").click()
    page.get_by_label("All games at once").check()
    page.locator("[name=starts_at]").fill(f"{day}T19:30")
    page.get_by_label("Entry code").fill("green baize")
    page.get_by_label("Programs may enter").check()
    page.get_by_label("Rated").uncheck()
    page.get_by_text("Clock and house rules").click()
    expect(page.get_by_label("Seconds for a turn")).to_have_value("86400")
    page.get_by_label("Seconds for a turn").clear()
    ada.button("Create").click()

    made = ada.api.get(path := path_on(ada))
    wanted = {"name": name, "variant": "gin", "format": "round_robin", "simultaneous": True}
    wanted |= {"join_seconds": 14 * 86400, "programs": True, "rated": False, "rounds": None}
    assert wanted.items() <= made.items()
    assert made["starts_at"].startswith(f"{day}T10:30")
    assert made["rules"]["turn_seconds"] is None
    expect(page.get_by_label("Code", exact=True)).to_have_value("green baize")

    ada.button("Enter").click()
    confirm(ada, "Withdraw")
    expect(ada.region("Players")).to_contain_text("Nobody has entered.")
    ada.open("/")
    ada.button("Mine").click()
    ada.region("Tournaments").get_by_role("link", name=name).click()
    confirm(ada, "Call it off")
    expect(page.get_by_text("It was cancelled.")).to_be_visible()
    assert ada.api.get(path)["end_reason"] == "cancelled"


def test_the_results_of_a_round_robin_come_in_live(ada, server, run_out_of_time):
    players = {each.id: each for each in map(server.player, ("Ben", "Cy", "Di"))}
    path = set_up(ada.api, players.values(), format="round_robin", simultaneous=True)
    ben, cy, di = players.values()
    ada.open(path)
    confirm(ada, "Start now", "Start")
    expect(ada.page.get_by_text("3 games to finish.")).to_be_visible()
    expect(ada.button("Enter")).to_be_hidden()
    games = {frozenset(ids): game for game, ids in open_games(ada.api.get(path)).items()}

    ada.button("Cross table").click()
    win_by_resignation(games[frozenset((ben.id, cy.id))], ben, cy)
    missed = games[frozenset((ben.id, di.id))]
    ben.post(f"{missed}/join")
    run_out_of_time(missed)
    results = rows_of(ada).filter(has_text="Ben").get_by_role("cell").get_by_role("link")
    eventually(lambda: sorted(results.all_inner_texts()) == ["+", "1"])

    ada.button("Pairings").click()
    ada.page.get_by_label("Round").select_option(str(ada.api.get(missed)["tournament"]["round"]))
    link(ada, "walkover").click()
    expect(ada.page.get_by_role("heading", name="Ben wins by walkover")).to_be_visible()
