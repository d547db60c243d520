"""The ways to play a turn, and what each is worth. Work is bounded by counts, never by a clock."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...game import Game, Move
from ...game.cards import JOKER, Card, Cards, without
from ...game.moves import DRAW_FROM_STOCK, TAKE_DISCARD, Discard, Draw, Show
from ..sight import Sight, holding, played
from .placings import Path, placings
from .prospects import Laid, Outlook, Prospects
from .shapes import Shapes

WORK = 600  # For one move, in the cards of all the hands that it looks at.
MAX_POSITIONS = 8
MAX_DISCARDS = 5
MAX_DEEP_DRAWS = 3
CROWDED = 30  # Cards, with a joker as seven. Such a hand has time for one draw from the pile.
STOCK_DRAW = 0.8  # Of a usual turn, which would have the choice of the pile too.


class Line(NamedTuple):
    moves: tuple[Move, ...]
    outlook: Outlook


class Planner:
    """For the seat in turn, until its turn ends."""

    def __init__(self, sight: Sight) -> None:
        self._game, self._variant = sight.game, sight.game.variant
        self._prospects = Prospects(sight)
        self._odds, self._traits = self._prospects.odds, self._prospects.traits
        self._work = 0

    def choose(self, legal: Sequence[Move]) -> Move:
        if self._game.current_deal.phase == "play":
            return max(self.turns(self._game, WORK, legal), key=self.worth).moves[0]
        deep = [move for move in legal if isinstance(move, Draw) and move.count > 1]
        hand = self._game.current_deal.hand
        is_crowded = len(hand) + 6 * hand.count(JOKER) > CROWDED
        idle = deep[1:] if is_crowded else deep[MAX_DEEP_DRAWS - 1 : -1]
        is_spare = (is_crowded and deep) or self._is_top_useless()
        if DRAW_FROM_STOCK in legal and TAKE_DISCARD in legal and is_spare:
            idle.append(TAKE_DISCARD)
        if len(moves := [move for move in legal if move not in idle]) == 1:
            return moves[0]
        work = WORK // max(sum(isinstance(move, Draw) for move in moves) - 1, 1)
        return max(self.starts(moves, work), key=self.worth).moves[0]

    def worth(self, line: Line) -> tuple[bool, float]:
        """A win of the deal comes first, unless it loses the game or more is there to be laid.

        Points count a little, so that play stays sensible in a game that is decided.
        """
        outcome, chance, lead = line.outlook
        is_enough = chance == 1 if self._traits.laid else chance > 0
        return outcome == "won" and is_enough, chance + 1e-5 * lead

    def starts(self, moves: Sequence[Move], work: int) -> Iterator[Line]:
        """Each first move of a turn, with the rest of the turn if it draws cards that are known."""
        top = self._start(TAKE_DISCARD, work) if TAKE_DISCARD in moves else None
        for move in moves:
            if top and move == TAKE_DISCARD:
                yield top
            else:
                yield self._start(move, work, top.moves[1:-1] if top else ())

    def turns(self, game: Game, work: int, legal: Sequence[Move] = ()) -> list[Line]:
        """From after the draw. There is at least one."""
        self._work, lines, waiting = work, list[Line](), [Path((), game, game)]
        seen: set[tuple[Cards, Card | None]] = set()
        while waiting and (not lines or (self._work > 0 and len(seen) < MAX_POSITIONS)):
            path = waiting.pop(0)
            deal = path.game.current_deal
            if (state := (deal.hand, deal.claimed)) in seen:
                continue
            seen.add(state)
            allowed = legal if legal and not path.moves else self._variant.legal_moves(deal)
            self._work -= len(deal.hand) + len(allowed)
            lines += self._endings(path, allowed)
            for longer in placings(path, allowed, self._odds):
                self._work -= len(deal.hand) * (len(longer.moves) - len(path.moves)) // 2
                if (end := longer.game.current_deal).ending:
                    outlook = self._prospects.ended(longer.before, longer.moves[-1], end)
                    lines.append(Line(longer.moves, outlook))
                    if self.worth(lines[-1])[0]:
                        return lines
                else:
                    waiting.append(longer)
        return lines

    def ending(self, game: Game, last: Move) -> Outlook:
        """`game` is the position before the move that ends the turn."""
        return self._ending(game, last, self._shapes(game), self._prospects.laid(game.current_deal))

    def _start(self, move: Move, work: int, placed: Sequence[Move] = ()) -> Line:
        """What would be `placed` with the discard may not need it, and so counts for the stock."""
        game = played(self._game, move)
        if self._is_over(game):
            return Line((move,), self._prospects.ended(self._game, move, game.current_deal))
        if isinstance(move, Draw) and move != DRAW_FROM_STOCK:
            best = max(self.turns(game, work), key=self.worth)
            return Line((move, *best.moves), best.outlook)
        now = holding(self._game, self._game.current_deal.hand)
        later = Path((), now, now).then(placed).game
        is_usable = not (
            later is now or self._is_over(later) or self._variant.duty(later.current_deal)
        )
        games = (now, later) if is_usable else (now,)
        return max((Line((move,), self._with_unseen_card(each)) for each in games), key=self.worth)

    def _with_unseen_card(self, game: Game) -> Outlook:
        deal, shapes = game.current_deal, self._shapes(game)
        uses, laid = shapes.uses(deal.hand), self._prospects.laid(deal)
        spare, shape = min(uses, key=uses.__getitem__), shapes.of(deal.hand)
        return self._prospects.playing_on(deal, laid, deal.hand, shape, spare, STOCK_DRAW)

    def _endings(self, path: Path, legal: Sequence[Move]) -> list[Line]:
        """The show that leaves the least, and the discards of the cards that are of least use."""
        deal, count = path.game.current_deal, self._variant.count
        discards = [move for move in legal if isinstance(move, Discard)]
        shows = [move for move in legal if isinstance(move, Show)]
        if not discards and not shows:
            return []
        shapes, laid = self._shapes(path.game), self._prospects.laid(deal)
        uses = shapes.uses(deal.hand)
        most = min(MAX_DISCARDS - 2 * bool(path.moves), self._work // (3 * len(deal.hand)))
        discards = sorted(discards, key=lambda move: uses[move.card])[: max(most, 1)]
        shows.sort(key=lambda move: count(without(deal.hand, move.card), deal))
        self._work -= len(deal.hand) * len(discards)
        return [
            Line((*path.moves, last), self._ending(path.game, last, shapes, laid))
            for last in (*shows[:1], *discards)
        ]

    def _ending(self, game: Game, last: Move, shapes: Shapes, laid: Laid) -> Outlook:
        deal, later = game.current_deal, played(game, last)
        if self._is_over(later):
            return self._prospects.ended(game, last, later.current_deal)
        kept, discard = later.current_deal.hands[deal.turn], later.current_deal.discard[-1]
        return self._prospects.playing_on(deal, laid, kept, shapes.of(kept), discard)

    def _is_top_useless(self) -> bool:
        """For a hand that is not near its end, when the card goes with nothing in sight."""
        deal, odds, rules = self._game.current_deal, self._odds, self._odds.rules
        if not (deal.stock and deal.discard[-1:]) or len(deal.hand) < 5:
            return False
        if odds.is_wild[top := deal.discard[-1]]:
            return False
        uses = (rules.openings(meld.cards) + rules.replacements(meld.cards) for meld in deal.melds)
        return odds.pairings[top].keys().isdisjoint(deal.hand) and all(top not in u for u in uses)

    def _shapes(self, game: Game) -> Shapes:
        deal = game.current_deal
        return Shapes(deal.hand, [meld.cards for meld in deal.melds], self._odds, self._traits)

    def _is_over(self, game: Game) -> bool:
        deal = game.current_deal
        return deal.ending is not None or self._game.current_deal.turn not in deal.playing
