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
    usual_in_gin,
)
from rommi.domain.bots.expert.gin_knock import band_of, showdown, shown
from rommi.domain.bots.expert.gin_plan import Ending, draw_worths, endings
from rommi.domain.bots.expert.masks import each, outs, points, ranks
from rommi.domain.bots.expert.network import DRAW, KEEP, KNOCK, best_of
from rommi.domain.bots.expert.opponent import Opponent, note_discard, note_draw
from rommi.domain.bots.expert.outlook import Stock
from rommi.domain.bots.expert.standing import KNOCKED, NOBODY, Result, Standing

from .lessons import note_hand, note_position
from .match import (
    EAGER,
    GREEDY,
    LEARNER,
    Length,
    Match,
    Players,
    end_deal,
    is_over,
    network_of,
    new_match,
    reward,
    share_of_win,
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
    turns_left: int


def play_game(players: Players, stakes: Stakes, length: Length) -> float:
    """The share of the win that goes to seat 0."""
    match, first = new_match(2, length, usual_in_gin(stakes)), np.random.randint(0, 2)
    while not is_over(match):
        seat = (first + len(match.results)) % 2
        end_deal(match, players, play_deal(players, stakes, match, shuffled_pack(1, 0), seat))
    return share_of_win(match)


def play_deal(players: Players, stakes: Stakes, match: Match, pack: list[int], seat: int) -> Result:
    """A deal from a pack whose top card is first, in which `seat` begins."""
    hands, seats = [0, 0], [Opponent(10), Opponent(10)]
    for place in range(20):
        hands[(seat + place) % 2] |= 1 << pack[place]
    deal = GinDeal(stakes, hands, seats, pack[21:], 1 << pack[20], match.length.max_turns)
    standing, passes = standings(match), 0
    while deal.turns_left:
        is_first = deal.turns_left == match.length.max_turns
        offered, stock_only = is_first and passes < 2, is_first and passes == 2
        takes = not stock_only and _takes(players, deal, standing[seat], seat, offered)
        note_draw(seats[seat], deal.top, takes)
        if offered and not takes:
            passes, seat = passes + 1, 1 - seat
            continue
        taken = deal.top if takes else 0
        hands[seat] |= taken or 1 << deal.stock.pop(0)
        ending, role = _greedy_ending(stakes, hands[seat], taken), players.roles[seat]
        if role != GREEDY and not (role == EAGER and ending.knock):
            ending = _expert_ending(players, deal, standing[seat], seat, taken)
        hands[seat] ^= ending.discard
        if ending.knock:
            return showdown(stakes, seat, shown(hands[seat]), hands[1 - seat])
        if len(deal.stock) <= 2:
            break
        note_discard(seats[seat], ending.discard, 0)
        deal.top, deal.turns_left, seat = ending.discard, deal.turns_left - 1, 1 - seat
    return Result(NOBODY, KNOCKED, 0)


def _observe(players: Players, deal: GinDeal, standing: Standing, seat: int) -> GinObservation:
    opponent = deal.seats[1 - seat]
    unseen = deal.hands[1 - seat] & ~opponent.known
    for card in deal.stock:
        unseen |= 1 << card
    stock = Stock(unseen, 0, 0, len(deal.stock), deal.stock[:0])
    in_reach, clues = deal.hands[seat] | deal.top, network_of(players, seat).clues
    return observe(deal.stakes, standing, in_reach, [opponent], stock, deal.turns_left, clues)


def _takes(players: Players, deal: GinDeal, standing: Standing, seat: int, offered: bool) -> bool:
    hand, role = deal.hands[seat], players.roles[seat]
    if role == GREEDY:
        return deal.top & outs(hand, STARTS) != 0
    observation, shed = _observe(players, deal, standing, seat), deal.seats[seat].shed
    by_stock, by_pile = draw_worths(network_of(players, seat), observation, hand, deal.top, shed)
    if role == LEARNER and by_stock >= by_pile and not offered:
        features, band = describe(observation, hand, 0), band_of(deal.hands[1 - seat])
        note_position(players.lessons, standing, features, DRAW, 0.0, band)
    return by_pile > by_stock


def _expert_ending(
    players: Players, deal: GinDeal, standing: Standing, seat: int, taken: int
) -> Ending:
    role, lessons, other = players.roles[seat], players.lessons, deal.hands[1 - seat]
    observation, hand = _observe(players, deal, standing, seat), deal.hands[seat]
    ending = best_of(endings(network_of(players, seat), observation, hand, taken))
    if role == LEARNER:
        hand ^= ending.discard
        features, band = describe(observation, hand, ending.discard), band_of(other)
        if points(deadwood(hand)) <= deal.stakes.knock_limit:
            chance = reward(standing, showdown(deal.stakes, seat, shown(hand), other))
            note_position(lessons, standing, features, KNOCK, chance, band)
        if not ending.knock:
            note_position(lessons, standing, features, KEEP, 0.0, band)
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
