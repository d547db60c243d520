"""The best way to play a position, and how much of the chance of winning another way loses."""

from collections.abc import Sequence
from statistics import fmean

from ..bots.objective import DECIDED
from ..game import Game, Move
from ..game.cards import Card
from ..game.moves import DRAW_FROM_STOCK, Draw, Drop
from ..pacing import pause
from .chances import Chances
from .expert import expert_for
from .position import Line, Position, ends_turn, with_whole_melds

# An expert never passes up a win of the deal, so it has not learnt what that costs. In an even
# game it costs at least this share of what the deal decides.
MIN_FOR_A_MISSED_WIN = 0.25
LONG_DEAL_EVENTS = 200


class Judge:
    """Of one position. It follows the expert, and looks ahead before it faults a draw."""

    def __init__(self, position: Position, chances: Chances) -> None:
        if len(position.events) > LONG_DEAL_EVENTS:  # The expert goes through them all each time.
            pause()
        self.position, self.game = position, position.game
        self.seat, self._chances = self.game.current_deal.turn, chances
        self.expert = expert_for(self.game.variant)(position)

    def draws(self) -> dict[Move, float | None]:
        """Each way to start the turn, the best first, with the expert's estimate if it has one."""
        return dict(self.expert.options())

    def loss_of_draw(self, draws: dict[Move, float | None], played: Move) -> float:
        best = next(iter(draws))
        if played == best:
            return 0.0
        own = self.lines_after(played)
        if own and all(line.outcome == "won" for line in own):
            return 0.0
        lines, fit = self.lines_after(best), self._chances.fit
        scale = fit.close_scale if is_close_draw(best, played, lines) else fit.scale
        return self._loss(scale * (_mean(lines, draws[best]) - _mean(own, draws[played])))

    def best_line(self) -> Line:
        judge, moves = self, [self._best_move()]
        while not ends_turn(judge.game, moves[-1]):
            judge = judge._after(moves[-1])
            moves.append(judge._best_move())
        line = self.line(moves, judge.game)
        return line._replace(moves=with_whole_melds(moves, len(self.game.current_deal.melds)))

    def line(self, moves: Sequence[Move], before_last: Game) -> Line:
        """Its chance depends on what it leaves, and so not on the order of its moves."""
        return Line(tuple(moves), before_last, *self.expert.ending(before_last, moves[-1]))

    def loss_of_line(self, best: Line, played: Line) -> float:
        if played.outcome == "won":
            return 0.0
        loss, fit = best.chance - played.chance, self._chances.fit
        if "open" in (best.outcome, played.outcome):  # Otherwise both chances are worked out.
            loss *= fit.close_scale if self.expert.is_close_call(best, played) else fit.scale
        if (best.outcome, played.outcome) == ("won", "open"):
            evenness = 4 * played.chance * (1 - played.chance)
            least = MIN_FOR_A_MISSED_WIN * self._chances.stake(self.seat) * evenness
            loss = max(loss, min(least, best.chance))
        return self._loss(loss)

    def lines_after(self, move: Move) -> list[Line]:
        """The best line for each card that a draw may bring, if that settles what it is worth.

        It does if the card is known, or if each card is sure to win the deal or the game.
        """
        if move != DRAW_FROM_STOCK:
            return [self._after(move).best_line()] if isinstance(move, Draw) else []
        lines, cards = [], self.expert.stock_cards()
        for card in cards:
            pause()
            lines.append(line := self._after(move, card).best_line())
            if len(cards) > 1 and line.outcome != "won" and line.chance < 1:
                return []
        return lines

    def _best_move(self) -> Move:
        return self.expert.options()[0][0]

    def _after(self, move: Move, drawing: Card | None = None) -> "Judge":
        return Judge(self.position.after(move, drawing), self._chances)

    def _loss(self, loss: float) -> float:
        return 0.0 if self._chances.stake(self.seat) < DECIDED else round(max(loss, 0.0), 5)


def is_close_draw(best: Move, played: Move, after_best: list[Line]) -> bool:
    """Whether only estimates separate two ways to start a turn."""
    return Drop() not in (best, played) and all(line.outcome == "open" for line in after_best)


def _mean(lines: list[Line], estimate: float | None) -> float:
    if lines:
        return fmean(line.chance for line in lines)
    assert estimate is not None
    return estimate
