"""What the moves after a draw lead to, found by making them."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Literal, NamedTuple

from ...bots.sight import holding
from ...game import Game, Move, legal_moves
from ...game.cards import Card, Cards, with_card
from ...game.events import DealEnded
from ...game.evolve import after
from ...game.moves import Declare, Discard, LayMeld, LayOff, SwapJoker
from ...game.play import make_move
from ...pacing import pause
from .reading import Reading, as_held, beyond, plainest_first

MAX_POSITIONS = 40  # That one search for a win looks at.
MAX_LOOSE_TO_WIN = 3  # One draw melds two loose cards, and a third is discarded.


class Outcome(NamedTuple):
    moves: tuple[Move, ...]
    before_last: Game
    end: Literal["won", "showdown", "blocked", "open"]
    kept: Cards
    points: int  # Those that it leaves out of melds.
    table: tuple[Cards, ...]
    scored: int  # By what it puts on the table.

    @property
    def laid(self) -> Cards:
        return tuple(card for move in self.moves for card in _put_down(move))

    @property
    def discard(self) -> Card | None:
        last = self.moves[-1]
        return None if _put_down(last) else getattr(last, "card", None)

    @property
    def announced(self) -> str:
        """How the guide announces a winning last move, such as "Gin! ", if it does."""
        deal, last = self.before_last.current_deal, self.moves[-1]
        notes = self.before_last.variant.notes(deal)
        if isinstance(last, Declare):
            return "Declare! "
        return next((f"{each.note}! " for each in notes if each.move == last), "")


def outcome_of(reading: Reading, game: Game, moves: Sequence[Move]) -> Outcome:
    """Whose hand is the better at a showdown is hidden, so only the seat's own is looked at."""
    for move in moves[:-1]:
        game = after(game, make_move(game, move))
    events, seat = make_move(game, moves[-1]), reading.deal.turn
    deal, ending = after(game, events).current_deal, events[-1]
    kept = (ending if isinstance(ending, DealEnded) else deal).hands[seat]
    table = tuple(meld.cards for meld in deal.melds)
    end: Literal["won", "showdown", "blocked", "open"]
    if not isinstance(ending, DealEnded):
        end, points = "open", reading.layout(kept).points
    elif ending.reason == "blocked":
        end, points = "blocked", reading.layout(kept).points
    else:
        shown = ending.arrangements
        points = shown[seat].deadwood if shown else game.variant.count(kept, deal)
        end = "showdown" if points else "won"
    scored = reading.table_points(deal) - reading.table_points(reading.deal)
    return Outcome(tuple(moves), game, end, kept, points, table, scored)


def eager_turns(reading: Reading, game: Game) -> Iterator[Outcome]:
    """The turns that put down all that they can, and end the deal if they may.

    The first is the one that a guide's prompt suggests. The cards of the others lie otherwise.
    """
    seen = set()

    def from_here(here: Game, moves: tuple[Move, ...]) -> Iterator[Outcome]:
        deal = here.current_deal
        if deal.ending:
            yield outcome_of(reading, game, moves)
        elif (state := (deal.hand, frozenset(deal.melds))) not in seen:
            seen.add(state)
            legal = legal_moves(here)
            to_table = sorted(filter(_put_down, legal), key=lambda m: plainest_first(_put_down(m)))
            for move in to_table:
                if len(seen) < MAX_POSITIONS:
                    yield from from_here(after(here, make_move(here, move)), (*moves, move))
            if not to_table:
                yield outcome_of(reading, game, (*moves, _eager_end(reading, here, legal)))

    return from_here(game, ())


def _eager_end(reading: Reading, game: Game, legal: list[Move]) -> Move:
    """The showdown with the fewest points, or else the highest natural card as a discard."""
    discards = [move for move in legal if isinstance(move, Discard)]
    if others := [move for move in legal if not isinstance(move, Discard)]:
        return min(others, key=lambda move: outcome_of(reading, game, [move]).points)
    return max(
        discards, key=lambda move: (not reading.is_wild(move.card), reading.points((move.card,)))
    )


def way_to_win(reading: Reading, game: Game) -> Outcome | None:
    pause()
    turns = islice(eager_turns(reading, game), MAX_POSITIONS)
    return next((each for each in turns if each.end == "won"), None)


def winning_draws(reading: Reading, game: Game, hand: Cards) -> set[Card]:
    """The unseen cards that would win the deal for this hand, with the table as it is in `game`."""
    table = [meld.cards for meld in game.current_deal.melds]
    stuck = beyond(reading.layout(hand).loose, tuple(reading.openings(table)))
    if len(stuck) > MAX_LOOSE_TO_WIN:
        return set()
    return {card for card in reading.sight.unseen if wins_with(reading, game, hand, card)}


def wins_with(reading: Reading, game: Game, hand: Cards, drawn: Card) -> bool:
    return way_to_win(reading, holding(game, with_card(hand, drawn))) is not None


def _put_down(move: Move) -> Cards:
    if isinstance(move, LayMeld):
        return as_held(move.cards)
    return (move.card.in_hand,) if isinstance(move, LayOff | SwapJoker) else ()
