"""The ways to play a turn of Basic Rummy, each with its worth."""

from typing import NamedTuple

from .bags import EMPTY, JOKER, all_points, size, with_cards, without
from .masks import PACK, down, highest, outs, singly, up
from .network import CERTAIN, DRAW, KEEP, Network, best_of, evaluate
from .openings import fitting
from .rummy_features import RummyObservation, describe, least_worth
from .rummy_hand import HouseRules, cost, stuck, twin_outs, unmelded
from .rummy_steps import (
    DISCARD,
    MELD,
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
from .standing import within

# These bound the time that a move takes.
MAX_MELDS, MAX_LINES = 3, 8


class Way(NamedTuple):
    """One way to play the rest of a turn."""

    worth: float
    step: Step  # The first. After it the seat plans again.


class Line(NamedTuple):
    """A meld or none, and some lay-offs or none. Without either, the step has no cards."""

    step: Step
    position: Position


def ways_to_draw(
    network: Network,
    observations: tuple[RummyObservation, RummyObservation],
    position: Position,
    top: int,
    shed: int,
) -> list[Way]:
    """The stock, and the `top` of the pile. There is one observation for each."""
    drawing, taking = observations
    rules, hand, openings = taking.rules, position.hand, position.openings
    by_stock = evaluate(network, describe(drawing, position, 0))[DRAW]
    by_stock = within(by_stock, least_worth(drawing, hand), drawing.bounds.most)
    if taking.rival.next_card:
        drawn = Position(with_cards(hand, taking.rival.next_card), openings, position.opened)
        if _ways_out(taking, _openers(rules, drawn, True)):
            by_stock = CERTAIN
    useful = outs(hand.cards, rules.starts) | twin_outs(hand) | fitting(openings)
    if top == JOKER or (top & openings.swaps and may_add(rules, position)):
        by_pile = CERTAIN
    elif top & shed & ~useful:  # Taking back one's own discards for no meld could go on for ever.
        by_pile = -CERTAIN
    else:
        taken = Position(with_cards(hand, top), openings, position.opened)
        by_pile = best_of(ways_to_play(network, taking, taken, top, True)).worth
    return [Way(by_stock, step_with(STOCK, 0)), Way(by_pile, step_with(PILE, 0))]


def ways_to_play(
    network: Network, observation: RummyObservation, position: Position, barred: int, may_meld: bool
) -> list[Way]:
    """The ways worth weighing after the draw. The cards in `barred` are not to be discarded.

    A swap, or a way to go out, is listed alone.
    """
    rules = observation.rules
    swaps = position.hand.cards & position.openings.swaps
    if swaps and may_add(rules, position):
        return [Way(CERTAIN, step_with(SWAP, highest(swaps)))]
    openers = _openers(rules, position, may_meld)
    ways, favourites = _ways_out(observation, openers), 0
    if ways:
        return ways
    for line in _lines(observation, openers):
        discards = _discards(rules, line.position, barred, favourites)
        worths = [worth_of_discard(network, observation, line.position, card) for card in discards]
        for number, card in enumerate(discards):
            ways.append(Way(worths[number], _first_step(line, card)))
        favourites = favourites or _best_few(discards, worths, 2)
    return ways


def worth_of_discard(
    network: Network, observation: RummyObservation, position: Position, discard: int
) -> float:
    """Of one that does not go out."""
    left = Position(without(position.hand, discard), position.openings, position.opened)
    estimate = evaluate(network, describe(observation, left, discard))[KEEP]
    if observation.bounds.turns_left <= 1:
        return within(estimate, observation.standing.blocked, observation.standing.blocked)
    return within(estimate, least_worth(observation, left.hand), observation.bounds.most)


def _openers(rules: HouseRules, position: Position, may_meld: bool) -> list[Line]:
    openers = [Line(Step(DISCARD, EMPTY, 0), position)]
    if may_meld:
        for meld in meld_steps(rules, position.hand):
            openers.append(Line(meld, after(rules, position, meld)))
    return openers


def _ways_out(observation: RummyObservation, openers: list[Line]) -> list[Way]:
    """One way to go out, or none."""
    for opener in openers:
        line = _laid_off(observation, opener, PACK | JOKER)
        if _goes_out(observation.rules, line):
            return [Way(CERTAIN, _first_step(line, line.position.hand.cards or JOKER))]
    return [Way(0.0, openers[0].step)][:0]  # The empty slice tells numba what the list is to hold.


def _lines(observation: RummyObservation, openers: list[Line]) -> list[Line]:
    """With no meld or a good one: no lay-off, those that break no meld or help nobody, and all.

    A line that leaves more cards stuck is left out.
    """
    rules = observation.rules
    costs = [(_cost(rules, line.position), number) for number, line in enumerate(openers)]
    most = _stuck_count(rules, openers[0].position)
    lines = openers[:1]
    for _, number in costs[:1] + sorted(costs[1:])[:MAX_MELDS]:
        opener = openers[number]
        hand = opener.position.hand
        loose = unmelded(hand, rules.starts, rules.distinct_suits).cards
        for offered in (0, loose, _harmless(observation, opener.position), PACK, PACK | JOKER):
            line = _laid_off(observation, opener, offered)
            known = [other for other in lines if other.position == line.position]
            if not known and _stuck_count(rules, line.position) <= most:
                lines.append(line)
    return lines[:MAX_LINES]


def _harmless(observation: RummyObservation, position: Position) -> int:
    """The cards whose lay-off makes room for none that an opponent may get."""
    (above, below, fourth, _), starts = position.openings, observation.rules.starts
    live = observation.unseen | observation.rival.likely.cards
    return fourth | above & ~down(live & up(up(starts))) | below & ~up(live & starts)


def _laid_off(observation: RummyObservation, line: Line, offered: int) -> Line:
    rules, (first, position) = observation.rules, line
    while offered and may_add(rules, position) and size(position.hand) > rules.final_discard:
        step = lay_off_step(position, offered, observation.unseen)
        if step.kind == DISCARD:
            break
        first, position = step if first.kind == DISCARD else first, after(rules, position, step)
    return Line(first, position)


def _first_step(line: Line, discard: int) -> Step:
    return step_with(DISCARD, discard) if line.step.kind == DISCARD else line.step


def _goes_out(rules: HouseRules, line: Line) -> bool:
    if size(line.position.hand) <= 1:
        return True
    more_melds = rules.multiple_melds and line.step.kind == MELD
    return more_melds and _stuck_count(rules, line.position) <= 1


def _stuck_count(rules: HouseRules, position: Position) -> int:
    left = stuck(position.hand, position.openings, rules.starts, rules.distinct_suits)
    return size(left) - left.jokers


def _cost(rules: HouseRules, position: Position) -> int:
    """Of melds that leave the same cards stuck, the one with more points comes first."""
    left = stuck(position.hand, position.openings, rules.starts, rules.distinct_suits)
    return 10 * cost(left) + all_points(position.hand)


def _discards(rules: HouseRules, position: Position, barred: int, favourites: int) -> list[int]:
    hand = position.hand
    allowed = hand.cards & ~barred
    if not allowed:
        return [JOKER if hand.jokers else hand.cards]
    spare = stuck(hand, position.openings, rules.starts, rules.distinct_suits).cards & allowed
    return singly(spare & favourites or spare or allowed)


def _best_few(discards: list[int], worths: list[float], count: int) -> int:
    bar = sorted(worths)[-min(count, len(worths))]
    return sum([card for number, card in enumerate(discards) if worths[number] >= bar])
