"""Finding, for each card that a hidden hand has shown, a face-down place where it could have lain.

Mostly a card can have come from one pile only. With two packs and a reshuffle, its duplicate may
lie in another, and choosing between them too early can leave no place for a later sighting. So the
certain cards are placed first, and a local search (min-conflicts) places the rest. A solution
always exists, because the true deal is one.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ..game.cards import Card

_NOISE = 0.1  # How often the search takes a worse place, so that it cannot cycle for ever.


class Place(NamedTuple):
    """A position in a face-down pile: the pack, or a later stock."""

    pile: int
    position: int


class Sighting(NamedTuple):
    """A card that a seat has shown, and the places that it had drawn from by then, in order."""

    card: Card
    places: tuple[Place, ...]


def explain(
    sightings: Sequence[Sighting], unseen: Sequence[Counter[Card]], rng: random.Random
) -> dict[Place, Card]:
    """A different place for each sighting. `unseen` has the unseen cards of each pile."""
    settled: dict[Place, Card] = {}
    left = [pile.copy() for pile in unseen]

    def narrowed(sighting: Sighting) -> Sighting:
        card, places = sighting
        return Sighting(
            card, tuple([p for p in places if p not in settled and left[p.pile].get(card)])
        )

    while True:
        doubtful = []
        for card, places in map(narrowed, sightings):
            if places[0].pile == places[-1].pile:
                settled[places[-1]] = card  # Leaves the earlier places to earlier sightings.
                left[places[-1].pile][card] -= 1
            else:
                doubtful.append(Sighting(card, places))
        if len(doubtful) == len(sightings):
            return settled | _local_search(doubtful, left, rng)
        sightings = doubtful


def _local_search(
    waiting: list[Sighting], unseen: Sequence[Counter[Card]], rng: random.Random
) -> dict[Place, Card]:
    placed: dict[Place, Sighting] = {}
    copies: defaultdict[tuple[int, Card], list[Place]] = defaultdict(list)

    def used_up(pile: int, card: Card) -> bool:
        return len(copies[pile, card]) == unseen[pile][card]

    def evict(place: Place) -> None:
        waiting.append(placed.pop(place))
        copies[place.pile, waiting[-1].card].remove(place)

    while waiting:
        card, places = sighting = waiting.pop(rng.randrange(len(waiting)))
        costs = [(place in placed) + used_up(place.pile, card) for place in places]
        affordable = 2 if min(costs) and rng.random() < _NOISE else min(costs)
        place = rng.choice([p for p, cost in zip(places, costs, strict=True) if cost <= affordable])
        if place in placed:
            evict(place)
        if used_up(place.pile, card):
            evict(rng.choice(copies[place.pile, card]))
        placed[place] = sighting
        copies[place.pile, card].append(place)
    return {place: sighting.card for place, sighting in placed.items()}
