"""What the better move really gains over a mistake or a blunder, when `expert` plays on."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from statistics import fmean
from typing import NamedTuple

from benchmarks.review_checks import mean_by_game
from benchmarks.review_games import TABLES, Fixture, move, pairings, played, saved, verdicts_in
from rommi.domain.game import Game, Json
from rommi.domain.game.cards import parse_card
from rommi.domain.review.chances import Chances
from rommi.domain.review.position import loose_cards

LOOSE, EARLY_KNOCKS = "loose discards", "early knocks"


class Playout(NamedTuple):
    fixture: Fixture
    topic: str
    groups: tuple[str, ...]
    claimed: float
    afresh: float  # The gain with the hidden cards dealt again.
    as_dealt: float


def playouts(positions: int) -> None:
    print_gains(each for kind in TABLES for each in playouts_of(kind, positions, "playouts"))


def playouts_of(kind: str, positions: int, purpose: str) -> Iterator[Playout]:
    for fixture, verdict in islice(_errors(kind, purpose), positions):
        bot, grade = fixture.bots[verdict["seat"]], verdict["grade"]
        topic = _topic(fixture, verdict)
        [other] = set(fixture.bots) - {bot}
        groups = "all", f"all {grade}s", f"all, {topic}", f"all, by {bot} against {other}"
        groups += kind, f"{kind}, by {bot}"
        gains = _gain(fixture, verdict, afresh=True), _gain(fixture, verdict, afresh=False)
        yield Playout(fixture, topic, groups, verdict["loss"], *gains)


def print_gains(results: Iterable[Playout]) -> None:
    groups = defaultdict(list)
    for result in results:
        for group in result.groups:
            groups[group].append(result)
    for group, members in sorted(groups.items()):
        claimed = fmean(each.claimed for each in members)
        afresh = mean_by_game((each.fixture, each.afresh) for each in members)
        as_dealt = mean_by_game((each.fixture, each.as_dealt) for each in members)
        gained = f"gained {afresh} dealt afresh and {as_dealt} as dealt"
        print(f"{group}: {len(members)} positions, claimed {claimed:.2%}, {gained}")


def _errors(kind: str, purpose: str) -> Iterator[tuple[Fixture, Json]]:
    for fixture in pairings(kind, 10_000, purpose):
        errors = [each for each in verdicts_in(fixture) if each["grade"] in ("mistake", "blunder")]
        yield from ((fixture, each) for each in errors)


def _topic(fixture: Fixture, verdict: Json) -> str:
    best, own = verdict["best"]["type"], verdict["played"]["type"]
    if best in ("draw", "pass"):
        return "draws"
    if best == own == "discard":
        game = played(fixture).at(verdict["seq"] - 1).state
        if parse_card(verdict["played"]["card"]) in loose_cards(
            game.variant, game.current_deal.hand
        ):
            return LOOSE
    return EARLY_KNOCKS if (best, own) == ("discard", "knock") else "melds"


def _gain(fixture: Fixture, verdict: Json, *, afresh: bool) -> float:
    """What the better move gains in the chance of winning, going by the scores after the deal."""
    seat, seq = verdict["seat"], verdict["seq"]
    lines = [[verdict[line], *verdict[f"{line}_after"]] for line in ("best", "played")]
    game, scores = _played_on(fixture, seq, lines, afresh)
    better, worse = (Chances(game).after_deal(each)[seat] for each in scores)
    return better - worse


@saved()
def _played_on(
    fixture: Fixture, seq: int, lines: list[list[Json]], afresh: bool
) -> tuple[Game, list[tuple[int, ...]]]:
    """The position, and the scores that each line leads to with the same hidden cards."""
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
