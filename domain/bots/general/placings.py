"""The ways to put cards on the table that are worth a look, each tried under the rules."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ...game import Game, Move, Refusal
from ...game.cards import JOKER, without
from ...game.moves import Discard, LayOff, Show, SwapJoker
from ...game.variants.melding import plays, thrift
from ..sight import played
from .odds import Odds
from .packing import Group, Packer, Packing, cards_in

MAX_SWAPS = 2
MAX_FOR_A_DUTY = 2
MAX_WAYS_OUT = 4


class Path(NamedTuple):
    """Some moves of a turn, with the positions before and after the last."""

    moves: tuple[Move, ...]
    before: Game
    game: Game

    def then(self, moves: Iterable[Move]) -> "Path":
        """With those of some more moves that the rules accept."""
        path = self
        for move in moves:
            if path.game.current_deal.ending:
                break
            try:
                path = Path((*path.moves, move), path.game, played(path.game, move))
            except Refusal:
                continue
        return path


def placings(path: Path, legal: Sequence[Move], odds: Odds) -> Iterator[Path]:
    """A way out, all that can be laid with each number of jokers, and what a duty allows."""
    deal = path.game.current_deal
    if not (to_table := [move for move in legal if not isinstance(move, Discard | Show)]):
        return
    hand, naturals = deal.hand, len(deal.hand) - deal.hand.count(JOKER)
    packer = Packer(hand, [meld.cards for meld in deal.melds], odds)
    sizes = dict.fromkeys([naturals, min(naturals + 1, len(hand)), len(hand)])
    packings = [*dict.fromkeys(packer.best(hand[:size]) for size in sizes)]
    if _naturals_in(packings[-1]) >= naturals - 1 and (out := _way_out(path, packer, odds)):
        yield out
    plans = [_moves_of(packing, path.game) for packing in packings]
    singly: list[Move] = [move for move in to_table if isinstance(move, SwapJoker)]
    del singly[MAX_SWAPS:]
    if len(to_table) == len(legal):
        singly += sorted(to_table, key=thrift)[:MAX_FOR_A_DUTY]
    for plan in *plans, *([move] for move in singly):
        if (longer := path.then(plan)) is not path:
            yield longer


def _way_out(start: Path, packer: Packer, odds: Odds) -> Path | None:
    """With no discard if it can be done, and otherwise with the cheapest."""
    hand, tries = start.game.current_deal.hand, 0
    cheapest = sorted(dict.fromkeys(hand), key=odds.value.__getitem__)
    for rest in hand, *(without(hand, card) for card in cheapest):
        packing = packer.best(rest)
        if _naturals_in(packing) == len(rest) - rest.count(JOKER):
            path, tries = start.then(_moves_of(packing, start.game)), tries + 1
            while (longer := path.then(_last_moves(path.game))) is not path:
                path = longer
            if path.game.current_deal.ending:
                return path
            if tries == MAX_WAYS_OUT:
                break
    return None


def _last_moves(game: Game) -> list[Move]:
    """Lay off a joker that is left over, or discard the last card."""
    deal, rules = game.current_deal, game.variant.meld_rules
    melds = enumerate(deal.melds if JOKER in deal.hand else ())
    ends = [LayOff(c, at) for at, meld in melds for c in rules.openings(meld.cards) if c.is_joker]
    return [*ends[:1], *map(Discard, deal.hand if len(deal.hand) == 1 else ())]


def _moves_of(packing: Packing, game: Game) -> list[Move]:
    """A card that has to be played comes first, and then the melds, which may allow lay-offs."""
    claimed = game.current_deal.claimed

    def order(group: Group) -> tuple[bool, bool]:
        return not (claimed and plays(group.moves[0], claimed)), group.onto is not None

    return [move for group in sorted(packing, key=order) for move in group.moves]


def _naturals_in(packing: Packing) -> int:
    return sum([not card.is_joker for card in cards_in(packing)])
