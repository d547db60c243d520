"""The results of an arena: win rates with their intervals, forfeits, and time per move."""

from dataclasses import dataclass
from fractions import Fraction
from math import sqrt

from rich import box
from rich.table import Column, Table

from rommi.domain.game import Json

from ...terminal.plain_text import printable
from .contest import Contest, GameResult

Z_95 = 1.959964


@dataclass
class BotResults:
    name: str
    wins: Fraction = Fraction(0)  # Exact, so that the order in which games end changes no digit.
    forfeits: int = 0
    seconds: float = 0.0
    moves: int = 0


class Standings:
    def __init__(self, contest: Contest) -> None:
        self.contest, self.games = contest, 0
        self.bots = [BotResults(name) for name in contest.bots]

    def add(self, result: GameResult) -> None:
        self.games += 1
        for entry in result.winners:
            self.bots[entry].wins += Fraction(1, len(result.winners))
        for forfeit in result.forfeits:
            self.bots[forfeit.entry].forfeits += 1
        for bot, seconds, moves in zip(self.bots, result.seconds, result.moves, strict=True):
            bot.seconds += seconds
            bot.moves += moves

    def as_json(self) -> Json:
        return {"games": self.games, "bots": [self._figures(bot) for bot in self.bots]}

    def as_table(self) -> Table:
        headings = ("wins", "win rate", "95% interval", "forfeits", "ms/move")
        columns = (Column(heading, justify="right", no_wrap=True) for heading in headings)
        table = Table(Column("bot", overflow="fold"), *columns, box=box.SIMPLE, show_edge=False)
        for bot in map(self._figures, self.bots):
            table.add_row(
                printable(bot["name"]),
                f"{round(bot['wins'], 1):,}",
                f"{bot['win_rate']:.1%}",
                "{:.1%} to {:.1%}".format(*bot["interval"]),
                f"{bot['forfeits']:,}",
                f"{bot['ms_per_move']:.2f}",
            )
        return table

    def _figures(self, bot: BotResults) -> Json:
        rate = float(bot.wins / self.games)
        return {
            "name": bot.name,
            "wins": int(bot.wins) if bot.wins.denominator == 1 else float(bot.wins),
            "win_rate": rate,
            "interval": [round(bound, 4) for bound in wilson_interval(rate, self.games)],
            "forfeits": bot.forfeits,
            "ms_per_move": round(1000 * bot.seconds / max(bot.moves, 1), 4),
        }


def wilson_interval(rate: float, games: int) -> tuple[float, float]:
    """Unlike rate ± error, this stays honest for few games and for rates near 0 or 1."""
    prior = Z_95**2 / games
    middle = (rate + prior / 2) / (1 + prior)
    margin = sqrt(prior * rate * (1 - rate) + prior**2 / 4) / (1 + prior)
    return max(middle - margin, 0.0), min(middle + margin, 1.0)
