"""Pairing a round of a Swiss, as the cheapest perfect matching of those who have not met."""

import hmac
from collections import Counter
from itertools import combinations

from .standings import cross_table
from .state import Tournament

BYE = ""
SEAT_LIMIT = 2  # A player has one seat this much more often at most, unless there is no other way.

# A cost is one number with a digit for each concern. No sum over a round carries into the next.
_BITS = {"seat_limit": 8, "bye": 8, "points": 20, "seats": 8, "lot": 72}
_LOT_BYTES = 8
_MAX_COST = 1 << sum(_BITS.values())


def swiss_round(tournament: Tournament) -> list[tuple[str, ...]] | None:
    """The tables, the leaders' first and a bye last. None if it takes a repeat or a second bye."""
    import rustworkx  # Only a process that pairs needs it.

    draw = _Draw(tournament)
    players = [*tournament.active, BYE] if len(tournament.active) % 2 else tournament.active
    graph: rustworkx.PyGraph[str, int] = rustworkx.PyGraph()
    graph.add_nodes_from(players)
    for (first, one), (second, other) in combinations(enumerate(players), 2):
        if frozenset({one, other} - {BYE}) not in draw.met:
            graph.add_edge(first, second, _MAX_COST - draw.cost(one, other))
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    if 2 * len(matching) < len(players):
        return None
    return sorted((draw.seated(players[a], players[b]) for a, b in matching), key=draw.order)


class _Draw:
    """What the earlier rounds mean for this one."""

    def __init__(self, tournament: Tournament) -> None:
        self.met = {frozenset(pairing.players) for pairing in tournament.pairings}
        table = cross_table(tournament)
        self._halves = {each: int(2 * table.points(each)) for each in tournament.active}
        self._seed, self._round = tournament.created.seed, tournament.paired + 1
        self._lead: Counter[str] = Counter()  # How much more often they had seat 0 than seat 1.
        self._last_seat: dict[str, int] = {}
        for pairing in (each for each in tournament.pairings if each.game):
            for seat, player in enumerate(pairing.players):
                self._lead[player] += -1 if seat else 1
                self._last_seat[player] = seat

    def cost(self, one: str, other: str) -> int:
        """The lots make one matching the cheapest, so every correct solver finds the same."""
        digits = {"lot": self._lot(one, other)}
        if other == BYE:
            digits["bye"] = self._halves[one]
        else:
            leads = self._lead[one], self._lead[other]
            want_one_seat = leads[0] * leads[1] > 0
            digits["seat_limit"] = want_one_seat and min(map(abs, leads)) >= SEAT_LIMIT
            digits["points"] = (self._halves[one] - self._halves[other]) ** 2
            digits["seats"] = want_one_seat
        cost = 0
        for concern, bits in _BITS.items():
            cost = (cost << bits) + digits.get(concern, 0)
        return cost

    def seated(self, *players: str) -> tuple[str, ...]:
        """Seat 0 is for the one who had it less often, then less lately, and then goes by lot."""

        def claim(player: str) -> tuple[int, int, int]:
            return self._lead[player], -self._last_seat.get(player, 0), self._lot(player)

        return tuple(sorted(set(players) - {BYE}, key=claim))

    def order(self, table: tuple[str, ...]) -> tuple[int, int, tuple[str, ...]]:
        return -len(table), -sum(self._halves[player] for player in table), table

    def _lot(self, *players: str) -> int:
        label = f"lot:{self._round}:{':'.join(sorted(players))}"
        return int.from_bytes(hmac.digest(self._seed, label.encode(), "sha256")[:_LOT_BYTES])
