"""The best way to play a position, and what another way loses."""

from collections.abc import Sequence
from functools import partial

from ..game import Game, Move
from ..game.cards import without
from ..game.deadwood import arrange
from ..game.moves import DRAW_FROM_STOCK, TAKE_DISCARD, Discard, Knock
from ..game.variants.gin import Gin
from ..game.variants.rummy import Rummy
from ..pacing import pause
from .chances import Chances
from .expert import CERTAIN, UNIT, Expert
from .position import (
    Line,
    Position,
    deadwood_shown,
    ending_of,
    ends_turn,
    loose_cards,
    with_whole_melds,
)

# The expert never passes up gin or going out, so it has not learnt what that costs.
MIN_FOR_A_MISSED_WIN = 0.25
LONG_DEAL_EVENTS = 200


class Judge:
    """Of one position. It follows the expert, and knows the rules that the expert ignores."""

    def __init__(self, position: Position, chances: Chances) -> None:
        if len(position.events) > LONG_DEAL_EVENTS:  # The expert goes through them all each time.
            pause()
        self.position, self.game, self.deal = position, position.game, position.game.current_deal
        self.expert, self._chances = Expert(position), chances

    def draws(self) -> dict[Move, float]:
        """Each way to start the turn and its worth, the best first."""
        worths = dict(self.expert.options())
        if self.draw_blocks:
            worths[DRAW_FROM_STOCK] = 0.0
        return dict(sorted(worths.items(), key=lambda option: -option[1]))

    @property
    def draw_blocks(self) -> bool:
        variant = self.game.variant
        return isinstance(variant, Rummy) and variant.empty_stock == "block" and not self.deal.stock

    def loss_of_draw(self, draws: dict[Move, float], played: Move) -> float:
        best = next(iter(draws))
        if played == best:
            return 0.0
        worths, wins = dict(draws), False
        if abs(worths[TAKE_DISCARD]) == CERTAIN:
            line = self._after(TAKE_DISCARD).best_line()
            worths[TAKE_DISCARD], wins = line.worth, line.outcome == "won"
        units = self._chances.fit.scale * (worths[best] - worths[played])
        return self._in_chances(units, wins and best == TAKE_DISCARD)

    def best_line(self) -> Line:
        judge, moves = self, [self._best_move()]
        while not ends_turn(judge.game, moves[-1]):
            judge = judge._after(moves[-1])
            moves.append(judge._best_move())
        line = self.line(moves, judge.game)
        return line._replace(moves=with_whole_melds(moves, len(self.deal.melds)))

    def line(self, moves: Sequence[Move], before_last: Game) -> Line:
        """Its worth depends on what it leaves, and so not on the order of its moves."""
        last, deal, variant = moves[-1], before_last.current_deal, before_last.variant
        line = partial(Line, tuple(moves), before_last)
        worth_of_winning = partial(self._chances.worth_of_winning, deal.turn)
        if isinstance(last, Knock):
            assert isinstance(variant, Gin)
            kept = without(deal.hand, last.card)
            if shown := deadwood_shown(kept, last.melds):
                wasted = shown - arrange(kept).deadwood
                return line("knocked", self.expert.worth_of_knock(last.card) - wasted / UNIT)
            return line("won", worth_of_winning(variant.gin_bonus, self.expert.points_against()))
        if (ending := ending_of(before_last, last)) == "went_out":
            assert isinstance(variant, Rummy)
            factor = 2 if variant.rummy_bonus and not deal.opened_earlier else 1
            return line("won", worth_of_winning(0, factor * self.expert.points_against()))
        if ending == "blocked":
            return line("blocked", 0.0)
        assert isinstance(last, Discard)
        return line("open", self.expert.worth_of_discard(before_last, last.card))

    def loss_of_line(self, best: Line, played: Line) -> float:
        if played.outcome == "won":
            return 0.0
        fit = self._chances.fit
        scale = fit.close_scale if _is_close_call(best, played) else fit.scale
        return self._in_chances(scale * (best.worth - played.worth), best.outcome == "won")

    def _best_move(self) -> Move:
        def worth(option: tuple[Move, float]) -> float:
            move, believed = option
            blocks = isinstance(move, Discard) and ending_of(self.game, move) == "blocked"
            return 0.0 if blocks else believed

        return max(self.expert.options(), key=worth)[0]

    def _after(self, move: Move) -> "Judge":
        return Judge(self.position.after(move), self._chances)

    def _in_chances(self, units: float, missed_a_win: bool) -> float:
        units = max(units, missed_a_win * MIN_FOR_A_MISSED_WIN)
        return min(round(units * self._chances.stake(self.deal.turn), 5), 1.0)


def _is_close_call(best: Line, played: Line) -> bool:
    """Knocking instead of playing on, or only another discard, of a card that breaks no meld."""
    if (best.outcome, played.outcome) == ("open", "knocked"):
        return True
    hand = played.before_last.current_deal.hand
    if not best.outcome == played.outcome == "open" or hand != best.before_last.current_deal.hand:
        return False
    return played.discard in loose_cards(played.before_last.variant, hand)
