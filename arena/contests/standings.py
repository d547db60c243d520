"""The results of a contest, added up. `as_json` is what the terminal and the page show."""

from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction

from rommi.domain.game import Json
from rommi.domain.tournament.cross_table import CrossTable, as_number, ranks

from .contest import Contest
from .intervals import Score, paired_interval
from .results import GameResult
from .sprt import ERROR, Sprt

# Each timeout holds up a worker, so a bot that always hangs could make a contest last for days.
TIMEOUTS_TO_WITHDRAW = 5


@dataclass
class BotResults:
    name: str
    games: int = 0
    scores: list[Score] = field(default_factory=list)
    forfeits: Counter[str] = field(default_factory=Counter)
    timeouts: int = 0
    seconds: float = 0.0
    moves: int = 0
    chances_to_hang: int = 0  # Games in which it moved, and that no other bot's forfeit cut short.

    def as_json(self, wins: Fraction) -> Json:
        interval = paired_interval(self.scores)
        return {
            "name": self.name,
            "games": self.games,
            "wins": as_number(wins),
            "win_rate": float(wins / max(self.games, 1)),
            "interval": [round(bound, 4) for bound in interval],
            "forfeits": self.forfeits.total(),
            "forfeit_reasons": [
                {"reason": reason, "games": games} for reason, games in self.forfeits.most_common()
            ],
            "ms_per_move": round(1000 * self.seconds / max(self.moves, 1), 4),
        }


class Standings:
    def __init__(self, contest: Contest) -> None:
        self.contest, self.rounds, self.games = contest, 0, 0
        self.total_games = contest.total_games
        self._bots = [BotResults(name) for name in contest.bots]
        self._table: CrossTable[int] = CrossTable()
        self._sprt = Sprt(contest.sprt_margin / 100) if contest.sprt_margin else None

    @property
    def finished(self) -> bool:
        return self.games == self.total_games or bool(self._sprt and self._sprt.verdict)

    def hanging(self) -> frozenset[int]:
        """The entries that have timed out in every game in which they had the chance."""
        return frozenset(
            entry
            for entry, bot in enumerate(self._bots)
            if bot.timeouts >= max(bot.chances_to_hang, TIMEOUTS_TO_WITHDRAW)
        )

    def add(self, games: list[GameResult]) -> None:
        """Count the games of one round."""
        self.rounds += 1
        self.games += len(games)
        for entry in games[0].seating:
            bot, wins = self._bots[entry], sum((game.wins(entry) for game in games), Fraction(0))
            bot.games += len(games)
            bot.scores.append((float(wins), len(games)))
            self._table.add(entry, set(games[0].seating) - {entry}, wins)
        for game in games:
            self._add_conduct(game)
        if self._sprt and len(games) == self.contest.seats:
            self._sprt.add(self._bots[0].scores[-1][0] / len(games))

    def as_json(self) -> Json:
        contest = self.contest
        report: Json = {
            "games": self.games,
            "finished": self.finished,
            "variant": contest.variant,
            "rules": contest.rules,
            # A stopped run may be resumed, so its packs are still a secret.
            "seed": contest.seed if self.finished or not contest.secret_seed else None,
            "sandbox": contest.sandbox_mb is not None,
            "bots": [bot.as_json(self._table.points(n)) for n, bot in enumerate(self._bots)],
        }
        if contest.round_robin:
            rates = {entry: figures["win_rate"] for entry, figures in enumerate(report["bots"])}
            for entry, rank in ranks(rates).items():
                report["bots"][entry]["rank"] = rank
            report["cross_table"] = [*map(self._cross_table_row, rates)]
        if sprt := self._sprt:
            rate = round(sprt.better_rate, 6)
            report["sprt"] = {"verdict": sprt.verdict, "better_rate": rate, "error": ERROR}
        return report

    def _add_conduct(self, game: GameResult) -> None:
        for entry, seconds, moves in zip(game.seating, game.seconds, game.moves, strict=True):
            bot = self._bots[entry]
            bot.seconds += seconds
            bot.moves += moves
            failed = [forfeit.entry for forfeit in game.forfeits]
            bot.chances_to_hang += moves > 0 and (entry in failed or not failed)
        for forfeit in game.forfeits:
            self._bots[forfeit.entry].forfeits[forfeit.reason] += 1
            self._bots[forfeit.entry].timeouts += forfeit.timeout

    def _cross_table_row(self, entry: int) -> list[float | None]:
        wins = (self._table.against(entry, other) for other in range(len(self._bots)))
        return [None if each is None else as_number(each) for each in wins]
