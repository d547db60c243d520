"""Games of Gin on masks, for tuning. Seat 0 is the expert; seat 1 is greedy or the expert too."""

import numpy as np
from numba import njit

from benchmarks.tune_compiled import RIVAL, inner
from benchmarks.tune_lessons import deal_cards, note_hand, note_position, settle

# isort: split
from rommi.domain.bots.expert.gin_features import STARTS, Stakes, deadwood, describe, observe
from rommi.domain.bots.expert.gin_plan import Ending, best_ending, wants_top
from rommi.domain.bots.expert.masks import THOROUGH, each, outs, points, ranks
from rommi.domain.bots.expert.network import DRAW, KEEP, KNOCK
from rommi.domain.bots.expert.openings import Openings, lay_off, with_melds
from rommi.domain.bots.expert.opponent import note_discard, note_draw
from rommi.domain.bots.expert.outlook import Stock

TARGET = 100


def _winning_chances() -> np.ndarray:
    """By the points that each side needs, assuming that the seat wins the bigger deals."""
    sizes = np.arange(1, TARGET + 1)
    mine, theirs = (np.exp(-sizes / mean) * sizes**0.5 for mean in (18, 12))
    chances = np.zeros((TARGET + 1, TARGET + 1))
    chances[0] = 1
    for need in sizes:
        for other in sizes:
            won = np.average(chances[np.maximum(need - sizes, 0), other], weights=mine)
            lost = np.average(chances[need, np.maximum(other - sizes, 0)], weights=theirs)
            chances[need, other] = (won + lost) / 2
    return chances


CHANCES = _winning_chances()


@inner
def _reward(stakes, gain):
    """The change in the chance to win the game, on a scale where 25 points are about 1."""
    need, other = stakes.points_needed, stakes.rival_needs
    unit = (CHANCES[max(need - 25, 0), other] - CHANCES[need, max(other - 25, 0)]) / 2
    after = CHANCES[max(need - max(gain, 0), 0), max(other + min(gain, 0), 0)]
    return (after - CHANCES[need, other]) / unit


@inner
def _knock_gain(stakes, hand, other):
    mine, theirs = points(deadwood(hand)), points(deadwood(other))
    if mine == 0:
        return theirs + stakes.gin_bonus
    table = with_melds(Openings(0, 0, 0), hand ^ deadwood(hand), STARTS)
    after_melding = lay_off(table, deadwood(other), STARTS)[0]
    before_melding = deadwood(lay_off(table, other, STARTS)[0])
    lead = min(points(after_melding), points(before_melding)) - mine
    return lead if lead > 0 else lead - stakes.undercut_bonus


@inner
def _greedy_ending(stakes, hand, taken):
    least, best = 1000, 0
    for card in each(hand & ~taken):
        left = points(deadwood(hand ^ 1 << card))
        if left < least or (left == least and ranks(1 << card) >= ranks(best)):
            least, best = left, 1 << card
    return Ending(0.0, best, least <= stakes.knock_limit)


@inner
def _sight(learner, stakes, hands, opponents, seat, stock, top):
    unseen = hands[1 - seat] & ~opponents[1 - seat].known
    for card in stock:
        unseen |= 1 << card
    seen = Stock(unseen, 0, len(stock), stock[:0])
    return observe(stakes, hands[seat] | top, opponents[1 - seat : 2 - seat], seen, learner.clues)


@inner
def _play_deal(learner, lessons, stakes, experts, seat):
    """What seat 0 gains, or as a negative number, what seat 1 does."""
    hands, stock, pile = deal_cards(2, 10)
    opponents = np.zeros(2, RIVAL)
    opponents[0].cards = opponents[1].cards = 10
    passes = 0
    for _ in range(200):
        top, opponent, mine = 1 << pile[-1], opponents[1 - seat], stakes[seat]
        offered = passes < 2 and opponents[0].turns + opponents[1].turns == 0
        if seat < experts:
            observation = _sight(learner, mine, hands, opponents, seat, stock, top)
            takes = wants_top(learner, observation, hands[seat], top, opponents[seat].shed)
            takes &= offered or opponent.turns > 0
            if not takes and not offered:
                note_position(lessons, seat, describe(observation, hands[seat], 0), DRAW, 0.0)
        else:
            takes = top & outs(hands[seat], STARTS) != 0
        note_draw(opponents[seat], top, takes)
        if offered and not takes:
            passes, seat = passes + 1, 1 - seat
            continue
        hands[seat] |= 1 << (pile.pop() if takes else stock.pop(0))
        if seat < experts:
            observation = _sight(learner, mine, hands, opponents, seat, stock, top)
            ending = best_ending(learner, observation, hands[seat], top * takes, THOROUGH)
            _learn_from(lessons, observation, mine, seat, hands, ending)
            unseen = hands[1 - seat] & ~opponent.known | sum([1 << card for card in stock])
            note_hand(
                lessons, opponent, unseen, STARTS, observation.hands.next_rival, hands[1 - seat]
            )
        else:
            ending = _greedy_ending(mine, hands[seat], top * takes)
        hands[seat] ^= ending.discard
        if ending.knock:
            return _knock_gain(mine, hands[seat], hands[1 - seat]) * (1 - 2 * seat)
        if len(stock) <= 2:
            break
        pile.append(ending.discard.bit_length() - 1)
        note_discard(opponents[seat], ending.discard, 0)
        seat = 1 - seat
    return 0


@inner
def _learn_from(lessons, observation, stakes, seat, hands, ending):
    hand = hands[seat] ^ ending.discard
    features = describe(observation, hand, ending.discard)
    if 0 < points(deadwood(hand)) <= stakes.knock_limit:
        worth = _reward(stakes, _knock_gain(stakes, hand, hands[1 - seat]))
        note_position(lessons, seat, features, KNOCK, worth)
    if not ending.knock:
        note_position(lessons, seat, features, KEEP, 0.0)


@njit
def play_game(learner, lessons, self_play, house_rules):
    """Whether seat 0 wins a game to 100."""
    limit, gin, undercut = 10, 25, 25
    if house_rules:
        limit = np.random.randint(0, 11) if np.random.random() < 0.8 else np.random.randint(11, 21)
        gin, undercut = np.random.randint(0, 61), np.random.randint(0, 61)
    needs, first = np.full(2, TARGET), np.random.randint(0, 2)
    for deal in range(50):
        stakes = [Stakes(limit, gin, undercut, needs[seat], needs[1 - seat]) for seat in range(2)]
        gain = _play_deal(learner, lessons, stakes, 1 + self_play, (first + deal) % 2)
        settle(lessons, learner, np.array([_reward(stakes[0], gain), _reward(stakes[1], -gain)]))
        needs[int(gain < 0)] -= abs(gain)
        if needs.min() <= 0:
            break
    return needs[0] < needs[1]
