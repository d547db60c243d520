"""What separates two ways to start a turn."""

from collections.abc import Iterator
from typing import NamedTuple

from ...bots.general.traits import traits_of
from ...game import Game, Move, legal_moves
from ...game.cards import JOKER, Card, Cards, without
from ...game.events import StockTurned
from ...game.evolve import after
from ...game.melds import extended
from ...game.moves import DRAW_FROM_STOCK, Draw, Drop
from ...game.play import make_move
from ..position import Position
from . import weighing as weight
from .outcomes import way_to_win, winning_draws, wins_with
from .reading import Reading, as_held, beyond
from .starts import why_dig, why_drop
from .weighing import Reason, weightiest
from .words import any_of, name, named, wild


class Start(NamedTuple):
    move: Move
    card: Card | None  # If the seat knows beforehand what it gets. Of several, the deepest.
    game: Game  # After the move. Its hand may be looked at only if `card` is known.

    @property
    def ends_deal(self) -> bool:
        return self.game.current_deal.ending is not None

    @property
    def depth(self) -> int:
        """How many cards it takes from the pile."""
        move = self.move
        return move.count if isinstance(move, Draw) and move != DRAW_FROM_STOCK else 0


def why_draw(position: Position, best: Move, played: Move | None = None) -> str:
    """Why `best` is better than `played`, or else than the first other move."""
    reading = Reading(position)
    if played in (None, best):
        played = next(move for move in legal_moves(position.game) if move != best)
    assert played is not None
    better, worse = _start(reading, best), _start(reading, played)
    if dropped := next((each for each in (better, worse) if each.move == Drop()), None):
        wins = next((each.words for each in _win(reading, better)), None)
        return wins or why_drop(reading, dropped.game, is_better=dropped is better)
    reason = weightiest(_differences(reading, better, worse))
    if reason is None:
        depth = max(each.depth for each in (better, worse))
        card = f"{'the pile down to ' * (depth > 1)}the {name(reading.deal.discard[-(depth or 1)])}"
        return f"It is a close call whether to take {card}."
    if best == DRAW_FROM_STOCK and better.card:
        known = f"The pile is turned over in order, so the stock gives you the {name(better.card)}."
        return f"{known} {reason.words}"
    return reason.words


def _start(reading: Reading, move: Move) -> Start:
    deal, events = reading.deal, make_move(reading.game, move)
    game = after(reading.game, events)
    if move != DRAW_FROM_STOCK:
        return Start(move, next(iter(deal.discard[len(game.current_deal.discard) :]), None), game)
    turned = events[0]
    is_known = (
        not turned.reshuffled if isinstance(turned, StockTurned) else reading.sight.knows_stock
    )
    drawn = beyond(game.current_deal.hand, deal.hand)
    return Start(move, drawn[0] if is_known and drawn else None, game)


def _differences(reading: Reading, better: Start, worse: Start) -> Iterator[Reason]:
    if better.ends_deal != worse.ends_deal:
        yield _ending(reading, better if better.ends_deal else worse, better.ends_deal)
    if max(better.depth, worse.depth) > 1:
        yield from (each for each in _win(reading, better) if not _wins_anyway(reading, worse))
        games = (each.game if each.depth else None for each in (better, worse))
        if words := why_dig(reading, *games):
            yield Reason(weight.MELD, words)
    elif better.card:
        gains = [*_gains(reading, better)]
        if gains and gains[0].weight == weight.WINS and _wins_anyway(reading, worse):
            yield Reason(weight.WINS, "You win the deal this turn with either draw.")
        elif gain := weightiest(gains):
            rival = weightiest(_gains(reading, worse))
            yield gain._replace(weight=gain.weight - (rival.weight if rival else 0))
    elif worse.card and not better.ends_deal:
        yield from _hopes(reading, better, worse, worse.card)


def _ending(reading: Reading, start: Start, is_better: bool) -> Reason:
    doing = "Drawing from the empty stock" if start.move == DRAW_FROM_STOCK else f"A {start.move}"
    caught = f"before you are caught with {reading.left(reading.shown.points)}"
    so = caught if is_better else "while you can still win it"
    if is_better and traits_of(reading.game.variant).if_blocked:
        so = "before anybody else can put down more"
    return Reason(weight.ENDS_THE_DEAL, f"{doing} ends the deal {so}.")


def _wins_anyway(reading: Reading, start: Start) -> bool:
    if start.card:
        return way_to_win(reading, start.game) is not None
    if start.move != DRAW_FROM_STOCK or start.ends_deal:
        return False
    hand, unseen = reading.deal.hand, reading.sight.unseen
    return bool(unseen) and all(wins_with(reading, reading.game, hand, card) for card in unseen)


def _win(reading: Reading, start: Start) -> Iterator[Reason]:
    if start.card and (win := way_to_win(reading, start.game)):
        how = "you have all your cards in melds" if win.kept else "you go out"
        card = f"{'pile down to the ' * (start.depth > 1)}{name(start.card)}"
        yield Reason(weight.WINS, f"{win.announced}With the {card} {how}, and win the deal.")


def _gains(reading: Reading, start: Start) -> Iterator[Reason]:
    """What a known card does for the hand."""
    if (card := start.card) is None:
        return
    hand, now = start.game.current_deal.hand, reading.shown
    table, the_card = reading.table, f"The {name(card)}"
    yield from _win(reading, start)
    if reading.is_wild(card):
        yield Reason(weight.JOKER_HELD, f"The {wild(card)} can stand for any card.")
        return
    spare = beyond(hand, (card,))
    kept = min((without(hand, each) for each in spare), key=lambda h: reading.layout(h).points)
    then = reading.layout(kept)
    cut = now.points - then.points
    if meld := _meld_made(reading, start, card):
        yield Reason(weight.MELD + max(cut, 0), f"{the_card} makes {named(meld)}.")
        return
    if use := reading.use_on(table, card, f"the {card}"):
        at_once = any(getattr(move, "card", None) is card for move in _to_table(start.game))
        yield Reason(weight.LAY_OFF, f"You can {use}{'' if at_once else ' once you have melded'}.")
    elif way := _laid_off_after(reading, card):
        yield Reason(weight.MELD, f"Lay off your {way[0]} on {named(way[1])}, and the {card} fits.")
        return
    if outs := reading.outs(hand, table).keys() - reading.outs(reading.deal.hand, table):
        words = f"Take the {card}: then {any_of(outs)} would meld more of your cards."
        yield Reason(weight.OUT * reading.sight.copies(outs), words)
    [spared] = beyond(hand, kept)
    words = f"{the_card}, in place of the {name(spared)}, leaves {reading.left(then.points)}"
    yield Reason(cut, f"{words}, and you have {now.points} now.")


def _laid_off_after(reading: Reading, card: Card) -> tuple[Card, Cards] | None:
    """A card of the hand that makes room for this one, and the meld that both go on."""
    rules = reading.rules
    ways = ((own, meld) for meld in reading.table for own in rules.openings(meld))
    held = ((own, meld) for own, meld in ways if own in reading.deal.hand)
    return next((way for way in held if card in rules.openings(extended(way[1], way[0]))), None)


def _to_table(game: Game) -> list[Move]:
    return [move for move in legal_moves(game) if hasattr(move, "meld")]


def _hopes(reading: Reading, better: Start, worse: Start, card: Card) -> Iterator[Reason]:
    """What an unseen card may do, and the known one does not."""
    hand, gain = reading.deal.hand, weightiest(_gains(reading, worse))
    if _wins_anyway(reading, better):
        yield Reason(weight.WINS, "You win the deal this turn, whatever the stock gives you.")
    if gain and gain.weight == weight.WINS:
        return
    if winners := winning_draws(reading, reading.game, hand):
        words = (
            f"The {name(card)} does not win the deal, and {any_of(winners)} from the stock would."
        )
        yield Reason(weight.MELD * reading.sight.copies(winners), words)
    if reading.is_wild(card) or _meld_made(reading, worse, card):
        return
    if reading.use_on(reading.table, card, ""):
        return
    lacks = f"The {card} makes no meld"
    if any(reading.is_wild(each) and each is not JOKER for each in hand):
        lacks += " without a wild card"
    melds = reading.melds_with(card, hand)
    if melds and traits_of(reading.game.variant).runs and not reading.shown.melds:
        lacks = f"The {card} makes {named(melds[0])}, which does not count yet"
    elif melds:
        if not (broken := " and ".join(map(named, _broken_up(reading, melds[0], card)))):
            return
        lacks = f"The {card} makes {named(melds[0])}, but by breaking up {broken}"
    if outs := reading.outs(hand, reading.table):
        words = f"{lacks}. From the stock, {any_of(outs)} would meld more of your cards."
        yield Reason(weight.OUT * reading.sight.copies(outs), words)
    elif not gain:
        yield Reason(weight.OUT, f"{lacks}. A card from the stock may bring a new meld nearer.")


def _broken_up(reading: Reading, meld: Cards, drawn: Card) -> Iterator[Cards]:
    """The melds of the hand that a new one takes cards from. Loose copies are used first."""
    needed, melds = beyond(as_held(meld), (drawn, *reading.shown.loose)), [*reading.shown.melds]
    while needed:
        source = min(melds, key=lambda each: len(beyond(needed, as_held(each))))
        melds.remove(source)
        needed = beyond(needed, as_held(source))
        yield source


def _meld_made(reading: Reading, start: Start, card: Card) -> Cards | None:
    """Unless it only takes the place of another meld."""
    layout = reading.layout(start.game.current_deal.hand)
    return layout.meld_with(card) if len(layout.loose) <= len(reading.shown.loose) else None
