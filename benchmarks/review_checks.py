"""Whether reviews tell the truth. Each check prints its figures; `±` is one standard error."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from math import sqrt
from random import Random
from statistics import fmean, stdev

from benchmarks.review_games import TABLES, Fixture, deals_of, fixtures, move, played, saved
from rommi.domain.game import Game, Json, variant_named
from rommi.domain.review.chances import Chances
from rommi.domain.review.decisions import decisions
from rommi.domain.review.luck import luck_of, rank_of, ranks_of

Scores = tuple[int, ...]

BOTS = ("expert", "greedy", "random")
OF_REVIEWS = "domain/review/*.py", "domain/review/*.json"


@saved(*OF_REVIEWS)
def verdicts_in(fixture: Fixture) -> list[Json]:
    return list(decisions(played(fixture).log))


def ordering(games: int) -> None:
    """Each pair of bots plays as many games."""
    losses, wins = defaultdict(list), defaultdict(list)
    for kind in TABLES:
        for fixture in _round_robin(kind, games):
            verdicts, winners = verdicts_in(fixture), played(fixture).winners
            for seat, bot in enumerate(fixture.bots):
                own = [each["loss"] for each in verdicts if each["seat"] == seat]
                losses[kind, bot].append(100 * fmean(own or [0]))
                wins[kind, bot].append(seat in winners)
    for group in sorted(losses):
        print(*group, f"wins {fmean(wins[group]):.0%}, mean loss {_mean(losses[group])} %")


def playouts(positions: int, *, afresh: bool = True) -> None:
    """From mistakes and blunders, `expert` plays on after each move, with the same hidden cards."""
    claimed, gains = defaultdict(list), defaultdict(list)
    for kind in TABLES:
        for fixture, verdict in islice(_errors(kind), positions):
            gain, bot = _gain(fixture, verdict, afresh), fixture.bots[verdict["seat"]]
            for group in ("all", f"all {verdict['grade']}s", kind, f"{kind}, by {bot}"):
                claimed[group].append(100 * verdict["loss"])
                gains[group].append(100 * gain)
    for group in sorted(gains):
        figures = f"claimed {fmean(claimed[group]):.2f} %, gained {_mean(gains[group])} %"
        print(f"{group}: {len(gains[group])} positions, {figures}")


def playouts_as_dealt(positions: int) -> None:
    """A fresh deal gives the others a random hand, where they really had one that they built."""
    playouts(positions, afresh=False)


def calibration(games: int) -> None:
    """Every seat at every point of the curve. Errors allow for a game's points going together."""
    groups = defaultdict(list)
    for kind in TABLES:
        for fixture in fixtures(kind, games, "check"):
            forecasts = list(_forecasts(fixture))
            for group in ("all", kind, "by " + " and ".join(sorted(set(fixture.bots)))):
                groups[group].append(forecasts)
    for group, by_game in sorted(groups.items()):
        print(f"{group}: {len(by_game)} games")
        for tenth in range(1, 10):
            print(f"  {_bin(by_game, tenth / 10)}")


def luck(games: int) -> None:
    """Seat 0's luck in the games of `calibration`, and with packs that are stacked for it."""
    logs = (played(each).log for kind in TABLES for each in fixtures(kind, games, "check"))
    fair = sorted(luck_of(ranks_of(log, 0)) for log in logs)
    tenths, count = Counter(min(int(each * 10), 9) for each in fair), len(fair)
    gap = max(max(share - n / count, (n + 1) / count - share) for n, share in enumerate(fair))
    print(f"{count} fair games, by tenths: {[tenths[tenth] for tenth in range(10)]}")
    print(
        f"Kolmogorov-Smirnov distance {gap:.3f}; 95% of uniform samples: {1.36 / sqrt(count):.3f}"
    )
    for deals in (1, 5, 20):
        stacked = [luck_of([*_stacked(kind, deals, seed)]) for kind in TABLES for seed in range(30)]
        print(f"{deals} stacked deals: {fmean(each > 0.99 for each in stacked):.0%} are over 0.99")


def _round_robin(kind: str, games: int) -> list[Fixture]:
    return fixtures(kind, games, "order", [[*pair] for pair in combinations(BOTS, 2)])


def _errors(kind: str) -> Iterator[tuple[Fixture, Json]]:
    for fixture in _round_robin(kind, 10_000):
        errors = [each for each in verdicts_in(fixture) if each["grade"] in ("mistake", "blunder")]
        yield from ((fixture, each) for each in errors)


def _gain(fixture: Fixture, verdict: Json, afresh: bool) -> float:
    """What the better move gains in the chance of winning, going by the scores after the deal."""
    seat, seq = verdict["seat"], verdict["seq"]
    lines = [[verdict[line], *verdict[f"{line}_after"]] for line in ("best", "played")]
    game, scores = _played_on(fixture, seq, lines, afresh)
    better, worse = (Chances(game).after_deal(each)[seat] for each in scores)
    return better - worse


@saved()
def _played_on(
    fixture: Fixture, seq: int, lines: list[list[Json]], afresh: bool
) -> tuple[Game, list[Scores]]:
    """The position, and the scores that each line leads to."""
    position, scores = played(fixture).at(seq - 1), []
    start = position.redeal(position.turn, seed=f"{fixture.seed} {seq}") if afresh else position
    for line in lines:
        table = start.copy()
        for each in line:
            table.play(each)
        while not table.finished and table.state.current_deal.first_seq < seq:
            move(table, "expert")
        scores.append(table.scores)
    return start.state, scores


def _forecasts(fixture: Fixture) -> Iterator[tuple[float, float]]:
    winners = played(fixture).winners
    for game, points, _ in deals_of(fixture):
        chances = Chances(game)
        for worths in points:
            for seat, chance in enumerate(chances.given(worths)):
                yield chance, (seat in winners) / len(winners)


def _bin(by_game: list[list[tuple[float, float]]], middle: float) -> str:
    games = [[pair for pair in game if abs(pair[0] - middle) < 0.05] for game in by_game]
    if not (pairs := [pair for game in games for pair in game]):
        return f"given about {middle:.0%}: no position"
    given, won = map(fmean, zip(*pairs, strict=True))
    error = sqrt(sum(sum(result - won for _, result in game) ** 2 for game in games)) / len(pairs)
    return f"given {given:.1%}: won {won:.1%} ± {error:.1%} of {len(pairs):,}"


def _stacked(kind: str, deals: int, seed: int) -> Iterator[float]:
    """Each hand has one set of three put into it."""
    name, (seats, *_) = TABLES[kind]
    variant, rng = variant_named(name, {}), Random(f"{deals} {seed}")
    for _ in range(deals):
        planted = rng.sample(variant.pack()[rng.randrange(13) :: 13], 3)
        rest = [card for card in variant.pack() if card not in planted]
        hand = planted + rng.sample(rest, variant.hand_size(seats) - 3)
        yield rank_of(variant, tuple(sorted(hand)))


def _mean(values: Sequence[float]) -> str:
    error = stdev(values) / sqrt(len(values)) if len(values) > 1 else 0
    return f"{fmean(values):.2f} ± {error:.2f}"
