import pytest

from rommi.domain import Table
from rommi.domain.game.cards import fresh_pack, spell
from tests.positions import given, hand_of, melds_of, moves, played, refusal, result_of, scored

# The deal


@pytest.mark.parametrize(("seats", "size"), [(2, 10), (3, 7), (4, 7), (5, 6), (6, 6)])
def test_the_size_of_a_hand_depends_on_the_table(seats, size):
    deal = Table(seats=seats, rules={"decks": 2, "jokers": 3}).state.deal
    assert [len(hand) for hand in deal.hands] == [size] * seats
    assert (len(deal.discard), len(deal.stock)) == (1, 107 - seats * size - 1)


def test_cards_go_out_one_at_a_time_from_the_seat_after_the_dealer_who_plays_first():
    game = Table(seats=3, dealer=1, decks=[fresh_pack()]).state
    assert hand_of(game, 2) == "AC 4C 7C TC KC 3D 6D"
    assert hand_of(game, 0) == "2C 5C 8C JC AD 4D 7D"
    assert hand_of(game, 1) == "3C 6C 9C QC 2D 5D 8D"
    assert (spell(game.deal.discard), spell(game.deal.stock[:2])) == ("9D", "TD JD")
    assert game.turn == 2


def test_a_joker_turned_up_first_is_a_card_like_any_other():
    *naturals, joker = fresh_pack(jokers=1)
    game = Table(rules={"jokers": 1}, dealer=1, decks=[[*naturals[:20], joker, *naturals[20:]]])
    assert hand_of(played(game.state, "draw discard")).endswith("JK")


def test_any_seat_may_deal_first():
    assert {Table(seats=4, seed=seed).state.deal.dealer for seed in range(30)} == {0, 1, 2, 3}


def test_each_later_deal_is_dealt_by_the_next_seat():
    game = scored(given("2C", others=["KC", "QD"]), "discard 2C")
    assert (game.deal.number, game.deal.dealer, game.turn, game.deal.melds) == (2, 0, 1, ())


# A turn


def test_a_turn_starts_with_one_draw_from_the_top_of_either_pile():
    game = given("2C", stock="3S 5D", pile="4H 8S", phase="draw")
    assert moves(game) == {"draw stock", "draw discard"}
    assert hand_of(played(game, "draw stock")) == "2C 3S"
    assert hand_of(played(game, "draw discard")) == "2C 8S"
    assert refusal(played(game, "draw stock"), "draw discard") == "wrong_phase"


@pytest.mark.parametrize("move", ["meld 4H 5H 6H", "lay_off 4H 0", "swap_joker 4H 0", "discard 4H"])
def test_nothing_comes_before_the_draw(move):
    assert refusal(given("4H 5H 6H", melds=["4C 4D JK:4"], phase="draw"), move) == "wrong_phase"


@pytest.mark.parametrize("move", ["pass", "knock 2C"])
def test_the_moves_of_gin_are_refused(move):
    assert refusal(given(), move) == "wrong_phase"


def test_a_discard_ends_the_turn_and_play_goes_clockwise():
    game = played(given(others=["KC", "QD"]), "discard 2C")
    assert (game.turn, game.deal.phase, spell(game.deal.discard)) == (1, "draw", "8S 2C")
    assert played(game, "draw stock", "discard KC", "draw stock", "discard QD").turn == 0


def test_melding_laying_off_and_swapping_come_in_any_order():
    game = given("7H 8H 5H 9C 9D 2C KS", melds=["4H JK:5H 6H"])
    game = played(game, "lay_off 7H 0", "swap_joker 5H 0", "meld 9C 9D JK", "lay_off 8H 0")
    assert melds_of(game) == ["4H 5H 6H 7H 8H", "9C 9D JK:9"]
    assert [meld.seat for meld in game.deal.melds] == [1, 0]


def test_one_meld_a_turn():
    game = played(given("4H 5H 6H 9C 9D 9H 2C"), "meld 4H 5H 6H")
    assert refusal(game, "meld 9C 9D 9H") == "meld_limit"
    game = played(game, "discard 2C", "draw stock", "discard KC", "draw stock")
    assert moves(game, "meld") == {"meld 9C 9D 9H"}


def test_a_swapped_joker_may_stay_in_hand():
    game = played(given("5H 2C", melds=["4H JK:5H 6H"]), "swap_joker 5H 0", "discard 2C")
    assert (hand_of(game), game.turn) == ("JK", 1)


def test_the_card_just_taken_is_kept_for_that_turn_only():
    game = played(given("2C 9D", pile="8S", phase="draw"), "draw discard")
    assert refusal(game, "discard 8S") == "just_taken"
    game = played(game, "discard 2C", "draw stock", "discard KC", "draw stock")
    assert "discard 8S" in moves(game)


def test_a_card_from_the_stock_may_go_at_once():
    assert "discard 3S" in moves(played(given(stock="3S", phase="draw"), "draw stock"))


@pytest.mark.parametrize("face", ["8S", "JK"])
def test_the_ban_covers_every_card_with_that_face(face):
    game = played(given(f"2C {face}", pile=face, phase="draw"), "draw discard")
    assert moves(game, "discard") == {"discard 2C"}


def test_the_ban_covers_a_joker_however_it_is_spelled_or_got():
    game = given("5H 2C", melds=["4H JK:5H 6H"], pile="JK", phase="draw")
    game = played(game, "draw discard", "lay_off JK:7H 0", "swap_joker 5H 0")
    assert refusal(game, "discard JK") == refusal(game, "discard JK:5H") == "just_taken"


@pytest.mark.parametrize("twin", ["", "8S"])
def test_the_ban_lifts_when_the_hand_holds_nothing_else(twin):
    game = played(given(f"4H 5H 6H {twin}", phase="draw"), "draw discard", "meld 4H 5H 6H")
    assert moves(game) == {"discard 8S"}
    assert hand_of(played(game, "discard 8S")) == twin


def test_the_top_discard_may_be_taken_when_the_stock_is_empty():
    game = played(given("2C", stock="", pile="4H 8S", phase="draw"), "draw discard")
    assert (hand_of(game), spell(game.deal.discard), game.deal.stock) == ("2C 8S", "4H", ())


def test_drawing_from_the_empty_stock_turns_the_whole_pile_over():
    game = played(given("2C", stock="", pile="4H KD 8S", phase="draw"), "draw stock")
    assert (hand_of(game), spell(game.deal.stock), game.deal.discard) == ("2C 4H", "KD 8S", ())
    assert "discard 4H" in moves(game)


@pytest.mark.parametrize(
    ("move", "seat", "rules", "code"),
    [
        ("draw stock", 1, {}, "not_your_turn"),
        ("meld 9C 9C 9D", 0, {}, "card_not_in_hand"),
        ("meld 9C JK JK", 0, {}, "card_not_in_hand"),
        ("discard KS", 0, {}, "card_not_in_hand"),
        ("lay_off KS 9", 0, {}, "card_not_in_hand"),
        ("lay_off 9C 1", 0, {"meld_before_lay_off": True}, "no_such_meld"),
        ("swap_joker 9C -1", 0, {}, "no_such_meld"),
        ("lay_off JK 0", 0, {"meld_before_lay_off": True}, "meld_required"),
        ("swap_joker 9C 0", 0, {"meld_before_lay_off": True}, "meld_required"),
        ("swap_joker 9C 0", 0, {}, "no_joker_to_swap"),
        ("meld 9C 9D JK:8", 0, {"final_discard": True}, "invalid_meld"),
    ],
)
def test_of_several_codes_that_fit_the_first_is_given(move, seat, rules, code):
    assert refusal(given("9C 9D JK", melds=["4H 5H 6H"], **rules), move, seat) == code


def test_the_meld_limit_comes_after_the_cards_held_and_before_what_they_make():
    game = played(given("4H 5H 6H 9C 9D"), "meld 4H 5H 6H")
    assert refusal(game, "meld 9C 9D 9H") == "card_not_in_hand"
    assert refusal(game, "meld 9C 9D") == "meld_limit"


@pytest.mark.parametrize(
    ("hand", "move", "code"),
    [
        ("JK", "lay_off JK 0", "ambiguous_joker"),
        ("5S 6S JK", "meld 5S 6S JK", "ambiguous_joker"),
        ("9C", "lay_off 9C 0", "does_not_fit"),
    ],
)
def test_the_final_discard_is_asked_for_only_when_the_move_is_otherwise_sound(hand, move, code):
    assert refusal(given(hand, melds=["4H 5H 6H"], final_discard=True), move) == code


# The end of a deal


@pytest.mark.parametrize(
    ("hand", "move"), [("9C 9D 9H", "meld 9C 9D 9H"), ("7H", "lay_off 7H 0"), ("2C", "discard 2C")]
)
def test_a_deal_ends_the_moment_that_a_hand_is_empty(hand, move):
    game = played(given(hand, melds=["4H 5H 6H"]), move)
    assert (game.deal.phase, game.turn, moves(game)) == ("scoring", None, set())
    assert refusal(game, "draw stock", seat=1) == "wrong_phase"
    assert result_of(scored(game)) == ("went_out", 0, 20)


def test_the_winner_scores_all_other_hands_whatever_they_could_have_melded():
    game = scored(given("2C", others=["QS KS AS", "JD 7C JK"], scores=[5, 6, 7]), "discard 2C")
    assert game.scores == (5 + 21 + 32, 6, 7)


def test_a_deal_is_blocked_after_max_turns_discards_of_all_seats_and_counts_as_played():
    game = played(given(max_turns=2, deals=1), "discard 2C", "draw stock")
    game = scored(game, "discard KC")
    assert (result_of(game), game.scores, game.status) == (("blocked", None, 0), (0, 0), "finished")


def test_going_out_with_the_last_discard_allowed_wins():
    assert result_of(scored(given("2C", max_turns=1), "discard 2C")) == ("went_out", 0, 20)


# The end of the game


@pytest.mark.parametrize(("score", "winners"), [(79, ()), (80, (0,)), (99, (0,))])
def test_the_first_at_or_above_the_target_wins(score, winners):
    game = scored(given("2C", scores=[score, 99]), "discard 2C")
    assert (game.winners, game.end_reason) == (winners, "target_reached" if winners else None)


@pytest.mark.parametrize(("deal", "winners"), [(499, ()), (500, (1,))])
def test_a_game_to_a_target_stops_after_500_deals(deal, winners):
    game = scored(given("2C", scores=[0, 50], deal=deal), "discard 2C")
    assert (game.winners, game.end_reason) == (winners, "deals_played" if winners else None)


@pytest.mark.parametrize(
    ("deal", "scores", "winners"),
    [(2, [900, 0], ()), (3, [0, 19], (0,)), (3, [0, 21], (1,)), (3, [0, 20], (0, 1))],
)
def test_after_the_agreed_deals_the_highest_totals_share_the_win(deal, scores, winners):
    assert scored(given("2C", deals=3, deal=deal, scores=scores), "discard 2C").winners == winners


def test_a_finished_game_takes_no_move():
    game = scored(given("2C", deals=1), "discard 2C")
    assert game.deal.phase == "over"
    assert refusal(game, "draw stock") == refusal(game, "resign") == "game_not_active"
