"""Everybody meets everybody once, on a server and in the arena."""

from collections.abc import Sequence
from typing import TypeVar

Player = TypeVar("Player")


def round_robin(players: Sequence[Player]) -> list[list[tuple[Player, ...]]]:
    """The Berger tables: for each round, who meets whom, by seat. One who sits out stands alone.

    Nobody has one seat more than once more often than the other.
    """
    circle = len(players) - 1 + len(players) % 2
    rounds = []
    for number in range(circle):
        pivot = number * (circle + 1) // 2 % circle
        places = [((pivot + n) % circle, (pivot - n) % circle) for n in range(1, circle // 2 + 1)]
        places.append((circle, pivot) if number % 2 else (pivot, circle))
        rounds.append([tuple([players[n] for n in pair if n < len(players)]) for pair in places])
    return rounds
