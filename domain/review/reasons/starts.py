"""Reasons for and against the two starts that are no plain draw: a drop, and a dig in the pile."""

from itertools import islice

from ...bots.general.standing import general_race
from ...bots.general.traits import traits_of
from ...bots.objective import chance_of_winning
from ...bots.sight import holding
from ...game import Game, game_view
from ...game.events import DealEnded
from ...game.moves import LayMeld, LayOff
from ...game.variants.melding import plays
from .outcomes import Outcome, eager_turns
from .reading import Reading
from .words import name, named

MAX_TURNS = 8  # That are tried for the most points.


def why_drop(reading: Reading, dropped: Game, *, is_better: bool) -> str:
    game, deal, seat = reading.game, dropped.current_deal, reading.deal.turn
    score = game.variant.score(deal, DealEnded(deal.number, "blocked", deal.hands))
    totals = [float(total + score.points(at)) for at, total in enumerate(game.scores)]
    chance = chance_of_winning(general_race(game_view(game, None)), totals, seat)
    costs = f"Dropping costs {score.points(seat)}"
    if is_better and deal.ending and chance == 1:
        return f"{costs}, and you still win the game."
    if is_better:
        return f"{costs}. If you stay in, {_hand_in_words(reading)}."
    if game.variant.is_out(round(totals[seat])):
        return f"{costs}, which puts you out of the game."
    if deal.ending and chance == 0:
        return f"{costs}, which loses the game."
    return f"{costs} for sure. You may still win the deal: {_hand_in_words(reading)}."


def _hand_in_words(reading: Reading) -> str:
    variant, hand = reading.game.variant, reading.deal.hand
    count = round(min(variant.count(hand, reading.deal), traits_of(variant).full_count))
    meld = next(map(named, reading.shown.melds), "no meld that counts")
    wilds = sum(map(reading.is_wild, hand))
    return f"your hand counts {count}, with {meld} and {wilds or 'no'} wild card{'s' * (wilds > 1)}"


def why_dig(reading: Reading, better: Game | None, worse: Game | None) -> str | None:
    """Each is the game after a draw from the pile, or None for any other start."""
    own, other = _richest_turn(reading, better), _richest_turn(reading, worse)
    if better and own.laid and _size(own) > _size(other):
        words = f"{_taking(reading, better)} {_first_use(reading, better, own)}."
        if own.scored > other.scored > 0:
            return f"{words} You could score {own.scored} this turn, and not {other.scored}."
        return words
    left = own.points if better else reading.shown.points
    if worse and other.points > left:
        after = f"{reading.left(other.points)} after your turn"
        return f"{_taking(reading, worse)} leaves you {after}, and not {left}."
    return None


def _taking(reading: Reading, game: Game) -> str:
    card, *above = reading.deal.discard[len(game.current_deal.discard) :]
    cards = "the card" if len(above) == 1 else f"the {len(above)} cards"
    return f"The {name(card)}, with {cards} above it," if above else f"The {name(card)} alone"


def _first_use(reading: Reading, game: Game, turn: Outcome) -> str:
    """Of the deepest card. The others that the turn lays may as well be held back."""
    card = reading.deal.discard[len(game.current_deal.discard)]
    match next((move for move in turn.moves if plays(move, card)), None):
        case LayMeld(cards):
            return f"makes {named(cards)}"
        case LayOff():
            return "can be laid off"
    return "lets you put down more"


def _richest_turn(reading: Reading, game: Game | None) -> Outcome:
    """Of those that lay all they can. An unseen card is left out of account."""
    turns = eager_turns(reading, game or holding(reading.game, reading.deal.hand))
    return max(islice(turns, MAX_TURNS), key=_size)


def _size(turn: Outcome) -> tuple[int, int]:
    return turn.scored, len(turn.laid)
