"""Gin on masks."""

from dataclasses import dataclass

import numpy as np

from rommi.domain.bots.expert.gin_features import (
    STARTS,
    GinObservation,
    Stakes,
    deadwood,
    describe,
    observe,
)
from rommi.domain.bots.expert.gin_plan import Ending, draw_worths, endings
from rommi.domain.bots.expert.masks import (
    ACES,
    THOROUGH,
    each,
    in_runs,
    melds_of_three,
    outs,
    points,
    ranks,
    ranks_held_thrice,
)
from rommi.domain.bots.expert.network import DRAW, KEEP, KNOCK, best_of
from rommi.domain.bots.expert.openings import Openings, joined, lay_off, openings_on
from rommi.domain.bots.expert.opponent import Opponent, note_discard, note_draw
from rommi.domain.bots.expert.outlook import Stock
from rommi.domain.bots.expert.standing import KNOCKED, NOBODY, UNDERCUT, WENT_GIN, Result, Standing

from .lessons import note_hand, note_position
from .match import (
    GREEDY,
    LEARNER,
    MAX_TURNS,
    Match,
    Players,
    end_deal,
    is_over,
    new_match,
    reward,
    shuffled_pack,
    standings,
)


@dataclass
class GinDeal:
    stakes: Stakes
    hands: list[int]
    seats: list[Opponent]  # What each seat has shown.
    stock: list[int]  # Its top card first.
    top: int  # Of the pile.


def play_game(players: Players, stakes: Stakes, target: int) -> int:
    """The seat that wins."""
    match, first = new_match(2, target), np.random.randint(0, 2)
    while not is_over(match):
        seat = (first + len(match.results)) % 2
        end_deal(match, players, play_deal(players, stakes, match, shuffled_pack(1, 0), seat))
    return match.scores.index(max(match.scores))


def play_deal(players: Players, stakes: Stakes, match: Match, pack: list[int], seat: int) -> Result:
    """A deal from a pack whose top card is first, in which `seat` begins."""
    hands, seats = [0, 0], [Opponent(10), Opponent(10)]
    for place in range(20):
        hands[(seat + place) % 2] |= 1 << pack[place]
    deal, standing = GinDeal(stakes, hands, seats, pack[21:], 1 << pack[20]), standings(match)
    passes = turns = 0
    while turns < MAX_TURNS:
        offered, stock_only = turns == 0 and passes < 2, turns == 0 and passes == 2
        takes = not stock_only and _takes(players, deal, standing[seat], seat, offered)
        note_draw(seats[seat], deal.top, takes)
        if offered and not takes:
            passes, seat = passes + 1, 1 - seat
            continue
        taken = deal.top if takes else 0
        hands[seat] |= taken or 1 << deal.stock.pop(0)
        if players.roles[seat] == GREEDY:
            ending = _greedy_ending(stakes, hands[seat], taken)
        else:
            ending = _expert_ending(players, deal, match, standing[seat], seat, taken)
        hands[seat] ^= ending.discard
        if ending.knock:
            return showdown(stakes, seat, hands[seat], hands[1 - seat])
        if len(deal.stock) <= 2:
            break
        note_discard(seats[seat], ending.discard, 0)
        deal.top, turns, seat = ending.discard, turns + 1, 1 - seat
    return Result(NOBODY, KNOCKED, 0)


def showdown(stakes: Stakes, knocker: int, hand: int, defence: int) -> Result:
    own, least = points(deadwood(hand)), points(deadwood(defence))
    if own == 0:
        return Result(knocker, WENT_GIN, least + stakes.gin_bonus)
    table = _shown(hand)
    laid = may_go = defence ^ lay_off(table, defence, STARTS)[0]
    while laid:  # Every subset, since a card may do more in the defender's own melds.
        if not lay_off(table, laid, STARTS)[0]:
            least = min(least, points(deadwood(defence ^ laid)))
        laid = (laid - 1) & may_go
    if least > own:
        return Result(knocker, KNOCKED, least - own)
    return Result(1 - knocker, UNDERCUT, own - least + stakes.undercut_bonus)


def _shown(hand: int) -> Openings:
    """What fits on a knocker's melds. Of equal arrangements, the rules prefer sets."""
    least, sets = points(deadwood(hand)), 0
    for rank in each(ranks_held_thrice(hand)):
        held = hand & ACES << rank
        for meld in [held] + melds_of_three(held, 0)[::-1]:  # noqa: RUF005, as numba cannot unpack
            if points(deadwood(hand ^ meld)) == least:
                hand, sets = hand ^ meld, sets | meld
                break
    return joined(openings_on(sets, 0), openings_on(in_runs(hand, STARTS), STARTS))


def _observe(players: Players, deal: GinDeal, standing: Standing, seat: int) -> GinObservation:
    opponent = deal.seats[1 - seat]
    unseen = deal.hands[1 - seat] & ~opponent.known
    for card in deal.stock:
        unseen |= 1 << card
    stock = Stock(unseen, 0, 0, len(deal.stock), deal.stock[:0])
    clues = players.networks[players.roles[seat]].clues
    return observe(deal.stakes, standing, deal.hands[seat] | deal.top, [opponent], stock, clues)


def _takes(players: Players, deal: GinDeal, standing: Standing, seat: int, offered: bool) -> bool:
    hand, role = deal.hands[seat], players.roles[seat]
    if role == GREEDY:
        return deal.top & outs(hand, STARTS) != 0
    observation, shed = _observe(players, deal, standing, seat), deal.seats[seat].shed
    by_stock, by_pile = draw_worths(players.networks[role], observation, hand, deal.top, shed)
    if role == LEARNER and by_stock >= by_pile and not offered:
        note_position(players.lessons, seat, describe(observation, hand, 0), DRAW, 0.0)
    return by_pile > by_stock


def _expert_ending(
    players: Players, deal: GinDeal, match: Match, standing: Standing, seat: int, taken: int
) -> Ending:
    role, lessons, other = players.roles[seat], players.lessons, deal.hands[1 - seat]
    observation, hand = _observe(players, deal, standing, seat), deal.hands[seat]
    ending = best_of(endings(players.networks[role], observation, hand, taken, THOROUGH))
    if role == LEARNER:
        hand ^= ending.discard
        features = describe(observation, hand, ending.discard)
        if 0 < points(deadwood(hand)) <= deal.stakes.knock_limit:
            worth = reward(match, seat, showdown(deal.stakes, seat, hand, other))
            note_position(lessons, seat, features, KNOCK, worth)
        if not ending.knock:
            note_position(lessons, seat, features, KEEP, 0.0)
        guessed = observation.hands.next_rival
        note_hand(lessons, deal.seats[1 - seat], observation.unseen, STARTS, guessed, other)
    return ending


def _greedy_ending(stakes: Stakes, hand: int, taken: int) -> Ending:
    least, best = 1000, 0
    for card in each(hand & ~taken):
        left = points(deadwood(hand ^ 1 << card))
        if left < least or (left == least and ranks(1 << card) >= ranks(best)):
            least, best = left, 1 << card
    return Ending(0.0, best, least <= stakes.knock_limit)
