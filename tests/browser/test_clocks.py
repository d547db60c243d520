import re

from playwright.sync_api import expect

from tests.browser.packs import ALL_HEARTS, ONE_TURN, ORDINARY, WITH_A_JOKER

CLOCK = {"turn_seconds": 600}


def test_the_clock_counts_down_whatever_time_the_device_has(ada):
    ada.tamper("const now = Date.now; Date.now = () => now() - 3_600_000")
    ada.sit_down(rules=CLOCK, practice=ORDINARY)
    expect(ada.page.get_by_role("timer")).to_have_text(re.compile(r"^9:[0-5]\d$"))


def test_timeouts_are_announced_and_the_last_one_is_warned_of(ada, run_out_of_time):
    game = ada.sit_down(rules=CLOCK, practice=ORDINARY)
    run_out_of_time(game)
    expect(ada.alerts).to_have_text(
        "Your time ran out, so the server drew K from the stock and discarded K for you."
    )

    ada.api.wait_for_turn(game)
    run_out_of_time(game)
    ada.api.wait_for_turn(game)
    expect(ada.warnings).to_contain_text(ada.api.get(f"{game}/guide")["warning"])

    run_out_of_time(game)
    expect(ada.region("Result")).to_contain_text("Ada ran out of time too often.")


def test_the_timeout_notice_goes_with_the_players_next_move(ada, run_out_of_time):
    game = ada.sit_down(rules=CLOCK, practice=ORDINARY)
    run_out_of_time(game)
    ada.api.wait_for_turn(game)
    expect(ada.alerts).to_contain_text("Your time ran out")

    ada.play("Draw from stock")
    expect(ada.alerts).to_be_empty()
    ada.play("Meld", "4H 5H 6H")
    expect(ada.alerts).to_be_empty()


def test_the_timeout_notice_stays_in_its_deal(ada, run_out_of_time):
    rules = CLOCK | {"deals": 3, "max_turns": 2}
    game = ada.sit_down(rules=rules, practice=ORDINARY | {"seed": "1"})
    ada.expect_draw()
    run_out_of_time(game)
    expect(ada.dialog).to_contain_text("Your clock is running")
    expect(ada.dialog).not_to_contain_text("Your time ran out")
    ada.button("Next deal").click()
    ada.expect_draw()
    expect(ada.alerts).to_be_empty()


def test_timeouts_are_announced_in_a_count_that_covers_the_table(ada, run_out_of_time):
    game = ada.sit_down(rules=CLOCK | {"deals": 2}, practice=ONE_TURN | {"seed": "1"})
    ada.play("Take")
    ada.play("Meld", ALL_HEARTS)
    ada.play("Discard", "KC")
    for _ in range(2):
        ada.api.wait_for(game, lambda state: state["legal_moves"])
        run_out_of_time(game)

    expect(ada.dialog).to_contain_text("Your time ran out, so the server drew")
    expect(ada.dialog).to_contain_text("Once more, and you resign.")


def test_the_moves_of_the_bot_that_takes_over_are_not_called_a_timeout(ada, north, run_out_of_time):
    game = ada.sit_down(seats=["me", "open", "bot:greedy"], rules=CLOCK, practice={"seed": "1"})
    north.post(f"{game}/join")
    while not (state := north.get(game))["seats"][0]["forfeited"]:
        if state["legal_moves"]:
            north.move(game, state["legal_moves"][0])
        elif state["deal"]["turn"] == 0:
            run_out_of_time(game)
    version = north.wait_for_turn(game)["version"]

    expect(ada.history.locator(f'[data-key="{version}"]')).to_be_attached()
    expect(ada.prompt).to_have_text("You ran out of time too often, and a bot plays your cards.")
    expect(ada.alerts).to_be_empty()


def test_a_question_shows_the_clock_and_closes_when_the_turn_is_over(ada, run_out_of_time):
    game = ada.sit_down(rules=CLOCK | {"jokers": 1}, practice=WITH_A_JOKER)
    ada.play("Draw from stock")
    ada.pick("5H 6H JK")
    ada.button("Meld", ada.moves).click()
    expect(ada.dialog).to_contain_text("Your clock is running")

    run_out_of_time(game)
    expect(ada.dialog).to_have_count(0)
    ada.expect_draw()
