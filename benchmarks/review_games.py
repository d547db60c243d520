"""The games on which reviews are fitted and checked.

Whatever is slow is saved as it is made, so a run can be stopped and resumed, and the checks share
their games. What is saved is not used after a change to the code or numbers that made it.
"""

import hashlib
import pickle
from collections.abc import Callable, Sequence
from functools import wraps
from itertools import combinations, groupby
from pathlib import Path
from random import Random
from typing import Any, NamedTuple, ParamSpec, TypeVar

from rommi.domain import Table
from rommi.domain.bots import BOTS
from rommi.domain.game import Game, Json
from rommi.domain.review.curve import points
from rommi.domain.review.decisions import verdicts
from rommi.domain.whole_file import atomic_write

ROOT = Path(__file__).parent.parent
SAVED = ROOT / "build" / "review"

# By kind of table: its variant, and the numbers of seats that its games have in turn.
TABLES = {
    "gin": ("gin", [2]),
    "two_player": ("rummy", [2]),
    "multiplayer": ("rummy", [4, 3, 4, 6, 4]),
    "rummy500": ("rummy500", [2]),
    "romme": ("romme", [2]),
    "indian": ("indian", [2]),
}
LENGTHS = {
    "one deal": {"deals": 1},
    "three deals": {"deals": 3},
    "to 25": {"target_score": 25},
    "default": {},
}
# Who plays, in turn. Games of `greedy` cost a tenth as much as those of `expert`.
LINEUPS = [["expert"], ["greedy"], ["greedy"], ["expert", "greedy"], ["greedy"], ["greedy"]]

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def saved(*sources: str) -> Callable[[Callable[Arguments, Result]], Callable[Arguments, Result]]:
    """Keep a function's results for as long as the files that match `sources` stay the same."""
    patterns = ("domain/bots/**/*.py", "domain/bots/**/*.json", *sources)
    paths = sorted(path for pattern in patterns for path in ROOT.glob(pattern))
    digest = hashlib.sha256(b"".join(map(Path.read_bytes, paths))).hexdigest()[:12]

    def decorate(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
        @wraps(function)
        def recalled(*arguments: Any) -> Any:
            name = hashlib.sha256(repr(arguments).encode()).hexdigest()[:20]
            path = SAVED / f"{function.__name__}-{digest}" / name
            if not path.exists():
                path.parent.mkdir(parents=True, exist_ok=True)
                with atomic_write(path, "benchmark") as file:
                    pickle.dump(function(*arguments), file)
            return pickle.loads(path.read_bytes())

        return recalled

    return decorate


class Fixture(NamedTuple):
    variant: str
    bots: tuple[str, ...]
    seed: str
    length: str


def fixtures(
    kind: str,
    count: int,
    purpose: str,
    lineups: Sequence[list[str]] = LINEUPS,
    length: str = "default",
) -> list[Fixture]:
    """Games under the default rules. Each `purpose` has shuffles of its own."""
    variant, sizes = TABLES[kind]
    made = []
    for number in range(count):
        lineup, seats = lineups[number % len(lineups)], sizes[number % len(sizes)]
        bots = tuple(lineup[seat % len(lineup)] for seat in range(seats))
        made.append(Fixture(variant, bots, f"{purpose} {kind} {length} {number}", length))
    return made


def pairings(kind: str, count: int, purpose: str) -> list[Fixture]:
    """In turn for each pair of bots, the better has one seat and the worse all the others."""
    pairs = combinations(("expert", "greedy", "random"), 2)
    return fixtures(kind, count, f"{purpose} pairs", [[one] + [other] * 5 for one, other in pairs])


def move(table: Table, bot: str) -> None:
    """`careless` stands for a learner: it is `greedy`, but makes one move in four at random."""
    if bot == "careless":
        bot = (
            "random"
            if Random(f"{table.version} {table.hand(table.turn)}").random() < 0.25
            else "greedy"
        )
    table.play(BOTS[bot].choose(table.view(table.turn), table.events(table.turn)))


def play(fixture: Fixture) -> Table:
    table = Table(fixture.variant, len(fixture.bots), LENGTHS[fixture.length], seed=fixture.seed)
    while not table.finished:
        move(table, fixture.bots[table.turn])
    return table


played = saved()(play)


@saved("domain/review/*.py", "domain/review/expert/*.py", "domain/review/*.json")
def verdicts_in(fixture: Fixture) -> list[Json]:
    return [
        {
            "seq": game.version + 1,
            "seat": game.turn,
            "lines": [[each.body() for each in line] for line in (better, chosen)],
            "loss": loss,
            "grade": grade,
        }
        for ((game, _), chosen, better, loss), grade in verdicts(played(fixture).log)
    ]


@saved("domain/review/*.py", "domain/review/expert/*.py")
def deals_of(fixture: Fixture) -> list[tuple[Game, list[Sequence[float | None]]]]:
    """Each deal's start, and the seats' own chances at each point of its curve."""
    deals = groupby(points(played(fixture).log), lambda point: point.game.current_deal.number)
    columns = (zip(*in_deal, strict=True) for _, in_deal in deals)
    return [(games[0], list(own)) for games, _, own in columns]
