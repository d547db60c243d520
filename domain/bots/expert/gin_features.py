"""A hand of Gin, described in the numbers that the network weighs. Each is scaled to about 1."""

from typing import NamedTuple

from .masks import (
    ACES,
    RUN_STARTS,
    cached,
    down,
    each,
    highest,
    in_runs,
    outs,
    partners,
    points,
    ranks,
    total,
    unmatched,
    up,
)
from .openings import fitting, openings_on
from .opponent import Opponent, last_shed_points
from .outlook import Draws, Hands, Stock, appeal, closing, expected_points, foresee, read_hands
from .standing import Standing, payoff, worth_if

STARTS = RUN_STARTS["low"]


class Stakes(NamedTuple):
    knock_limit: int
    gin_bonus: int
    undercut_bonus: int


class GinObservation(NamedTuple):
    """All that stays the same while a seat weighs its moves."""

    stakes: Stakes
    standing: Standing
    discards_left: int  # The last of them blocks the deal.
    hands: Hands
    draws: Draws
    lowest_shed: int
    unseen: int
    shed: int
    known: int
    laid_off: list[float]  # For each card in reach, the points that a lay-off may save.
    setting: list[float]


def usual_in_gin(stakes: Stakes) -> float:
    """The points of a usual deal."""
    return 10 + 0.3 * (stakes.gin_bonus + stakes.undercut_bonus)


@cached
def deadwood(hand: int) -> int:
    return unmatched(hand, STARTS, 0)


def observe(
    stakes: Stakes,
    standing: Standing,
    in_reach: int,
    opponents: list[Opponent],
    stock: Stock,
    turns_left: int,
    clues: list[list[float]],
) -> GinObservation:
    """`in_reach` is the seat's hand, and the top discard if the seat may take it."""
    opponent, hands = opponents[0], read_hands(opponents, stock, STARTS, clues)
    last, before, lowest = last_shed_points(opponent)
    held = hands.next_rival
    setting = [
        min(stakes.knock_limit, 20) / 10 - 1,
        min(stakes.gin_bonus, 60) / 25 - 1,
        min(stakes.undercut_bonus, 60) / 25 - 1,
        stock.blind / 15 - 1,
        stock.blind <= 2,
        2 / (1 + opponent.turns),
        opponent.takes / 2,
        min(opponent.idle, 8) / 4,
        last / 5 - 1,
        before / 5 - 1,
        lowest / 5 - 1,
        points(opponent.known) / 15,
        expected_points(held) / 15 - 4,
        total(held, stock.unseen & 0b111 * ACES) / 2 - 1,
        stock.blind <= 4,
        stock.blind <= 8,
        points(opponent.shed) / max(opponent.shed.bit_count(), 1) / 5 - 1,
        points(opponent.shed_early) / 15 - 1,
        (opponent.shed & 0b1111 * ACES).bit_count() / 2,
        (opponent.known ^ deadwood(opponent.known)).bit_count() / 3,
        (opponent.known & 0b111 * ACES).bit_count(),
        standing.needs <= stakes.gin_bonus + 5,
        standing.rival_needs <= stakes.gin_bonus + 5,
    ]
    discards_left = max(min(turns_left, stock.blind - 1), 1)
    setting.extend(standing.features)
    setting.extend(closing(discards_left, 2))
    laid_off = [0.0] * 52
    for one in each(in_reach):
        as_set, as_run = appeal(1 << one, held, STARTS)
        laid_off[one] = (as_set + as_run) * points(1 << one)
    draws = foresee(stock, hands, 2, 0)
    return GinObservation(
        stakes,
        standing,
        discards_left,
        hands,
        draws,
        lowest,
        stock.unseen,
        opponent.shed,
        opponent.known,
        laid_off,
        setting,
    )


def describe(observation: GinObservation, hand: int, discard: int) -> list[float]:
    """Ten cards, and the one just discarded (none before a draw)."""
    dead = deadwood(hand)
    features = _as_it_stands(observation, hand, dead)
    features.extend(_prospects(observation, hand, dead))
    features.extend(_gift(observation, discard))
    features.extend(observation.setting)
    features.extend(_at_risk(observation, hand, dead))
    features.extend(_pace(observation, hand, dead))
    return features


def least_worth(observation: GinObservation, hand: int) -> float:
    """A seat can always keep these ten cards, and then the worst is that the opponent goes gin."""
    lost = points(deadwood(hand)) + observation.stakes.gin_bonus
    return worth_if(observation.standing, observation.standing.rival, float(lost))


def _at_risk(observation: GinObservation, hand: int, dead: int) -> list[float]:
    """What the opponent's gin, knock or undercut would do to the game."""
    standing, value = observation.standing, points(dead)
    undercut = min(value, observation.stakes.knock_limit) / 2 + observation.stakes.undercut_bonus
    return [
        payoff(least_worth(observation, hand)),
        payoff(worth_if(standing, standing.rival, max(value - 7.0, 1.0))),
        payoff(worth_if(standing, standing.rival, undercut)),
    ]


def _pace(observation: GinObservation, hand: int, dead: int) -> list[float]:
    """Features for how near one draw, of a meld's card or a low one, brings a knock."""
    limit, wanted = observation.stakes.knock_limit, outs(hand, STARTS)
    value, worst = points(dead), points(highest(dead))
    rest = value - worst - points(highest(dead ^ highest(dead)))
    knock = near = nearer = fall = 0.0
    for card in each(observation.draws.live):
        chance, face = observation.draws.at_once[card], min(card % 13 + 1, 10)
        then, without_highest = value - worst + min(face, worst), rest + min(face, worst)
        if wanted >> card & 1:
            left = deadwood(hand | 1 << card)
            kept = left ^ highest(left)
            then, without_highest = points(kept), points(kept ^ highest(kept))
        knock += chance * (then <= limit)
        near += chance * (without_highest <= limit - 2)
        nearer += chance * (then <= limit + 8)
        fall += chance * (value - then)
    return [knock * 3, near * 2, nearer * 2, fall / 4, min(rest, 20) / 10 - 1]


def _as_it_stands(observation: GinObservation, hand: int, dead: int) -> list[float]:
    count, value, worst = dead.bit_count(), points(dead), highest(dead)
    held = observation.hands.next_rival
    exposed = fitting(openings_on(hand ^ dead, STARTS))
    runs = in_runs(hand ^ dead, STARTS)
    exposed_points = 0.0
    for card in each(exposed):
        exposed_points += held[card] * points(1 << card)
    return [
        value / 25 - 1,
        min(value, 12) / 6 - 1,
        value <= observation.stakes.knock_limit,
        count / 3 - 1.5,
        count == 1,
        count == 2,
        count == 3,
        points(worst) / 5 - 1,
        points(highest(dead ^ worst)) / 5 - 1,
        total(held, exposed),
        exposed_points / 6,
        total(observation.laid_off, dead) / 6,
        count == 4,
        value <= 2,
        value <= 5,
        min(value, 24) / 12 - 1,
        runs.bit_count() / 4 - 1,
        (exposed & observation.unseen).bit_count() / 2 - 1,
        (dead & 0b111 * ACES).bit_count() / 2,
        (dead & 0b1111 * ACES << 9).bit_count() / 2,
    ]


def _prospects(observation: GinObservation, hand: int, dead: int) -> list[float]:
    """Features for how much the next draw could improve the hand."""
    soon, value, limit = observation.draws.soon, points(dead), observation.stakes.knock_limit
    melds = lengthens = gin = knock = relief = offered = reopened = best = 0.0
    gin_now = knock_now = melds_now = next_gin = 0.0
    wanted, helped = outs(hand, STARTS) & observation.draws.live, 0
    for card in each(wanted):
        left = deadwood(hand | 1 << card)
        kept = left ^ highest(left)
        chance, gain = soon[card] * 10, value - points(kept)
        helped |= dead & ~left
        relief += chance * max(gain, 0) / 15
        gin += chance * (kept == 0)
        knock += chance * (points(kept) <= limit)
        now = observation.draws.at_once[card] * 5
        gin_now += now * (kept == 0)
        knock_now += now * (points(kept) <= limit)
        if 0 < kept.bit_count() <= 2:
            then = (hand | 1 << card) ^ highest(left)
            finishes = outs(kept if kept.bit_count() == 2 else then, STARTS)
            next_gin += chance * total(soon, finishes & ~then) * 5
        if left.bit_count() < dead.bit_count():
            melds, melds_now = melds + chance, melds_now + now
            best = max(best, gain / 20)
            offered += chance * (points(1 << card) >= observation.lowest_shed)
            reopened += chance * total(soon, outs((hand | 1 << card) ^ highest(left), STARTS)) * 2
        elif left.bit_count() == dead.bit_count():
            lengthens += chance
    lonely = dead & ~helped
    low_enough = limit - points(dead ^ highest(dead))
    small = (1 << min(max(low_enough, 0), 13)) - 1
    return [
        melds,
        lengthens,
        gin,
        knock,
        relief,
        offered,
        reopened,
        best,
        lonely.bit_count() / 2 - 1,
        points(lonely) / 12 - 1,
        points(highest(lonely)) / 5 - 1,
        total(soon, partners(lonely) & ~wanted) * 3,
        total(soon, partners(dead) & ~wanted) * 3,
        total(soon, small * ACES) * 3,
        gin_now,
        knock_now,
        melds_now,
        next_gin,
        (outs(dead, STARTS) & observation.unseen).bit_count() / 3 - 1,
        total(observation.hands.next_rival, outs(dead, STARTS)),
        total(soon, wanted & partners(observation.shed)) * 10,
    ]


def _gift(observation: GinObservation, discard: int) -> list[float]:
    if not discard:
        return [0.0] * 9
    as_set, as_run = appeal(discard, observation.hands.next_rival, STARTS)
    beside = up(discard) | down(discard)
    return [
        as_set * 2,
        as_run * 2,
        (as_set + as_run) * points(discard) / 4,
        points(discard) / 10,
        as_set + as_run == 0,
        ranks(discard) & ranks(observation.shed) != 0,
        beside & observation.shed != 0,
        partners(discard) & observation.known != 0,
        total(observation.hands.next_rival, partners(discard)),
    ]
