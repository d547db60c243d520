"""The expert in any variant that has no network."""

from collections.abc import Iterable
from functools import cached_property, lru_cache

from ...bots.general.odds import Odds
from ...bots.general.planner import WORK, Planner
from ...bots.general.shapes import Shapes
from ...bots.general.standing import general_race
from ...bots.general.traits import traits_of
from ...bots.sight import Sight, played, sight_of
from ...game import Game, Move, Variant, parse_move
from ...game.cards import Card, Cards
from ...game.moves import DRAW_FROM_STOCK, Discard
from ...pacing import pause
from ..position import Line, Outcome
from .base import Expert


class GeneralExpert(Expert):
    race = staticmethod(general_race)

    @staticmethod
    def kind(game: Game) -> str:
        return "general"

    @staticmethod
    def quality(variant: Variant, hand: Iterable[Card]) -> int:
        """It needs few turns to be all melds."""
        pause()
        cards = tuple(sorted(hand))
        shape = Shapes(cards, [], _odds_in_a_pack(variant), traits_of(variant)).of(cards)
        return -round(100 * shape.turns)

    def options(self) -> list[tuple[Move, float | None]]:
        game, planner = self._sight.game, self._planner
        legal, lines = [*map(parse_move, self.view["legal_moves"])], []
        if game.current_deal.phase == "play":
            lines = planner.turns(game, WORK, legal)
        else:
            for line in planner.starts(legal, WORK):
                pause()
                lines.append(line)
        lines.sort(key=planner.worth, reverse=True)
        return [(line.moves[0], line.outlook.chance) for line in lines]

    def ending(self, before_last: Game, last: Move) -> tuple[Outcome, float]:
        """Going out is no win to speak of if it loses the game."""
        outcome, chance, _ = self._planner.ending(self._sight.hiding(before_last), last)
        return "shown" if (outcome, chance) == ("won", 0) else outcome, chance

    def stock_cards(self) -> Cards:
        game, deal = self._sight.game, self._sight.game.current_deal
        if played(game, DRAW_FROM_STOCK).current_deal.ending:
            return ()
        return tuple(dict.fromkeys(self._sight.unseen if deal.stock else sorted(deal.discard)))

    def is_close_call(self, best: Line, played: Line) -> bool:
        """Only the discard differs."""
        hands = (line.before_last.current_deal.hand for line in (best, played))
        return len({*hands}) == 1 and all(type(x.moves[-1]) is Discard for x in (best, played))

    @cached_property
    def _sight(self) -> Sight:
        return sight_of(self.view, self.events)

    @cached_property
    def _planner(self) -> Planner:
        return Planner(self._sight)


@lru_cache(maxsize=16)
def _odds_in_a_pack(variant: Variant) -> Odds:
    return Odds(variant.meld_rules, variant.pack(2))
