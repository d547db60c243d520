"""A hand of Basic Rummy, in the numbers that the network weighs. Each is scaled to about 1."""

from typing import NamedTuple

from .bags import JOKER, Bag, all_points, natural_points, size, with_cards
from .masks import (
    ACES,
    PACK,
    down,
    each,
    highest,
    in_runs,
    outs,
    partners,
    points,
    ranks,
    total,
    up,
)
from .openings import Openings, fitting, lay_off, openings_on
from .opponent import Opponent, last_shed_points
from .outlook import (
    Draws,
    Hands,
    Stock,
    appeal,
    closing,
    expected_points,
    foresee,
    likely,
    read_hands,
)
from .rummy_hand import HouseRules, stuck, twin_outs, unmelded
from .rummy_steps import Position
from .standing import Standing, payoff, worth_if


class Rival(NamedTuple):
    """The next player."""

    likely: Bag  # The cards that they probably hold.
    others: int  # How many more they hold.
    shed: int
    next_card: int  # The top of the stock, if it is known.


class Bounds(NamedTuple):
    """What the rest of the deal can bring, whatever the hidden cards are."""

    turns_left: int  # The last of them blocks the deal.
    most: float  # Worth.
    bystanders: int  # The most points in the hands of the opponents who do not go out.


class RummyObservation(NamedTuple):
    """All that stays the same while a seat weighs its moves."""

    rules: HouseRules
    hands: Hands
    draws: Draws
    unseen: int
    rival: Rival
    standing: Standing
    bounds: Bounds
    setting: list[float]


def usual_in_rummy(seats: int) -> float:
    """The points of a usual deal."""
    return 4 + 12.0 * (seats - 1)


def observe(
    rules: HouseRules,
    standing: Standing,
    opponents: list[Opponent],
    stock: Stock,
    turns_left: int,
    clues: list[list[float]],
) -> RummyObservation:
    """The seat's observation of the table, with its next draw a whole round away."""
    hands = read_hands(opponents, stock, rules.starts, clues)
    sizes = [opponent.cards for opponent in opponents]
    fewest, following = min(sizes), opponents[0]
    closest = opponents[sizes.index(fewest)]
    stake = expected_points(hands.any_opponent)
    held = Bag(likely(hands.next_rival), 0, following.jokers)
    next_card = 1 << stock.then[0] if stock.then and not stock.blind else 0
    rival = Rival(held, max(following.cards - size(held), 0), following.shed, next_card)
    setting = [
        rules.multiple_melds,
        rules.meld_before_lay_off,
        rules.final_discard,
        rules.rummy_bonus,
        len(opponents) / 2 - 1,
        fewest / 3 - 1.5,
        fewest == 1,
        fewest == 2,
        fewest == 3,
        sum([1.0 for cards in sizes if cards <= 2]) / 2,
        2 / following.cards,
        2 / opponents[-1].cards,
        stake / len(opponents) / 20 - 1,
        min(stock.blind, 31) / 15 - 1,
        stock.blind == 0,
        min(closest.turns, 16) / 8 - 1,
        min(closest.idle, 8) / 4 - 1,
        rules.decks - 1,
        rules.jokers / 4,
        rules.distinct_suits and rules.decks > 1,
        stock.jokers / 4,
        sum([opponent.jokers for opponent in opponents]),
        fewest == 4,
        fewest == 5,
        sum(sizes) / len(sizes) / 3 - 1.5,
        min(closest.takes, 6) / 3,
        min(closest.held_back, 3) / 2,
        closest.known.bit_count() / closest.cards,
        min(stake / max(standing.needs, 1), 1.5),
    ]
    setting.extend(standing.features)
    setting.extend(closing(turns_left, len(opponents) + 1))
    setting.append(payoff(worth_if(standing, standing.seat, max(stake, 1.0))))
    setting.append(payoff(worth_if(standing, standing.seat, max(stake / 2, 1.0))))
    setting.extend([fewest == 6, fewest == 7, fewest == 10, 2 / (1 + closest.turns)])
    setting.extend([shed / 5 - 1 for shed in last_shed_points(closest)])
    setting.append(closest.last_shed & partners(closest.shed ^ closest.last_shed) != 0)
    dearest = 15 if rules.jokers else 10
    most = worth_if(standing, standing.seat, dearest * sum(sizes) * (1.0 + rules.rummy_bonus))
    bounds = Bounds(turns_left, most, dearest * (sum(sizes) - fewest))
    draws = foresee(stock, hands, len(opponents) + 1, len(opponents))
    return RummyObservation(rules, hands, draws, stock.unseen, rival, standing, bounds, setting)


def before_drawing(observation: RummyObservation, stock: Stock, seats: int) -> RummyObservation:
    """The same observation for a seat that is about to draw the top card of the stock."""
    rules, hands, _, unseen, rival, standing, bounds, setting = observation
    next_card = 1 << stock.then[1] if len(stock.then) > 1 and not stock.blind else 0
    rival = Rival(rival.likely, rival.others, rival.shed, next_card)
    draws = foresee(stock, hands, seats, 0)
    return RummyObservation(rules, hands, draws, unseen, rival, standing, bounds, setting)


def describe(observation: RummyObservation, position: Position, discard: int) -> list[float]:
    """The network's inputs: after a discard, or before a draw if `discard` is 0."""
    rules = observation.rules
    dead = stuck(position.hand, position.openings, rules.starts, rules.distinct_suits)
    features = _as_it_stands(observation, position, dead)
    features.extend(_prospects(observation, position, dead))
    features.extend(_gifts(observation, position, discard & PACK))
    features.extend(_threat(observation, position.openings, discard))
    features.extend(observation.setting)
    features.extend(_at_risk(observation, position.hand, dead))
    features.extend(_from_rivals(observation, position, dead.cards))
    return features


def least_worth(observation: RummyObservation, hand: Bag) -> float:
    """A seat can always keep these cards, and then the worst is to be caught with them."""
    lost = (all_points(hand) + observation.bounds.bystanders) * (1 + observation.rules.rummy_bonus)
    return worth_if(observation.standing, observation.standing.rival, float(lost))


def _at_risk(observation: RummyObservation, hand: Bag, dead: Bag) -> list[float]:
    """What it would do to the game to be caught with the whole hand, or with its stuck cards."""
    standing = observation.standing
    return [
        payoff(worth_if(standing, standing.rival, float(all_points(hand)))),
        payoff(worth_if(standing, standing.rival, float(max(natural_points(dead), 1)))),
    ]


def _from_rivals(observation: RummyObservation, position: Position, dead: int) -> list[float]:
    """What the others' discards, and the melds that they hold back, may do for the stuck cards."""
    held, starts = observation.hands.any_opponent, observation.rules.starts
    wanted = outs(dead, starts) & observation.unseen
    on_set = on_run = needed = thrown = 0.0
    for number in each(dead):
        card = 1 << number
        on_set += _all_held(held, ranks(card) * ACES ^ card)
        higher, lower = up(card | up(card | up(card))), down(card | down(card | down(card)))
        on_run += _all_held(held, higher) * (card & starts != 0)
        on_run += _all_held(held, lower) * (down(down(card)) & starts != 0)
        needed += sum(appeal(card, held, starts))
    for number in each(wanted):
        useless = max(1 - 2 * sum(appeal(1 << number, held, starts)), 0.0)
        thrown += (held[number] + observation.draws.at_once[number]) * useless * points(1 << number)
    melded = position.hand.cards ^ dead
    near = up(up(in_runs(melded, starts))) | down(down(in_runs(melded, starts)))
    return [
        min(on_set * 4, 2.0),
        min(on_run * 4, 2.0),
        min(needed, 3.0),
        min(thrown / 6, 3.0),
        points(highest(dead)) / 5 - 1,
        points(highest(dead ^ highest(dead))) / 5 - 1,
        (dead & near).bit_count(),
        (dead & partners(observation.rival.shed)).bit_count() / 2,
        (melded & fitting(position.openings)).bit_count(),
    ]


def _all_held(held: list[float], cards: int) -> float:
    chance = 1.0
    for card in each(cards):
        chance *= held[card]
    return chance


def _to_meld(rules: HouseRules, hand: Bag, dead: Bag) -> int:
    """About how many melds the hand has yet to lay."""
    loose = unmelded(hand, rules.starts, rules.distinct_suits)
    return (size(hand) - size(loose)) // 3 + max(hand.jokers - dead.jokers, 0)


def _as_it_stands(observation: RummyObservation, position: Position, dead: Bag) -> list[float]:
    hand, rules = position.hand, observation.rules
    count = size(dead) - dead.jokers
    loose = unmelded(hand, rules.starts, rules.distinct_suits)
    melded, jokers_used = hand.cards ^ loose.cards, max(hand.jokers - dead.jokers, 0)
    to_meld = _to_meld(rules, hand, dead)
    runs = in_runs(melded, rules.starts)
    return [
        size(hand) / 3 - 2,
        count / 3 - 1,
        count == 0,
        count == 1,
        count == 2,
        count == 3,
        to_meld >= 1,
        to_meld >= 2,
        to_meld >= 3,
        max(size(loose) - size(dead) - 3 * jokers_used, 0) / 2,
        all_points(hand) / 20 - 1.5,
        natural_points(dead) / 15 - 1,
        position.opened,
        total(observation.hands.any_opponent, fitting(openings_on(melded, rules.starts))),
        hand.jokers,
        dead.jokers,
        dead.duplicates.bit_count(),
        (runs & ~up(runs)).bit_count(),
        ranks(melded ^ runs).bit_count(),
        size(hand) == 1,
        size(hand) == 2,
        size(hand) == 3,
        count == 4,
        min(all_points(hand) / observation.standing.rival_needs, 1.5),
    ]


def _prospects(observation: RummyObservation, position: Position, dead: Bag) -> list[float]:
    """Features for how much the next draw could improve the hand."""
    (hand, openings, _), rules, draws = position, observation.rules, observation.draws
    starts, count, value = rules.starts, size(dead) - dead.jokers, natural_points(dead)
    fits = fitting(lay_off(openings, hand.cards & ~dead.cards, starts)[1]) | fitting(openings)
    joins = outs(hand.cards, starts) | openings.swaps | JOKER
    if rules.decks > 1 and not rules.distinct_suits:
        joins |= twin_outs(hand)
    wanted, helped = (joins | fits) & draws.live & (observation.unseen | ~hand.cards), 0
    joins |= up(hand.cards) | down(hand.cards)
    melds = sheds = ready = relief = high = freed = 0.0
    melds_now = sheds_now = ready_now = gain_now = wild = 0.0
    to_meld = _to_meld(rules, hand, dead)
    out_now = out_soon = out_held = two_now = 0.0
    for number in each(wanted):
        card, left = 1 << number, dead
        if card & joins:  # Any other card is just laid off.
            left = stuck(with_cards(hand, card), openings, starts, rules.distinct_suits)
        gain = count - size(left) + left.jokers
        chance, now = draws.soon[number] * 10, draws.at_once[number] * 4
        helped |= dead.cards & ~left.cards
        wild += chance * (left.jokers > dead.jokers)
        if gain > 0:
            melds, melds_now = melds + chance * gain / 2, melds_now + now
            gain_now += now * gain / 8
            relief += chance * (value - natural_points(left)) / 15
            high += chance * points(card & PACK) / 10
            if card & fits:  # Whoever gets it lays it off, which opens the next place on that meld.
                freed += observation.hands.any_opponent[number] + chance
        elif gain == 0:
            sheds, sheds_now = sheds + chance, sheds_now + now
        if count - gain <= 1:
            ready, ready_now = ready + chance, ready_now + now
            if rules.multiple_melds or to_meld + (gain > 1 and not card & fits) <= 1:
                out_now, out_soon = out_now + now, out_soon + chance
                out_held += observation.hands.any_opponent[number % 52]
        two_now += now * (count - gain == 2)
    lonely, foreseen = dead.cards & ~helped, dead
    if draws.coming:
        all_drawn = with_cards(hand, draws.coming & ~hand.cards)
        foreseen = stuck(all_drawn, openings, starts, rules.distinct_suits)
    return [
        min(melds, 5.0),
        min(sheds, 5.0),
        min(ready, 5.0),
        min(relief, 5.0),
        min(high, 5.0),
        min(freed, 3.0),
        min(melds_now, 2.0),
        min(sheds_now, 2.0),
        min(ready_now, 2.0),
        lonely.bit_count() / 2 - 1,
        points(highest(lonely)) / 5 - 1,
        total(draws.soon, partners(lonely) & ~wanted) * 3,
        total(draws.soon, partners(dead.cards) & ~wanted) * 3,
        gain_now,
        min(wild, 3.0),
        (dead.cards & ~foreseen.cards).bit_count() / 2,
        (lonely & (up(fits) | down(fits))).bit_count(),
        (dead.cards & partners(fits & observation.unseen)).bit_count() / 2,
        min(total(observation.hands.any_opponent, outs(dead.cards, starts)), 3.0),
        (wanted & observation.unseen).bit_count() / 6,
        min(out_now, 2.0),
        min(out_soon, 5.0),
        min(out_held, 2.0),
        min(two_now, 2.0),
        count == 0 and to_meld <= 1,
    ]


def _gifts(observation: RummyObservation, position: Position, discard: int) -> list[float]:
    """What the table and the discard offer to the others."""
    hands, openings, shed = observation.hands, position.openings, observation.rival.shed
    fits = fitting(openings) & (observation.unseen | ~position.hand.cards)
    as_set, as_run = 0.0, 0.0
    if discard:
        as_set, as_run = appeal(discard, hands.next_rival, observation.rules.starts)
    return [
        total(hands.any_opponent, fits),
        total(hands.closest_rival, fits) * 2,
        min(total(observation.draws.soon, fits) * 5, 3.0),
        (fits & observation.unseen).bit_count() / 3,
        as_set * 3,
        as_run * 3,
        discard & fitting(openings) != 0,
        points(discard) / 10,
        (openings.swaps & observation.unseen).bit_count() / 3,
        ranks(discard) & ranks(shed) != 0,
        discard & (up(fits) | down(fits)) != 0,
        discard & outs(position.hand.cards, observation.rules.starts) != 0,
    ]


def _threat(observation: RummyObservation, openings: Openings, discard: int) -> list[float]:
    """How close the next player is to going out: now, by the discard, and by the stock."""
    rules, rival = observation.rules, observation.rival
    now = _cards_stuck(rules, rival, openings, 0)
    by_pile = _cards_stuck(rules, rival, openings, discard) if discard else now + 1
    by_stock = _cards_stuck(rules, rival, openings, rival.next_card) if rival.next_card else now + 1
    return [
        min(now, 8) / 4 - 1,
        now == 0,
        now == 1,
        (now + 1 - by_pile) / 2,
        by_pile <= 1,
        (now + 1 - by_stock) / 2,
        by_stock <= 1,
    ]


def _cards_stuck(rules: HouseRules, rival: Rival, openings: Openings, drawn: int) -> int:
    left = stuck(with_cards(rival.likely, drawn), openings, rules.starts, rules.distinct_suits)
    return size(left) - left.jokers + rival.others
