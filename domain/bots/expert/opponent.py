"""Estimates an opponent's hand from their moves."""

from dataclasses import dataclass
from math import exp

from .masks import ACES, PACK, SUIT, down, each, in_runs, outs, points, ranks, ranks_held_thrice, up

# A clue has one weight at the first turn, and another from this turn on.
SETTLED_AFTER = 7


@dataclass
class Opponent:
    cards: int = 0  # How many; the next six are masks.
    known: int = 0
    shed: int = 0
    declined: int = 0
    last_shed: int = 0
    shed_before: int = 0
    not_laid_off: int = 0  # What fitted on the table when their last turn ended.
    turns: int = 0
    takes: int = 0
    idle: int = 0  # Turns since they last took a discard or put a card on the table.


def note_draw(opponent: Opponent, top: int, took: bool) -> None:
    if took:
        opponent.known |= top
        opponent.takes += 1
        opponent.idle = 0
    else:
        opponent.declined |= top


def note_played(opponent: Opponent, cards: int) -> None:
    opponent.known &= ~cards
    opponent.idle = 0


def note_discard(opponent: Opponent, card: int, fits: int) -> None:
    opponent.known &= ~card
    opponent.shed |= card
    opponent.shed_before, opponent.last_shed = opponent.last_shed, card
    opponent.not_laid_off = fits
    opponent.turns += 1
    opponent.idle += 1


def clues(opponent: Opponent, unseen: int, starts: int) -> list[int]:
    """Kinds of card that the opponent holds more often, or less often, than others."""
    known, shed, declined = opponent.known, opponent.shed, opponent.declined
    in_set = ranks_held_thrice(unseen | known) * ACES
    in_run = in_runs(unseen | known, starts)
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
    ]


def holdings(
    opponent: Opponent, unseen: int, duplicates: int, starts: int, weights: list[list[float]]
) -> list[float]:
    """By card, the chance that the opponent holds it. `duplicates` have both copies unseen."""
    evidence = [0.0] * 52
    late = min(opponent.turns / SETTLED_AFTER, 1.0)
    for number, clue in enumerate(clues(opponent, unseen, starts)):
        weight = weights[0][number] * (1 - late) + weights[1][number] * late
        for card in each(clue & unseen):
            evidence[card] += weight
    candidates = each(unseen) + each(duplicates)
    odds = [exp(evidence[card]) for card in candidates]
    scale = _scale(odds, opponent.cards - opponent.known.bit_count())
    held = [0.0] * 52
    for number, card in enumerate(candidates):
        held[card] += scale * odds[number] / (1 + scale * odds[number])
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


def _scale(odds: list[float], hidden: int) -> float:
    """The factor on all odds under which about `hidden` of the cards are held."""
    if hidden <= 0 or not odds:
        return 0.0
    if hidden >= len(odds):
        return 1e6
    scale = hidden / sum(odds)
    for _ in range(3):
        held = sum([scale * one / (1 + scale * one) for one in odds])
        scale *= hidden / held * (len(odds) - held) / (len(odds) - hidden)
    return scale
