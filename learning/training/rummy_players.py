"""The players of simulated Basic Rummy: the expert, and a close copy of `greedy`."""

import numpy as np

from rommi.domain.bots.expert.bags import JOKER, all_points, size, with_cards, without
from rommi.domain.bots.expert.masks import (
    ACES,
    KINGS,
    PACK,
    down,
    highest,
    ranks_held_twice,
    up,
)
from rommi.domain.bots.expert.network import DRAW, KEEP, best_of
from rommi.domain.bots.expert.openings import NO_OPENINGS, fitting, lay_off
from rommi.domain.bots.expert.rummy_features import (
    before_drawing,
    describe,
    observe,
    usual_in_rummy,
)
from rommi.domain.bots.expert.rummy_hand import HouseRules
from rommi.domain.bots.expert.rummy_plan import ways_to_draw, ways_to_play
from rommi.domain.bots.expert.rummy_steps import (
    DISCARD,
    PILE,
    STOCK,
    SWAP,
    Position,
    Step,
    after,
    lay_off_step,
    may_add,
    meld_steps,
    step_with,
)
from rommi.domain.bots.expert.standing import Standing

from .lessons import NO_BAND, note_hand, note_position
from .match import (
    EAGER,
    GREEDY,
    LEARNER,
    Length,
    Players,
    end_deal,
    is_over,
    network_of,
    new_match,
    share_of_win,
    shuffled_pack,
    standings,
)
from .rummy_simulator import (
    RummyDeal,
    barred,
    has_ended,
    new_deal,
    opponents_of,
    play,
    position_of,
    result_of,
    stock_seen,
)


def play_game(players: Players, rules: HouseRules, length: Length) -> float:
    """The share of the win that goes to seat 0."""
    seats = len(players.roles)
    match, first = new_match(seats, length, usual_in_rummy(seats)), np.random.randint(0, seats)
    while not is_over(match):
        pack, standing = shuffled_pack(rules.decks, rules.jokers), standings(match)
        deal = new_deal(rules, seats, pack, (first + len(match.results)) % seats, length.max_turns)
        while not has_ended(deal):
            play(deal, next_step(players, deal, standing[deal.seat]))
        end_deal(match, players, result_of(deal))
    return share_of_win(match)


def next_step(players: Players, deal: RummyDeal, standing: Standing) -> Step:
    role = players.roles[deal.seat]
    if role == EAGER and deal.drawn and _greedy_play(deal).kind != DISCARD:
        return _greedy_play(deal)
    if role != GREEDY:
        return _expert_step(players, deal, standing)
    return (
        _greedy_play(deal) if deal.drawn else step_with(PILE if _greedy_takes(deal) else STOCK, 0)
    )


def _expert_step(players: Players, deal: RummyDeal, standing: Standing) -> Step:
    seat, lessons, role = deal.seat, players.lessons, players.roles[deal.seat]
    network, position, stock = network_of(players, seat), position_of(deal), stock_seen(deal)
    opponents = opponents_of(deal)
    observation = observe(deal.rules, standing, opponents, stock, deal.turns_left, network.clues)
    if not deal.drawn:
        drawing = before_drawing(observation, stock, len(deal.seats))
        top, shed = 1 << deal.pile[-1], deal.seats[seat].shed
        step = best_of(ways_to_draw(network, (drawing, observation), position, top, shed)).step
        if role == LEARNER and step.kind == STOCK:
            note_position(lessons, standing, describe(drawing, position, 0), DRAW, 0.0, NO_BAND)
        return step
    ways = ways_to_play(network, observation, position, barred(deal), deal.may_meld)
    step = best_of(ways).step
    if role == LEARNER and step.kind == DISCARD and size(position.hand) > 1:
        left = Position(without(position.hand, step.faces), position.openings, position.opened)
        features = describe(observation, left, step.faces)
        note_position(lessons, standing, features, KEEP, 0.0, NO_BAND)
        if not deal.turned_over:
            other, guessed = (seat + 1) % len(deal.seats), observation.hands.next_rival
            hand = deal.hands[other].cards
            note_hand(lessons, deal.seats[other], stock.unseen, deal.rules.starts, guessed, hand)
    return step


def _greedy_takes(deal: RummyDeal) -> bool:
    position, top = position_of(deal), 1 << deal.pile[-1]
    if deal.turned_over and not deal.stock and not deal.taken:
        return True
    fits = fitting(deal.openings)
    if may_add(deal.rules, position) and (
        top & (fits | deal.openings.swaps) or (top == JOKER and fits)
    ):
        return True
    for meld in meld_steps(deal.rules, with_cards(position.hand, top)):
        if meld.cards.cards & top or (top == JOKER and meld.cards.jokers):
            return True
    return False


def _greedy_play(deal: RummyDeal) -> Step:
    rules, position = deal.rules, position_of(deal)
    hand, adds = position.hand, may_add(deal.rules, position)
    if adds and hand.cards & deal.openings.swaps:
        return step_with(SWAP, highest(hand.cards & deal.openings.swaps))
    melds = meld_steps(rules, hand)
    if melds and deal.may_meld:
        merits = [_merit(rules, position, meld) for meld in melds]
        return melds[merits.index(max(merits))]
    if adds and size(hand) > rules.final_discard:
        step = lay_off_step(position, PACK | JOKER, PACK)
        if step.kind != DISCARD:
            return step
    higher, lower = up(hand.cards) & ~ACES, down(hand.cards) & ~KINGS
    near = higher | lower | up(higher) & ~ACES | down(lower) & ~KINGS
    allowed = hand.cards & ~barred(deal)
    alone = allowed & ~near & ~hand.duplicates & ~(ranks_held_twice(hand.cards) * ACES)
    return step_with(DISCARD, highest(alone or allowed) or JOKER)


def _merit(rules: HouseRules, position: Position, meld: Step) -> int:
    """The longest meld comes first, and of equals the one with the most points."""
    hand, openings, _ = after(rules, Position(position.hand, NO_OPENINGS, True), meld)
    rest = lay_off(openings, hand.cards, rules.starts)[0]
    length = (hand.cards ^ rest).bit_count() + hand.jokers
    return 1000 * length - all_points(without(hand, hand.cards ^ rest))
