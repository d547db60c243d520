"""What separates two ways to play a turn after its draw."""

from collections.abc import Iterator, Sequence

from ...bots.general.traits import traits_of
from ...bots.sight import holding
from ...game import Move, after, legal_moves
from ...game.cards import JOKER, Card
from ...game.moves import TAKE_DISCARD, Discard, LayOff, SwapJoker
from ...game.play import make_move
from ...game.state import replace
from ..position import Position
from . import weighing as weight
from .endings import endings, win_in_words
from .outcomes import Outcome, eager_turns, outcome_of, winning_draws
from .reading import Reading, as_held, beyond
from .weighing import Reason, weightiest
from .words import any_of, listed, name, named


def why_play(position: Position, best: Sequence[Move], played: Sequence[Move] = ()) -> str:
    """Why `best` is better than `played`, or else than the moves that would come to mind first."""
    reading = Reading(position)
    better = outcome_of(reading, position.game, best)
    if better.end == "won":
        return win_in_words(better)
    if played and [*played] != [*best]:
        rivals = [outcome_of(reading, position.game, played)]
    else:
        rivals = [*filter(None, [_prompted(reading, better), _runner_up(reading, better)])]
    reasons = dict.fromkeys(_reason(reading, better, each) for each in rivals)
    return " ".join(reasons) or "There is no other way to end the turn."


def prompted_instead(position: Position, best: Sequence[Move]) -> Move | None:
    """The move that the guide's prompt suggests, if `best` passes it up."""
    reading = Reading(position)
    prompted = _prompted(reading, outcome_of(reading, position.game, best))
    return prompted and next(move for move in prompted.moves if move not in best)


def _prompted(reading: Reading, better: Outcome) -> Outcome | None:
    """The eager turn, if it differs from this one in more than its discard and its order."""
    eager = next(eager_turns(reading, reading.game), None)
    if eager is None or better.end == "won" or {*eager.moves} <= {*better.moves}:
        return None
    if not isinstance(eager.moves[-1], Discard):
        return eager
    if not beyond(eager.laid, better.laid):
        return None
    if better.moves[-1] in legal_moves(eager.before_last):
        return outcome_of(reading, reading.game, [*eager.moves[:-1], better.moves[-1]])
    return eager


def _runner_up(reading: Reading, better: Outcome) -> Outcome | None:
    """Of the other discards, the one that leaves the fewest points."""
    *first, last = better.moves
    discards = [move for move in legal_moves(better.before_last) if isinstance(move, Discard)]
    turns = (outcome_of(reading, reading.game, [*first, move]) for move in discards if move != last)
    return min(turns, key=lambda turn: turn.points, default=None)


def _reason(reading: Reading, better: Outcome, worse: Outcome) -> str:
    facts = endings, _melds, _split, _points, _outs, _put_down, _held_back, _danger, _safety
    if reason := weightiest(each for fact in facts for each in fact(reading, better, worse)):
        return reason.words
    if words := _ways_to_win(reading, better, worse):
        return words
    if cards := beyond(worse.laid, better.laid) or beyond(better.laid, worse.laid):
        return f"It is a close call whether to put down the {listed(cards)}."
    if better.discard and worse.discard and better.discard is not worse.discard:
        own, other = name(better.discard), name(worse.discard)
        return f"It is a close call between the {own} and the {other} as a discard."
    return "It is a close call."


def _ways_to_win(reading: Reading, better: Outcome, worse: Outcome) -> str | None:
    """This takes long to work out, so it is asked only when nothing else separates the turns."""
    if not better.end == worse.end == "open":
        return None
    own, other = (winning_draws(reading, each.before_last, each.kept) for each in (better, worse))
    if reading.sight.copies(own) <= reading.sight.copies(other):
        return None
    then = f"only {any_of(other)}" if other else "no one card"
    return f"This way, drawing {any_of(own)} wins the deal. The other way, {then} does."


def _melds(reading: Reading, better: Outcome, worse: Outcome) -> Iterator[Reason]:
    """The worse turn parts with a joker, or with a card of a meld."""
    if better.kept.count(JOKER) > worse.kept.count(JOKER):
        swaps = [move.card for move in better.moves if isinstance(move, SwapJoker)]
        swaps = [card for card in swaps if card in beyond(better.laid, worse.laid)]
        how = f"Swap the {swaps[0]} for the joker" if swaps else "Keep the joker"
        worth = weight.JOKER_HELD if swaps or worse.discard is JOKER else weight.JOKER_MELDED
        yield Reason(worth, f"{how}: in your hand it can stand for any card.")
    elif (
        (card := worse.discard)
        and card in beyond(better.kept, worse.kept)
        and reading.is_wild(card)
    ):
        yield Reason(weight.JOKER_HELD, f"Keep the {card}: it is wild, and can stand for any card.")
    singly = [move.card for move in worse.moves if isinstance(move, LayOff | Discard)]
    lost, loose = worse.points - better.points, reading.layout(better.kept).loose
    for card in beyond(better.kept, worse.kept):
        is_melded = card not in loose and card not in reading.shown.loose
        if lost > 0 and card in singly and is_melded and (meld := reading.shown.meld_with(card)):
            yield Reason(weight.MELD + lost, f"Keep the {name(card)}: it is part of {named(meld)}.")


def _split(reading: Reading, better: Outcome, worse: Outcome) -> Iterator[Reason]:
    """The worse turn puts down a part of a meld that the better one keeps, and strands the rest."""
    laid, stranded = beyond(worse.laid, better.laid), reading.layout(worse.kept).loose
    for meld in reading.layout(better.kept).melds:
        rest = beyond(as_held(meld), laid)
        if rest and (used := beyond(as_held(meld), rest)) and not beyond(rest, stranded):
            yield Reason(weight.MELD, f"Keep the {listed(used)}: you have {named(meld)}.")


def _points(reading: Reading, better: Outcome, worse: Outcome) -> Iterator[Reason]:
    if better.discard and worse.discard and sorted(better.laid) == sorted(worse.laid):
        words = f"Discarding the {name(better.discard)} leaves {reading.left(better.points)}"
        other = f"the {name(worse.discard)} leaves {worse.points}"
        yield Reason(worse.points - better.points, f"{words}, and {other}.")


def _outs(reading: Reading, better: Outcome, worse: Outcome) -> Iterator[Reason]:
    """The better turn keeps a loose card that more of the unseen cards would meld."""
    if better.end != "open":
        return
    own, other = (reading.outs(turn.kept, turn.table) for turn in (better, worse))
    copies, loose = reading.sight.copies, reading.layout(worse.kept).loose
    instead = next((each for each in beyond(loose, better.kept) if each is better.discard), None)
    theirs = {out for out in other if instead in other[out]}
    that_counts = " that counts" if traits_of(reading.game.variant).runs else ""
    for card in beyond(better.kept, worse.kept):
        if card in worse.laid:  # It is in a meld there already.
            continue
        # A card that only frees a wild one, or makes a meld count, is no out that a reader sees.
        its = reading.partners(card, tuple(out for out in own if card in own[out]))
        if copies(its) > copies(theirs):
            words = f"Keep the {name(card)}: {any_of(its)} would put it in a meld{that_counts}."
            if instead and not reading.partners(instead, beyond(reading.deal.hand, loose)):
                waits = f"only {any_of(theirs)}" if theirs else "no unseen card"
                second = "second " if instead in better.kept else ""
                words += f" For the {second}{name(instead)}, {waits} would."
            gain = copies(its - other.keys()) - copies(theirs - own.keys())
            yield Reason(weight.OUT * gain, words)


def _put_down(reading: Reading, better: Outcome, worse: Outcome) -> Iterator[Reason]:
    if more := beyond(better.laid, worse.laid):
        own, other = reading.points(better.kept), reading.points(worse.kept)
        fewer = len(worse.kept) - len(better.kept)
        put = f"Put down the {listed(more)}:"
        if (gain := better.scored - worse.scored) > 0:
            yield Reason(gain + max(other - own, 0), f"{put} that scores {gain} more.")
        caught = f"if somebody else goes out, you hold {own} points, and not {other}"
        yield Reason(other - own, f"{put} {caught}.")
        cards = f"{len(better.kept)} card{'s' * (len(better.kept) != 1)}"
        left = f"that leaves {cards} in your hand, and not {len(worse.kept)}"
        yield Reason(weight.CARD_SHED * fewer, f"{put} {left}.")


def _held_back(reading: Reading, better: Outcome, worse: Outcome) -> Iterator[Reason]:
    if better.end != "open":
        return
    sight, deal = reading.sight, better.before_last.current_deal
    held = beyond(beyond(worse.laid, better.laid), (better.discard,) if better.discard else ())
    hold = f"Hold back the {listed(held)}" if held else "Place your cards this way"
    if held and traits_of(reading.game.variant).in_one_turn == 2 and deal.turn not in deal.opened:
        yield Reason(weight.BONUS, f"{hold}: going out all in one turn scores double.")
    own, other = (
        reading.openings(turn.table) & {*sight.unseen, *sight.held_by_next}
        for turn in (better, worse)
    )
    if len(other) > len(own):
        words = f"{hold}, so that nobody can lay off {any_of(other - own)}."
        if worse.scored > better.scored:
            words += " You lose those points if somebody goes out first."
        yield Reason(weight.OPENING * (len(other) - len(own)), words)


def _danger(reading: Reading, better: Outcome, worse: Outcome) -> Iterator[Reason]:
    if better.discard is not worse.discard and worse.discard in better.kept:
        own, other = (_use_to_next(reading, turn) for turn in (better, worse))
        yield other._replace(weight=other.weight - own.weight)


def _use_to_next(reading: Reading, turn: Outcome) -> Reason:
    """What the next player is known to be able to do with the discard."""
    card, held, who = turn.discard, reading.sight.held_by_next, reading.sight.next_player
    if card is None or turn.end != "open":
        return Reason(0, "")
    keep = f"Keep the {name(card)}:"
    moves = _moves_of_next(turn, card)
    if reading.is_wild(card):
        return Reason(
            weight.MELD * (TAKE_DISCARD in moves), f"{keep} {who} could use it as any card."
        )
    if melds := reading.melds_with(card, held):
        return Reason(weight.MELD, f"{keep} it gives {who} {named(melds[0])}.")
    if "deep_draw" in reading.game.variant.features:
        near = reading.partners(card, (*held, *turn.before_last.current_deal.discard))
        if melds := reading.melds_with(card, tuple(sorted(near))):
            return Reason(weight.MELD, f"{keep} {who} could dig in the pile for {named(melds[0])}.")
    if use := reading.use_on(turn.table, card, "it"):
        kinds = {type(move) for move in moves} & {LayOff, SwapJoker}
        worth = weight.JOKER_HELD if SwapJoker in kinds else weight.LAY_OFF
        return Reason(worth, f"{keep} {who} could {use}{' after melding' * (not kinds)}.")
    if partners := reading.partners(card, held) - {JOKER}:
        words = f"{keep} it goes with the {listed(partners)} that {who} picked up."
        return Reason(weight.KNOWN_WANT, words)
    return Reason(0, "")


def _moves_of_next(turn: Outcome, card: Card) -> list[Move]:
    """The next player's ways to start a turn, and what they could do with the discard."""
    game = holding(
        after(turn.before_last, make_move(turn.before_last, turn.moves[-1])), (card, card)
    )
    drawing = replace(game, deal=replace(game.current_deal, phase="draw"))
    return [*legal_moves(drawing), *legal_moves(game)]


def _safety(reading: Reading, better: Outcome, worse: Outcome) -> Iterator[Reason]:
    """Where the next player's wants are not known, what makes them unlikely."""
    own, other, sight = better.discard, worse.discard, reading.sight
    if (
        not (own and other)
        or any(map(reading.is_wild, (own, other)))
        or not better.end == worse.end == "open"
    ):
        return
    if _use_to_next(reading, better).weight:
        return
    safer = f"The {own} is a safer discard than the {other}:"
    thrown = {card.rank: card for card in sight.thrown_by_next}
    if own.rank in thrown and other.rank not in thrown:
        words = f"{safer} {sight.next_player} threw away the {thrown[own.rank]}."
        yield Reason(weight.RANK_THROWN, words)
    fewer, more = _melds_risked(reading, own), _melds_risked(reading, other)
    words = (
        f"the {other} makes a meld with {more} pairs that others may hold, the {own} with {fewer}"
    )
    yield Reason(weight.MELD_RISKED * (more - fewer), f"{safer} {words}.")


def _melds_risked(reading: Reading, card: Card) -> int:
    near = reading.partners(card, (*reading.sight.unseen, *reading.sight.held_by_next))
    return sum(len(meld) == 3 for meld in reading.melds_with(card, tuple(sorted(near))))
