"""What the better move really gains over a mistake or a blunder, when `expert` takes the seat over.

Both moves meet the hidden cards of the game itself. A verdict saw none of them, so they are a fair
draw from the cards that fit what its seat saw, the others' choices included.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, product
from statistics import fmean
from typing import NamedTuple

from benchmarks.review_checks import mean_by_game
from benchmarks.review_games import (
    LENGTHS,
    Fixture,
    fixtures,
    move,
    played,
    saved,
    verdicts_in,
)
from rommi.domain import Table
from rommi.domain.game import Json, parse_move
from rommi.domain.review.chances import Chances
from rommi.domain.review.judge import Judge, is_close_draw
from rommi.domain.review.position import Position

CLOSE = CLOSE_DRAWS, CLOSE_DISCARDS = "close draws", "close discards"
KNOCKS = "knocks"
LINEUPS = [["greedy"], ["greedy", "expert"], ["greedy"], ["careless", "greedy"]]
ERRORS_A_GAME = 12  # So that no long game counts for much.


class Playout(NamedTuple):
    fixture: Fixture
    kind: str
    topic: str
    claimed: float
    gained: float


def playouts(positions: int, kinds: Sequence[str]) -> None:
    """The opponents play on as they did."""
    print_gains(playouts_of(positions, kinds, "check"))


def takeovers(positions: int, kinds: Sequence[str]) -> None:
    """`expert` takes over the opponents' hands too."""
    print_gains(playouts_of(positions, kinds, "check", take_over=True))


def playouts_of(
    positions: int, kinds: Sequence[str], purpose: str, *, take_over: bool = False
) -> Iterator[Playout]:
    for kind, length in product(kinds, LENGTHS):
        for fixture, verdict in islice(_errors(kind, length, purpose), positions):
            yield _playout(kind, fixture, verdict, take_over)


def print_gains(results: Iterable[Playout]) -> None:
    groups = defaultdict(list)
    for each in results:
        length, kind, topic = each.fixture.length, each.kind, each.topic
        for group in (length, kind, topic, f"{length}, {kind}", f"{kind}, {topic}", "all"):
            groups[group].append(each)
        if topic == KNOCKS:
            groups[f"{length}, {topic}"].append(each)
    for group, members in sorted(groups.items()):
        claimed = fmean(each.claimed for each in members)
        gained = mean_by_game((each.fixture, each.gained) for each in members)
        print(f"{group}: {len(members)} positions, claimed {claimed:.2%}, gained {gained}")


def _errors(kind: str, length: str, purpose: str) -> Iterator[tuple[Fixture, Json]]:
    for fixture in fixtures(kind, 10_000, purpose, LINEUPS, length):
        errors = [each for each in verdicts_in(fixture) if each["grade"] in ("mistake", "blunder")]
        yield from ((fixture, each) for each in errors[:: 1 + len(errors) // ERRORS_A_GAME])


def _playout(kind: str, fixture: Fixture, verdict: Json, take_over: bool) -> Playout:
    seq, seat, lines = verdict["seq"], verdict["seat"], verdict["lines"]
    bots = ["expert" if take_over or at == seat else bot for at, bot in enumerate(fixture.bots)]
    topic = _topic(played(fixture).at(seq - 1), lines)
    return Playout(fixture, kind, topic, verdict["loss"], _gain(fixture, seq, lines, bots))


@saved()
def _gain(fixture: Fixture, seq: int, lines: list[list[Json]], bots: list[str]) -> float:
    """What the first line gains over the second, by the scores once these bots end the deal."""
    start = played(fixture).at(seq - 1)
    chances, results = Chances(start.state), []
    for line in lines:
        table = start.copy()
        for each in line:
            table.play(each)
        while not table.finished and table.state.current_deal.first_seq < seq:
            move(table, bots[table.turn])
        results.append(chances.after_deal(table.scores)[start.turn])
    return results[0] - results[1]


def _topic(start: Table, lines: list[list[Json]]) -> str:
    kinds = {each["type"] for line in lines for each in line}
    if "knock" in kinds:
        return KNOCKS
    if "drop" in kinds:
        return "drops"
    judge = Judge(Position(start.state, start.events(start.turn)), Chances(start.state))
    best, played = (parse_move(line[0]) for line in lines)
    if kinds <= {"draw", "pass"}:
        return CLOSE_DRAWS if is_close_draw(best, played, judge.lines_after(best)) else "draws"
    if kinds == {"discard"}:
        both = (judge.line([discard], start.state) for discard in (best, played))
        return CLOSE_DISCARDS if judge.expert.is_close_call(*both) else "melds"
    return "melds"
