"""A tournament's standings: by points, then by the opponents' strength, then by game points."""

from collections import Counter
from fractions import Fraction

from ..pacing import paced
from .cross_table import CrossTable, as_number, ranks
from .events import Standing
from .state import Tournament


def cross_table(tournament: Tournament) -> CrossTable[str]:
    table: CrossTable[str] = CrossTable()
    for pairing in paced(tournament.pairings):
        if pairing.result:
            for player, points in zip(pairing.players, pairing.result.points, strict=True):
                table.add(player, set(pairing.players) - {player}, Fraction(points))
    return table


def standings(tournament: Tournament) -> list[Standing]:
    table, margins = cross_table(tournament), _margins(tournament)
    strength = table.buchholz if tournament.terms.format == "swiss" else table.sonneborn_berger
    merits = {
        player: (as_number(table.points(player)), as_number(strength(player)), margins[player])
        for player in paced(tournament.players)
    }
    return [
        Standing(rank, each, merits[each][0], merits[each][1:], not tournament.is_active(each))
        for each, rank in ranks(merits).items()
    ]


def _margins(tournament: Tournament) -> Counter[str]:
    margins: Counter[str] = Counter()
    for pairing in tournament.pairings:
        if pairing.result and pairing.result.margin:
            first, second = pairing.players
            margins[first] += pairing.result.margin
            margins[second] -= pairing.result.margin
    return margins
