"""Why to discard one card, and keep another."""

from ...game.cards import JOKER, Card, with_card
from ..position import Line
from .reading import Reading
from .words import listed, name, named


def why_discard(reading: Reading, line: Line) -> str:
    card, facts = line.discard, []
    loose = reading.loose(with_card(line.kept, card))
    if card in loose:
        if not reading.partners(card, line.kept):
            facts.append("goes with none of your cards")
        elif not reading.outs_with(card, loose):
            facts.append("is not needed for any meld that you are waiting for")
        if len(loose) > 1 and card.points == max(each.points for each in loose):
            facts.append("is among your highest unmatched cards")
    shed = [each for each in reading.expert.shed_by_next if each.rank == card.rank]
    if shed and not _danger(reading, line):
        facts[1:] = [f"looks safe, since {reading.next_player} threw away the {shed[0]}"]
    return f"The {name(card)} {', and '.join(facts) or 'is the card that you can best spare'}."


def why_keep(reading: Reading, best: Line, played: Line) -> str | None:
    """Of the card that was discarded instead of the best."""
    card, better = played.discard, best.discard
    if card is better:
        same = played.kept == best.kept and played.table != best.table
        return "The same cards lie better on the table this way." if same else None
    if card not in best.kept:
        return None
    keep, loose = f"Keep the {name(card)}:", reading.loose(best.kept)
    if card is JOKER:
        return f"{keep} it can stand for any card."
    if card not in loose and (meld := reading.meld_with(card, best.kept)):
        return f"{keep} it is part of {named(meld)}."
    if (danger := _danger(reading, played)) and not _danger(reading, best):
        return f"{keep} {danger}."
    if outs := reading.outs_with(card, loose):
        return f"{keep} the {listed(outs, 'or')} would make a meld with it."
    if better.points > card.points and better in reading.loose(played.kept):
        costs = f"it counts {better.points} against you, and the {card} only {card.points}"
        return f"Let the {better} go first: {costs}."
    return None if better is JOKER else _why_safer(reading, better, card)


def _danger(reading: Reading, line: Line) -> str | None:
    """What the next player could do with a line's discard."""
    card, held, who = line.discard, reading.expert.held_by_next, reading.next_player
    if meld := reading.meld_with(card, with_card(held, card)):
        return f"it gives {who} {named(meld)}"
    if use := reading.use_on(line.table, card, "it"):
        return f"{who} could {use}"
    if partners := reading.partners(card, held):
        return f"it goes with the {listed(partners)} that {who} picked up"
    return None


def _why_safer(reading: Reading, better: Card, card: Card) -> str | None:
    fewer, more = (len(reading.partners(each, reading.expert.unseen)) for each in (better, card))
    if fewer >= more:
        return None
    unseen = f"it goes with {fewer} of the cards that you have not seen, and the {card} with {more}"
    return f"The {better} is the safer discard: {unseen}."
