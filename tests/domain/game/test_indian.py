"""Indian Rummy: wild cards, declaring, dropping, and going out of the game."""

import random
from dataclasses import replace

import pytest

from rommi.domain import Table
from rommi.domain.game import game_view
from rommi.domain.game.cards import RANKS, fresh_pack, names, parse_card, parse_cards
from rommi.domain.game.commands import Abort, Conclude, Play
from rommi.domain.game.guide import guide_view
from rommi.domain.game.moves import Resign
from rommi.domain.game.scoring import places
from rommi.domain.game.variants import indian_melds
from rommi.domain.ratings import outcomes
from tests import positions
from tests.domain.game import brute_force_family as oracle
from tests.positions import command_for, moves, played, refusal, refused, result_of, scored

WINNER = "3S 4S 5S JD QD 7C 4C 4D 4H AS AH AD AC KC"


def given(hand=WINNER, wild="7D", **position):
    game = positions.given(hand, variant="indian", **position)
    return replace(game, deal=replace(game.deal, wild=parse_card(wild)))


def three_seats(**position):
    return given(others=["KC", "QD"], phase="draw", **position)


def test_the_wild_card_follows_the_upcard_and_is_set_aside():
    table = Table("indian", seed=1)
    deck, deal = table.events("all")[0]["deck"], table.view(0)["deal"]
    assert (deal["discard"], deal["wild"], deal["stock"]) == ([deck[26]], deck[27], 78)
    assert table.events(None)[0]["wild"] == deck[27]


def test_a_joker_makes_aces_wild():
    deal = game_view(given(wild="JK"), None)["deal"]
    assert deal["wild_cards"] == ["AC", "AD", "AH", "AS", "JK"]
    assert deal["terms"] == ["Jokers and aces are wild."]


@pytest.mark.parametrize("top", ["7S", "JK"])
def test_a_wild_card_can_be_taken_only_as_the_upcard(top):
    assert "draw discard" in moves(given(pile=top, phase="draw"))
    assert refusal(played(given(f"{top} 2C"), f"discard {top}"), "draw discard") == "wild_discard"


@pytest.mark.parametrize(
    ("wild", "hand", "count"),
    [
        ("8D", "7S 8S 9S JD QD 8C 4C 4D 4H AS AH AD AC", 0),
        ("7D", "3H 4H 5H KS KD KH 2S 2D 2C 9S 9D 9C 9H", 72),
        ("7D", "3H 4H JK 9C TC 7D 2S 2D 2C 6S 6D 6C 4S", 54),
        ("7D", "KS KD KH JS JD JC 9C 9D 9H 5S 5D 5C 5H", 80),
        ("7D", "3H 4H 5H 9C TC JC 8S 8S 8D 2S 2D 2C 2H", 24),
    ],
)
def test_what_a_hand_adds(wild, hand, count):
    game = scored(given(WINNER.replace("7C", "JK"), wild, others=[hand]), "declare KC")
    assert (game.scores, result_of(game)) == ((0, count), ("declared", 0, 0))


def test_a_declaration_is_listed_and_may_name_its_melds():
    assert moves(given(), "declare") == {"declare KC"}
    game = played(given(), "declare KC 5S,3S,4S 7C,QD,JD 4C,4D,4H AS,AH,AD,AC")
    assert names(game.deal.ending.arrangements[0].melds[1]) == ["JD", "QD", "7C"]
    assert game.deal.melds == ()
    [line] = game_view(game, None)["deal"]["score"]["lines"]
    assert line == {"label": "declared, with the pure run 3S 4S 5S", "points": 0}


@pytest.mark.parametrize(
    ("hand", "move", "why"),
    [
        (WINNER, "declare AC", "melds for KC"),
        (WINNER, "declare 3S", "need a pure run"),
        ("3S 4S 5S JD JH JC 4C 4D 4H AS AH AD AC KC", "declare KC", "a second run"),
        (WINNER, "declare KC 3S,4S,5S JD,QD,7C 4C,4D,4H AS,AH,AD", "leave out AC"),
        (WINNER, "declare KC 3S,4S,JD", "3S 4S JD is no set or run"),
        (
            "3S 4S 5S 6S 8S 7C 4C 4D 4H AS AH AD AC KC",
            "declare KC 3S,4S,5S,6S,7C,8S 4C,4D,4H AS,AH,AD,AC",
            "two runs",
        ),
    ],
)
def test_any_other_declaration_is_refused_with_its_reason(hand, move, why):
    problem = refused(given(hand), command_for(given(hand), move))
    assert problem.code == "invalid_declaration"
    assert why in problem.detail


def test_a_seat_that_drops_is_skipped_and_the_last_one_wins():
    game = played(three_seats(), "drop", "draw stock")
    assert refusal(game, "drop") == "wrong_phase"
    assert guide_view(game, 0)["prompt"].startswith("You have dropped")
    game = played(game, "discard 3S", "draw stock", "discard 5D")
    assert game.turn == 1
    game = scored(game, "drop")
    assert (game.scores, result_of(game)) == ((20, 40, 0), ("dropped", 2, 0))


def test_only_drops_count_in_a_blocked_deal():
    game = scored(three_seats(max_turns=1), "drop", "draw stock", "discard 3S")
    assert (game.scores, result_of(game)) == ((20, 0, 0), ("blocked", None, 0))


def test_a_seat_that_reaches_the_target_is_dealt_no_more_and_ranks_by_how_long_it_lasted():
    game = scored(three_seats(scores=[81, 80, 0]), "drop", "drop")
    assert (game.scores, game.contenders) == ((101, 100, 0), [1, 2])
    assert ([*map(len, game.deal.hands)], game.deal.dealer, game.turn) == ([0, 13, 13], 1, 2)
    assert refused(game, Play(0, Resign())).code == "wrong_phase"

    game = scored(scored(game, "drop"), "drop")
    assert (game.scores, game.end_reason) == ((101, 120, 20), "target_reached")
    assert (game.winners, places(game)) == ((2,), [3, 2, 1])


def test_with_a_number_of_deals_nobody_goes_out():
    game = scored(three_seats(scores=[500, 0, 30], deals=2), "drop", "drop")
    assert game.contenders == [0, 1, 2]
    assert scored(game, "drop", "drop").winners == (1,)


def test_if_a_stand_in_puts_everybody_out_the_lowest_total_wins():
    game = scored(played(three_seats(scores=[95, 90, 0]), "resign", seat=2), "drop", "drop")
    assert (game.winners, game.end_reason) == ((1,), "target_reached")


@pytest.mark.parametrize("seed", range(2))
def test_the_least_count_is_that_of_trying_everything(seed):
    rng, counts = random.Random(seed), set()
    for _ in range(25):
        start = rng.randrange(13)
        ranks, suits = (RANKS * 2)[start : start + rng.randint(4, 9)], "CDHS"[: rng.randint(2, 4)]
        pack = [c for c in names(fresh_pack(2)) if c[0] in ranks and c[1] in suits] + ["JK"] * 2
        hand, wild = sorted(rng.sample(pack, 13)), rng.choice([*ranks, rng.choice(RANKS)])
        cards, rank = tuple(sorted(parse_cards(" ".join(hand)))), RANKS.index(wild) + 1

        best = indian_melds.arrange(cards, rank)

        assert best.deadwood == oracle.indian_count(hand, wild), (hand, wild)
        assert (not best.deadwood) == (not best.unmatched) == oracle.can_declare(hand, wild)
        assert best.deadwood == sum(indian_melds.value(card, rank) for card in best.unmatched)
        kinds = [oracle.indian_kind(tuple(names(meld)), wild) for meld in best.melds]
        assert kinds == [indian_melds.reading(meld, rank).kind for meld in best.melds]
        assert kinds[:2] in ([], ["pure run"], ["pure run"] * 2, ["pure run", "run"])
        counts.add(best.deadwood)
    assert 0 in counts
    assert len(counts) > 10


def test_aborting_the_table_that_bots_are_left_at_takes_no_place_from_a_seat_that_is_out():
    game = given(others=["KC", "QD", "JH"], phase="draw", scores=[81, 61, 0, 0])
    bots = [replace(seat, player=None, bot="greedy") for seat in game.seats[2:]]
    game = replace(game, seats=(*game.seats[:2], *bots), created=replace(game.created, setup=None))
    game = scored(game, "drop", "drop", "drop")
    game = scored(scored(game, "drop", "drop"), "drop", "drop")

    game = positions.run(game, Abort(None), Conclude())

    rated = outcomes(game, {}, invited={"player:seat0", "player:seat1"})
    first_out, second_out = rated["player:seat0"], rated["player:seat1"]
    assert (first_out.place, second_out.place) == (4, 3)
    assert first_out.change < second_out.change < 0
