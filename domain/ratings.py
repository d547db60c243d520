"""What a finished game does to the ratings of those who played it.

Each pair of seats is one game of Elo. A competitor is `player:ID` or `bot:NAME`.
"""

from collections.abc import Container, Iterator, Mapping
from typing import Literal, NamedTuple

from .game import Game
from .game.absence import may_have_missed
from .game.scoring import is_rated, places, rated_seats

STAKE = 2  # The most that one game moves a rating. On Elo's own scale, this is K = 16.
TEN_TO_ONE = 50  # A lead of this many points wins ten games for each that it loses.
SIGMA = 5  # How far luck typically takes a rating from its true value, at this stake.
BOT_RATINGS: dict[str, dict[str, float]] = {  # From the win rates in docs/bots.md.
    "bot:random": {"rummy": -150, "gin": -150, "rummy500": -150, "romme": -150, "indian": -150},
    "bot:greedy": {"rummy": 0, "gin": 0, "rummy500": 0, "romme": 0, "indian": 0},
    "bot:expert": {"rummy": 48, "gin": 33, "rummy500": 46, "romme": 70, "indian": 12},
}
EXAMINERS = ("bot:greedy", "bot:expert")  # Invited players are examiners too.
WINS_TO_BE_ESTABLISHED = 3
PROVISIONAL_OFFSET = 1000  # More than any rating, so provisional ones come last on a board.

Result = Literal["won", "lost", "aborted"]
Reason = Literal[
    "opponents_left", "opponents_provisional", "deferred", "repaid", "as_expected", "established"
]


class Skill(NamedTuple):
    mu: float
    sigma: float

    @classmethod
    def at(cls, rating: float) -> "Skill":
        return cls(round(rating + 3 * SIGMA, 3), SIGMA)

    @property
    def rating(self) -> float:
        return round(self.mu - 3 * self.sigma, 3)


UNKNOWN = Skill.at(0)


class Trial(NamedTuple):
    """What a provisional player has shown."""

    skill: Skill  # Against established opponents alone.
    wins: int  # Against examiners.


class Standing(NamedTuple):
    skill: Skill
    games: int
    wins: int
    trial: Trial | None = None  # None once the competitor is established.
    owed: float = 0  # Deferred losses, which come out of the next gains.

    @property
    def provisional(self) -> bool:
        return self.trial is not None

    @property
    def board_score(self) -> float:
        return self.skill.rating - PROVISIONAL_OFFSET * self.provisional


class Outcome(NamedTuple):
    standing: Standing
    change: float
    result: Result
    place: int  # From 1.
    reason: Reason | None  # Why there is no change, or another than the result alone gives.


class _Side(NamedTuple):
    seat: int
    name: str
    standing: Standing  # Before the game.
    place: int
    left_early: bool
    is_out: bool  # Then it has earned its place, even if the game is aborted afterwards.
    is_examiner: bool


def competitors(game: Game) -> list[str]:
    """By seat. A bot may have several."""
    return [f"player:{seat.player.id}" if seat.player else f"bot:{seat.bot}" for seat in game.seats]


def counts(game: Game) -> bool:
    return game.status == "finished" and is_rated(game)


def outcomes(
    game: Game, before: Mapping[str, Standing], invited: Container[str]
) -> dict[str, Outcome]:
    """For a game that counts. An aborted one counts only for those who left it.

    A bot with several seats has the outcome of its best one.
    """
    sides = sorted(_sides(game, before, invited), key=lambda side: -side.place)
    return {
        own.name: _outcome(game, own, [each for each in sides if each != own])
        for own in sides
        if own.left_early or not game.was_unplayed
    }


def _sides(game: Game, before: Mapping[str, Standing], invited: Container[str]) -> Iterator[_Side]:
    names, place_of = competitors(game), places(game)
    for seat in rated_seats(game):
        name, left_early = names[seat], game.seats[seat].left_early
        newcomer = Standing(UNKNOWN, 0, 0, None if name in invited else Trial(UNKNOWN, 0))
        standing = before.get(name, newcomer)
        if name in BOT_RATINGS:
            fixed = Skill.at(BOT_RATINGS[name][game.variant.name])
            standing = Standing(fixed, standing.games, standing.wins)
        is_out = game.seats[seat].out_after is not None and not game.seats[seat].resigned
        is_examiner = name in EXAMINERS or name in invited
        yield _Side(seat, name, standing, place_of[seat], left_early, is_out, is_examiner)


def _outcome(game: Game, own: _Side, others: list[_Side]) -> Outcome:
    old, seat = own.standing, game.seats[own.seat]
    won = own.seat in game.winners and not own.left_early
    result: Result = "aborted" if game.was_unplayed else "won" if won else "lost"
    new = old._replace(games=old.games + 1, wins=old.wins + won)
    if own.name in BOT_RATINGS:
        return Outcome(new, 0, result, own.place, None)

    stayed = [each for each in others if game.winners and not each.left_early]
    faced = others if own.left_early else stayed
    established = [each for each in faced if not each.standing.provisional]
    counted = faced if old.provisional else established
    stake = STAKE / len(others)
    earned = _elo(old.skill, own, counted, stake)

    # No log tells a player who was away from one who looked at the hand and kept still. A deferred
    # loss takes no rating from the first, and leaves the second nothing to gain.
    is_deferred = (seat.aborted and seat.can_win) or may_have_missed(game, own.seat)
    withheld = min(earned, old.owed) if earned > 0 or is_deferred else 0
    moved = Skill.at(old.skill.rating + earned - withheld)
    new = new._replace(skill=moved, owed=round(old.owed - withheld, 3))
    reason = None if earned != withheld else _reason(bool(faced), bool(counted), withheld)

    if trial := old.trial:
        proven = Skill.at(trial.skill.rating + _elo(trial.skill, own, established, stake))
        beat_examiner = won and any(each.is_examiner and each.place > own.place for each in faced)
        new = new._replace(trial=(trial := Trial(proven, trial.wins + beat_examiner)))
        # A fall to the proven rating waits for a loss, so that a win never lowers a rating.
        may_move = proven.rating >= moved.rating or moved.rating < old.skill.rating
        if trial.wins >= WINS_TO_BE_ESTABLISHED and may_move:
            new = Standing(proven, new.games, new.wins)
            reason = reason if proven == moved else "established"

    return Outcome(new, round(new.skill.rating - old.skill.rating, 3), result, own.place, reason)


def _elo(skill: Skill, own: _Side, opponents: list[_Side], stake: float) -> float:
    surplus = 0.0
    for each in opponents:
        score = 0.5 if own.place == each.place else own.place < each.place
        expected = 1 / (1 + 10 ** ((each.standing.skill.rating - skill.rating) / TEN_TO_ONE))
        surplus += (0 if own.left_early and not own.is_out else score) - expected
    return round(stake * surplus, 3)


def _reason(any_stayed: bool, any_counted: bool, withheld: float) -> Reason:
    if not any_counted:
        return "opponents_provisional" if any_stayed else "opponents_left"
    return "deferred" if withheld < 0 else "repaid" if withheld else "as_expected"
