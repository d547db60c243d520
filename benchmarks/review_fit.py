"""Fits the numbers behind the chances of winning, and behind a loss."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import chain
from math import log
from random import Random
from statistics import fmean

from benchmarks.review_games import ROOT, TABLES, Deal, deals_of, fixtures
from benchmarks.review_playouts import EARLY_KNOCKS, LOOSE, playouts_of, print_gains
from rommi.domain.review.chances import Chances, Fit, deal_chances, fit_for

FITTED = ROOT / "domain" / "review" / "fitted.json"
RACES = 3000


def fit(games: int) -> None:
    """All but the scales."""
    _write({kind: _fitted(kind, games) for kind in TABLES})


def fit_scale(positions: int) -> None:
    """Make the losses that are claimed equal what is gained, dealt afresh and as dealt together.

    Early knocks are left out: what they cost depends on the opponent more than on the judge.
    """
    results = {kind: [*playouts_of(kind, positions, "fit")] for kind in TABLES}
    print_gains(chain(*results.values()))
    fits = {kind: fit_for(kind) for kind in TABLES}
    for name, is_loose in (("scale", False), ("close_scale", True)):
        own = {}
        for kind, playouts in results.items():
            counted = (each for each in playouts if each.topic != EARLY_KNOCKS)
            alike = [each for each in counted if (each.topic == LOOSE) == is_loose]
            gained = sum(each.afresh + each.as_dealt for each in alike) / 2
            claimed = sum(each.claimed for each in alike) / getattr(fits[kind], name)
            own[kind] = gained, claimed
        gained, claimed = map(sum, zip(*own.values(), strict=True))
        # One kind's playouts are noisy, so they are pooled with an average kind's.
        for kind, (own_gain, own_claim) in own.items():
            scale = (own_gain + gained / len(own)) / (own_claim + claimed / len(own))
            fits[kind] = fits[kind]._replace(**{name: round(scale, 2)})
    _write(fits)


def _write(fits: dict[str, Fit]) -> None:
    rows = (f'  "{kind}": {json.dumps(each._asdict())}' for kind, each in fits.items())
    FITTED.write_text(text := "{\n" + ",\n".join(rows) + "\n}\n")
    print(text)


def _fitted(kind: str, games: int) -> Fit:
    deals = [deal for fixture in fixtures(kind, games, "fit") for deal in deals_of(fixture)]
    won = [deal for deal in deals if deal.result.winner is not None]
    points = fmean(deal.result.points / (len(deal.game.seats) - 1) for deal in won)
    fit = fit_for(kind)._replace(points=round(points, 1), lead=2, hand=1, unplayed=0)
    starts = {len(deal.game.seats): deal.game for deal in deals if deal.result.deal == 1}
    races = list(_races(won))

    def of_races(fit: Fit) -> float:
        chances = {seats: Chances(game, fit) for seats, game in starts.items()}
        return sum(log(chances[len(scores)].after_deal(scores)[seat]) for scores, seat in races)

    def of_deals(fit: Fit) -> float:
        return sum(log(deal_chances(fit, each)[d.result.winner]) for d in won for each in d.worths)

    fit = _best(fit, "lead", of_races)
    for name in ("hand", "unplayed", "hand"):
        fit = _best(fit, name, of_deals)
    return fit


def _races(deals: list[Deal]) -> Iterator[tuple[list[int], int]]:
    """Scores on the way to 100, and who got there. Real deals' points go to seats by lot."""
    rng, points = Random(0), defaultdict(list)
    for deal in deals:
        points[len(deal.game.seats)].append(deal.result.points)
    for seats in rng.choices([len(deal.game.seats) for deal in deals], k=RACES):
        scores, on_the_way = [0] * seats, []
        while max(scores) < 100:
            on_the_way.append(scores.copy())
            scores[rng.randrange(seats)] += rng.choice(points[seats])
        yield from ((each, scores.index(max(scores))) for each in on_the_way)


def _best(fit: Fit, name: str, likelihood: Callable[[Fit], float]) -> Fit:
    """Climb to the greatest likelihood along one number, in ever smaller steps."""
    height = likelihood(fit)
    for step in (0.25, -0.25, 0.05, -0.05):
        while True:
            moved = fit._replace(**{name: round(getattr(fit, name) + step, 2)})
            if (higher := likelihood(moved)) <= height:
                break
            fit, height = moved, higher
    return fit
