"""A move that is sure to win is never faulted. What is sure is found by the rules alone."""

import random
from dataclasses import replace
from itertools import combinations

import pytest

from rommi.domain import Table
from rommi.domain.bots import BOTS
from rommi.domain.game import after, legal_moves, parse_move
from rommi.domain.game.cards import NATURALS, spell, with_card, without
from rommi.domain.game.deadwood import arrange, defend
from rommi.domain.game.moves import DRAW_FROM_STOCK, TAKE_DISCARD, Declare, Discard, Knock
from rommi.domain.game.play import make_move
from rommi.domain.review.chances import Chances
from rommi.domain.review.judge import Judge
from rommi.domain.review.position import Position
from tests.domain.game.random_games import random_rules
from tests.positions import given


def holding(game, hand):
    hands = [*game.deal.hands]
    hands[game.turn] = hand
    return replace(game, deal=replace(game.deal, hands=tuple(hands)))


def can_go_out(game):
    for move in legal_moves(game):
        events = make_move(game, move)
        if getattr(events[-1], "reason", None) in ("went_out", "declared"):
            return True
        if not isinstance(move, Discard) and can_go_out(after(game, events)):
            return True
    return False


def is_sure_to_go_out(game, draw):
    deal, events = game.deal, make_move(game, draw)
    if events[-1].type == "deal_ended":
        return False
    drawn = after(game, events)
    if draw == TAKE_DISCARD:
        return can_go_out(drawn)
    others = (card for seat, hand in enumerate(deal.hands) if seat != deal.turn for card in hand)
    unseen = {*(deal.stock or deal.discard), *others}
    return all(can_go_out(holding(drawn, with_card(deal.hand, card))) for card in unseen)


def is_near_a_win(game):
    """In 500 Rummy, going out is sure to win only for a seat that leads on the table."""
    variant, deal = game.variant, game.deal
    laid = variant.deal_facts(deal, None).get("table_points", [0] * len(deal.hands))
    is_near = len(deal.hand) <= 4 or variant.count(deal.hand, deal) <= 20
    return is_near and laid[deal.turn] == max(laid)


def draws_near_a_win(variant, seed):
    """Between players like `greedy`, who often hold their last cards back."""
    rng = random.Random(seed)
    rules = random_rules(variant, rng) | {"deals": 1, "target_score": None, "max_turns": 60}
    table = Table(variant, rng.randint(2, 4), rules, seed)
    while not table.finished:
        deal, events = table.state.deal, table.events(table.turn)
        if deal.phase == "draw" and is_near_a_win(table.state):
            yield Position(table.state, events)
        move = parse_move(BOTS["greedy"].choose(table.view(table.turn), events))
        last = table.legal_moves()[-1]
        if isinstance(move, Declare) and rng.random() < 0.7:
            move = Discard(move.card)
        elif isinstance(last, Discard) and 1 < len(deal.hand) <= 5 and rng.random() < 0.7:
            move = last
        table.play(move)


@pytest.mark.parametrize(
    ("variant", "games"), [("rummy", 30), ("rummy500", 20), ("romme", 15), ("indian", 10)]
)
def test_no_draw_that_is_sure_to_go_out_is_faulted(variant, games):
    found = []
    for position in (each for seed in range(games) for each in draws_near_a_win(variant, seed)):
        for draw in {DRAW_FROM_STOCK, TAKE_DISCARD}.intersection(legal_moves(position.game)):
            if is_sure_to_go_out(position.game, draw):
                judge = Judge(position, Chances(position.game))
                assert judge.loss_of_draw(judge.draws(), draw) == 0, str(position.game.deal)
                found.append(draw)
    assert min(map(found.count, (DRAW_FROM_STOCK, TAKE_DISCARD))) >= 5


def last_deal_of_gin(seed):
    """Seat 0 has drawn to a good hand, near the end of the stock, and may lead or trail."""
    rng = random.Random(seed)
    hand = []
    while len(hand) < 9:
        first, step = rng.randrange(52), rng.choice([1, 13])
        meld = [NATURALS[(first + step * number) % 52] for number in range(3)]
        hand += [] if {*meld} & {*hand} else meld
    rest = rng.sample([card for card in NATURALS if card not in hand], 43)
    stock = rng.choice([2, 3])
    return given(
        spell(hand + rest[:2]),
        others=[spell(rest[2:12])],
        stock=spell(rest[12 : 12 + stock]),
        pile=spell(rest[12 + stock :]),
        scores=[rng.choice([20, 30, 31, 55, 62, 70]), 30],
        variant="gin",
        deals=1,
    )


def is_sure_to_win_the_game(game, move):
    deal, lead = game.deal, game.scores[0] - game.scores[1]
    own = arrange(without(deal.hand, move.card))
    if isinstance(move, Discard):
        return lead > (0 if len(deal.stock) == 2 else 25 + own.deadwood)
    for hand in combinations(sorted(deal.hands[1] + deal.stock), 10):
        margin = defend(hand, own.melds if own.deadwood else ()).deadwood - own.deadwood
        if lead + margin + (25 if not own.deadwood else -25 if margin <= 0 else 0) <= 0:
            return False
    return True


def test_no_end_of_a_turn_that_is_sure_to_win_the_game_is_faulted_and_the_best_is_one():
    found = []
    for game in map(last_deal_of_gin, range(30)):
        judge = Judge(Position(game, []), Chances(game))
        best = judge.best_line()
        for move in legal_moves(game):
            loss = judge.loss_of_line(best, judge.line([move], game))
            assert 0 <= loss <= best.chance + 1e-5
            if is_sure_to_win_the_game(game, move):
                assert (loss, best.chance) == (0, 1), f"{move} with {spell(game.deal.hand)}"
                found.append(type(move))
    assert min(map(found.count, (Knock, Discard))) >= 15


@pytest.mark.parametrize(("scores", "chance"), [([0, 25], 0), ([45, 0], 1)])
def test_nothing_is_lost_once_the_cards_in_hand_cannot_change_who_wins(scores, chance):
    game = given("5C 5D 5H 9S 2C KD", others=["KC QD"], scores=scores, deals=1)
    judge = Judge(Position(game, []), Chances(game))
    lines = [judge.line([move], game) for move in legal_moves(game) if isinstance(move, Discard)]

    assert {line.chance for line in lines} == {chance}
    assert {judge.loss_of_line(judge.best_line(), line) for line in lines} == {0}
