"""Games of Basic Rummy on masks, for tuning, with one pack and no jokers. Seat 0 is the expert."""

from typing import NamedTuple

import numpy as np
from numba import njit

from benchmarks.tune_compiled import RIVAL, inner
from benchmarks.tune_lessons import deal_cards, note_hand, note_position, settle

# isort: split
from rommi.domain.bots.expert import masks
from rommi.domain.bots.expert.masks import down, highest, melds_of_three, outs, points, up
from rommi.domain.bots.expert.network import DRAW, KEEP
from rommi.domain.bots.expert.openings import Openings, all_but_one, fitting, lay_off, with_melds
from rommi.domain.bots.expert.opponent import note_discard, note_draw, note_played
from rommi.domain.bots.expert.outlook import Stock
from rommi.domain.bots.expert.rummy_features import (
    HouseRules,
    Position,
    before_drawing,
    describe,
    observe,
)
from rommi.domain.bots.expert.rummy_plan import best_turn, played, wants_top, with_card, without

TARGET = 100
ACE_RULES = tuple(masks.RUN_STARTS.values())
USUAL_ACE = masks.RUN_STARTS["either"]


class Deal(NamedTuple):
    house_rules: HouseRules
    hands: np.ndarray
    opponents: np.ndarray
    stock: list[int]
    pile: list[int]


@inner
def _stock_seen(deal, seat, turned):
    unseen = 0
    for other in range(len(deal.hands)):
        if other != seat:
            unseen |= deal.hands[other] & ~deal.opponents[other].known
    if turned:
        return Stock(unseen, 0, 0, deal.stock + deal.pile)
    return Stock(unseen | sum([1 << card for card in deal.stock]), 0, len(deal.stock), deal.pile[:])


@inner
def _sight(learner, deal, seat, stock):
    opponents = deal.opponents[(seat + np.arange(1, len(deal.hands))) % len(deal.hands)]
    return observe(deal.house_rules, opponents, stock, learner.clues)


@inner
def _expert_takes(learner, lessons, deal, seat, position, turned):
    stock = _stock_seen(deal, seat, turned)
    taking = _sight(learner, deal, seat, stock)
    drawing = before_drawing(taking, stock, len(deal.hands))
    if wants_top(
        learner, (taking, drawing), position, 1 << deal.pile[-1], deal.opponents[seat].shed
    ):
        return True
    note_position(lessons, seat, describe(drawing, position, 0), DRAW, 0.0)
    return False


@inner
def _expert_plays(learner, lessons, deal, seat, position, taken, turned):
    """The position before the discard, and the discard."""
    observation = _sight(learner, deal, seat, _stock_seen(deal, seat, turned))
    other, guessed = (seat + 1) % len(deal.hands), observation.hands.next_rival
    if not turned:
        starts = deal.house_rules.starts
        note_hand(
            lessons, deal.opponents[other], observation.unseen, starts, guessed, deal.hands[other]
        )
    while True:
        turn = best_turn(learner, observation, position, taken, True, masks.THOROUGH)
        if not (turn.meld and deal.house_rules.multiple_melds):
            break
        position = played(deal.house_rules, position, turn.meld, 0)
    position = played(deal.house_rules, position, turn.meld, turn.laid_off)
    if position.hand != turn.discard:
        features = describe(observation, without(position, turn.discard), turn.discard)
        note_position(lessons, seat, features, KEEP, 0.0)
    return position, turn.discard


@inner
def _greedy_takes(house_rules, position, top):
    may_meld = position.hand.bit_count() > 2 or not house_rules.final_discard
    if may_meld and top & outs(position.hand, house_rules.starts):
        return True
    return top & fitting(position.openings) != 0 and (
        position.opened or not house_rules.meld_before_lay_off
    )


@inner
def _greedy_plays(house_rules, position, taken):
    while position.hand.bit_count() > 3 or not house_rules.final_discard:
        best, core = 0, 0
        for meld in melds_of_three(position.hand, house_rules.starts):
            alone = with_melds(Openings(0, 0, 0), meld, house_rules.starts)
            whole = position.hand ^ lay_off(alone, position.hand ^ meld, house_rules.starts)[0]
            if (whole.bit_count(), points(whole)) > (best.bit_count(), points(best)):
                best, core = whole, meld
        position = played(
            house_rules, position, core, 0 if house_rules.final_discard else best ^ core
        )
        if not (core and house_rules.multiple_melds):
            break
    if position.opened or not house_rules.meld_before_lay_off:
        laid_off = position.hand ^ lay_off(position.openings, position.hand, house_rules.starts)[0]
        if house_rules.final_discard and laid_off == position.hand:
            laid_off = all_but_one(position.openings, laid_off, house_rules.starts)
        position = played(house_rules, position, 0, laid_off)
    hand = position.hand
    higher, lower = up(hand) & ~masks.ACES, down(hand) & ~masks.KINGS
    near = higher | lower | up(higher) & ~masks.ACES | down(lower) & ~masks.KINGS
    allowed = hand & ~taken or hand
    return position, highest(
        allowed & ~near & ~(masks.ranks_held_twice(hand) * masks.ACES) or allowed
    )


@inner
def _play_deal(learner, lessons, house_rules, experts, seat):
    """The winner and their points, which are none if the deal is blocked."""
    seats = len(experts)
    size = 10 if seats == 2 else 7 if seats <= 4 else 6
    hands, stock, pile = deal_cards(seats, size)
    deal = Deal(house_rules, hands, np.zeros(seats, RIVAL), stock, pile)
    for opponent in deal.opponents:
        opponent.cards = size
    openings, opened = Openings(0, 0, 0), np.zeros(seats, np.bool_)
    turned = takes = False
    for _ in range(200):
        top, me, empty = 1 << pile[-1], deal.opponents[seat], len(stock) == 0
        position = Position(hands[seat], 0, openings, opened[seat])
        if experts[seat]:
            takes = _expert_takes(learner, lessons, deal, seat, position, turned)
        else:
            takes = _greedy_takes(house_rules, position, top) or (turned and empty and not takes)
        note_draw(me, top, takes)
        if empty and not takes:
            stock.extend(pile)
            pile.clear()
            turned = True
        drawn = 1 << (pile.pop() if takes else stock.pop(0))
        me.known |= drawn * turned
        held = with_card(position, drawn)
        if experts[seat]:
            position, discard = _expert_plays(
                learner, lessons, deal, seat, held, top * takes, turned
            )
        else:
            position, discard = _greedy_plays(house_rules, held, top * takes)
        hands[seat] = position.hand ^ discard
        if not hands[seat]:
            doubled = house_rules.rummy_bonus and not opened[seat]
            return seat, sum([points(hand) for hand in hands]) * (1 + doubled)
        if held.hand != position.hand:
            note_played(me, held.hand ^ position.hand)
        openings, opened[seat] = position.openings, position.opened
        me.cards = hands[seat].bit_count()
        note_discard(me, discard, fitting(openings))
        pile.append(discard.bit_length() - 1)
        seat = (seat + 1) % seats
    return 0, 0


@njit
def play_game(learner, lessons, self_play, house_rules, seats):
    """Whether seat 0 wins a game to 100."""
    on = np.random.random(4) < 0.5 * house_rules
    starts = ACE_RULES[np.random.randint(0, 3)] if house_rules else USUAL_ACE
    house_rules = HouseRules(starts, on[0], on[1], on[2], on[3])
    experts = np.random.random(seats) < self_play * (1.0 if seats == 2 else 0.7)
    experts[0] = True
    scores, first = np.zeros(seats), np.random.randint(0, seats)
    for deal in range(50):
        winner, gain = _play_deal(learner, lessons, house_rules, experts, (first + deal) % seats)
        rewards = np.full(seats, -gain / 25 / (seats - 1))
        rewards[winner] = gain / 25
        settle(lessons, learner, rewards)
        scores[winner] += gain
        if scores.max() >= TARGET:
            break
    return scores.argmax() == 0
