"""Every sentence of a reason, against the real cards, for any two moves of random games."""

import random
import re
from collections import Counter
from itertools import islice

import pytest

from rommi.domain.game import VARIANTS
from rommi.domain.game.cards import JOKER, parse_cards, without
from rommi.domain.game.melds import extended
from rommi.domain.review.position import Position
from rommi.domain.review.reasons import prompted_instead, why_draw, why_play
from tests.domain.game.random_games import positions, settings, some_move
from tests.knock_rummy import KnockRummy

SETTINGS = [*[*settings()][::5], ("knock", 3, {"deals": 1}, 1)]
CARD = r"(?:JK(?::[A2-9TJQK][CDHS]?)?|[A2-9TJQK][CDHS])\b"
LEFT = r"(\d+) (?:in deadwood|points? outside melds)"


@pytest.fixture(autouse=True)
def outside_variant(monkeypatch):
    monkeypatch.setitem(VARIANTS, KnockRummy.name, KnockRummy)


def cards_in(words):
    return parse_cards(" ".join(re.findall(CARD, words.replace("joker", "JK"))))


def any_turn(table, rng):
    """Its moves, and the hand and the melds on the table that it leaves."""
    ahead, moves = table.copy(), []
    while True:
        moves.append(move := some_move(ahead, rng))
        deal = ahead.state.deal
        if move.type in ("discard", "knock", "declare"):
            return moves, without(deal.hand, move.card), [meld.cards for meld in deal.melds]
        ahead.play(move)
        if ahead.finished or ahead.state.deal.number != deal.number:
            return moves, (), []


class Facts:
    """Worked out by brute force, with every card in sight."""

    def __init__(self, table):
        self.deal, self.seat = table.state.deal, table.turn
        self.rules = table.state.variant.meld_rules
        self.variant = table.state.variant
        self.shown = table.view(self.seat)["deal"].get("best_melds")
        self.next_hand = self.deal.hands[self.deal.next_seat]
        others = (card for hand in self.deal.hands for card in hand)
        self.hidden = Counter([*self.deal.stock, *others]) - Counter(self.deal.hand)

    def points(self, hand):
        return sum(self.variant.value(card, self.deal) for card in hand)

    def least(self, hand):
        if self.deal.wild:  # The rules' own count has an oracle of its own.
            return self.variant.count(tuple(sorted(hand)), self.deal)
        melds = self.rules.melds_in(hand := tuple(sorted(hand)))
        return min((self.least(without(hand, *meld)) for meld in melds), default=self.points(hand))

    def melds_with(self, card, hand, wilds=True):
        tamed = [JOKER if self.variant.is_wild(each, self.deal) else each for each in hand]
        hands = [hand, tamed] if wilds else [hand]
        melds = [meld for each in hands for meld in self.rules.melds_in(tuple(sorted(each)))]
        return [meld for meld in melds if card in [each.in_hand for each in meld]]

    def check(self, why, kept, table):
        """Of any reason. `kept` and `table` are what the better move leaves."""
        for kind, meld in re.findall(rf"the (run|set) ((?:{CARD} ?)+)", why):
            meld = parse_cards(meld)
            assert self.rules.readings(meld) and (kind == "set") == (meld[0].rank == meld[1].rank)
        for meld in re.findall(r"(?:part of|breaking up) the \w+ ([^.a-z]+)", why):
            assert Counter(card.in_hand for card in cards_in(meld)) <= Counter(self.deal.hand)
            assert self.shown is None or meld.split() in self.shown
        for cards in re.findall(r"(?:Keep|Hold back) the (.+?)(?::|, so)", why):
            assert Counter(cards_in(cards.replace("jokers", "JK JK"))) <= Counter(kept)
        for cards in re.findall(r"goes with the (.+?) that .* picked up", why):
            assert {*cards_in(cards)} <= {*self.next_hand}
        for outs in re.findall(r"[:,] (?:then )?the ([^:.]+?) would (?:put|meld)", why):
            assert {*cards_in(outs)} <= {*self.hidden}
        for card, outs in re.findall(rf"Keep the ({CARD}): (.+?) would put it in a meld", why):
            for out in cards_in(outs):
                longer = [extended(each, out) for each in table if out in self.rules.openings(each)]
                fits = any(cards_in(card)[0] in self.rules.openings(each) for each in longer)
                assert fits or self.melds_with(cards_in(card)[0], (*kept, out))
        for outs in re.findall(r"(?:Play on:|have to draw) ([^:]+?)(?: would put all|\.$)", why):
            for out in cards_in(outs) if "would meld" not in outs and "less" not in outs else ():
                assert any(not self.least(without((*kept, out), card)) for card in kept)
        for outs in re.findall(r"nobody can lay off (.+?)\.", why):
            assert not {*cards_in(outs)} & {c for each in table for c in self.rules.openings(each)}


def check_draw(table, position):
    facts, legal = Facts(table), table.legal_moves()
    hand, top = facts.deal.hand, facts.deal.discard[-1]
    for best in legal:
        yield (why := why_draw(position(table), best))
        facts.check(why, hand, [meld.cards for meld in facts.deal.melds])
        if "makes no meld" in why:
            assert not facts.melds_with(top, (*hand, top), wilds="without a wild" not in why)
        if found := re.search(rf"^The ({CARD}) makes the \w+ ([^.a-z]+)\.", why):
            assert cards_in(found[1]) == (top,)
            (taken := table.copy()).play(best)
            assert found[2].split() in taken.view(facts.seat)["deal"].get(
                "best_melds", [found[2].split()]
            )
        if found := re.search(
            rf"^The {CARD}, in place of the (\w+), leaves {LEFT}.* (\d+) now", why
        ):
            then = facts.least(without((*hand, top), *cards_in(found[1])))
            assert (then, facts.least(hand)) == (int(found[2]), int(found[3]))
        if found := re.search(r"Dropping costs (\d+)", why):
            assert f"Costs {found[1]}" in [note.note for note in facts.variant.notes(facts.deal)]
            for count in re.findall(r"hand counts (\d+)", why):
                assert int(count) == min(facts.least(hand), 80)
        if found := re.search(r"above it, makes the \w+ ([^.]+)\.", why):
            held = Counter([*hand, *facts.deal.discard[-best.count :]])
            assert Counter(card.in_hand for card in cards_in(found[1])) <= held
        if found := re.search(r"the stock gives you the (\w+)", why):
            (drawn := table.copy()).play(best)
            assert Counter(drawn.hand(facts.seat)) == Counter((*hand, *cards_in(found[1])))
        assert why == why_draw(position(table.redeal(facts.seat, seed=1)), best)


def check_play(table, position, rng):
    facts = Facts(table)
    (best, kept, melds), (played, other, _) = any_turn(table, rng), any_turn(table, rng)
    yield (why := why_play(position(table), best, played))
    facts.check(why, kept, melds)
    if best != played and (found := re.search(rf"leaves {LEFT}, and the \w+ leaves (\d+)", why)):
        assert (facts.least(kept), facts.least(other)) == (int(found[1]), int(found[2]))
        assert int(found[1]) < int(found[2])
    if best != played and (found := re.search(r"you hold (\d+) points, and not (\d+)", why)):
        assert (facts.points(kept), facts.points(other)) == (int(found[1]), int(found[2]))
    if found := re.search(rf"^Knock with {LEFT}", why):
        assert facts.least(kept) == int(found[1])
    if "Keep the joker" in why and best != played:
        assert kept.count(JOKER) > other.count(JOKER)
    if why.endswith(", and win the deal."):
        assert not kept
    assert why == why_play(position(table.redeal(facts.seat, seed=1)), best, played)

    prompt = table.state.variant.prompt(facts.deal)
    if (found := re.match(r"Knock with the (\w+)", prompt)) and best[0].type == "discard":
        assert str(prompted_instead(position(table), best)) == f"knock {found[1]}"


@pytest.mark.parametrize("setting", SETTINGS, ids=lambda each: f"{each[0]}-{each[3]}")
def test_a_reason_is_true_and_does_not_depend_on_hidden_cards(setting):
    def position(table):
        return Position(table.state, table.events(table.turn, after=table.state.deal.first_seq - 1))

    rng, reasons = random.Random(1), []
    for table in islice(positions(*setting), 0, 75, 3):
        if not table.finished and len(table.legal_moves()) > 1:
            is_draw = table.state.deal.phase != "play"
            reasons += check_draw(table, position) if is_draw else check_play(table, position, rng)

    assert any("close call" not in reason for reason in reasons)
