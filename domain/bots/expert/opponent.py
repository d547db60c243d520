"""Estimates an opponent's hand from their moves."""

from dataclasses import dataclass
from math import exp

from .bags import JOKER, Bag
from .masks import (
    ACES,
    PACK,
    SUIT,
    down,
    each,
    in_runs,
    outs,
    points,
    ranks,
    ranks_held_thrice,
    ranks_held_twice,
    up,
)

# A clue has one weight at the first turn, and another from this turn on.
SETTLED_AFTER = 7


@dataclass
class Opponent:
    cards: int = 0  # How many; the next seven are masks.
    known: int = 0
    shed: int = 0
    declined: int = 0
    last_shed: int = 0
    shed_before: int = 0
    shed_early: int = 0
    not_laid_off: int = 0  # What fitted on the table when their last turn ended.
    jokers: int = 0  # How many they are known to hold.
    turns: int = 0
    takes: int = 0
    idle: int = 0  # Turns since they last took a discard or put a card on the table.
    taken: int = 0  # The card that they took from the pile in this turn, while they hold it.
    held_back: int = 0  # Turns that they ended with such a card in hand.


def note_draw(opponent: Opponent, top: int, took: bool) -> None:
    if took:
        note_gained(opponent, top)
        opponent.taken = top
        opponent.takes += 1
        opponent.idle = 0
    else:
        opponent.declined |= top & PACK


def note_gained(opponent: Opponent, card: int) -> None:
    opponent.known |= card & PACK
    opponent.jokers += card == JOKER


def note_played(opponent: Opponent, played: Bag) -> None:
    opponent.known &= ~played.cards
    opponent.jokers = max(opponent.jokers - played.jokers, 0)
    opponent.taken &= ~played.cards
    opponent.idle = 0


def note_discard(opponent: Opponent, card: int, fits: int) -> None:
    if card == JOKER:
        opponent.jokers, card = max(opponent.jokers - 1, 0), 0
    opponent.known &= ~card
    opponent.shed |= card
    opponent.shed_before, opponent.last_shed = opponent.last_shed, card
    if opponent.turns < 3:
        opponent.shed_early |= card
    opponent.not_laid_off = fits
    opponent.held_back += opponent.taken & PACK != 0
    opponent.taken = 0
    opponent.turns += 1
    opponent.idle += 1


def lateness(opponent: Opponent) -> float:
    return min(opponent.turns / SETTLED_AFTER, 1.0)


def clues(opponent: Opponent, unseen: int, starts: int) -> list[int]:
    """Kinds of card that the opponent holds more often, or less often, than others."""
    known, shed, declined = opponent.known, opponent.shed, opponent.declined
    live = unseen | known
    in_set, in_run = ranks_held_thrice(live) * ACES, in_runs(live, starts)
    unexplained = known & ~(up(known) | down(known) | ranks_held_twice(known) * ACES)
    shed_ranks = ranks(shed)
    above_last = _above(opponent.last_shed)
    above_lowest = _above(shed_ranks & -shed_ranks)
    return [
        0b11 * ACES,
        0b1111 * ACES,
        0b111111 * ACES,
        0b111111111 * ACES,
        ACES << 12,
        above_last,
        above_last & _above(opponent.shed_before),
        above_lowest,
        above_lowest & ~in_set,
        above_lowest & ~in_run,
        above_lowest & ~in_set & ~in_run,
        in_set,
        in_run,
        shed_ranks * ACES,
        up(shed) | down(shed),
        up(up(shed)) | down(down(shed)),
        ranks(declined) * ACES,
        up(declined) | down(declined),
        ranks(known) * ACES & in_set,
        (up(known) | down(known)) & in_run,
        (up(up(known)) | down(down(known))) & in_run,
        ranks(known & ~in_run) * ACES,
        outs(known, starts),
        opponent.not_laid_off,
        shed,
        ranks(opponent.shed_early) * ACES,
        up(opponent.shed_early) | down(opponent.shed_early),
        ranks(opponent.last_shed) * ACES,
        up(opponent.last_shed) | down(opponent.last_shed),
        ranks_held_twice(shed | declined) * ACES,
        (up(known & ~in_set) | down(known & ~in_set)) & in_run,
        up(live) & down(live) & in_run,
        ranks(unexplained) * ACES & in_set,
        (up(unexplained) | down(unexplained)) & in_run,
    ]


def holdings(
    opponent: Opponent, unseen: int, duplicates: int, starts: int, weights: list[list[float]]
) -> list[float]:
    """By card, the chance that the opponent holds it. `duplicates` have both copies unseen."""
    evidence, late = [0.0] * 52, lateness(opponent)
    for number, clue in enumerate(clues(opponent, unseen, starts)):
        weight = weights[0][number] * (1 - late) + weights[1][number] * late
        for card in each(clue & unseen):
            evidence[card] += weight
    odds, copies = [0.0] * 52, [0] * 52
    for card in each(unseen):
        odds[card], copies[card] = exp(evidence[card]), 1 + (duplicates >> card & 1)
    hidden = opponent.cards - opponent.known.bit_count() - opponent.jokers
    scale = _scale(odds, copies, unseen, hidden)
    held = [0.0] * 52
    for card in each(unseen):
        held[card] = copies[card] * scale * odds[card] / (1 + scale * odds[card])
    for card in each(opponent.known):
        held[card] = 1.0
    return held


def last_shed_points(opponent: Opponent) -> tuple[int, int, int]:
    """The values of the last two discards and of the lowest; ten where there was none."""
    shed_ranks = ranks(opponent.shed)
    lowest = shed_ranks & -shed_ranks
    return (
        points(opponent.last_shed) or 10,
        points(opponent.shed_before) or 10,
        points(lowest) or 10,
    )


def _above(card: int) -> int:
    return (-2 * ranks(card) & SUIT) * ACES & PACK


def _scale(odds: list[float], copies: list[int], unseen: int, hidden: int) -> float:
    """The factor on all odds under which about `hidden` of the unseen cards are held."""
    count = sum(copies)
    if hidden <= 0 or not unseen:
        return 0.0
    if hidden >= count:
        return 1e6
    scale = hidden / sum(odds) * unseen.bit_count() / count
    for _ in range(3):
        held = 0.0
        for card in each(unseen):
            held += copies[card] * scale * odds[card] / (1 + scale * odds[card])
        scale *= hidden / held * (count - held) / (count - hidden)
    return scale
