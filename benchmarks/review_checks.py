"""Whether reviews tell the truth. Each check prints its figures; `±` is one standard error."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import sqrt
from random import Random
from statistics import fmean

from benchmarks.review_games import (
    TABLES,
    Fixture,
    deals_of,
    fixtures,
    pairings,
    played,
    verdicts_in,
)
from rommi.domain.game import variant_named
from rommi.domain.review.chances import Chances, Fit
from rommi.domain.review.luck import luck_of, rank_of, ranks_of


def ordering(games: int, kinds: Sequence[str]) -> None:
    """A win says less at a table of more than two, so there it takes four times the games."""
    losses, wins = defaultdict(list), defaultdict(list)
    for kind in kinds:
        for fixture in pairings(kind, games * (4 if kind == "multiplayer" else 1), "check"):
            verdicts, winners = verdicts_in(fixture), played(fixture).winners
            for seat, bot in enumerate(fixture.bots):
                group = f"{kind}, {' against '.join(fixture.bots[:2])}: {bot}"
                own = [each["loss"] for each in verdicts if each["seat"] == seat]
                losses[group].append((fixture, fmean(own or [0])))
                wins[group].append((fixture, float(seat in winners)))
    for group in losses:
        print(f"{group} wins {mean_by_game(wins[group])}, mean loss {mean_by_game(losses[group])}")


def calibration(games: int, kinds: Sequence[str]) -> None:
    """Every seat at every point of the curve, by the nearest tenth of its chance."""
    groups = defaultdict(list)
    for kind in kinds:
        for fixture in fixtures(kind, games, "check"):
            bots = "by " + " and ".join(sorted(set(fixture.bots)))
            for chance, result in forecasts(fixture):
                for group in ("all", kind, bots):
                    groups[group, round(chance, 1)].append((chance, (fixture, result)))
    for (group, _), members in sorted(groups.items()):
        chances, results = zip(*members, strict=True)
        print(
            f"{group}: given {fmean(chances):.1%}, won {mean_by_game(results)} of {len(chances):,}"
        )


def luck(games: int, kinds: Sequence[str]) -> None:
    """Seat 0's luck in the games of `calibration`, and with packs that are stacked for it."""
    logs = (played(each).log for kind in kinds for each in fixtures(kind, games, "check"))
    fair = sorted(luck_of(ranks_of(log, 0)) for log in logs)
    tenths, count = Counter(min(int(each * 10), 9) for each in fair), len(fair)
    gap = max(max(share - n / count, (n + 1) / count - share) for n, share in enumerate(fair))
    print(f"{count} fair games, by tenths: {[tenths[tenth] for tenth in range(10)]}")
    print(
        f"Kolmogorov-Smirnov distance {gap:.3f}; 95% of uniform samples: {1.36 / sqrt(count):.3f}"
    )
    for deals in (1, 5, 20):
        stacked = [luck_of([*_stacked(kind, deals, seed)]) for kind in kinds for seed in range(30)]
        print(f"{deals} stacked deals: {fmean(each > 0.99 for each in stacked):.0%} are over 0.99")


def mean_by_game(values: Iterable[tuple[Fixture, float]]) -> str:
    """Its error allows for the values of one game going together."""
    games = defaultdict(list)
    for fixture, value in values:
        games[fixture].append(value)
    count = sum(map(len, games.values()))
    mean = sum(map(sum, games.values())) / count
    error = sqrt(sum((sum(game) - mean * len(game)) ** 2 for game in games.values())) / count
    return f"{100 * mean:.2f} ± {error:.2%}"


def forecasts(fixture: Fixture, fit: Fit | None = None) -> Iterator[tuple[float, float]]:
    winners = played(fixture).winners
    for game, points in deals_of(fixture):
        chances = Chances(game, fit)
        for own in points:
            for seat, chance in enumerate(chances.given(own)):
                yield chance, (seat in winners) / len(winners)


def _stacked(kind: str, deals: int, seed: int) -> Iterator[float]:
    """Each hand has one set of three put into it."""
    name, (seats, *_) = TABLES[kind]
    variant, rng = variant_named(name, {}), Random(f"{deals} {seed}")
    for _ in range(deals):
        planted = rng.sample(variant.pack(seats)[rng.randrange(13) :: 13], 3)
        rest = [card for card in variant.pack(seats) if card not in planted]
        hand = planted + rng.sample(rest, variant.hand_size(seats) - 3)
        yield rank_of(variant, tuple(sorted(hand)))
