import pytest

from rommi.domain import Table
from rommi.domain.game import event_view
from rommi.domain.game.events import Entry
from tests.positions import given, hand_of, melds_of, moves, played, refusal, result_of, scored

MELDS = "4H 5H 6H 9C 9D 9H JS QS KS"
JUNK = "AD 3D 5C 7C 8S TC JD QH KC 2S"  # 66 points, and nothing to lay off.


def gin(hand=f"{MELDS} 3C KD", defender=JUNK, **position):
    return given(hand, others=[defender], variant="gin", **position)


def first_turn(**position):
    return gin(f"{MELDS} 3C", phase="upcard", **position)


def test_two_hands_of_ten_from_one_pack():
    deal = Table("gin").state.deal
    assert ([len(hand) for hand in deal.hands], len(deal.stock)) == ([10, 10], 31)
    assert (deal.phase, deal.turn) == ("upcard", 1 - deal.dealer)


def test_the_upcard_is_offered_to_the_non_dealer_and_then_to_the_dealer():
    game = first_turn(pile="2H")
    for seat in (0, 1):
        assert (game.turn, moves(game)) == (seat, {"draw discard", "pass"})
        assert refusal(game, "draw stock") == refusal(game, "discard 3C") == "wrong_phase"
        assert "2H" in hand_of(played(game, "draw discard"), seat)
        game = played(game, "pass")


def test_when_both_pass_the_non_dealer_draws_from_the_stock():
    game = played(first_turn(), "pass", "pass")
    assert (game.turn, moves(game)) == (0, {"draw stock"})
    assert refusal(game, "draw discard") == refusal(game, "pass") == "wrong_phase"
    assert moves(played(game, "draw stock", "discard 3C")) == {"draw stock", "draw discard"}


def test_once_the_upcard_is_taken_nobody_passes():
    game = played(first_turn(), "draw discard", "discard 3C")
    assert moves(game) == {"draw stock", "draw discard"}


@pytest.mark.parametrize("move", ["meld 4H 5H 6H", "lay_off 3C 0", "swap_joker 3C 0", "draw stock"])
def test_after_the_draw_there_is_only_a_discard_or_a_knock(move):
    assert refusal(gin(), move) == "wrong_phase"


def test_a_knock_comes_after_the_draw():
    assert refusal(gin(f"{MELDS} 3C", phase="draw"), "knock 3C") == "wrong_phase"


def test_the_card_just_taken_is_neither_discarded_nor_knocked_with():
    game = played(first_turn(pile="KD"), "draw discard")
    assert refusal(game, "discard KD") == refusal(game, "knock KD") == "just_taken"
    assert moves(game, "knock") == {"knock 3C"}


@pytest.mark.parametrize(
    ("limit", "knocks"), [(10, {"knock KD", "knock 3C"}), (3, {"knock KD"}), (2, set())]
)
def test_a_knock_may_leave_up_to_the_limit(limit, knocks):
    game = gin(knock_limit=limit)
    assert moves(game, "knock") == knocks
    assert refusal(game, "knock 4H") == "deadwood_too_high"


@pytest.mark.parametrize("ace_run", ["QS,KS,AS", "KS,AS,2S"])
def test_the_ace_is_low(ace_run):
    game = gin("4H 5H 6H 9C 9D 9H QS KS AS 2S KD")
    assert refusal(game, f"knock KD {ace_run}") == "invalid_meld"
    assert moves(game, "knock") == set()


def test_a_knocker_who_names_no_melds_gets_the_least_deadwood():
    game = played(gin("7C 7D 7H 7S 8S 9S AC 2C 3C 2D KD"), "knock KD")
    assert melds_of(game) == ["AC 2C 3C", "7C 7D 7H", "7S 8S 9S"]


def test_named_melds_count_as_named_even_when_there_are_better():
    game = gin("AC 2C 3C 9C 9D 9H JS QS KS TS KD")
    game = scored(game, "knock KD 9H,9C,9D KS,TS,JS,QS")
    assert result_of(game) == ("knock", 0, 66 - 6)


@pytest.mark.parametrize(
    ("move", "code"),
    [
        ("knock AS", "card_not_in_hand"),
        ("knock JK", "card_not_in_hand"),
        ("knock KS JS,QS,KS", "card_not_in_hand"),
        ("knock 3C 4H,5H,6H 4H,5H,6H", "card_not_in_hand"),
        ("knock 3C 4H,5H 7H,8H,9H", "card_not_in_hand"),
        ("knock KD 4H,5H", "invalid_meld"),
        ("knock KD 4H,5H,6H", "just_taken"),
        ("knock 3C 4H,5H,6H", "deadwood_too_high"),
    ],
)
def test_of_several_codes_that_fit_a_knock_the_first_is_given(move, code):
    assert refusal(played(first_turn(pile="KD"), "draw discard"), move) == code


@pytest.mark.parametrize(
    ("defender", "rules", "result"),
    [
        (JUNK, {}, ("knock", 0, 63)),
        ("2C 2D 2S 5D 6D 7D JC QC KC 4S", {}, ("knock", 0, 1)),
        ("2C 2D 2S 5D 6D 7D JC QC KC 3S", {}, ("undercut", 1, 25)),
        ("2C 2D 2S 5D 6D 7D JC QC KC AS", {}, ("undercut", 1, 27)),
        ("2C 2D 2S 5D 6D 7D JC QC KC 9S", {"undercut_bonus": 10}, ("undercut", 1, 13)),
    ],
)
def test_the_lower_deadwood_scores_and_a_tie_is_an_undercut(defender, rules, result):
    assert result_of(scored(gin(defender=defender, **rules), "knock KD")) == result


@pytest.mark.parametrize(
    ("defender", "rules", "points"),
    [
        (JUNK, {}, 66 + 25),
        ("2C 2D 2S 5D 6D 7D JC QC KC 7H", {"gin_bonus": 20}, 7 + 20),
        ("2C 2D 2S 5D 6D 7D JC QC KC TC", {}, 25),
    ],
)
def test_gin_takes_no_lay_off_and_cannot_be_undercut(defender, rules, points):
    game = scored(gin(f"{MELDS} 3H KD", defender, **rules), "knock KD")
    assert result_of(game) == ("gin", 0, points)


def test_the_defender_breaks_a_set_up_to_lay_off_and_the_event_explains_it():
    game = played(gin(defender="7H 8H 7C 7D 7S 3H 2H 9S AD KC"), "knock KD")
    knocker, defender = event_view(Entry(1, 0, game.deal.ending), None)["arrangements"]
    assert (knocker["unmatched"], knocker["deadwood"], knocker["lay_offs"]) == (["3C"], 3, [])
    assert (defender["melds"], defender["unmatched"]) == ([["7C", "7D", "7S"]], ["KC", "AD"])
    laid = [(each["card"], melds_of(game)[each["meld"]][:2]) for each in defender["lay_offs"]]
    assert laid == [("9S", "9C"), ("3H", "4H"), ("2H", "4H"), ("7H", "4H"), ("8H", "4H")]
    assert result_of(scored(game)) == ("knock", 0, 11 - 3)


def test_the_defender_keeps_a_card_that_does_more_in_a_meld():
    game = scored(gin(defender="7H 7C 7D AD 2D 3D JC QC KC 5S"), "knock KD")
    assert result_of(game) == ("knock", 0, 5 - 3)


def test_the_dealer_can_knock_too():
    game = gin(f"{JUNK} 4D", f"{MELDS} 3C")
    game = scored(game, "discard 4D", "draw discard", "knock 3C")
    assert result_of(game) == ("knock", 1, 66 - 4)


def test_a_discard_that_leaves_two_cards_in_the_stock_blocks_the_deal():
    assert played(gin(stock="AS 3S 4S"), "discard KD").turn == 1
    assert result_of(scored(gin(stock="AS 3S"), "discard KD")) == ("blocked", None, 0)
    assert result_of(scored(gin(stock="AS 3S"), "knock KD")) == ("knock", 0, 63)


def test_max_turns_blocks_a_deal_but_not_a_knock():
    assert result_of(scored(gin(max_turns=1), "discard KD")) == ("blocked", None, 0)
    assert result_of(scored(gin(max_turns=1), "knock KD")) == ("knock", 0, 63)


def test_bonuses_are_added_at_the_end_only():
    bonuses = {"game_bonus": 100, "box_bonus": 20}
    assert scored(gin(**bonuses), "knock KD").scores == (63, 0)
    assert scored(gin(scores=[40, 9], **bonuses), "knock KD").scores == (103 + 120, 9)


def test_a_bonus_never_changes_who_won():
    game = scored(gin(scores=[0, 64], deals=1, box_bonus=50, game_bonus=7), "knock KD")
    assert (game.winners, game.scores) == ((1,), (63 + 50, 64 + 7))


def test_no_bonus_is_paid_after_a_resignation():
    game = scored(gin(game_bonus=100, box_bonus=20), "knock KD")
    assert scored(game, "resign", seat=1).scores == (63, 0)


@pytest.mark.parametrize(("upcard", "limit"), [("AS", 0), ("2H", 2), ("7D", 7), ("QC", 10)])
def test_in_oklahoma_the_first_upcard_sets_the_limit(upcard, limit):
    for spare, deadwood in {"3H": 0, "AC": 1, "2C": 2, "7S": 7, "8D": 8, "TD": 10}.items():
        game = gin(f"{MELDS} {spare} KD", pile=f"{upcard} 5S", oklahoma=True, knock_limit=5)
        assert ("knock KD" in moves(game)) == (deadwood <= limit)
