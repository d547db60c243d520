"""Why a move is the best, in a player's words. Each sentence says only what its seat could see."""

from collections import Counter
from collections.abc import Iterable, Sequence

from ..game import Move
from ..game.cards import JOKER, Card, Cards, spell, with_card, without
from ..game.deadwood import arrange
from ..game.melds import MeldRules, kind_of
from ..game.moves import TAKE_DISCARD, Discard, Knock, LayMeld, LayOff, Pass, SwapJoker
from ..game.variants.gin import MELD_RULES, Gin
from ..game.variants.rummy import Rummy
from .judge import Judge
from .position import Line, deadwood_shown


class Reasons:
    """A method that may give None looks for one kind of reason. The first one found is given."""

    def __init__(self, judge: Judge) -> None:
        self._judge, self._expert, self._deal = judge, judge.expert, judge.deal
        variant = judge.game.variant
        self._is_gin = isinstance(variant, Gin)
        self._rules: MeldRules = variant.meld_rules if isinstance(variant, Rummy) else MELD_RULES
        self._next = "your opponent" if len(judge.game.seats) == 2 else "the next player"

    def for_draw(self, best: Move) -> str:
        top, blocks = self._deal.discard[-1], self._judge.draw_blocks
        use, known = self._use_of(top), self._expert.top_of_stock
        if best == TAKE_DISCARD:
            if blocks and not use:
                return "Drawing from the empty stock would end the deal with no score."
            return f"The {_name(top)} {use or self._promise_of(top)}."
        if blocks:
            return "Drawing from the empty stock ends a deal that is going against you."
        if known is not None:
            return (
                f"The pile is turned over in its order, so the stock gives you the {_name(known)}."
            )
        if use:
            other = "waiting" if isinstance(best, Pass) else "the stock"
            return f"The {_name(top)} {use}, but {other} promises more."
        return f"The {_name(top)} makes no meld with your cards."

    def for_line(self, best: Line, played: Line | None = None) -> str:
        """If a worse line was played, the reason is about the difference."""
        if best.outcome == "won":
            if self._is_gin:
                return "That is gin: all your cards are in melds, and you cannot be undercut."
            return "You can get rid of all your cards this turn, and win the deal."
        if best.outcome == "knocked":
            return self._for_knock(best, played)
        if best.outcome == "blocked":
            risk = "A knock risks an undercut, and a" if self._may_knock(best) else "A"
            return f"{risk} discard now ends the deal with no score."
        if played and played.outcome == "knocked":
            return self._for_playing_on(best)
        discard = self._against(played, best) if played else self._for(best)
        return " ".join(filter(None, [self._for_table(best, played), discard])) or self._for(best)

    # The draw.

    def _use_of(self, card: Card) -> str | None:
        if card is JOKER:
            return "can stand for any card"
        table = [meld.cards for meld in self._deal.melds]
        if meld := self._meld_with(card, with_card(self._deal.hand, card)):
            return f"makes {_named(meld)}"
        for meld in table:
            if card in self._rules.replacements(meld):
                return f"can be swapped for the joker in {_named(meld)}"
        return self._fit_on(table, card)

    def _promise_of(self, card: Card) -> str:
        hand = self._deal.hand
        if self._is_gin:
            now = arrange(hand).deadwood
            then = min(arrange(with_card(without(hand, each), card)).deadwood for each in hand)
            if then < now:
                return f"cuts your deadwood from {now} to {then}"
        if partners := self._partners(card, self._loose(hand)):
            return f"goes with your {_listed(partners)}, on the way to a meld"
        return "promises more than a card from the stock"

    # Knocking.

    def _for_knock(self, best: Line, played: Line | None) -> str:
        deadwood = arrange(best.kept).deadwood
        if played and isinstance(knock := played.moves[-1], Knock):
            shown = deadwood_shown(played.kept, knock.melds)
            if shown > deadwood:
                return f"You can knock with {deadwood} in deadwood, instead of {shown}."
        if played and played.outcome == "blocked":
            return (
                f"Knock with {deadwood} in deadwood: a plain discard ends the deal with no score."
            )
        return f"Knock with {deadwood} in deadwood, before your opponent's hand gets better."

    def _for_playing_on(self, best: Line) -> str:
        left = arrange(best.kept)
        melded = without(best.kept, *left.unmatched)
        outs = sorted({*self._expert.outs(left.unmatched), *self._expert.outs(melded)})
        hope = f", and the {_listed(outs, 'or')} would go into a meld" if outs else ""
        return f"Play on with {left.deadwood} in deadwood: a knock can be undercut{hope}."

    def _may_knock(self, line: Line) -> bool:
        variant = self._judge.game.variant
        return isinstance(variant, Gin) and arrange(line.kept).deadwood <= variant.limit(self._deal)

    # Melding and laying off.

    def _for_table(self, best: Line, played: Line | None) -> str | None:
        own, other = _put_down(best), _put_down(played) if played else Counter[Card]()
        more, fewer = sorted(own - other), sorted(other - own)
        for move in best.moves:
            if isinstance(move, SwapJoker) and move.card in more:
                return f"Swap the {move.card} for the joker, which can stand for any card."
        if more and fewer:
            return f"Put down the {_listed(more)}, and not the {_listed(fewer)}."
        if more:
            return f"Put down the {_listed(more)}: what stays in your hand can count against you."
        if played and fewer:
            opened = self._openings(played.table) - self._openings(best.table)
            if opened := opened & {*self._expert.unseen, *self._expert.held_by_next}:
                places = _listed(sorted(opened), "or")
                return f"Hold back the {_listed(fewer)}, so that nobody can lay off the {places}."
            return f"Hold back the {_listed(fewer)}, which you can still put down later."
        return None

    def _openings(self, table: Iterable[Cards]) -> set[Card]:
        return {card for meld in table for card in self._rules.openings(meld)}

    def _fit_on(self, table: Iterable[Cards], card: Card) -> str | None:
        fits = (meld for meld in table if card in self._rules.openings(meld))
        return next((f"fits {_named(meld)} on the table" for meld in fits), None)

    # The discard.

    def _against(self, played: Line, best: Line) -> str | None:
        card, better = _discard_of(played), _discard_of(best)
        if card is better:
            same = played.kept == best.kept and played.table != best.table
            return "The same cards lie better on the table this way." if same else None
        if card not in best.kept:
            return None
        keep = f"Keep the {_name(card)}:"
        if card is JOKER:
            return f"{keep} it can stand for any card."
        kept = self._loose(best.kept)
        if card not in kept and (meld := self._meld_with(card, best.kept)):
            return f"{keep} it is part of {_named(meld)}."
        if (danger := self._danger(card, played)) and not self._danger(better, best):
            return f"{keep} it {danger}."
        if outs := self._outs_with(card, kept):
            return f"{keep} the {_listed(outs, 'or')} would make a meld with it."
        if better.points > card.points and better in self._loose(played.kept):
            costs = f"it counts {better.points} against you, and the {card} only {card.points}"
            return f"Let the {_name(better)} go first: {costs}."
        if better is not JOKER:
            more, fewer = (len(self._partners(c, self._expert.unseen)) for c in (card, better))
            if more > fewer:
                unseen = f"{more} of the cards that go with it, against {fewer} for the {better}"
                return f"{keep} {self._next} may want it. You have not seen {unseen}."
        return None

    def _danger(self, card: Card, line: Line) -> str | None:
        held = self._expert.held_by_next
        if meld := self._meld_with(card, with_card(held, card)):
            return f"gives {self._next} {_named(meld)}"
        if fit := self._fit_on(line.table, card):
            return fit
        if partners := self._partners(card, held):
            return f"goes with the {_listed(partners)} that {self._next} picked up"
        return None

    def _for(self, line: Line) -> str:
        card = _discard_of(line)
        hand = with_card(line.kept, card)
        loose, facts = self._loose(hand), []
        if card is not JOKER and card in loose:
            if not self._partners(card, without(hand, card)):
                facts.append("goes with none of your cards")
            elif not self._outs_with(card, loose):
                facts.append("is not needed for any meld that you are waiting for")
            if len(loose) > 1 and card.points == max(each.points for each in loose):
                facts.append("is among your highest unmatched cards")
        shed = [each for each in self._expert.shed_by_next if each.rank == card.rank]
        if shed and not self._danger(card, line):
            facts.append(f"looks safe, since {self._next} threw away the {shed[0]}")
        said = ", and ".join(facts[:1] + facts[1:][-1:]) or "is the card that you can best spare"
        waiting = f" {self._for_playing_on(line)}" if self._may_knock(line) else ""
        return f"The {_name(card)} {said}.{waiting}"

    # Cards that belong together.

    def _loose(self, hand: Cards) -> Cards:
        """In Gin the deadwood, and otherwise the cards that are in no meld of natural cards."""
        if self._is_gin:
            return arrange(hand).unmatched
        naturals = tuple(card for card in hand if card is not JOKER)
        melded = {card for meld in self._rules.melds_in(naturals) for card in meld}
        return tuple(card for card in naturals if card not in melded)

    def _outs_with(self, card: Card, loose: Cards) -> list[Card]:
        """The unseen cards that make a meld with these, but not once this one has gone."""
        anyway = self._expert.outs(without(loose, card) if card in loose else loose)
        return [out for out in self._expert.outs(loose) if out not in anyway]

    def _meld_with(self, card: Card, hand: Cards) -> Cards | None:
        """The longest of those with the fewest jokers."""
        melds = [meld for meld in self._rules.melds_in(hand) if card in meld]
        return min(melds, key=lambda m: (sum(c.is_joker for c in m), -len(m)), default=None)

    def _partners(self, card: Card, cards: Cards) -> list[Card]:
        """Those that need only one more card to make a meld with it."""
        near = (each for each in dict.fromkeys(cards) if each is not JOKER)
        return [
            each
            for each in near
            if (each.rank == card.rank or each.suit == card.suit)
            and self._rules.readings((card, each, JOKER))
        ]


def _put_down(line: Line) -> Counter[Card]:
    cards = [card for move in line.moves if isinstance(move, LayMeld) for card in move.cards]
    cards += [move.card for move in line.moves if isinstance(move, LayOff | SwapJoker)]
    return Counter(card.in_hand for card in cards)


def _discard_of(line: Line) -> Card:
    last = line.moves[-1]
    assert isinstance(last, Discard)
    return last.card


def _named(meld: Cards) -> str:
    return f"the {kind_of(meld)} {spell(meld)}"


def _name(card: Card) -> str:
    return "joker" if card is JOKER else card.name


def _listed(cards: Sequence[Card], word: str = "and") -> str:
    *others, last = map(_name, cards)
    return f"{', '.join(others)} {word} {last}" if others else last
